//! A half-line through space.

use crate::vec3::Vec3;

/// The points `origin + t * direction`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where the ray starts, at `t` = 0.
    pub origin: Vec3,
    /// Where it heads. It need not have length 1.
    pub direction: Vec3,
}

impl Ray {
    /// The ray from `origin` along `direction`.
    #[inline]
    pub const fn new(origin: Vec3, direction: Vec3) -> Ray {
        Ray { origin, direction }
    }

    /// The point reached after `t` times the direction.
    #[inline]
    pub fn at(&self, t: f64) -> Vec3 {
        self.origin + t * self.direction
    }
}
