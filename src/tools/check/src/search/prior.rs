//! How much better than a bare step a hypothesis must fit to be preferred.

use super::change::{Change, INADMISSIBLE};
use super::hypothesis::Hypothesis;
use crate::mistakes::Definition;
use crate::model::{Edit, Program};
use raysteps::series::Entry;

/// The price of a step that the learner is known not to be on.
const UNEXPECTED_STEP: f64 = 150.0;
/// Metal, glass and a camera that moves cost this much more in a scene from before their chapters.
const FEATURE_TOO_EARLY: f64 = 150.0;
/// A mistake costs this much more for each other mistake or edit, since together they can imitate
/// a third thing.
const INTERACTION: f64 = 20.0;
const FIRST_WITH_MATERIALS: u32 = 10;

/// What is known before the picture is looked at.
pub struct Prior {
    /// The steps that the picture should be. Empty if it may be any.
    pub steps: Vec<&'static Entry>,
    /// Whether the learner named the step. Their code tells only the chapter, and not the scene.
    pub is_step_given: bool,
    /// The mistakes that may be named.
    pub mistakes: Vec<&'static Definition>,
}

impl Prior {
    pub fn price(&self, hypothesis: &Hypothesis) -> f64 {
        let (mistakes, edits) = (hypothesis.mistakes().count(), hypothesis.edits().count());
        let pairs = mistakes * edits + mistakes * mistakes.saturating_sub(1) / 2;
        let is_late = |edit| {
            matches!(edit, Edit::Orbit | Edit::Pose | Edit::Lens | Edit::Metal(_) | Edit::Glass(_))
        };
        let is_early = hypothesis.step.chapter.number < FIRST_WITH_MATERIALS
            && hypothesis.edits().any(is_late);
        hypothesis.changes.iter().map(Change::price).sum::<f64>()
            + INTERACTION * pairs as f64
            + FEATURE_TOO_EARLY * f64::from(is_early)
            + UNEXPECTED_STEP * f64::from(!self.expects(hypothesis.step))
            + INADMISSIBLE * f64::from(hypothesis.is_confounded())
    }

    /// Whether the step has an expected step's scene and shading, so that only choices part them.
    pub fn expects(&self, step: &Entry) -> bool {
        let kind = |step: &Entry| (step.layout, Program::of_step(step, 1.0).shading);
        self.steps.is_empty() || self.steps.iter().any(|wanted| kind(wanted) == kind(step))
    }
}
