//! Several objects that answer as one.

use std::any::Any;

use crate::hittable::{HitRecord, Hittable};
use crate::ray::Ray;

/// A world: a ray is tried against every object in turn.
#[derive(Default)]
pub struct HittableList {
    pub(crate) objects: Vec<Box<dyn Hittable>>,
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
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64) -> Option<HitRecord> {
        let mut nearest = None;
        let mut nearest_t = t_max;
        for object in &self.objects {
            // Each hit shortens the range, so only something nearer can replace it.
            if let Some(hit) = object.hit(ray, t_min, nearest_t) {
                nearest_t = hit.t;
                nearest = Some(hit);
            }
        }
        nearest
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}
