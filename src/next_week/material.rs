//! The materials of the later books. Each function gives one that many shapes can share.

use std::sync::Arc;

use super::hittable::{HitRecord, Material, Shared};
use super::ray::Ray;
use super::texture::Texture;
use crate::random::Random;
use crate::vec3::Color;

/// A matte surface, whose albedo is a colour or any other [`Texture`].
pub fn matte(albedo: impl Texture + 'static) -> Shared {
    Arc::new(Lambertian(Box::new(albedo)))
}

/// A mirror of this colour, blurred by `fuzz`.
pub fn metal(albedo: Color, fuzz: f64) -> Shared {
    Arc::new(crate::material::Material::metal(albedo, fuzz))
}

/// A clear material with this refractive index.
pub fn glass(index: f64) -> Shared {
    Arc::new(crate::material::Material::glass(index))
}

/// A surface that gives off this light from both faces. It may be far brighter than 1.
pub fn lamp(light: Color) -> Shared {
    Arc::new(DiffuseLight(light))
}

/// The first book's materials still serve. Light is instant, so a bounce keeps its ray's time.
impl Material for crate::material::Material {
    #[inline]
    fn scatter(&self, ray: &Ray, hit: &HitRecord, rng: &mut Random) -> Option<(Ray, Color)> {
        let (bounce, attenuation) =
            self.scatter(&ray.without_time(), &as_in_the_first_book(hit, *self), rng)?;
        Some((Ray::new(bounce.origin, bounce.direction, ray.time), attenuation))
    }

    fn emitted(&self, hit: &HitRecord) -> Color {
        self.emitted(&as_in_the_first_book(hit, *self))
    }

    fn matte_albedo(&self, _: &HitRecord) -> Option<Color> {
        if let Self::Lambertian { albedo } = self { Some(*albedo) } else { None }
    }
}

#[inline]
fn as_in_the_first_book(
    hit: &HitRecord,
    material: crate::material::Material,
) -> crate::hittable::HitRecord {
    let HitRecord { t, point, normal, front_face, .. } = *hit;
    crate::hittable::HitRecord { t, point, normal, front_face, material }
}

struct Lambertian(Box<dyn Texture>);

impl Material for Lambertian {
    fn scatter(&self, ray: &Ray, hit: &HitRecord, rng: &mut Random) -> Option<(Ray, Color)> {
        // At this one place it is a plain matte surface of the texture's colour.
        let plain = crate::material::Material::lambertian(self.0.color(hit));
        Material::scatter(&plain, ray, hit, rng)
    }

    fn matte_albedo(&self, hit: &HitRecord) -> Option<Color> {
        Some(self.0.color(hit))
    }
}

struct DiffuseLight(Color);

impl Material for DiffuseLight {
    fn scatter(&self, _: &Ray, _: &HitRecord, _: &mut Random) -> Option<(Ray, Color)> {
        None
    }

    fn emitted(&self, _: &HitRecord) -> Color {
        self.0
    }
}
