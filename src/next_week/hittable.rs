//! What a ray asks of a shape, and what it then asks of the shape's material.

use std::f64::consts::PI;
use std::sync::Arc;

use super::aabb::Aabb;
use super::ray::Ray;
use crate::portable::{acos, atan2};
use crate::random::Random;
use crate::vec3::{Color, Vec3};

/// Anything that a ray can hit. `Send` and `Sync` let threads share it.
pub trait Hittable: Send + Sync {
    /// The nearest hit with `t_min <= t <= t_max`, or `None` for a miss. Only fog needs `rng`.
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64, rng: &mut Random) -> Option<HitRecord<'_>>;

    /// A box that holds the whole shape, at every time from 0 to 1 (chapter 17).
    fn bounding_box(&self) -> Aabb;
}

/// Where and how a ray met a surface. The `'a` says that it borrows the shape's material.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct HitRecord<'a> {
    /// How far along the ray the hit lies.
    pub t: f64,
    /// The point that was hit.
    pub point: Vec3,
    /// The unit vector at right angles to the surface, on the side that the ray came from.
    pub normal: Vec3,
    /// Whether the ray came from outside.
    pub front_face: bool,
    /// Where on the shape the point is (chapter 18).
    pub place: Place,
    /// What the surface is made of.
    pub material: &'a dyn Material,
}

/// A place on a shape, which stays the same however the shape is moved or turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// Its `u` and `v`, each from 0 to 1.
    Flat(f64, f64),
    /// The unit vector from a sphere's centre. Its `u` and `v` are slow to find, and seldom wanted.
    OnSphere(Vec3),
}

/// What a surface does to light.
pub trait Material: Send + Sync {
    /// The ray that leaves and the share of its light that gets back, or `None` if it is absorbed.
    fn scatter(&self, ray: &Ray, hit: &HitRecord, rng: &mut Random) -> Option<(Ray, Color)>;

    /// The light that it gives off by itself (chapter 21).
    fn emitted(&self, _hit: &HitRecord) -> Color {
        Color::BLACK
    }

    /// Its albedo, if it is matte. `ray_color` may then aim the bounce itself (chapter 25).
    fn matte_albedo(&self, _hit: &HitRecord) -> Option<Color> {
        None
    }
}

/// A material that any number of shapes can hold. `clone` copies only the pointer.
pub type Shared = Arc<dyn Material>;

impl<'a> HitRecord<'a> {
    /// The hit at `ray.at(t)`, on a surface whose unit normal there is `outward_normal`.
    #[inline]
    pub fn new(
        ray: &Ray,
        t: f64,
        outward_normal: Vec3,
        place: Place,
        material: &'a Shared,
    ) -> Self {
        let front_face = ray.direction.dot(outward_normal) < 0.0;
        let normal = if front_face { outward_normal } else { -outward_normal };
        HitRecord { t, point: ray.at(t), normal, front_face, place, material: material.as_ref() }
    }

    /// The place as two numbers from 0 to 1. On a sphere, `u` goes round from -x by way of +z, and
    /// `v` goes from the bottom to the top.
    pub fn uv(&self) -> (f64, f64) {
        match self.place {
            Place::Flat(u, v) => (u, v),
            Place::OnSphere(Vec3 { x, y, z }) => (atan2(-z, x) / (2.0 * PI) + 0.5, acos(-y) / PI),
        }
    }
}

/// A shape behind a pointer is a shape too. With `Arc`, one shape can be in the world many times.
macro_rules! hittable_behind {
    ($pointer:ident) => {
        impl<Shape: Hittable + ?Sized> Hittable for $pointer<Shape> {
            fn hit(
                &self,
                ray: &Ray,
                t_min: f64,
                t_max: f64,
                rng: &mut Random,
            ) -> Option<HitRecord<'_>> {
                self.as_ref().hit(ray, t_min, t_max, rng)
            }

            fn bounding_box(&self) -> Aabb {
                self.as_ref().bounding_box()
            }
        }
    };
}

hittable_behind!(Box);
hittable_behind!(Arc);
