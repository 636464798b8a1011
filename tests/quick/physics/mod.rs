//! Tests that would fail if a snapshot had locked a wrong picture.

mod bounces;
mod camera;
mod geometry;
#[allow(dead_code, reason = "it holds the example's `main`")]
mod lamp;
mod materials;
mod published;

use raysteps::Vec3;

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3, tolerance: f64) {
    assert!((found - expected).length() <= tolerance, "found {found:?}, expected {expected:?}");
}
