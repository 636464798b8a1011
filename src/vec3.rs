//! Three numbers that serve as a point, a direction or a colour.
//!
//! `#[inline]` lets the compiler paste these tiny functions into a step's own code, which makes
//! a plain `cargo run` several times as fast. It changes no result.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

/// A point or a direction in space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec3 {
    /// Rightward; in a colour, red.
    pub x: f64,
    /// Upward; in a colour, green.
    pub y: f64,
    /// Out of the screen, toward you; in a colour, blue.
    pub z: f64,
}

/// Amounts of red, green and blue light, each from 0 (none) to 1 (full).
pub type Color = Vec3;

impl Vec3 {
    /// The origin.
    pub const ZERO: Vec3 = Vec3::new(0.0, 0.0, 0.0);
    /// No light.
    pub const BLACK: Color = Vec3::ZERO;
    /// Full light in every channel.
    pub const WHITE: Color = Vec3::new(1.0, 1.0, 1.0);

    /// The vector with these three components.
    #[inline]
    pub const fn new(x: f64, y: f64, z: f64) -> Vec3 {
        Vec3 { x, y, z }
    }

    /// The dot product. For two unit vectors, it is the cosine of the angle between them.
    #[inline]
    pub fn dot(self, other: Vec3) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product: a vector at right angles to both.
    #[inline]
    pub fn cross(self, other: Vec3) -> Vec3 {
        Vec3::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The square of the length, which needs no square root.
    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// The same direction with length 1.
    #[inline]
    pub fn unit_vector(self) -> Vec3 {
        self / self.length()
    }

    /// Whether the vector is too short to have a trustworthy direction.
    #[inline]
    pub fn near_zero(self) -> bool {
        self.x.abs() < 1e-8 && self.y.abs() < 1e-8 && self.z.abs() < 1e-8
    }

    /// The components as `[x, y, z]`, for looping over them.
    #[inline]
    pub const fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }
}

// Rust calls the methods below when it meets `+`, `-`, `*` and `/`.

impl Add for Vec3 {
    type Output = Vec3;
    #[inline]
    fn add(self, other: Vec3) -> Vec3 {
        Vec3::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Vec3) {
        *self = *self + other;
    }
}

impl Sub for Vec3 {
    type Output = Vec3;
    #[inline]
    fn sub(self, other: Vec3) -> Vec3 {
        Vec3::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Neg for Vec3 {
    type Output = Vec3;
    #[inline]
    fn neg(self) -> Vec3 {
        Vec3::new(-self.x, -self.y, -self.z)
    }
}

/// Channel by channel: this is how a coloured surface filters light.
impl Mul for Vec3 {
    type Output = Vec3;
    #[inline]
    fn mul(self, other: Vec3) -> Vec3 {
        Vec3::new(self.x * other.x, self.y * other.y, self.z * other.z)
    }
}

impl Mul<f64> for Vec3 {
    type Output = Vec3;
    #[inline]
    fn mul(self, factor: f64) -> Vec3 {
        Vec3::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Mul<Vec3> for f64 {
    type Output = Vec3;
    #[inline]
    fn mul(self, vector: Vec3) -> Vec3 {
        vector * self
    }
}

impl Div<f64> for Vec3 {
    type Output = Vec3;
    #[inline]
    fn div(self, divisor: f64) -> Vec3 {
        Vec3::new(self.x / divisor, self.y / divisor, self.z / divisor)
    }
}
