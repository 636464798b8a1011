//! The only shape in the series.

use std::any::Any;

use crate::hittable::{HitRecord, Hittable};
use crate::material::Material;
use crate::ray::Ray;
use crate::vec3::Vec3;

/// The points at one distance from a centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sphere {
    /// The middle.
    pub center: Vec3,
    /// The size. A negative radius gives the same surface with its normals turned inward.
    pub radius: f64,
    /// What the sphere is made of (chapter 10 on).
    pub material: Material,
}

impl Sphere {
    /// A matte grey sphere.
    pub const fn new(center: Vec3, radius: f64) -> Sphere {
        Sphere { center, radius, material: Material::GREY }
    }

    /// The same sphere in another material.
    #[must_use]
    pub const fn made_of(self, material: Material) -> Sphere {
        Sphere { material, ..self }
    }

    /// The first `t` in range at which the ray crosses the surface: chapter 05's quadratic.
    ///
    /// Keep the order of the arithmetic: how dark chapter 08's acne is depends on its rounding.
    #[inline]
    pub(crate) fn first_root(&self, ray: &Ray, t_min: f64, t_max: f64) -> Option<f64> {
        let oc = ray.origin - self.center;
        let a = ray.direction.length_squared();
        let half_b = oc.dot(ray.direction);
        let c = oc.length_squared() - self.radius * self.radius;
        let discriminant = half_b * half_b - a * c;
        if discriminant < 0.0 {
            return None;
        }
        let near = (-half_b - discriminant.sqrt()) / a;
        if t_min <= near && near <= t_max {
            return Some(near);
        }
        let far = (-half_b + discriminant.sqrt()) / a;
        if t_min <= far && far <= t_max {
            return Some(far);
        }
        None
    }

    /// The record of a hit at `t`.
    #[inline]
    pub(crate) fn hit_at(&self, ray: &Ray, t: f64) -> HitRecord {
        let outward_normal = (ray.at(t) - self.center) / self.radius;
        HitRecord::new(ray, t, outward_normal).made_of(self.material)
    }
}

impl Hittable for Sphere {
    #[inline]
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64) -> Option<HitRecord> {
        // `?` returns `None` at once if there is no root.
        let t = self.first_root(ray, t_min, t_max)?;
        Some(self.hit_at(ray, t))
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}
