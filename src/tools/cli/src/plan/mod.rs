//! What reading a project has come to, in whatever language it is written.

mod build;
pub mod wrapper;

pub use build::{BuildError, DriverBuild, TextEdit};

use raysteps::say;

use crate::find::{Finding, Wrapping};
use raysteps_probe::Definition;
use raysteps_probe::probe::Report;

/// In the names of the driver's files, so that a panic in them is not taken for the learner's.
pub const DRIVER: &str = "raysteps_driver";

/// What a learner is following: the series in Rust, or the book in C++.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Rust,
    Cpp,
}

/// The tests that a driver holds, and what is known of the program around them.
pub struct Plan {
    pub outline: Vec<Definition>,
    /// The driver knows each by its place here. One with a reason is not in it.
    pub findings: Vec<(Finding, Option<Reason>)>,
    /// The furthest chapter that has left its mark.
    pub chapter: u32,
    /// The chapter that the cases hold it to, which is earlier while `ray_color` lags behind.
    pub shading: u32,
    /// Which of the three books it has reached.
    pub book: u32,
    /// The functions that shape its picture and have no test, by their places in the outline.
    pub without_a_test: Vec<usize>,
    /// `None` if its `main` cannot be run around a `ray_color` of ours.
    pub wrapping: Option<Wrapping>,
    pub dialect: Dialect,
    /// The other programs in the project, if this one was chosen for the learner.
    pub other_programs: Vec<String>,
    /// A function whose slip needs no test to show it, by its place in the outline.
    pub plainly_wrong: Option<usize>,
}

impl Plan {
    /// What is said of such a function if no test has failed. One with no role has no name.
    pub fn report_without_a_test(&self) -> Option<Report> {
        let own = self.plainly_wrong?;
        let Definition { name, place, slips, .. } = &self.outline[own];
        let mut parts = self.findings.iter().flat_map(|(finding, _)| &finding.subject.parts);
        let role = parts.find(|part| part.1 == own).map(|part| part.0.facts().name);
        let text = say!(
            "`{name}` at {place} is wrong.\n\n{}\n",
            "`{name}`（{place}）有错。\n\n{}\n",
            slips.join("\n")
        );
        Some(Report::worded(role.unwrap_or_default(), place, text))
    }
}

/// Why a function has not been tested.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    NotFound,
    NotWritten,
    CannotCall,
    /// Its answers are not the book's, but may be meant.
    InDoubt,
    /// It needs a global that `main` sets first, or a material that could not be made.
    Unprovided,
    /// It is from beyond the first book, as a texture is.
    NoTest,
    TakenOut,
    /// The learner's own line for it does not compile.
    BrokenByHand,
}
