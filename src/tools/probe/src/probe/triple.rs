//! Arithmetic for the expected answers, and how numbers are compared and shown.

use super::plain::{Line, Triple};
use crate::say;

/// How far off a result may be, as a share of its size or of 1. `f32` keeps about seven digits,
/// and a quadratic loses two of them.
pub const TOLERANCE: f64 = 2e-4;
pub const ZERO: Triple = [0.0; 3];
pub const UP: Triple = [0.0, 1.0, 0.0];
pub const AXES: [&str; 3] = ["x", "y", "z"];

pub fn add(a: Triple, b: Triple) -> Triple {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub fn sub(a: Triple, b: Triple) -> Triple {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

pub fn mul(a: Triple, b: Triple) -> Triple {
    [a[0] * b[0], a[1] * b[1], a[2] * b[2]]
}

pub fn scale(a: Triple, factor: f64) -> Triple {
    [a[0] * factor, a[1] * factor, a[2] * factor]
}

pub fn dot(a: Triple, b: Triple) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: Triple, b: Triple) -> Triple {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub fn length(a: Triple) -> f64 {
    dot(a, a).sqrt()
}

pub fn unit(a: Triple) -> Triple {
    scale(a, 1.0 / length(a))
}

pub fn at(line: Line, t: f64) -> Triple {
    add(line.origin, scale(line.direction, t))
}

pub fn reflect(incoming: Triple, normal: Triple) -> Triple {
    sub(incoming, scale(normal, 2.0 * dot(incoming, normal)))
}

/// False if either is NaN.
pub fn close(got: f64, expected: f64) -> bool {
    (got - expected).abs() <= TOLERANCE * expected.abs().max(1.0)
}

pub fn all_close(got: Triple, expected: Triple) -> bool {
    (0..3).all(|axis| close(got[axis], expected[axis]))
}

pub fn is_finite(a: Triple) -> bool {
    a[0].is_finite() && a[1].is_finite() && a[2].is_finite()
}

/// A value as a learner would write it.
pub trait Show {
    fn show(&self) -> String;
}

impl Show for f64 {
    fn show(&self) -> String {
        // Rounding error is shown as 0, but a tiny input as itself.
        if self.abs() >= 1e9 || (*self != 0.0 && self.abs() <= 1e-20) {
            return format!("{self:.0e}");
        }
        ((self * 1e4).round() / 1e4 + 0.0).to_string()
    }
}

impl Show for Triple {
    fn show(&self) -> String {
        format!("({}, {}, {})", self[0].show(), self[1].show(), self[2].show())
    }
}

/// A whole clause about a ray.
pub fn describe_ray(line: Line) -> String {
    let (origin, direction) = (line.origin.show(), line.direction.show());
    say!("a ray from {origin} along {direction}", "光线从 {origin} 出发，方向是 {direction}")
}
