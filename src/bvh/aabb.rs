//! Axis-aligned bounding boxes: a cheap "certainly missed" for a group of spheres.

use crate::ray::Ray;
use crate::sphere::Sphere;

/// Boxes grow by this share of the distances involved. Rounding lets a grazing ray hit a sphere
/// that it should just miss, and a box must never hide such a hit.
const MARGIN: f64 = 1e-6;

/// The points between a low and a high plane on each axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb([[f64; 2]; 3]);

/// A ray, with the parts of the box test that are the same for every box worked out.
pub(crate) struct BoxProbe([AxisProbe; 3]);

/// On one axis a box is a slab between two planes, and a ray always meets them in the same order.
struct AxisProbe {
    meets_high_first: bool,
    origin_for_first: f64,
    origin_for_second: f64,
    inverse_direction: f64,
}

impl BoxProbe {
    #[inline]
    pub fn new(ray: &Ray) -> BoxProbe {
        let (origin, direction) = (ray.origin, ray.direction);
        let margin = MARGIN * (origin.x.abs() + origin.y.abs() + origin.z.abs());
        let axis = |origin: f64, direction: f64| AxisProbe {
            meets_high_first: direction.is_sign_negative(),
            origin_for_first: origin + margin.copysign(direction),
            origin_for_second: origin - margin.copysign(direction),
            inverse_direction: 1.0 / direction,
        };
        BoxProbe([
            axis(origin.x, direction.x),
            axis(origin.y, direction.y),
            axis(origin.z, direction.z),
        ])
    }
}

impl Aabb {
    /// Holds nothing: the starting point for [`Aabb::union`].
    pub const EMPTY: Aabb = Aabb([[f64::INFINITY, f64::NEG_INFINITY]; 3]);

    pub fn around(sphere: &Sphere) -> Aabb {
        let radius = sphere.radius.abs();
        let reach = radius + MARGIN * (radius + sphere.center.length());
        Aabb(sphere.center.to_array().map(|middle| [middle - reach, middle + reach]))
    }

    pub fn union(self, other: Aabb) -> Aabb {
        Aabb([0, 1, 2].map(|axis| {
            let ([low, high], [other_low, other_high]) = (self.0[axis], other.0[axis]);
            [low.min(other_low), high.max(other_high)]
        }))
    }

    pub fn middle(&self, axis: usize) -> f64 {
        let [low, high] = self.0[axis];
        (low + high) / 2.0
    }

    /// Half the surface area. A random ray meets a box in proportion to it.
    pub fn area(&self) -> f64 {
        let [x, y, z] = self.0.map(|[low, high]| high - low);
        x * y + y * z + z * x
    }

    /// The `t` at which the ray enters the box, if it is inside anywhere in the range.
    #[inline]
    pub fn entry(&self, probe: &BoxProbe, t_min: f64, t_max: f64) -> Option<f64> {
        let (mut enter, mut leave) = (t_min, t_max);
        for axis in 0..3 {
            let (planes, ray) = (&self.0[axis], &probe.0[axis]);
            let first = planes[usize::from(ray.meets_high_first)];
            let second = planes[usize::from(!ray.meets_high_first)];
            let near = (first - ray.origin_for_first) * ray.inverse_direction;
            let far = (second - ray.origin_for_second) * ray.inverse_direction;
            // Plain comparisons are quicker than `f64::max`, which takes special care of NaN.
            enter = if near > enter { near } else { enter };
            leave = if far < leave { far } else { leave };
        }
        (enter <= leave).then_some(enter)
    }
}
