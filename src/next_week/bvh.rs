//! Boxes within boxes, so that a ray skips most objects (chapter 17).

use super::aabb::Aabb;
use super::hittable::{HitRecord, Hittable};
use super::hittable_list::HittableList;
use super::ray::Ray;
use crate::random::Random;
use crate::vec3::Vec3;

/// Neither half has less than one in so many of a box's objects, which keeps the tree shallow.
const MOST_UNEVEN: usize = 1000;

/// A bounding-volume hierarchy: objects of any shapes that give a list's answers, sooner.
pub struct Bvh {
    bounds: Aabb,
    content: Content,
}

enum Content {
    Object(Box<dyn Hittable>),
    Halves(Box<[Bvh; 2]>),
}

/// One ray's way through the tree.
struct Search<'a, 'world> {
    ray: &'a Ray,
    /// 1 over each of the direction's components, since every box would divide by them.
    inverse: Vec3,
    t_min: f64,
    nearest_t: f64,
    nearest: Option<HitRecord<'world>>,
    rng: &'a mut Random,
}

impl Bvh {
    /// Sorts the list's objects into a tree.
    pub fn new(list: HittableList) -> Bvh {
        let leaf = |object: Box<dyn Hittable>| Bvh {
            bounds: object.bounding_box(),
            content: Content::Object(object),
        };
        if list.objects.is_empty() {
            return leaf(Box::new(list));
        }
        Bvh::join(list.objects.into_iter().map(leaf).collect())
    }

    /// Cuts space in two, across the axis on which the objects lie furthest apart.
    fn join(mut parts: Vec<Bvh>) -> Bvh {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let centers = Aabb::around(&Vec::from_iter(parts.iter().map(|part| part.bounds.center())));
        let size = centers.max - centers.min;
        let axis = if size.x > size.y.max(size.z) {
            0
        } else if size.y > size.z {
            1
        } else {
            2
        };

        let place = |part: &Bvh| part.bounds.center()[axis];
        parts.sort_by(|a, b| place(a).total_cmp(&place(b)));
        let before = parts.partition_point(|part| place(part) < centers.center()[axis]);
        // Objects with one centre are all on one side of any cut, and are halved by their number.
        let least = parts.len().div_ceil(MOST_UNEVEN);
        let cut =
            if (least..=parts.len() - least).contains(&before) { before } else { parts.len() / 2 };

        let (right, left) = (Bvh::join(parts.split_off(cut)), Bvh::join(parts));
        Bvh {
            bounds: left.bounds.union(right.bounds),
            content: Content::Halves(Box::new([left, right])),
        }
    }
}

impl Hittable for Bvh {
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64, rng: &mut Random) -> Option<HitRecord<'_>> {
        let Vec3 { x, y, z } = ray.direction;
        let inverse = Vec3::new(1.0 / x, 1.0 / y, 1.0 / z);
        self.bounds.entry(ray, inverse, t_min, t_max)?;
        let mut search = Search { ray, inverse, t_min, nearest_t: t_max, nearest: None, rng };
        search.visit(self);
        search.nearest
    }

    fn bounding_box(&self) -> Aabb {
        self.bounds
    }
}

impl<'world> Search<'_, 'world> {
    /// Looks into a box that the ray enters.
    fn visit(&mut self, tree: &'world Bvh) {
        let [left, right] = match &tree.content {
            Content::Halves(halves) => halves.as_ref(),
            Content::Object(object) => return self.try_object(object.as_ref()),
        };
        let entry =
            |half: &Bvh| half.bounds.entry(self.ray, self.inverse, self.t_min, self.nearest_t);
        match (entry(left), entry(right)) {
            (None, None) => {}
            (Some(_), None) => self.visit(left),
            (None, Some(_)) => self.visit(right),
            (Some(left_t), Some(right_t)) => {
                // The nearer box goes first, since a hit there may rule out the other.
                let (near, far) = if left_t <= right_t { (left, right) } else { (right, left) };
                self.visit(near);
                if left_t.max(right_t) <= self.nearest_t {
                    self.visit(far);
                }
            }
        }
    }

    fn try_object(&mut self, object: &'world dyn Hittable) {
        if let Some(hit) = object.hit(self.ray, self.t_min, self.nearest_t, self.rng) {
            self.nearest_t = hit.t;
            self.nearest = Some(hit);
        }
    }
}
