//! Vectors and random numbers for the corpus's tracer, which shares no code with the product.

use std::ops::{Add, Mul, Neg, Sub};

use super::mutation::{Mutation, Operation};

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

    #[track_caller]
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        let sum = |[x, y, z]: [f64; 3]| rounded::<F32>(rounded::<F32>(x + y) + z);
        let terms = self.each(other, |a, b| a * b);
        match Operation::Dot.mutation() {
            None => sum(terms.0),
            Some(Mutation { place: Some(_), way, .. }) => [-1.0, 0.5][way] * sum(terms.0),
            Some(inside) => sum(terms.misspelt(inside, self.each(other, |a, b| a + b)).0),
        }
    }

    #[track_caller]
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        let term = |a: usize, b: usize| self.0[a % 3] * other.0[b % 3];
        let with = |sign: f64| Self::of(|i| term(i + 1, i + 2) + sign * term(i + 2, i + 1));
        match Operation::Cross.mutation() {
            None => with(-1.0),
            Some(Mutation { place: Some(_), .. }) => with(-1.0).times(-1.0),
            Some(inside) => with(-1.0).misspelt(inside, with(1.0)),
        }
    }

    #[track_caller]
    #[inline]
    pub fn unit(self) -> Self {
        let square = self.dot(self);
        let spoiled = |own: Mutation| [1.0, square, 2.0 * square.sqrt()][own.way];
        self.times(1.0 / Operation::Unit.mutation().map_or_else(|| square.sqrt(), spoiled))
    }

    fn each(self, other: Self, operator: impl Fn(f64, f64) -> f64) -> Self {
        Self::of(|i| operator(self.0[i], other.0[i]))
    }

    fn times(self, factor: f64) -> Self {
        Self::of(|i| self.0[i] * factor)
    }

    /// A right result with one component wrong: that of a `wrong` one, or a copy of the one before.
    fn misspelt(mut self, Mutation { way, .. }: Mutation, wrong: Self) -> Self {
        let axis = way % 3;
        self.0[axis] = if way < 3 { wrong.0[axis] } else { self.0[(axis + 2) % 3] };
        self
    }

    /// A mutation where it is called takes the `wrong` operator, or leaves out an operand.
    #[track_caller]
    #[inline]
    fn operate(
        self,
        other: Self,
        operation: Operation,
        right: impl Fn(f64, f64) -> f64,
        wrong: fn(f64, f64) -> f64,
    ) -> Self {
        match operation.mutation() {
            None => self.each(other, right),
            Some(Mutation { place: Some(_), way, .. }) => {
                [self.each(other, wrong), self, other][way]
            }
            Some(inside) => self.each(other, right).misspelt(inside, self.each(other, wrong)),
        }
    }
}

impl<const F32: bool> Add for Triple<F32> {
    type Output = Self;
    #[track_caller]
    #[inline]
    fn add(self, other: Self) -> Self {
        self.operate(other, Operation::Add, f64::add, f64::sub)
    }
}

impl<const F32: bool> Sub for Triple<F32> {
    type Output = Self;
    #[track_caller]
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.operate(other, Operation::Subtract, f64::sub, f64::add)
    }
}

impl<const F32: bool> Mul for Triple<F32> {
    type Output = Self;
    #[track_caller]
    #[inline]
    fn mul(self, other: Self) -> Self {
        self.operate(other, Operation::Multiply, f64::mul, f64::add)
    }
}

impl<const F32: bool> Mul<f64> for Triple<F32> {
    type Output = Self;
    #[track_caller]
    #[inline]
    fn mul(self, factor: f64) -> Self {
        self.operate(Triple([factor; 3]), Operation::Scale, f64::mul, |a, b| a / b)
    }
}

impl<const F32: bool> Neg for Triple<F32> {
    type Output = Self;
    #[track_caller]
    #[inline]
    fn neg(self) -> Self {
        self.operate(self, Operation::Negate, |a, _| -a, |a, _| a)
    }
}
