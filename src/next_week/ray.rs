//! A half-line through space, at one moment (chapter 16).

use crate::vec3::Vec3;

/// The points `origin + t * direction`, as the world is at `time`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where the ray starts, at `t` = 0.
    pub origin: Vec3,
    /// Where it heads. It need not have length 1.
    pub direction: Vec3,
    /// From 0, when the shutter opens, to 1, when it closes. It has nothing to do with `t`.
    pub time: f64,
}

impl Ray {
    /// The ray from `origin` along `direction`, at this time.
    #[inline]
    pub const fn new(origin: Vec3, direction: Vec3, time: f64) -> Ray {
        Ray { origin, direction, time }
    }

    /// The point reached after `t` times the direction.
    #[inline]
    pub fn at(&self, t: f64) -> Vec3 {
        self.origin + t * self.direction
    }

    /// The first book's ray, for the code that is shared with it.
    #[inline]
    pub const fn without_time(&self) -> crate::ray::Ray {
        crate::ray::Ray::new(self.origin, self.direction)
    }
}
