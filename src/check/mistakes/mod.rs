//! The known mistakes. Each is one entry: what it does to the render, what to say, and the fix.
//!
//! The checker, its tests and the manual's gallery all work from these entries.

mod geometry;
mod shading;
mod sky;
mod tone;

use super::answer::Layer;
use super::model::Program;

/// Changes a correct program into one with the mistake, given the values of its dials.
pub type Effect = fn(&mut Program, &[f64]);

/// What in a picture gives a mistake away, and so which stage of the checker tries it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    Outline,
    Sky,
    Surfaces,
    /// Single pixels, scattered over the surfaces.
    Specks,
}

/// A number that differs from one learner's version of a mistake to the next.
#[derive(Clone, Copy, Debug)]
pub struct Dial {
    pub range: [f64; 2],
    /// The value in the gallery's picture.
    #[cfg_attr(not(test), expect(dead_code, reason = "the gallery is drawn by a test"))]
    pub example: f64,
}

pub struct Mistake {
    pub id: &'static str,
    pub layer: Layer,
    pub evidence: Evidence,
    /// Whether a program like this one could have the mistake at all.
    pub applies: fn(&Program) -> bool,
    /// One for each way in which people write it.
    pub effects: &'static [Effect],
    pub dials: &'static [Dial],
    /// Whether the bounce is then none of the three rules.
    pub changes_bounce: bool,
    /// The step that shows it in the gallery.
    #[cfg_attr(not(test), expect(dead_code, reason = "the gallery is drawn by a test"))]
    pub example: &'static str,
    pub symptom: &'static str,
    /// `{0}`, `{1}` and so on stand for the values of the dials.
    pub cause: &'static str,
    pub fix: &'static str,
}

/// The values that an entry may leave out.
const fn usual(layer: Layer, evidence: Evidence) -> Mistake {
    Mistake {
        id: "",
        layer,
        evidence,
        applies: |_| true,
        effects: &[],
        dials: &[],
        changes_bounce: false,
        example: "ch09_unit_vector",
        symptom: "",
        cause: "",
        fix: "",
    }
}

const fn dial(low: f64, high: f64, example: f64) -> Dial {
    Dial { range: [low, high], example }
}

/// Every entry, layer by layer.
pub fn all() -> impl Iterator<Item = &'static Mistake> {
    [tone::MISTAKES, sky::MISTAKES, geometry::MISTAKES, shading::MISTAKES].into_iter().flatten()
}

impl Mistake {
    /// The cause, with the values of the dials filled in.
    pub fn cause_with(&self, values: &[f64]) -> String {
        let fill = |text: String, (place, value): (usize, &f64)| {
            text.replace(
                &format!("{{{place}}}"),
                &((value * 100.0).round() / 100.0 + 0.0).to_string(),
            )
        };
        values.iter().enumerate().fold(self.cause.to_owned(), fill)
    }
}
