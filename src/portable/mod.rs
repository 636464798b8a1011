//! Mathematics that rounds the same way on every system, so that a snapshot is the same on all.

/// The tangent, by Lambert's continued fraction. `f64::tan` is the system's own, and may differ.
pub fn tan(x: f64) -> f64 {
    let mut tail = 0.0;
    for k in (1..=12).rev() {
        tail = x * x / (f64::from(2 * k + 1) - tail);
    }
    x / (1.0 - tail)
}
