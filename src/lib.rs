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
//! [`next_week`] has what chapters 16 to 27 add.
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

#![warn(missing_docs)]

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

// The later books' lesson.
pub mod next_week;

// The machinery: a folder each. What is hidden is public only for the tools in `src/tools/`, and
// may change at any time.
mod bvh;
#[cfg(feature = "canvas")]
#[doc(hidden)]
pub mod canvas;
#[cfg(feature = "steps")]
#[doc(hidden)]
pub mod fast;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod frame;
#[doc(hidden)]
pub mod language;
mod portable;
#[cfg(feature = "steps")]
#[doc(hidden)]
pub mod runner;
#[doc(hidden)]
pub mod section;
pub mod series;

pub use bvh::Bvh;
pub use camera::Camera;
pub use color::{clamped_bytes, gamma_2, scaled_bytes};
pub use hittable::{HitRecord, Hittable};
pub use hittable_list::HittableList;
pub use language::Language;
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
