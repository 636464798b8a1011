//! What the search needs to know about a mistake.

use super::names::Mistake;
use crate::check::layer::Layer;
use crate::check::model::Program;

/// Changes a correct program into one with the mistake, given the values of its parameters.
pub type Effect = fn(&mut Program, &[f64]);

/// What in a picture gives a mistake away, and so which stage of the search tries it.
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
pub struct Parameter {
    pub range: [f64; 2],
    /// The value in the gallery's picture.
    #[cfg_attr(not(test), allow(dead_code, reason = "the gallery is drawn by a test"))]
    pub example: f64,
}

pub struct Definition {
    pub mistake: Mistake,
    pub layer: Layer,
    pub evidence: Evidence,
    /// Whether a program like this one could have the mistake at all.
    pub applies: fn(&Program) -> bool,
    /// One for each way in which people write it, the commonest first.
    pub variants: &'static [Effect],
    pub parameters: &'static [Parameter],
    /// Whether the bounce is then none of the three rules.
    pub changes_bounce: bool,
    /// Whether the first variant changes such a program's colours past recognition. A scene with no
    /// sky is recognised by colour, so the mistake must be tried from the start.
    pub disguises: fn(&Program) -> bool,
    /// The step that shows it in the gallery.
    #[cfg_attr(not(test), allow(dead_code, reason = "the gallery is drawn by a test"))]
    pub example: &'static str,
}

/// The traits that a definition may leave out. It must give its own `mistake` and `variants`.
pub const fn usual(layer: Layer, evidence: Evidence) -> Definition {
    Definition {
        mistake: Mistake::WrongScale,
        layer,
        evidence,
        applies: |_| true,
        variants: &[],
        parameters: &[],
        changes_bounce: false,
        disguises: |_| false,
        example: "ch09_unit_vector",
    }
}

pub const fn parameter(low: f64, high: f64, example: f64) -> Parameter {
    Parameter { range: [low, high], example }
}
