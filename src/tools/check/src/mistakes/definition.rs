//! What the search needs to know about a mistake.

use super::names::Mistake;
use crate::layer::Layer;
use crate::model::{Parameter, Program};

/// Changes a correct program into one with the mistake, given the values of its parameters.
pub type Effect = fn(&mut Program, &[f64]);

/// What in a picture gives a mistake away, and so how the search comes to try it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    /// Outlines in another place, which the picture's edges show whatever its colours are.
    Outlines,
    /// Other colours along the same paths.
    Colors,
    /// Other paths, or another weight for each.
    Paths,
    /// Other paths off a matte surface, so that the bounce is none of the three rules.
    Bounces,
    /// Other paths through glass.
    Glass,
    /// Single pixels, scattered over the surfaces.
    Specks,
}

/// What a mistake does to a program. One mistake has several if its forms differ in other fields.
pub struct Definition {
    pub mistake: Mistake,
    pub layer: Layer,
    pub evidence: Evidence,
    /// Whether a program like this one could have the mistake at all.
    pub applies: fn(&Program) -> bool,
    /// One for each way in which people write it, the commonest first.
    pub variants: &'static [Effect],
    /// How many numbered cases each variant has. If more than one, the effect is given the number.
    pub cases: usize,
    /// Numbers that differ from one learner's version to the next. No range holds the right value.
    pub parameters: &'static [Parameter],
    /// Sets of values from which the parameters are fitted. The gallery shows the first.
    pub starts: &'static [&'static [f64]],
    /// The step that shows the mistake in the gallery.
    #[cfg_attr(not(test), allow(dead_code, reason = "the gallery is drawn by a test"))]
    pub example: &'static str,
}

impl Definition {
    /// Whether the mistake shows only on surfaces, where noise may hide it.
    pub fn shows_on_surfaces(&self) -> bool {
        match self.evidence {
            Evidence::Paths => self.layer != Layer::Sky,
            Evidence::Bounces | Evidence::Glass => true,
            Evidence::Outlines | Evidence::Colors | Evidence::Specks => false,
        }
    }
}

impl PartialEq for Definition {
    fn eq(&self, other: &Definition) -> bool {
        (self.mistake, self.starts, self.example) == (other.mistake, other.starts, other.example)
    }
}

/// The fields that a definition may leave out. It must give its own `mistake` and `variants`.
pub const fn defaults(layer: Layer, evidence: Evidence, example: &'static str) -> Definition {
    Definition {
        mistake: Mistake::WrongScale,
        layer,
        evidence,
        applies: |_| true,
        variants: &[],
        cases: 1,
        parameters: &[],
        starts: &[&[]],
        example,
    }
}
