//! A ray tracer with a dial or a hook wherever learners' programs differ, by choice or by mistake.

pub mod scenes;
mod tracer;
mod view;

use crate::{Color, Material, Random, Sphere, Vec3, random_in_unit_sphere, reflectance};

pub use crate::internal::Glass;
pub use view::View;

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

/// Which hit a list of objects answers with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kept {
    Nearest,
    LastInList,
}

/// From light to the values in the file.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    pub gain: f64,
    /// 1 for none.
    pub gamma: f64,
    pub is_srgb: bool,
    pub gamma_on_each_sample: bool,
    /// What 1 is multiplied by: 256 in the book, 255 in many ports.
    pub full_scale: f64,
    /// Which channel is written first, second and third.
    pub channels: [usize; 3],
}

impl Tone {
    /// The levels of this much light, before rounding and clamping.
    pub fn levels(&self, light: Color) -> [f64; 3] {
        let light = (self.gain * light).to_array();
        self.channels.map(|c| {
            self.full_scale
                * if self.gamma_on_each_sample { light[c] } else { self.encode(light[c]) }
        })
    }

    /// One sample's light, as it goes into the pixel's sum.
    pub fn summand(&self, light: Color) -> Color {
        if !self.gamma_on_each_sample {
            return light;
        }
        Color::new(self.encode(light.x), self.encode(light.y), self.encode(light.z))
    }

    fn encode(&self, light: f64) -> f64 {
        match self.gamma {
            _ if self.is_srgb && light < 0.003_130_8 => 12.92 * light,
            _ if self.is_srgb => 1.055 * light.powf(1.0 / 2.4) - 0.055,
            1.0 => light,
            2.0 => light.max(0.0).sqrt(),
            gamma => light.max(0.0).powf(1.0 / gamma),
        }
    }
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
            tone: Tone {
                gain: 1.0,
                gamma: 1.0,
                is_srgb: false,
                gamma_on_each_sample: false,
                full_scale: 256.0,
                channels: [0, 1, 2],
            },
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
            depth: 50,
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
        self.t_min < 1e-9
    }

    /// Whether rays go on after their first hit.
    pub fn bounces(&self) -> bool {
        matches!(self.shading, Shading::Diffuse | Shading::Materials)
    }
}
