//! How the editions of *Ray Tracing in One Weekend* differ from the articles and from each other.

use super::entry::Glass;
use super::layouts::{BLUE, GLASS, RED, SILVER};
use crate::material::Material;
use crate::vec3::Color;

/// Chapter 01's picture: whether green rises toward the top, and the blue.
pub const GRADIENTS: [(bool, f64); 6] =
    [(true, 0.25), (true, 0.2), (false, 0.0), (false, 0.25), (false, 0.2), (true, 0.0)];

/// Early printings fix the viewport's width at twice this, instead of its height at 2.
pub const EARLY_HALF_WIDTH: f64 = 2.0;

/// The z of the row's middle sphere: level with the others, or set back as in the 4th edition.
pub const CENTER_LEVEL: f64 = -1.0;
pub const CENTER_SET_BACK: f64 = -1.2;

/// One way in which an edition's scene with three in a row may differ.
#[derive(Clone, Copy, Debug)]
pub enum Variant {
    Center(Material),
    CenterAt(f64),
    /// A solid left sphere.
    Left(Material),
    /// Glass on the left around air of this radius. The 4th edition's sphere of air gives the same
    /// picture as a negative radius.
    Bubble(f64),
    GoldFuzz(f64),
    /// The 4th edition fuzzes with a unit vector.
    OtherFuzzShape,
    /// Glass from before Schlick's term is added.
    UnfinishedGlass(Glass),
    Schlick(InnerCosine),
}

/// What Schlick's term is given for a ray that is leaving the glass.
#[derive(Clone, Copy, Debug)]
pub enum InnerCosine {
    AsItIs,
    /// The 1st edition multiplies it by the index.
    Scaled,
    /// The 2nd takes the cosine of the angle outside.
    Outer,
}

/// Learners mix these, so each stands by itself.
pub const ROW_VARIANTS: &[Variant] = &[
    Variant::Center(RED),
    Variant::Center(Material::lambertian(Color::new(0.8, 0.3, 0.3))),
    Variant::Center(BLUE),
    Variant::Center(GLASS),
    Variant::CenterAt(CENTER_LEVEL),
    Variant::CenterAt(CENTER_SET_BACK),
    Variant::Left(Material::metal(SILVER, 0.0)),
    Variant::Left(Material::metal(SILVER, 0.3)),
    Variant::Left(Material::metal(SILVER, 1.0)),
    Variant::Left(GLASS),
    Variant::Left(Material::glass(1.0 / 1.33)),
    Variant::Bubble(0.4),
    Variant::Bubble(0.45),
    Variant::GoldFuzz(0.0),
    Variant::GoldFuzz(0.3),
    Variant::GoldFuzz(1.0),
    Variant::OtherFuzzShape,
    Variant::UnfinishedGlass(Glass::AlwaysRefracts),
    Variant::UnfinishedGlass(Glass::TotalReflection),
    Variant::Schlick(InnerCosine::AsItIs),
    Variant::Schlick(InnerCosine::Scaled),
    Variant::Schlick(InnerCosine::Outer),
];
