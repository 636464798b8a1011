//! The checker's whole answer.

use std::fmt;

use super::finding::{BounceRule, Finding};
use super::measure::picture::Picture;
use super::model::Program;
use raysteps::series::Entry;

/// Which step a picture is, and what is wrong with it.
pub struct Diagnosis {
    /// Whether a correct program makes the picture.
    pub verdict: Verdict,
    /// The step most likely attempted, or `None` for a picture of something else.
    pub step: Option<&'static Entry>,
    /// The settings that the picture shows.
    pub fit: Fit,
    /// Mistakes first, then notes.
    pub findings: Vec<Finding>,
    /// Whether `raysteps test` has tested the functions that drew the picture.
    pub(super) is_tested: bool,
    /// Whether `step` was asked for. If so, the picture need not resemble it.
    pub(super) is_step_given: bool,
    /// Whether only the file was checked, since the picture may be of a scene of one's own.
    pub(super) is_left_unjudged: bool,
    pub(super) picture: Picture,
    /// The correct program, which a report draws beside the learner's picture.
    pub(super) expected: Option<Program>,
}

/// Whether a correct program makes a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A correct program makes the picture.
    Ok,
    /// A named mistake reproduces the picture, or its file is damaged.
    Mistake,
    /// No program that the checker knows makes the picture.
    Unexplained,
}

/// The settings that fit a picture; `None` where one does not apply or the picture cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// Where a matte bounce aims.
    pub scatter: Option<BounceRule>,
    /// The gamma, or 1 for none.
    pub gamma: Option<f64>,
    /// Whether bounces hit the surface that they start from.
    pub acne: Option<bool>,
    /// The share of the light that a bounce keeps.
    pub albedo: Option<f64>,
    /// The most rays in a path.
    pub depth: Option<usize>,
}

impl Verdict {
    /// Its id in JSON, which never changes.
    pub fn id(self) -> &'static str {
        match self {
            Verdict::Ok => "ok",
            Verdict::Mistake => "mistake",
            Verdict::Unexplained => "unexplained",
        }
    }
}

impl fmt::Debug for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Diagnosis")
            .field("verdict", &self.verdict)
            .field("step", &self.step.map(|step| step.name))
            .field("fit", &self.fit)
            .field("findings", &self.findings)
            .finish_non_exhaustive()
    }
}
