//! Everything in which one learner's program may differ from another's.

use super::camera::Camera;
use super::random_numbers::BounceNumbers;
use super::tone::Tone;
use raysteps::series::Glass;
use raysteps::{Color, Material, Sphere, Vec3, reflect, reflectance, refract};

/// A `t_min` below this is no more than the rounding error of a hit point.
pub const ROUNDING_ERROR: f64 = 1e-9;
/// A depth that stands for any great one: the light left after it is far below one level.
pub const FULL_DEPTH: usize = 50;
/// A ground is far larger than anything on it.
const LEAST_GROUND: f64 = 5.0;

pub fn is_glass(sphere: &Sphere) -> bool {
    sphere.radius != 0.0 && matches!(sphere.material, Material::Glass { .. })
}

pub fn is_ground(sphere: &Sphere) -> bool {
    sphere.radius >= LEAST_GROUND
}

/// The share of the light that a bounce keeps.
pub fn albedo_of(sphere: &Sphere) -> Color {
    match sphere.material {
        Material::Lambertian { albedo } | Material::Metal { albedo, .. } => albedo,
        _ => Color::WHITE,
    }
}

/// What a program does where a ray hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shading {
    /// Chapter 01, which has no rays: green may rise or fall, and editions differ in the blue.
    Gradient {
        green_rises: bool,
        /// In the middle, and how much it rises to the right and to the top.
        blue: [f64; 3],
    },
    /// The sphere's own colour.
    Flat,
    Normals,
    Bounces,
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
pub enum KeptHit {
    Nearest,
    LastInList,
    /// The last hit, in a list that starts with the ground.
    LastButGround,
}

/// What happens when only the far root is in range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FarRoot {
    Taken,
    Skipped,
    /// The far root is tested, but the near one is stored.
    NearStored,
}

/// One learner's program. [`Program::new`] gives a correct one.
#[derive(Clone)]
pub struct Program {
    pub tone: Tone,

    /// The sky's blend factor for a ray direction, and the colours at 0 and at 1.
    pub sky_t: fn(Vec3) -> f64,
    pub sky_colors: [Color; 2],

    pub camera: Camera,
    /// Indices never change, so a sphere that is not there has radius 0.
    pub spheres: Vec<Sphere>,
    /// Whether the final scene's small spheres, which differ for everyone, lie on the ground.
    pub has_small_spheres: bool,
    pub kept_hit: KeptHit,
    pub t_min: f64,
    pub t_max: f64,
    /// Whether the arithmetic is `f32`, which only shows in how acne looks.
    pub is_single_precision: bool,
    /// The near and the far root, each from `half_b`, the discriminant's signed root, and `a`.
    pub roots: [fn(f64, f64, f64) -> f64; 2],
    pub far_root: FarRoot,
    /// The outward normal, from the hit point and the sphere.
    pub outward: fn(Vec3, &Sphere) -> Vec3,
    /// `front_face`, and whether the normal is turned, from whether the ray comes from outside.
    pub facing: fn(bool) -> (bool, bool),
    /// The first two editions turn the normal only in glass.
    pub turns_normals: bool,

    pub shading: Shading,
    pub normal_color: fn(Vec3) -> Color,
    pub depth: usize,
    /// The colour of a path whose depth has run out.
    pub depth_limit_color: Color,
    /// What light is really multiplied by at a surface of this albedo.
    pub attenuation: fn(Color) -> Color,

    pub scatter: Scatter,
    pub random_point: fn(&BounceNumbers) -> Vec3,
    /// The point that a generator gives every time if it is seeded anew for each call.
    pub repeated_point: Option<Vec3>,
    pub to_unit: fn(Vec3) -> Vec3,
    /// The bounce direction, from the hit point, the normal if the rule adds it, and the random part.
    pub bounce_direction: fn(Vec3, Vec3, Vec3) -> Vec3,
    /// Overrides whether the bounce rule adds the normal.
    pub adds_normal: Option<bool>,
    /// Whether the bounce's target is returned as the colour.
    pub shows_target: bool,
    /// The share of pixels on surfaces that a NaN wipes out.
    pub nan_share: f64,

    pub reflect: fn(Vec3, Vec3) -> Vec3,
    /// The 4th edition fuzzes with a unit vector.
    pub fuzz_is_unit: bool,
    /// Whether metal keeps a ray, from its dot product with the normal.
    pub metal_keeps: fn(f64) -> bool,

    pub glass: Glass,
    /// Whether the ray's direction is of unit length when glass takes its angle, and when it is refracted.
    pub is_unit_in_glass: [bool; 2],
    /// Schlick's term, from the cosine and the ratio of indices.
    pub reflectance: fn(f64, f64) -> f64,
    /// The refracted direction, or NaN for a ray that is lost.
    pub refract: fn(Vec3, Vec3, f64) -> Vec3,
}

impl Program {
    pub fn new(camera: Camera, spheres: Vec<Sphere>, shading: Shading) -> Program {
        Program {
            tone: Tone::LINEAR,
            sky_t: |direction| 0.5 * (direction.y / direction.length() + 1.0),
            sky_colors: [Color::WHITE, Color::new(0.5, 0.7, 1.0)],
            camera,
            spheres,
            has_small_spheres: false,
            kept_hit: KeptHit::Nearest,
            t_min: 0.001,
            t_max: f64::INFINITY,
            is_single_precision: false,
            roots: [|half_b, root, a| (root - half_b) / a; 2],
            far_root: FarRoot::Taken,
            outward: |point, sphere| (point - sphere.center) / sphere.radius,
            facing: |is_outside| (is_outside, !is_outside),
            turns_normals: true,
            shading,
            normal_color: |normal| 0.5 * (normal + Color::WHITE),
            depth: FULL_DEPTH,
            depth_limit_color: Color::BLACK,
            attenuation: |albedo| albedo,
            scatter: Scatter::UnitVector,
            random_point: |numbers| numbers.ball,
            repeated_point: None,
            to_unit: Vec3::unit_vector,
            bounce_direction: |_, normal, random| normal + random,
            adds_normal: None,
            shows_target: false,
            nan_share: 0.0,
            reflect,
            fuzz_is_unit: false,
            metal_keeps: |dot| dot > 0.0,
            glass: Glass::Schlick,
            is_unit_in_glass: [true; 2],
            reflectance,
            refract,
        }
    }

    /// The spheres that are there, with their indices.
    pub fn present(&self) -> impl Iterator<Item = (usize, &Sphere)> + Clone {
        self.spheres.iter().enumerate().filter(|(_, sphere)| sphere.radius != 0.0)
    }

    /// Whether a bounce can hit the surface that it starts from.
    pub fn has_acne(&self) -> bool {
        self.t_min < ROUNDING_ERROR
    }

    /// Whether rays go on after their first hit.
    pub fn bounces(&self) -> bool {
        self.shading == Shading::Bounces
    }

    /// Whether the normal at a hit affects the picture.
    pub fn uses_normals(&self) -> bool {
        self.bounces() || self.shading == Shading::Normals
    }

    /// Whether rays bounce, and every surface is matte.
    pub fn is_all_matte(&self) -> bool {
        self.bounces() && !self.has_glass() && !self.has_metal()
    }

    pub fn has_glass(&self) -> bool {
        self.bounces() && self.spheres.iter().any(is_glass)
    }

    /// Whether the scene has a bubble or a moved camera, which come only after Schlick's term.
    pub fn needs_schlick(&self) -> bool {
        !self.camera.is_at_origin() || self.has_bubble()
    }

    pub fn has_bubble(&self) -> bool {
        self.spheres.iter().any(|sphere| sphere.radius < 0.0)
    }

    /// The depth that a path needs to cross the glass, or come off the metal, and reach lit ground.
    pub fn least_depth(&self) -> usize {
        let surfaces = match self.has_glass() {
            true if self.has_bubble() => 4,
            true => 2,
            false => usize::from(self.has_metal()),
        };
        surfaces + 2
    }

    pub fn has_metal(&self) -> bool {
        let is_metal = |sphere: &Sphere| matches!(sphere.material, Material::Metal { .. });
        self.bounces() && self.present().any(|(_, sphere)| is_metal(sphere))
    }
}
