//! A box whose edges run along the axes, and the test of a ray against it (chapter 17).

use super::ray::Ray;
use crate::vec3::Vec3;

/// A box is this much larger than what it holds. A flat shape's then has some thickness, and
/// rounding cannot turn away a ray that just touches the shape.
const MARGIN: f64 = 0.0001;

/// An axis-aligned bounding box: all points between two corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The corner with the least x, y and z.
    pub min: Vec3,
    /// The corner with the greatest.
    pub max: Vec3,
}

impl Aabb {
    /// The box that holds nothing. Its union with any other is that other.
    pub const EMPTY: Aabb = Aabb {
        min: Vec3::new(f64::INFINITY, f64::INFINITY, f64::INFINITY),
        max: Vec3::new(f64::NEG_INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    /// The smallest box that holds these points, with a tiny margin.
    pub fn around(points: &[Vec3]) -> Aabb {
        let margin = Vec3::new(MARGIN, MARGIN, MARGIN);
        let boxes = points.iter().map(|&point| Aabb { min: point - margin, max: point + margin });
        boxes.fold(Aabb::EMPTY, Aabb::union)
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Aabb) -> Aabb {
        let each = |a: Vec3, b: Vec3, pick: fn(f64, f64) -> f64| {
            Vec3::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z))
        };
        Aabb { min: each(self.min, other.min, f64::min), max: each(self.max, other.max, f64::max) }
    }

    /// The point halfway between its corners.
    pub fn center(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    /// All eight corners.
    pub fn corners(&self) -> [Vec3; 8] {
        // Each of a number's three bits picks the side for one axis.
        let side = |bit: usize| if bit == 0 { self.min } else { self.max };
        std::array::from_fn(|n| Vec3::new(side(n & 1).x, side(n & 2).y, side(n & 4).z))
    }

    /// The `t` at which the ray comes between the two faces across this axis, and the `t` at which it
    /// leaves. `inverse` is 1 over its direction on that axis.
    ///
    /// A ray along the faces has an infinite `inverse`. Both are then infinite: of opposite signs if
    /// it runs between the faces, which limits nothing, and of one sign if not, which leaves nothing.
    #[inline]
    pub fn slab(&self, axis: usize, ray: &Ray, inverse: f64) -> (f64, f64) {
        let at_min = (self.min[axis] - ray.origin[axis]) * inverse;
        let at_max = (self.max[axis] - ray.origin[axis]) * inverse;
        (smaller(at_min, at_max), larger(at_min, at_max))
    }

    /// The first `t` in range at which the ray is inside the box: inside all three slabs at once.
    #[inline]
    pub fn entry(&self, ray: &Ray, inverse: Vec3, mut t_min: f64, mut t_max: f64) -> Option<f64> {
        for axis in 0..3 {
            let (enters, leaves) = self.slab(axis, ray, inverse[axis]);
            t_min = larger(enters, t_min);
            t_max = smaller(leaves, t_max);
        }
        (t_min <= t_max).then_some(t_min)
    }
}

// Each of these is one instruction. `f64::min` and `f64::max` take three, for the sake of NaN.

#[inline]
pub(super) fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(super) fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
