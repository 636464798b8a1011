//! What one round found.

use std::path::PathBuf;

use raysteps::check::{Comparison, Diagnosis, Image, Panel, Render, Unreadable, Verdict};

use super::cargo::BuildError;
use super::process::Ending;

pub struct Outcome<'a> {
    pub tests: Tests,
    pub result: Found<'a>,
}

/// What became of the function tests, unless one failed.
#[derive(Default)]
pub struct Tests {
    /// `None` if there are none.
    pub passed: Option<usize>,
    /// The chapter that they are set for.
    pub chapter: Option<u32>,
    /// Functions that were left out, and have since been written.
    pub waiting: Vec<String>,
    /// Whether this is a Cargo project that could have them.
    pub are_possible: bool,
}

/// The first problem, or the picture. A file is given unless the picture came on stdout.
pub enum Found<'a> {
    Build(BuildError),
    /// The file of adapters does not compile, though the program may.
    Adapters(BuildError),
    /// That file is there, but its test did not run.
    NotWired,
    Function {
        name: String,
        place: Option<String>,
        report: String,
    },
    /// The program ended badly, having said this on stderr.
    Run(Ending, String),
    NoPicture(Option<PathBuf>, Unreadable),
    Diagnosed(Option<PathBuf>, Box<Diagnosis>),
    Compared(Option<PathBuf>, Comparison, Box<Render>, &'a Render),
}

impl Outcome<'_> {
    /// As for `check`: 1 only if the learner's program is known to be wrong.
    pub fn status(&self) -> u8 {
        match &self.result {
            Found::Diagnosed(_, diagnosis) => u8::from(diagnosis.verdict != Verdict::Ok),
            Found::Compared(_, comparison, ..) => u8::from(comparison.difference.is_some()),
            Found::Build(_) | Found::Function { .. } | Found::Run(..) => 1,
            Found::Adapters(_) | Found::NotWired | Found::NoPicture(..) => 2,
        }
    }

    /// The picture beside the expected one, if there is a picture.
    pub fn panels(&self) -> Vec<(Panel, Image)> {
        match &self.result {
            Found::Diagnosed(_, diagnosis) => diagnosis.report(),
            Found::Compared(_, _, theirs, expected) => theirs.report(expected),
            _ => Vec::new(),
        }
    }
}
