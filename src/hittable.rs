//! The one question that a ray asks of the world: what do I hit first?

use std::any::Any;

use crate::material::Material;
use crate::ray::Ray;
use crate::vec3::Vec3;

/// Anything that a ray can hit. `Sync` lets several threads look at it at once.
pub trait Hittable: Sync {
    /// The nearest hit with `t_min <= t <= t_max`, both ends included, or `None` for a miss.
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64) -> Option<HitRecord>;

    /// Lets a caller ask which type is behind a `dyn Hittable`. A shape may leave this out.
    fn as_any(&self) -> Option<&dyn Any> {
        None
    }
}

/// Where and how a ray met a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitRecord {
    /// How far along the ray the hit lies.
    pub t: f64,
    /// The point that was hit.
    pub point: Vec3,
    /// The unit vector at right angles to the surface, on the side that the ray came from.
    pub normal: Vec3,
    /// Whether the ray came from outside.
    pub front_face: bool,
    /// What the surface is made of (chapter 10 on).
    pub material: Material,
}

impl HitRecord {
    /// The hit at `ray.at(t)`, on a surface whose unit normal there is `outward_normal`.
    #[inline]
    pub fn new(ray: &Ray, t: f64, outward_normal: Vec3) -> HitRecord {
        let front_face = ray.direction.dot(outward_normal) < 0.0;
        HitRecord {
            t,
            point: ray.at(t),
            normal: if front_face { outward_normal } else { -outward_normal },
            front_face,
            material: Material::GREY,
        }
    }

    /// The same hit on another material.
    #[inline]
    #[must_use]
    pub fn made_of(self, material: Material) -> HitRecord {
        HitRecord { material, ..self }
    }
}
