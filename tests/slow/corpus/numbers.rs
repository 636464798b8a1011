//! Vectors and random numbers for the corpus's tracer, which shares no code with the product.

use std::ops::{Add, Mul, Neg, Sub};

/// Melissa O'Neill's PCG32 (XSH RR).
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        let mut dice = Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        dice.roll();
        dice
    }

    /// From 0 up to 1.
    pub fn roll(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let mixed = (((self.0 >> 18) ^ self.0) >> 27) as u32;
        f64::from(mixed.rotate_right((self.0 >> 59) as u32)) / 4_294_967_296.0
    }

    pub fn within(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.roll()
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[(self.roll() * options.len() as f64) as usize]
    }
}

/// The result as an `f32` program would have it, if `F32`.
pub fn rounded<const F32: bool>(x: f64) -> f64 {
    if F32 { f64::from(x as f32) } else { x }
}

/// A vector whose every operation rounds as `f32` does, or as `f64`.
#[derive(Clone, Copy)]
pub struct Triple<const F32: bool>(pub [f64; 3]);

impl<const F32: bool> Triple<F32> {
    pub fn of(component: impl FnMut(usize) -> f64) -> Self {
        Triple(std::array::from_fn(component).map(rounded::<F32>))
    }

    pub fn dot(self, other: Self) -> f64 {
        let [x, y, z] = (self * other).0;
        rounded::<F32>(rounded::<F32>(x + y) + z)
    }

    pub fn cross(self, other: Self) -> Self {
        let term = |a: usize, b: usize| self.0[a % 3] * other.0[b % 3];
        Self::of(|i| term(i + 1, i + 2) - term(i + 2, i + 1))
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.dot(self).sqrt())
    }
}

impl<const F32: bool> Add for Triple<F32> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::of(|i| self.0[i] + other.0[i])
    }
}

impl<const F32: bool> Sub for Triple<F32> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::of(|i| self.0[i] - other.0[i])
    }
}

impl<const F32: bool> Mul for Triple<F32> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self::of(|i| self.0[i] * other.0[i])
    }
}

impl<const F32: bool> Mul<f64> for Triple<F32> {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::of(|i| self.0[i] * factor)
    }
}

impl<const F32: bool> Neg for Triple<F32> {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}
