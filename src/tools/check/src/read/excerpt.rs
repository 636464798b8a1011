//! How much of a file's text is quoted back to its author.

/// Enough to recognise a line by.
const MOST_CHARACTERS: usize = 40;

/// The start of some text from a file.
pub fn excerpt(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * MOST_CHARACTERS)]);
    start.trim().chars().take(MOST_CHARACTERS).collect()
}
