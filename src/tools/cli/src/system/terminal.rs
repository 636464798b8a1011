//! Text that is fit for a terminal.

/// The text with its control characters spelled out, so that it cannot steer the terminal.
pub fn printable(text: &str) -> String {
    let spell = |c: char| {
        if c.is_control() && c != '\n' { c.escape_default().collect() } else { c.to_string() }
    };
    text.chars().map(spell).collect()
}
