//! A Rust program as the model has it, and the files that it was read from.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::model::Program;

#[derive(Default)]
pub struct Source {
    pub program: Program,
    pub files: Vec<File>,
    /// Where each of the program's functions is, in the same order.
    pub(super) places: Vec<Place>,
    /// The crate that each module is in.
    pub(super) crates: Vec<Root>,
}

/// The top file of a crate.
#[derive(Clone)]
pub struct Root {
    /// `crate` for the program, or a library's name.
    pub name: String,
    pub file: PathBuf,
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
    /// The offset just after its body's opening brace, and the line of that.
    pub body_start: (usize, usize),
    pub prints: Vec<Print>,
}

/// A call of a printing macro.
pub(super) struct Print {
    pub is_to_stdout: bool,
    /// Edits that stop it printing. Its arguments are still worked out, and no line moves.
    pub silencing: Vec<Edit>,
}

impl Source {
    /// The file and the line at which this function's body starts.
    pub fn body_start(&self, function: usize) -> (&Path, usize) {
        let place = &self.places[function];
        (&self.files[place.file].path, place.body_start.1)
    }

    /// The crate that this function is in.
    pub fn crate_of(&self, function: usize) -> &Root {
        &self.crates[self.places[function].module]
    }

    /// Each file's text, with this code at the start of these functions' bodies.
    pub fn with_preludes(
        &self,
        preludes: &[(usize, String)],
        is_opened: bool,
    ) -> BTreeMap<PathBuf, String> {
        let text = |(number, file): (usize, &File)| {
            let own = preludes.iter().map(|(function, code)| (&self.places[*function], &**code));
            let own = own.filter(|(place, _)| place.file == number);
            let insertions =
                own.map(|(place, code)| (place.body_start.0..place.body_start.0, code));
            let openings = file.openings.iter().filter(|_| is_opened).cloned();
            (file.path.clone(), file.edited(insertions.chain(openings).collect()))
        };
        self.files.iter().enumerate().map(text).collect()
    }
}

impl File {
    /// Its text as the driver is built with it.
    pub fn for_driver(&self, is_opened: bool) -> String {
        let edits = self.openings.iter().chain(&self.silencings).filter(|_| is_opened);
        self.edited(edits.chain(&self.without_main).cloned().collect())
    }

    fn edited(&self, mut edits: Vec<(Range<usize>, &str)>) -> String {
        edits.sort_by_key(|edit| edit.0.start);
        let mut text = self.text.clone();
        edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range, new));
        text
    }
}
