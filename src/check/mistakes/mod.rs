//! The known mistakes: for each a name, and a definition of what it does to a render.
//!
//! The search, its tests and the manual's gallery all work from these.

mod definition;
mod geometry;
pub mod names;
mod shading;
mod sky;
mod tone;

pub use definition::{Definition, Evidence};
pub use names::Mistake;

/// Every definition, layer by layer.
pub fn all() -> impl Iterator<Item = &'static Definition> {
    [tone::DEFINITIONS, sky::DEFINITIONS, geometry::DEFINITIONS, shading::DEFINITIONS]
        .into_iter()
        .flatten()
}

impl Mistake {
    pub(crate) fn definition(self) -> &'static Definition {
        all().find(|definition| definition.mistake == self).expect("each has a test that finds it")
    }
}
