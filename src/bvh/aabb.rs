//! Axis-aligned bounding boxes: a cheap "certainly missed" for a group of spheres.

use crate::ray::Ray;
use crate::sphere::Sphere;

/// Boxes grow by this share of the distances involved. Rounding lets a grazing ray hit a sphere
/// that it should just miss, and a box must never hide such a hit.
const MARGIN: f64 = 1e-6;

/// The points between two corners.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    pub low: [f64; 3],
    pub high: [f64; 3],
}

/// A ray, with the parts of the box test that are the same for every box worked out.
pub(crate) struct BoxProbe {
    origin_for_low: [f64; 3],
    origin_for_high: [f64; 3],
    inverse_direction: [f64; 3],
}

impl BoxProbe {
    #[inline]
    pub fn new(ray: &Ray) -> BoxProbe {
        let [x, y, z] = ray.origin.to_array();
        let margin = MARGIN * (x.abs() + y.abs() + z.abs());
        BoxProbe {
            origin_for_low: [x + margin, y + margin, z + margin],
            origin_for_high: [x - margin, y - margin, z - margin],
            inverse_direction: [
                1.0 / ray.direction.x,
                1.0 / ray.direction.y,
                1.0 / ray.direction.z,
            ],
        }
    }
}

impl Aabb {
    /// Holds nothing: the starting point for [`Aabb::union`].
    pub const EMPTY: Aabb = Aabb { low: [f64::INFINITY; 3], high: [f64::NEG_INFINITY; 3] };

    pub fn around(sphere: &Sphere) -> Aabb {
        let radius = sphere.radius.abs();
        let reach = radius + MARGIN * (radius + sphere.center.length());
        let center = sphere.center.to_array();
        Aabb { low: center.map(|c| c - reach), high: center.map(|c| c + reach) }
    }

    pub fn union(self, other: Aabb) -> Aabb {
        Aabb {
            low: [0, 1, 2].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1, 2].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    /// Half the surface area. A random ray meets a box in proportion to it.
    pub fn area(&self) -> f64 {
        let [x, y, z] = [0, 1, 2].map(|axis| self.high[axis] - self.low[axis]);
        x * y + y * z + z * x
    }

    /// The `t` at which the ray enters the box, if it is inside anywhere in the range.
    #[inline]
    pub fn entry(&self, probe: &BoxProbe, t_min: f64, t_max: f64) -> Option<f64> {
        let (mut enter, mut leave) = (t_min, t_max);
        for axis in 0..3 {
            let a = (self.low[axis] - probe.origin_for_low[axis]) * probe.inverse_direction[axis];
            let b = (self.high[axis] - probe.origin_for_high[axis]) * probe.inverse_direction[axis];
            // Plain comparisons are quicker than `f64::min`, which takes special care of NaN.
            let near = if a < b { a } else { b };
            let far = if a > b { a } else { b };
            enter = if near > enter { near } else { enter };
            leave = if far < leave { far } else { leave };
        }
        (enter <= leave).then_some(enter)
    }
}
