//! Fog and smoke: a shape that a ray hits at a random distance inside (chapter 23).

use std::sync::Arc;

use super::aabb::Aabb;
use super::hittable::{HitRecord, Hittable, Material, Place, Shared};
use super::ray::Ray;
use crate::portable::ln;
use crate::random::{Random, random_unit_vector};
use crate::vec3::{Color, Vec3};

/// The search for the way out starts this far past the way in, so that it does not find that again.
const PAST_THE_ENTRY: f64 = 0.0001;

/// Fog of one density. The book calls it a constant medium.
pub struct Fog {
    boundary: Box<dyn Hittable>,
    density: f64,
    material: Shared,
}

impl Fog {
    /// Fills a shape that no ray can enter twice, such as a sphere or a block. On average a ray gets
    /// 1 / `density` far before it is scattered, and then keeps the share `albedo`.
    pub fn new(boundary: impl Hittable + 'static, density: f64, albedo: Color) -> Fog {
        Fog { boundary: Box::new(boundary), density, material: Arc::new(Isotropic(albedo)) }
    }
}

impl Hittable for Fog {
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64, rng: &mut Random) -> Option<HitRecord<'_>> {
        // The ray may start inside, so the way in may lie behind it.
        let entry = self.boundary.hit(ray, f64::NEG_INFINITY, t_max, rng)?.t;
        let exit = self.boundary.hit(ray, entry + PAST_THE_ENTRY, f64::INFINITY, rng)?.t;
        let (start, end) = (entry.max(t_min), exit.min(t_max));
        if start >= end {
            return None;
        }
        // 1 minus a fraction is never 0, which has no logarithm.
        let distance = -ln(1.0 - rng.fraction()) / self.density;
        let t = start + distance / ray.direction.length();
        // Fog has no surface, and nothing reads this normal.
        let (normal, place) = (Vec3::new(1.0, 0.0, 0.0), Place::Flat(0.0, 0.0));
        (start..end).contains(&t).then(|| HitRecord::new(ray, t, normal, place, &self.material))
    }

    fn bounding_box(&self) -> Aabb {
        self.boundary.bounding_box()
    }
}

/// Scatters equally in every direction.
struct Isotropic(Color);

impl Material for Isotropic {
    fn scatter(&self, ray: &Ray, hit: &HitRecord, rng: &mut Random) -> Option<(Ray, Color)> {
        Some((Ray::new(hit.point, random_unit_vector(rng), ray.time), self.0))
    }
}
