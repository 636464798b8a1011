//! The known mistakes: for each a name, and a definition of what it does to a render.
//!
//! The search, its tests and the manual's gallery all work from these.

mod camera;
mod definition;
mod glass;
mod hits;
mod matte;
mod names;
mod shading;
mod sky;
mod tone;

pub use definition::{Definition, Evidence};
pub use names::Mistake;

/// Every definition, layer by layer.
pub fn all() -> impl Iterator<Item = &'static Definition> {
    let files = [
        tone::DEFINITIONS,
        sky::DEFINITIONS,
        camera::DEFINITIONS,
        hits::DEFINITIONS,
        shading::DEFINITIONS,
        matte::DEFINITIONS,
        glass::DEFINITIONS,
    ];
    files.into_iter().flatten()
}

impl Mistake {
    /// The first of the mistake's definitions.
    pub(crate) fn definition(self) -> &'static Definition {
        all().find(|definition| definition.mistake == self).expect("each has a test that finds it")
    }
}
