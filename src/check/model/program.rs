//! Everything in which one learner's program may differ from another's.

use super::tone::Tone;
use super::view::View;
use crate::series::Glass;
use crate::{Color, Material, Random, Sphere, Vec3, random_in_unit_sphere, reflectance};

/// A `t_min` below this is no more than the rounding error of a hit point.
pub const ROUNDING_ERROR: f64 = 1e-9;
/// A depth that stands for any great one: the light left after it is far below one level.
pub const FULL_DEPTH: usize = 50;

pub fn is_glass(sphere: &Sphere) -> bool {
    matches!(sphere.material, Material::Glass { .. })
}

/// Every scene's ground is far larger than anything on it.
pub fn is_ground(sphere: &Sphere) -> bool {
    sphere.radius >= 100.0
}

/// What a program does where a ray hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shading {
    /// Chapter 01, which has no rays: green may rise or fall, and editions differ in the blue.
    Gradient {
        green_rises: bool,
        blue: f64,
    },
    Red,
    Normals,
    Diffuse,
    Materials,
}

/// Where a matte bounce aims.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scatter {
    InSphere,
    UnitVector,
    Hemisphere,
}

impl Scatter {
    pub const ALL: [Scatter; 3] = [Scatter::InSphere, Scatter::UnitVector, Scatter::Hemisphere];
}

/// Which hit a list of objects answers with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kept {
    Nearest,
    LastInList,
}

/// One learner's program. [`Program::new`] gives a correct one.
#[derive(Clone)]
pub struct Program {
    pub tone: Tone,

    /// The sky's blend factor for a ray direction, and the colours at 0 and at 1.
    pub sky_t: fn(Vec3) -> f64,
    pub sky_colors: [Color; 2],

    pub view: View,
    pub spheres: Vec<Sphere>,
    /// Whether the open sky is at the bottom of the picture.
    pub sky_is_below: bool,
    pub kept: Kept,
    pub t_min: f64,
    pub t_max: f64,
    /// Whether the arithmetic is `f32`, which only shows in how acne looks.
    pub is_single_precision: bool,
    /// The near and the far root, each from its numerator and `a`.
    pub roots: [fn(f64, f64) -> f64; 2],
    /// The outward normal, from the hit point less the centre, and the radius.
    pub outward: fn(Vec3, f64) -> Vec3,
    /// The first two editions leave the normal pointing outward.
    pub turns_normals: bool,

    pub shading: Shading,
    pub normal_color: fn(Vec3) -> Color,
    pub depth: usize,
    /// The colour of a path whose depth has run out.
    pub exhausted: Color,
    /// For chapters 08 and 09: what a bounce off the small sphere and off the ground keeps.
    pub albedos: [Color; 2],
    /// Whether a mistake has settled the albedo, so that it is not fitted.
    pub albedo_is_known: bool,

    pub scatter: Scatter,
    pub random_point: fn(&mut Random) -> Vec3,
    /// The point that a generator stuck in a rut gives every time.
    pub same_point: Option<Vec3>,
    pub to_unit: fn(Vec3) -> Vec3,
    /// The bounce direction, from the hit point, the normal if the rule adds it, and the random part.
    pub aim: fn(Vec3, Vec3, Vec3) -> Vec3,
    pub adds_normal: Option<bool>,
    /// The share of pixels on surfaces that a NaN wipes out.
    pub nan_share: f64,

    /// The 4th edition fuzzes with a unit vector.
    pub fuzz_is_unit: bool,
    pub glass: Glass,
    /// Schlick's term, from the cosine and the ratio of indices.
    pub reflectance: fn(f64, f64) -> f64,
    /// What glass does to the ray's direction before using it.
    pub into_glass: fn(Vec3) -> Vec3,
    pub glass_scatters: bool,
}

impl Program {
    pub fn new(view: View, spheres: Vec<Sphere>, shading: Shading) -> Program {
        Program {
            tone: Tone::LINEAR,
            sky_t: |direction| 0.5 * (direction.unit_vector().y + 1.0),
            sky_colors: [Color::WHITE, Color::new(0.5, 0.7, 1.0)],
            view,
            spheres,
            sky_is_below: false,
            kept: Kept::Nearest,
            t_min: 0.001,
            t_max: f64::INFINITY,
            is_single_precision: false,
            roots: [|numerator, a| numerator / a; 2],
            outward: |from_center, radius| from_center / radius,
            turns_normals: true,
            shading,
            normal_color: |normal| 0.5 * (normal + Color::WHITE),
            depth: FULL_DEPTH,
            exhausted: Color::BLACK,
            albedos: [0.5 * Color::WHITE; 2],
            albedo_is_known: false,
            scatter: Scatter::UnitVector,
            random_point: random_in_unit_sphere,
            same_point: None,
            to_unit: Vec3::unit_vector,
            aim: |_, normal, random| normal + random,
            adds_normal: None,
            nan_share: 0.0,
            fuzz_is_unit: false,
            glass: Glass::Schlick,
            reflectance,
            into_glass: Vec3::unit_vector,
            glass_scatters: true,
        }
    }

    /// Whether a bounce can hit the surface that it starts from.
    pub fn has_acne(&self) -> bool {
        self.t_min < ROUNDING_ERROR
    }

    /// Whether rays go on after their first hit.
    pub fn bounces(&self) -> bool {
        matches!(self.shading, Shading::Diffuse | Shading::Materials)
    }
}
