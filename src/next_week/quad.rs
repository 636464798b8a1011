//! A flat shape with four sides, of which the opposite ones are parallel (chapter 20).

use super::aabb::{Aabb, larger};
use super::hittable::{HitRecord, Hittable, Place, Shared};
use super::ray::Ray;
use crate::random::Random;
use crate::vec3::Vec3;

/// The points `corner + u * edges[0] + v * edges[1]`, with `u` and `v` from 0 to 1.
#[derive(Clone)]
pub struct Quad {
    corner: Vec3,
    edges: [Vec3; 2],
    material: Shared,
    // The rest follows from those, and is worked out once.
    normal: Vec3,
    area: f64,
    /// The dot product of each with the way from the corner to a point gives that point's `u` or `v`.
    rulers: [Vec3; 2],
}

impl Quad {
    /// The quad with two edges that start at this corner. If they are parallel, no ray hits it.
    pub fn new(corner: Vec3, first_edge: Vec3, second_edge: Vec3, material: Shared) -> Quad {
        let across = first_edge.cross(second_edge);
        let (normal, area) = (across.unit_vector(), across.length());
        let rulers = [second_edge.cross(normal) / area, normal.cross(first_edge) / area];
        Quad { corner, edges: [first_edge, second_edge], material, normal, area, rulers }
    }

    /// The quad around the same middle whose edges are `factor` times as long.
    #[must_use]
    pub fn scaled(&self, factor: f64) -> Quad {
        let (start, [first, second]) = ((1.0 - factor) / 2.0, self.edges);
        Quad::new(self.at(start, start), factor * first, factor * second, self.material.clone())
    }

    /// The point with this `u` and `v`.
    #[inline]
    pub fn at(&self, u: f64, v: f64) -> Vec3 {
        self.corner + u * self.edges[0] + v * self.edges[1]
    }

    /// The unit vector at right angles to it.
    #[inline]
    pub fn normal(&self) -> Vec3 {
        self.normal
    }

    /// The size of its surface.
    #[inline]
    pub fn area(&self) -> f64 {
        self.area
    }

    /// The `t`, `u` and `v` at which the ray goes through it, if that `t` is in range.
    #[inline]
    pub fn crossing(&self, ray: &Ray, t_min: f64, t_max: f64) -> Option<(f64, f64, f64)> {
        // A ray along the plane divides by 0. What comes of that passes none of the tests below.
        let t = (self.corner - ray.origin).dot(self.normal) / ray.direction.dot(self.normal);
        let from_corner = ray.at(t) - self.corner;
        let (u, v) = (from_corner.dot(self.rulers[0]), from_corner.dot(self.rulers[1]));
        // How far the worst of the three is out of its range. With an `if` for each, the processor has to
        // guess how each will come out, and a wrong guess costs more than all of this arithmetic.
        let off_the_quad = larger((u - 0.5).abs(), (v - 0.5).abs()) - 0.5;
        (larger(larger(t_min - t, t - t_max), off_the_quad) <= 0.0).then_some((t, u, v))
    }
}

impl Hittable for Quad {
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64, _: &mut Random) -> Option<HitRecord<'_>> {
        let (t, u, v) = self.crossing(ray, t_min, t_max)?;
        Some(HitRecord::new(ray, t, self.normal, Place::Flat(u, v), &self.material))
    }

    fn bounding_box(&self) -> Aabb {
        Aabb::around(&[self.at(0.0, 0.0), self.at(1.0, 0.0), self.at(0.0, 1.0), self.at(1.0, 1.0)])
    }
}
