//! Two more operators for `Vec3`, which the first book had no use for.

use std::ops::{Index, MulAssign};

use crate::vec3::Vec3;

/// `v[0]` is `v.x`, and so on, for code that treats the three axes alike.
impl Index<usize> for Vec3 {
    type Output = f64;
    #[inline]
    fn index(&self, axis: usize) -> &f64 {
        [&self.x, &self.y, &self.z][axis]
    }
}

impl MulAssign for Vec3 {
    #[inline]
    fn mul_assign(&mut self, other: Vec3) {
        *self = *self * other;
    }
}

impl MulAssign<f64> for Vec3 {
    #[inline]
    fn mul_assign(&mut self, factor: f64) {
        *self = *self * factor;
    }
}
