//! A Rust program as the model has it, and the files that it was read from.

use std::ops::Range;
use std::path::PathBuf;

use crate::model::Program;

#[derive(Default)]
pub struct Source {
    pub program: Program,
    pub files: Vec<File>,
    /// Where each of the program's functions is, in the same order.
    pub(super) places: Vec<Place>,
}

#[derive(Default)]
pub struct File {
    pub path: PathBuf,
    pub text: String,
    /// What to replace, and with what, to make every item public. No line changes its number.
    pub openings: Vec<Edit>,
    /// Such edits, to silence debug prints.
    pub silencings: Vec<Edit>,
    /// Such an edit, to move `main` out of the driver's way.
    pub without_main: Option<Edit>,
}

pub type Edit = (Range<usize>, &'static str);

/// Where a function is defined, and what it prints.
pub(super) struct Place {
    pub module: usize,
    pub file: usize,
    pub line: usize,
    pub prints: Vec<Print>,
}

/// A call of a printing macro.
pub(super) struct Print {
    pub is_to_stdout: bool,
    /// Edits that stop it printing. Its arguments are still worked out, and no line moves.
    pub silencing: Vec<Edit>,
}

impl File {
    /// Its text as the driver is built with it.
    pub fn for_driver(&self, is_opened: bool) -> String {
        let mut edits: Vec<&Edit> =
            self.openings.iter().chain(&self.silencings).filter(|_| is_opened).collect();
        edits.extend(&self.without_main);
        edits.sort_by_key(|edit| edit.0.start);
        let mut text = self.text.clone();
        edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range.clone(), new));
        text
    }
}
