//! The geometry and plumbing shared by the steps of *raysteps*, a companion to the article series
//! *Rust 光线追踪* and to *Ray Tracing in One Weekend*.
//!
//! A step is a `ray_color` and a short `main`. This one works from any crate:
//!
//! ```no_run
//! use raysteps::{Camera, Color, Hittable, Random, Ray, Step, gamma_2, sky, two_spheres};
//!
//! fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Random) -> Color {
//!     if depth == 0 {
//!         return Color::BLACK;
//!     }
//!     match world.hit(ray, 0.001, f64::INFINITY) {
//!         None => sky(ray),
//!         Some(hit) => match hit.material.scatter(ray, &hit, rng) {
//!             Some((bounce, attenuation)) => attenuation * ray_color(&bounce, world, depth - 1, rng),
//!             None => Color::BLACK,
//!         },
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Step::new("my_step").gamma(gamma_2).trace(&two_spheres(), &Camera::new(), ray_color)
//! }
//! ```
//!
//! The parts also work alone, and with shapes of your own:
//!
//! ```
//! use raysteps::{Camera, HitRecord, Hittable, HittableList, Ray, Sphere, Vec3};
//!
//! struct Floor;
//!
//! impl Hittable for Floor {
//!     fn hit(&self, ray: &Ray, t_min: f64, t_max: f64) -> Option<HitRecord> {
//!         let t = (-0.5 - ray.origin.y) / ray.direction.y;
//!         (t_min <= t && t <= t_max).then(|| HitRecord::new(ray, t, Vec3::new(0.0, 1.0, 0.0)))
//!     }
//! }
//!
//! let mut world = HittableList::new();
//! world.add(Floor);
//! world.add(Sphere::new(Vec3::new(0.0, 0.0, -1.0), 0.5));
//!
//! let seen_at = |u, v| world.hit(&Camera::new().get_ray(u, v), 0.001, 100.0).map(|hit| hit.point);
//! assert_eq!(seen_at(0.5, 0.5), Some(Vec3::new(0.0, 0.0, -0.5)));
//! assert_eq!(seen_at(0.5, 0.0), Some(Vec3::new(0.0, -0.5, -0.5)));
//! assert_eq!(seen_at(0.5, 1.0), None);
//! ```

// `cargo test ch05_half_b` builds the library's unit tests whatever Cargo.toml says, which would
// double its time. So they, and all that they test, wait for the feature. A plain `cfg` here would
// hide the examples from rustdoc too.
#![cfg_attr(all(test, not(feature = "unit-tests")), cfg(any()))]
#![warn(missing_docs)]
// Each feature uses its own part of what the features share.
#![cfg_attr(not(feature = "tool"), allow(dead_code, unused_imports))]

// The lesson: a file each.
mod camera;
mod color;
mod hittable;
mod hittable_list;
mod material;
mod pixel;
mod random;
mod ray;
mod scenes;
mod sphere;
mod vec3;

// The machinery: a folder each.
mod bvh;
#[cfg(any(feature = "check", feature = "steps"))]
mod canvas;
#[cfg(feature = "check")]
#[path = "tools/check/src/lib.rs"]
pub mod check;
#[cfg(feature = "steps")]
mod fast;
mod frame;
mod language;
mod portable;
#[cfg(feature = "probe")]
#[path = "tools/probe/src/probe/mod.rs"]
pub mod probe;
#[cfg(feature = "steps")]
mod runner;
mod section;
pub mod series;
#[cfg(feature = "web")]
#[path = "tools/site/src/lib.rs"]
mod web;

pub use bvh::Bvh;
pub use camera::Camera;
pub use color::gamma_2;
pub use hittable::{HitRecord, Hittable};
pub use hittable_list::HittableList;
pub use language::Language;
#[doc(hidden)]
pub use language::spoken as spoken_language;
pub use material::{Material, Surface, reflect, reflectance, refract};
pub use pixel::Pixel;
pub use random::{
    Random, random_in_hemisphere, random_in_unit_disk, random_in_unit_sphere, random_unit_vector,
};
pub use ray::Ray;
#[cfg(feature = "steps")]
pub use runner::step::{RayColor, Step};
pub use scenes::{hollow_glass_scene, sky, two_spheres};
pub use sphere::Sphere;
pub use vec3::{Color, Vec3};

/// Files, pictures and the terminal, for this package's own tool and tests. It is not part of the
/// API, and may change at any time.
#[cfg(feature = "tool")]
#[doc(hidden)]
pub mod internal {
    pub use crate::canvas::{difference, resized};
    pub use crate::check::measure::picture::Picture;
    pub use crate::check::read::{decode, decode_whole};
    pub use crate::language::{VARIABLE as LANGUAGE_VARIABLE, pick, spoken};
    pub use crate::runner::arguments::{arguments, language_help};
    pub use crate::runner::failure::{Failure, explained, print};
    pub use crate::runner::interrupt::InterruptGuard;
    pub use crate::runner::output::write_png;
    pub use crate::runner::preview::preview;
    pub use crate::runner::safe_file::{SafeFile, give_owner_of};
    pub use crate::section::{HANG, OVERFLOW, SECTIONS, Section};

    /// Every section, for the tool's own copy of the function tests.
    pub mod section {
        pub use crate::section::*;
    }
}
