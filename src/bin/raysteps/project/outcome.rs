//! What one round found.

use std::path::PathBuf;

use raysteps::check::{Comparison, Diagnosis, Image, Panel, Render, Unreadable, Verdict};

use super::process::Ending;
use crate::functions::Progress;
use crate::probe::Report;

pub struct Outcome<'a> {
    /// `None` if only a command was given, or the project does not build.
    pub functions: Option<Progress>,
    pub result: Found<'a>,
}

/// Why the project does not build.
pub struct BuildError {
    /// As the compiler prints it.
    pub rendered: String,
    /// The file and line that it points at.
    pub place: Option<(PathBuf, usize)>,
}

/// The first problem, or the picture. A file is given unless the picture came on stdout.
pub enum Found<'a> {
    Build(BuildError),
    Function(Report),
    /// The functions have passed, and no picture was asked for.
    Nothing,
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
            Found::Build(_) | Found::Function(_) | Found::Run(..) => 1,
            Found::NoPicture(..) => 2,
            Found::Nothing => 0,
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
