//! What has been found out about `main` and the world, short of a fault.

use raysteps_check::{Code, Part};

use super::log::Log;
use super::scene;
use super::subject::{Note, Subject};
use crate::find::{FIRST_WITH_BOUNCE, FIRST_WITH_WORLD};
use crate::plan::Plan;

/// Something that is checked by running the real program.
#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    Header,
    Colors,
    Grid,
    Jitter,
    Depth,
    World,
}

/// The checks that have passed, and what they measured.
#[derive(Clone, Default)]
pub struct Summary {
    pub passed: Vec<Check>,
    /// The checks that apply to a program of this chapter, and could not be made.
    pub unchecked: Vec<Check>,
    pub size: Option<[usize; 2]>,
    /// The calls of `ray_color` for each pixel.
    pub samples: Option<u64>,
    /// What the copy had in place of the code's own number of samples.
    pub lowered_samples: Option<u32>,
    pub gamma: Option<f64>,
    pub depth: Option<f64>,
    pub notes: Vec<Note>,
    /// Whether a pixel gets its samples one after another, and not one in each pass over the picture.
    pub samples_come_together: bool,
    /// Whether the scene is known to be none of those that the picture's search knows.
    pub is_own_scene: bool,
    /// The places of the `hit` functions that have kept the laws of any world.
    pub lawful_hits: Vec<String>,
    /// One call of `ray_color` in so many was traced for the picture.
    pub thinning: u64,
}

impl Summary {
    /// For a program whose `main` could not be wrapped.
    pub fn unwrapped(plan: &Plan) -> Summary {
        let mut unchecked = vec![Check::Header, Check::Colors, Check::Grid, Check::Jitter];
        unchecked.extend((plan.shading >= FIRST_WITH_BOUNCE).then_some(Check::Depth));
        unchecked.extend((plan.shading >= FIRST_WITH_WORLD).then_some(Check::World));
        Summary { unchecked, is_own_scene: plan.book > 1, ..Summary::default() }
    }

    pub(super) fn new(subject: &Subject, log: &Log) -> Summary {
        let summary = Summary::unwrapped(subject.plan);
        Summary {
            lowered_samples: subject.lowered_samples,
            is_own_scene: summary.is_own_scene || scene::has_other_objects(log),
            ..summary
        }
    }

    /// Whether the picture has fewer rays in it than the program itself would trace.
    pub fn is_thinned(&self) -> bool {
        self.thinning > 1 || self.lowered_samples.is_some()
    }

    /// Adds the parts of the program that these checks have cleared.
    pub fn with_cleared(&self, mut code: Code) -> Code {
        // The jitter is the last check of `main`, and is made only if the others have passed.
        if self.passed.contains(&Check::Jitter) {
            code.passed.extend([Part::Output, Part::RenderLoop]);
        }
        code
    }

    pub(super) fn pass(&mut self, check: Check) {
        self.unchecked.retain(|other| *other != check);
        self.passed.push(check);
    }
}

impl Check {
    /// Its id in JSON, which never changes.
    pub fn id(self) -> &'static str {
        match self {
            Check::Header => "header",
            Check::Colors => "colors",
            Check::Grid => "grid",
            Check::Jitter => "jitter",
            Check::Depth => "depth",
            Check::World => "world",
        }
    }
}
