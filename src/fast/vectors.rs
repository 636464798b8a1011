//! `Vec3` eight times over, with every sum in the same order.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::prelude::*;

use super::lanes::{BATCH, Choice, Column, Floats, LANES, Mask};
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

/// A `Vec3` for each path of a batch.
#[derive(Default)]
pub struct Columns(pub [Column<f64>; 3]);

impl Columns {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Vectors<S> {
        let [x, y, z] = &self.0;
        Vectors { x: x.load(simd, at), y: y.load(simd, at), z: z.load(simd, at) }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, at: usize, vectors: Vectors<S>) {
        self.0[0].store(at, vectors.x);
        self.0[1].store(at, vectors.y);
        self.0[2].store(at, vectors.z);
    }

    #[inline(always)]
    pub fn pack<S: Simd>(&mut self, at: usize, vectors: Vectors<S>, choice: Choice<S>) {
        self.0[0].pack(at, vectors.x, choice);
        self.0[1].pack(at, vectors.y, choice);
        self.0[2].pack(at, vectors.z, choice);
    }

    #[inline(always)]
    pub fn unpack<S: Simd>(&self, simd: S, at: usize, choice: Choice<S>) -> Vectors<S> {
        let [x, y, z] = &self.0;
        Vectors {
            x: x.unpack(simd, at, choice),
            y: y.unpack(simd, at, choice),
            z: z.unpack(simd, at, choice),
        }
    }

    /// The vectors at eight scattered places.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, places: [usize; LANES]) -> Vectors<S> {
        let mut values = [[0.0; LANES]; 3];
        for (values, column) in values.iter_mut().zip(&self.0) {
            for (value, place) in values.iter_mut().zip(places) {
                *value = column.0[place % BATCH];
            }
        }
        Vectors::from_arrays(simd, values)
    }
}
