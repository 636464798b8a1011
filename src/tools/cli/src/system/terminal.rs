//! Text that is fit for a terminal.

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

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
