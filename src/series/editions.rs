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

/// The 4th edition blurs the zoomed view: its defocus angle in degrees, and its focus distance.
pub const ZOOMED_LENS: (f64, f64) = (10.0, 3.4);

/// One way in which an edition's scene with three in a row may differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Center(Material),
    /// The z of the middle sphere.
    CenterAt(f64),
    /// The left sphere, and the radius of the air inside it. The 4th edition's sphere of air gives
    /// the same picture as a negative radius.
    Left(Material, Option<f64>),
    GoldFuzz(f64),
    /// The 4th edition fuzzes with a unit vector.
    UnitFuzz,
    Glass(Glass, InnerCosine),
}

/// What Schlick's term is given for a ray that is leaving the glass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InnerCosine {
    AsItIs,
    /// The 1st edition multiplies it by the index.
    Scaled,
    /// The 2nd takes the cosine of the angle outside.
    Outer,
}

/// What the 4th edition has in all its scenes with three in a row.
pub const FOURTH_EDITION: [Variant; 3] =
    [Variant::Center(BLUE), Variant::CenterAt(-1.2), Variant::UnitFuzz];

/// Learners mix these, so each stands by itself.
pub const ROW_VARIANTS: &[Variant] = &[
    Variant::Center(RED),
    Variant::Center(Material::lambertian(Color::new(0.8, 0.3, 0.3))),
    Variant::Center(BLUE),
    Variant::Center(GLASS),
    Variant::CenterAt(-1.2),
    Variant::Left(Material::metal(SILVER, 0.0), None),
    Variant::Left(Material::metal(SILVER, 0.3), None),
    Variant::Left(Material::metal(SILVER, 1.0), None),
    Variant::Left(GLASS, None),
    Variant::Left(Material::glass(1.0 / 1.33), None),
    Variant::Left(GLASS, Some(0.4)),
    Variant::Left(GLASS, Some(0.45)),
    Variant::GoldFuzz(0.0),
    Variant::GoldFuzz(0.3),
    Variant::GoldFuzz(1.0),
    Variant::UnitFuzz,
    Variant::Glass(Glass::AlwaysRefracts, InnerCosine::AsItIs),
    Variant::Glass(Glass::TotalReflection, InnerCosine::AsItIs),
    Variant::Glass(Glass::Schlick, InnerCosine::AsItIs),
    Variant::Glass(Glass::Schlick, InnerCosine::Scaled),
    Variant::Glass(Glass::Schlick, InnerCosine::Outer),
];
