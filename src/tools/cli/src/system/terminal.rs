//! Text that is fit for a terminal.

use raysteps::say;
use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

/// Enough of a program's last words to hold a panic's message and its place.
const LAST_LINES: usize = 8;
const LONGEST_LINE: usize = 200;

/// The text with its control characters spelled out, so that it cannot steer the terminal.
pub fn printable(text: &str) -> String {
    let spell = |c: char| {
        if c.is_control() && c != '\n' { c.escape_default().collect() } else { c.to_string() }
    };
    text.chars().map(spell).collect()
}

/// How to wrap English or Chinese prose to this many columns.
pub fn wrapping(columns: usize) -> Options<'static> {
    Options::new(columns)
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation)
}

/// The pieces between which Unicode allows a line to break. Chinese has no spaces to go by.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let mut start = 0;
    let ends = unicode_linebreak::linebreaks(line).map(|(end, _)| end);
    Box::new(ends.map(move |end| Word::from(&line[std::mem::replace(&mut start, end)..end])))
}

/// These words, and then the end of what a program said on stderr.
pub fn with_last_words(what: String, stderr: &str) -> String {
    // A backtrace would push the message itself out of sight.
    let said = stderr.split("stack backtrace:").next().unwrap_or_default();
    let lines: Vec<&str> =
        said.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect();
    let last = lines[lines.len().saturating_sub(LAST_LINES)..].iter();
    let quoted: String = last.map(|line| format!("  {line:.LONGEST_LINE$}\n")).collect();
    if quoted.is_empty() {
        what + "\n"
    } else {
        say!("{what} Its last words:\n\n{quoted}", "{what}它最后的输出是：\n\n{quoted}")
    }
}
