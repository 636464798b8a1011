//! What one round found.

use std::path::PathBuf;

use raysteps_check::{Comparison, Diagnosis, Image, Panel, Render, Unreadable, Verdict};

use crate::functions::Progress;
use crate::main_test::Summary;
use crate::plan::BuildError;
use crate::system::process::Ending;
use raysteps_probe::probe::Report;

pub struct Outcome<'a> {
    /// `None` if only a command was given, or the project does not build.
    pub functions: Option<Progress>,
    /// What was checked by running `main`. `None` if the round did not get so far.
    pub main: Option<Summary>,
    pub result: Found<'a>,
}

/// Where a picture came from, and where it is now.
#[derive(Clone, Default)]
pub struct Origin {
    /// The file, as the program names it. `None` for stdout.
    pub written: Option<PathBuf>,
    /// Where we keep it, if the program ran in the copy.
    pub kept: Option<PathBuf>,
    /// The line that wrote what is wrong with its file, if that is known.
    pub place: Option<String>,
}

/// The first problem, or the picture.
pub enum Found<'a> {
    Build(BuildError),
    Function(Report),
    /// The functions have passed, and no picture was asked for.
    Passed,
    /// No function has been written that there is a test for, and no picture was asked for.
    NothingToTest,
    /// No verdict, through no fault of theirs: the `problem` of the JSON, and the reason in words.
    NotJudged(&'static str, String),
    /// The program ended badly, having said this on stderr.
    Run(Ending, String),
    NoPicture(Origin, Unreadable),
    Diagnosed(Origin, Box<Diagnosis>),
    Compared(Origin, Comparison, Box<Render>, &'a Render),
}

impl Outcome<'_> {
    /// As for `check`: 1 only if the learner's program is known to be wrong.
    pub fn status(&self) -> u8 {
        match &self.result {
            Found::Diagnosed(_, diagnosis) => u8::from(diagnosis.verdict != Verdict::Ok),
            Found::Compared(_, comparison, ..) => u8::from(comparison.difference.is_some()),
            Found::Run(Ending::Slow(_), _) => 2,
            Found::Build(_) | Found::Function(_) | Found::Run(..) => 1,
            Found::NoPicture(..) | Found::NotJudged(..) => 2,
            Found::Passed | Found::NothingToTest => 0,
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

/// What a round is busy with.
#[derive(Clone, Copy)]
pub enum Activity {
    Testing,
    Building,
    TestingMain,
    Running,
    Judging,
}
