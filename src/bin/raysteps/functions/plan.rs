//! What reading a project has come to, in whatever language it is written.

use super::dialect::Dialect;
use crate::probe::outline::{Definition, Subject};

/// In the names of the driver's files, so that a panic in them is not taken for the learner's.
pub const DRIVER: &str = "raysteps_driver";

/// A test, and the learner's functions that it is about.
#[derive(Clone)]
pub struct Finding {
    /// The name of its method on `Probe`.
    pub test: String,
    pub subject: Subject,
    /// Whether it was only worth a try, so that nothing is said if it cannot be done.
    pub is_hunch: bool,
}

pub struct Plan {
    pub outline: Vec<Definition>,
    /// The driver knows each by its place here. One with a reason is not in it.
    pub findings: Vec<(Finding, Option<Reason>)>,
    /// The furthest chapter that has left its mark.
    pub chapter: u32,
    /// The chapter that the cases hold it to, which is earlier while `ray_color` lags behind.
    pub shading: u32,
    pub dialect: Dialect,
    /// The other programs in the project, if this one was chosen for the learner.
    pub other_programs: Vec<String>,
}

/// Why a function has not been tested.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    NotFound,
    NotWritten,
    CannotCall,
    /// Its answers are not the book's, but may be meant.
    InDoubt,
    TakenOut,
    /// The learner's own line for it does not compile.
    BrokenByHand,
}
