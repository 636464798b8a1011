//! What a surface is made of, and what that does to a ray (chapters 10 and 11).

use std::fmt;
use std::panic::RefUnwindSafe;

use crate::hittable::HitRecord;
use crate::random::{Random, random_in_unit_sphere, random_unit_vector};
use crate::ray::Ray;
use crate::vec3::{Color, Vec3};

/// What a surface is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Material {
    /// A matte surface, like chalk.
    Lambertian {
        /// The share of each channel that survives a bounce.
        albedo: Color,
    },
    /// A mirror, polished or brushed.
    Metal {
        /// The share of each channel that survives a bounce.
        albedo: Color,
        /// How blurred reflections are: 0 is polished, and anything over 1 counts as 1.
        fuzz: f64,
    },
    /// A clear material; the articles call it `Dielectric`.
    Glass {
        /// The refractive index: 1 bends nothing, window glass has 1.5.
        index: f64,
    },
    /// One of your own, from [`Material::custom`].
    Custom(&'static dyn Surface),
}

impl Material {
    /// The matte grey of chapters 08 and 09, for shapes that name no material.
    pub const GREY: Material = Material::lambertian(Color::new(0.5, 0.5, 0.5));

    /// A matte surface of this colour.
    pub const fn lambertian(albedo: Color) -> Material {
        Material::Lambertian { albedo }
    }

    /// A mirror of this colour, blurred by `fuzz`.
    pub const fn metal(albedo: Color, fuzz: f64) -> Material {
        Material::Metal { albedo, fuzz }
    }

    /// A clear material with this refractive index.
    pub const fn glass(index: f64) -> Material {
        Material::Glass { index }
    }

    /// A material of your own. It is kept until the program ends, so make it once and copy it.
    pub fn custom(surface: impl Surface + 'static) -> Material {
        Material::Custom(Box::leak(Box::new(surface)))
    }

    /// The light that the surface gives off by itself. Only a material of your own can glow.
    #[inline]
    pub fn emitted(&self, hit: &HitRecord) -> Color {
        match self {
            Material::Custom(surface) => surface.emitted(hit),
            _ => Color::BLACK,
        }
    }

    /// The ray that leaves the surface and the share of its light that gets back (the
    /// attenuation), or `None` if the surface absorbs the ray.
    #[inline]
    pub fn scatter(&self, ray: &Ray, hit: &HitRecord, rng: &mut Random) -> Option<(Ray, Color)> {
        let (direction, attenuation) = match *self {
            Material::Lambertian { albedo } => (off_matte(hit, rng), albedo),
            Material::Metal { albedo, fuzz } => (off_metal(ray, hit, fuzz, rng)?, albedo),
            Material::Glass { index } => (through_glass(ray, hit, index, rng), Color::WHITE),
            Material::Custom(surface) => return surface.scatter(ray, hit, rng),
        };
        Some((Ray::new(hit.point, direction), attenuation))
    }
}

#[inline]
fn off_matte(hit: &HitRecord, rng: &mut Random) -> Vec3 {
    let direction = hit.normal + random_unit_vector(rng);
    // The two can cancel, and a ray needs a direction.
    if direction.near_zero() { hit.normal } else { direction }
}

#[inline]
fn off_metal(ray: &Ray, hit: &HitRecord, fuzz: f64, rng: &mut Random) -> Option<Vec3> {
    let mirrored = reflect(ray.direction.unit_vector(), hit.normal);
    let direction = mirrored + fuzz.min(1.0) * random_in_unit_sphere(rng);
    // Fuzz can push the ray under the surface, where it is lost.
    if direction.dot(hit.normal) > 0.0 { Some(direction) } else { None }
}

/// The finished glass, which chapter 11 builds in three steps.
#[inline]
fn through_glass(ray: &Ray, hit: &HitRecord, index: f64, rng: &mut Random) -> Vec3 {
    let ratio = if hit.front_face { 1.0 / index } else { index };
    let incoming = ray.direction.unit_vector();
    let cos_theta = (-incoming).dot(hit.normal).min(1.0);
    let sin_theta = (1.0 - cos_theta * cos_theta).sqrt();
    if ratio * sin_theta > 1.0 || reflectance(cos_theta, ratio) > rng.fraction() {
        return reflect(incoming, hit.normal);
    }
    refract(incoming, hit.normal, ratio)
}

/// The direction in which a mirror with this unit normal sends `incoming`.
#[inline]
pub fn reflect(incoming: Vec3, normal: Vec3) -> Vec3 {
    incoming - 2.0 * incoming.dot(normal) * normal
}

/// Snell's law: where the unit vector `incoming` goes on, past a surface whose normal faces it.
/// `ratio` is the refractive index that the ray leaves over the one that it enters.
#[inline]
pub fn refract(incoming: Vec3, normal: Vec3, ratio: f64) -> Vec3 {
    let cos_theta = (-incoming).dot(normal).min(1.0);
    let along_surface = ratio * (incoming + cos_theta * normal);
    let into_surface = (1.0 - along_surface.length_squared()).abs().sqrt();
    along_surface - into_surface * normal
}

/// Schlick's estimate of the share of light that glass reflects at this angle.
#[inline]
pub fn reflectance(cos_theta: f64, ratio: f64) -> f64 {
    let r = (1.0 - ratio) / (1.0 + ratio);
    let head_on = r * r;
    // Multiplied out, because `powi` may round differently from one system to the next.
    let x = 1.0 - cos_theta;
    head_on + (1.0 - head_on) * (x * x * x * x * x)
}

/// What a material of your own does. The two traits after the colon let threads share it, and
/// Rust gives them to any plain struct.
///
/// ```
/// use raysteps::{Color, HitRecord, Material, Random, Ray, Sphere, Surface, Vec3};
///
/// struct Lamp(Color);
///
/// impl Surface for Lamp {
///     fn scatter(&self, _: &Ray, _: &HitRecord, _: &mut Random) -> Option<(Ray, Color)> {
///         None
///     }
///
///     fn emitted(&self, _: &HitRecord) -> Color {
///         self.0
///     }
/// }
///
/// let lamp = Material::custom(Lamp(4.0 * Color::WHITE));
/// let bulb = Sphere::new(Vec3::new(0.0, 2.0, -1.0), 0.5).made_of(lamp);
/// assert_eq!(bulb.material, lamp);
/// ```
pub trait Surface: Sync + RefUnwindSafe {
    /// The answer of [`Material::scatter`].
    fn scatter(&self, ray: &Ray, hit: &HitRecord, rng: &mut Random) -> Option<(Ray, Color)>;

    /// The answer of [`Material::emitted`], which your `ray_color` adds at each hit.
    fn emitted(&self, _hit: &HitRecord) -> Color {
        Color::BLACK
    }
}

impl fmt::Debug for dyn Surface {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Surface")
    }
}

/// A surface equals only itself.
impl PartialEq for dyn Surface {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
