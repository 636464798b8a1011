//! What the function tests tell the picture's check.

use raysteps_check::{Code, Part};

use super::progress::Progress;
use raysteps_probe::Function::{self, *};

/// Each part, the functions of which one must have passed to clear it, and others that it has.
const PARTS: [(Part, &[Function], &[Function]); 9] = [
    (Part::Vectors, &[Add, Sub, Dot], &[Neg, Mul, Div, Cross, Length, UnitVector]),
    (Part::Output, &[ColorToText, SamplesToText], &[]),
    (Part::Camera, &[GetRay], &[GetRayFromLens]),
    (Part::Hit, &[HitSphere, ListHit], &[SphereHit]),
    (Part::Random, &[InUnitSphere, RandomUnitVector, InHemisphere], &[InUnitDisk]),
    (Part::RayColor, &[RayColor], &[]),
    // Until there are materials, `ray_color` makes the bounce.
    (Part::Matte, &[Lambertian, RayColor], &[]),
    (Part::Metal, &[Metal], &[Reflect]),
    (Part::Glass, &[Dielectric], &[Refract, Reflectance]),
];

impl Progress {
    /// A part with an untested function stays a suspect.
    pub fn code(&self) -> Code {
        let has_passed = |function: &Function| self.passed.iter().any(|entry| entry.0 == *function);
        let is_untested =
            |function: &Function| self.untested.iter().any(|(entry, _)| entry.0 == *function);
        let cleared = PARTS.iter().filter(|(_, main, others)| {
            main.iter().any(has_passed) && !main.iter().chain(*others).any(is_untested)
        });
        Code { chapter: self.shading, passed: cleared.map(|part| part.0).collect() }
    }
}
