//! A sphere that may move while the shutter is open (chapter 16).

use super::aabb::Aabb;
use super::hittable::{HitRecord, Hittable, Place, Shared};
use super::ray::Ray;
use crate::random::Random;
use crate::vec3::Vec3;

/// The points at one distance from a centre, which goes in a straight line.
#[derive(Clone)]
pub struct Sphere {
    /// Where the centre is at time 0.
    center: Vec3,
    /// How far it has gone by time 1.
    motion: Vec3,
    radius: f64,
    material: Shared,
}

impl Sphere {
    /// A sphere at rest. A negative radius turns its normals inward.
    pub fn new(center: Vec3, radius: f64, material: Shared) -> Sphere {
        Sphere { center, motion: Vec3::ZERO, radius, material }
    }

    /// The same sphere, going this far while the shutter is open.
    #[must_use]
    pub fn moving_by(self, motion: Vec3) -> Sphere {
        Sphere { motion, ..self }
    }
}

impl Hittable for Sphere {
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64, _: &mut Random) -> Option<HitRecord<'_>> {
        // For this one ray the sphere stands still, so the first book's quadratic does the rest.
        let center = self.center + ray.time * self.motion;
        let still = crate::sphere::Sphere::new(center, self.radius);
        let t = still.first_root(&ray.without_time(), t_min, t_max)?;
        let outward_normal = (ray.at(t) - center) / self.radius;
        let place = Place::OnSphere(self.radius.signum() * outward_normal);
        Some(HitRecord::new(ray, t, outward_normal, place, &self.material))
    }

    fn bounding_box(&self) -> Aabb {
        let reach = Vec3::new(self.radius, self.radius, self.radius);
        let (start, end) = (self.center, self.center + self.motion);
        Aabb::around(&[start - reach, start + reach, end - reach, end + reach])
    }
}
