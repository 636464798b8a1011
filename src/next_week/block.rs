//! A box whose edges run along the axes: a solid block, or a room (chapter 22).

use super::aabb::{Aabb, larger, smaller};
use super::hittable::{HitRecord, Hittable, Place, Shared};
use super::ray::Ray;
use crate::random::Random;
use crate::vec3::Vec3;

/// The outward normal of each face.
const NORMALS: [Vec3; 6] = [
    Vec3::new(-1.0, 0.0, 0.0),
    Vec3::new(1.0, 0.0, 0.0),
    Vec3::new(0.0, -1.0, 0.0),
    Vec3::new(0.0, 1.0, 0.0),
    Vec3::new(0.0, 0.0, -1.0),
    Vec3::new(0.0, 0.0, 1.0),
];

/// The book makes this of six quads. One test of three slabs gives the same hits.
#[derive(Clone)]
pub struct Block {
    bounds: Aabb,
    /// 1 over its size along each axis.
    inverse_size: Vec3,
    faces: [Option<Shared>; 6],
}

impl Block {
    /// The block between two opposite corners.
    pub fn new(a: Vec3, b: Vec3, material: Shared) -> Block {
        Block::with_faces(a, b, NORMALS.map(|_| Some(material.clone())))
    }

    /// One with a material for each face, in the order -x, +x, -y, +y, -z, +z. `None` leaves a face open.
    pub fn with_faces(a: Vec3, b: Vec3, faces: [Option<Shared>; 6]) -> Block {
        let bounds = Aabb { min: a, max: a }.union(Aabb { min: b, max: b });
        let Vec3 { x, y, z } = bounds.max - bounds.min;
        Block { bounds, inverse_size: Vec3::new(1.0 / x, 1.0 / y, 1.0 / z), faces }
    }

    /// The hit at `t`, which is where the ray comes in or where it goes out.
    #[inline(always)]
    fn hit_at(
        &self,
        ray: &Ray,
        t: f64,
        by_axis: [f64; 3],
        is_leaving: bool,
    ) -> Option<HitRecord<'_>> {
        let axis =
            usize::from(t != by_axis[0]) + usize::from((t != by_axis[0]) & (t != by_axis[1]));
        let face = 2 * axis + usize::from((ray.direction.to_array()[axis] > 0.0) == is_leaving);
        // On an upright face `v` runs up, so that a picture on it stands upright too.
        let shares = ((ray.at(t) - self.bounds.min) * self.inverse_size).to_array();
        let place = Place::Flat(shares[[2, 0, 0][axis]], shares[[1, 2, 1][axis]]);
        Some(HitRecord::new(ray, t, NORMALS[face], place, self.faces[face].as_ref()?))
    }
}

impl Hittable for Block {
    #[inline(always)]
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64, _: &mut Random) -> Option<HitRecord<'_>> {
        let slab = |axis: usize| self.bounds.slab(axis, ray, 1.0 / ray.direction[axis]);
        let (x, y, z) = (slab(0), slab(1), slab(2));
        // The ray comes in through the last slab that it enters, and goes out through the first that it leaves.
        let (way_in, way_out) = (larger(larger(x.0, y.0), z.0), smaller(smaller(x.1, y.1), z.1));
        if larger(way_in, t_min) > smaller(way_out, t_max) {
            return None;
        }
        if t_min <= way_in
            && let Some(hit) = self.hit_at(ray, way_in, [x.0, y.0, z.0], false)
        {
            return Some(hit);
        }
        if way_out <= t_max { self.hit_at(ray, way_out, [x.1, y.1, z.1], true) } else { None }
    }

    fn bounding_box(&self) -> Aabb {
        Aabb::around(&[self.bounds.min, self.bounds.max])
    }
}
