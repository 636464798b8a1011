//! The parts of the tutorial that a report can point to.

use crate::say;

/// A part of a chapter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    /// What `raysteps read` calls it.
    pub topic: &'static str,
}

macro_rules! sections {
    ($($name:ident $topic:literal)*) => {
        $(pub(crate) const $name: Section = Section { topic: $topic };)*

        /// Every section that a report can point to.
        pub const SECTIONS: &[Section] = &[$($name),*];
    };
}

sections! {
    PPM "ppm"
    VECTORS "vectors"
    VIEWPORT "viewport"
    SKY "sky"
    HIT_OR_MISS "quadratic"
    NORMALS "normals"
    SPHERE_HIT "sphere-hit"
    WORLD "nearest-hit"
    SAMPLES "samples"
    BOUNCE "bounce"
    GAMMA "gamma"
    ACNE "acne"
    UNIT "unit-vector"
    HEMISPHERE "hemisphere"
    MATERIALS "materials"
    MIRROR "mirror"
    FUZZ "fuzz"
    REFRACTION "refraction"
    TOTAL_REFLECTION "total-reflection"
    SCHLICK "hollow-glass"
    LOOK_AT "look-at"
    LENS "lens"
    FINAL "final-scene"
}

impl Section {
    /// The line that sends a learner here.
    pub fn pointer(self) -> String {
        say!("Read: run `raysteps read {}`\n", "阅读：运行 `raysteps read {}`\n", self.topic)
    }
}
