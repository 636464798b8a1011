//! A file of code or settings, and the strings in it, any of which may be a path.
//!
//! It reads a line at a time and knows no grammar, so one reader serves Rust, C++ and TOML in any
//! encoding. To take too much for a string only copies a file that was not needed.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::system::files::ends_in;

/// Files whose strings are in quotes. In any other, such as a scene's, each line counts as one.
const WITH_QUOTES: [&str; 14] = [
    "rs", "toml", "config", "c", "cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx", "inl", "json",
];

/// The bytes of one of the learner's files.
pub struct Text {
    pub file: PathBuf,
    pub bytes: Vec<u8>,
}

/// A string in a [`Text`].
pub struct Literal<'a> {
    /// Between the quotes, with its escapes as they are written.
    pub bytes: &'a [u8],
    /// Where that starts in the file.
    pub start: usize,
    pub line: usize,
    /// What stands before it on its line.
    pub before: &'a [u8],
}

impl Literal<'_> {
    /// Its text, with the separators of Windows as slashes.
    pub fn value(&self) -> String {
        String::from_utf8_lossy(self.bytes).replace("\\\\", "/")
    }
}

impl Text {
    /// Every string outside a line comment.
    pub fn literals(&self) -> Vec<Literal<'_>> {
        let (mut literals, mut start) = (Vec::new(), 0);
        for (number, line) in self.bytes.split(|byte| *byte == b'\n').enumerate() {
            literals.extend(split(line, &self.file).0.into_iter().map(|range| Literal {
                start: start + range.start,
                line: number + 1,
                before: &line[..range.start.saturating_sub(1)],
                bytes: &line[range],
            }));
            start += line.len() + 1;
        }
        literals
    }

    /// The names and numbers outside its strings and line comments.
    pub fn words(&self) -> BTreeSet<String> {
        let code = self.bytes.split(|byte| *byte == b'\n').map(|line| split(line, &self.file).1);
        let code = String::from_utf8_lossy(&code.collect::<Vec<_>>().join(&b' ')).into_owned();
        let is_fraction = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        code.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.'))
            .flat_map(|word| word.split(if is_fraction(word) { ' ' } else { '.' }))
            .map(String::from)
            .collect()
    }
}

/// Where the strings of a line are, and the code around them.
fn split(line: &[u8], file: &Path) -> (Vec<Range<usize>>, Vec<u8>) {
    let (mut strings, mut code, mut at) = (Vec::new(), Vec::new(), 0);
    if !ends_in(file, &WITH_QUOTES) {
        strings.push(0..line.trim_ascii_end().len());
        return (strings, code);
    }
    let is_toml = ends_in(file, &["toml", "config"]);
    while let Some(rest @ [first, ..]) = line.get(at..) {
        if rest.starts_with(if is_toml { b"#" } else { b"//" }) {
            break;
        } else if rest.starts_with(b"'\"'") {
            at += 3;
        } else if *first == b'"' || (is_toml && *first == b'\'') {
            let mut end = at + 1;
            while line.get(end).is_some_and(|byte| byte != first) {
                end += if line[end] == b'\\' { 2 } else { 1 };
            }
            strings.push(at + 1..end.min(line.len()));
            code.push(b' ');
            at = end + 1;
        } else {
            code.push(*first);
            at += 1;
        }
    }
    (strings, code)
}
