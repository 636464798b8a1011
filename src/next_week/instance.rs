//! To move or turn an object, move the ray the other way (chapter 22).

use super::aabb::Aabb;
use super::hittable::{HitRecord, Hittable};
use super::ray::Ray;
use crate::portable::{cos, sin};
use crate::random::Random;
use crate::vec3::Vec3;

/// An object of any shape, in another place.
#[derive(Clone)]
pub struct Translate<Shape> {
    object: Shape,
    offset: Vec3,
}

impl<Shape: Hittable> Translate<Shape> {
    /// The object, moved by `offset`.
    pub fn new(object: Shape, offset: Vec3) -> Self {
        Translate { object, offset }
    }
}

impl<Shape: Hittable> Hittable for Translate<Shape> {
    #[inline]
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64, rng: &mut Random) -> Option<HitRecord<'_>> {
        let moved = Ray::new(ray.origin - self.offset, ray.direction, ray.time);
        let hit = self.object.hit(&moved, t_min, t_max, rng)?;
        Some(HitRecord { point: hit.point + self.offset, ..hit })
    }

    fn bounding_box(&self) -> Aabb {
        let Aabb { min, max } = self.object.bounding_box();
        Aabb { min: min + self.offset, max: max + self.offset }
    }
}

/// An object of any shape, turned about the y axis.
#[derive(Clone)]
pub struct RotateY<Shape> {
    object: Shape,
    sin: f64,
    cos: f64,
}

impl<Shape: Hittable> RotateY<Shape> {
    /// The object, turned by so many degrees: anticlockwise, as seen from above.
    pub fn new(object: Shape, degrees: f64) -> Self {
        RotateY { object, sin: sin(degrees.to_radians()), cos: cos(degrees.to_radians()) }
    }

    fn turn(&self, v: Vec3) -> Vec3 {
        Vec3::new(self.cos * v.x + self.sin * v.z, v.y, self.cos * v.z - self.sin * v.x)
    }

    fn turn_back(&self, v: Vec3) -> Vec3 {
        Vec3::new(self.cos * v.x - self.sin * v.z, v.y, self.cos * v.z + self.sin * v.x)
    }
}

impl<Shape: Hittable> Hittable for RotateY<Shape> {
    #[inline]
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64, rng: &mut Random) -> Option<HitRecord<'_>> {
        let turned = Ray::new(self.turn_back(ray.origin), self.turn_back(ray.direction), ray.time);
        let hit = self.object.hit(&turned, t_min, t_max, rng)?;
        Some(HitRecord { point: self.turn(hit.point), normal: self.turn(hit.normal), ..hit })
    }

    /// Any of the old box's corners may now stick out furthest, so all eight are turned.
    fn bounding_box(&self) -> Aabb {
        Aabb::around(&self.object.bounding_box().corners().map(|corner| self.turn(corner)))
    }
}
