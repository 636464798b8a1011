//! Several objects that answer as one.

use super::aabb::Aabb;
use super::hittable::{HitRecord, Hittable};
use super::ray::Ray;
use crate::random::Random;

/// A world: a ray is tried against every object in turn.
#[derive(Default)]
pub struct HittableList {
    pub(super) objects: Vec<Box<dyn Hittable>>,
}

impl HittableList {
    /// An empty world.
    pub fn new() -> HittableList {
        HittableList::default()
    }

    /// Puts an object into the world.
    pub fn add(&mut self, object: impl Hittable + 'static) {
        self.objects.push(Box::new(object));
    }
}

impl Hittable for HittableList {
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64, rng: &mut Random) -> Option<HitRecord<'_>> {
        let mut nearest = None;
        let mut nearest_t = t_max;
        for object in &self.objects {
            if let Some(hit) = object.hit(ray, t_min, nearest_t, rng) {
                nearest_t = hit.t;
                nearest = Some(hit);
            }
        }
        nearest
    }

    fn bounding_box(&self) -> Aabb {
        self.objects.iter().map(|object| object.bounding_box()).fold(Aabb::EMPTY, Aabb::union)
    }
}
