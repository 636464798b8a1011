//! `Vec3` eight times over, with every sum in the same order.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::prelude::*;

use super::lanes::{Floats, LANES, Mask};
use crate::vec3::Vec3;

/// Eight vectors: all the x, then all the y, then all the z.
#[derive(Clone, Copy)]
pub struct Vectors<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
    pub z: Floats<S>,
}

impl<S: Simd> Vectors<S> {
    /// The same vector in every lane.
    #[inline(always)]
    pub fn splat(simd: S, vector: Vec3) -> Self {
        let Vec3 { x, y, z } = vector;
        Vectors { x: Floats::splat(simd, x), y: Floats::splat(simd, y), z: Floats::splat(simd, z) }
    }

    #[inline(always)]
    pub fn from_arrays(simd: S, [x, y, z]: [[f64; LANES]; 3]) -> Self {
        Vectors {
            x: Floats::load_array(simd, x),
            y: Floats::load_array(simd, y),
            z: Floats::load_array(simd, z),
        }
    }

    #[inline(always)]
    pub fn to_arrays(self) -> [[f64; LANES]; 3] {
        [self.x.to_array(), self.y.to_array(), self.z.to_array()]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn unit_vector(self) -> Self {
        self / self.dot(self).sqrt()
    }

    /// An `if` for lanes: `self` where the mask is set, `otherwise` where it is not.
    #[inline(always)]
    pub fn where_else(self, mask: Mask<S>, otherwise: Self) -> Self {
        Vectors {
            x: mask.select(self.x, otherwise.x),
            y: mask.select(self.y, otherwise.y),
            z: mask.select(self.z, otherwise.z),
        }
    }
}

impl<S: Simd> Neg for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Vectors { x: -self.x, y: -self.y, z: -self.z }
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Vectors { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Vectors { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> Mul for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Vectors { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }
}

impl<S: Simd> Mul<Floats<S>> for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: Floats<S>) -> Self {
        Vectors { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

impl<S: Simd> Div<Floats<S>> for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn div(self, divisor: Floats<S>) -> Self {
        Vectors { x: self.x / divisor, y: self.y / divisor, z: self.z / divisor }
    }
}
