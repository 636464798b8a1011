//! The lesson of chapters 16 to 27, after *Ray Tracing: The Next Week* and *The Rest of Your Life*.
//!
//! A ray now has a time and a hit has a place on its surface, so `Ray`, `Hittable`, `Sphere` and
//! `Material` start afresh here, under the same names. The first book's stay as they were, and as
//! fast. `Vec3`, `Camera` and `Random` are shared.
//!
//! ```no_run
//! use raysteps::next_week::{Block, Hittable, Ray, RotateY, Sampler, matte, sky};
//! use raysteps::{Camera, Color, Step, Vec3, gamma_2};
//!
//! fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Sampler) -> Color {
//!     let Some(hit) = world.hit(ray, 0.001, f64::INFINITY, rng) else { return sky(ray) };
//!     match hit.material.scatter(ray, &hit, rng).filter(|_| depth > 1) {
//!         Some((bounce, attenuation)) => attenuation * ray_color(&bounce, world, depth - 1, rng),
//!         None => Color::BLACK,
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     let block = Block::new(Vec3::ZERO, Vec3::new(1.0, 2.0, 1.0), matte(Color::new(0.8, 0.3, 0.1)));
//!     let camera = Camera::look_at(Vec3::new(0.0, 3.0, 6.0), Vec3::new(0.5, 1.0, 0.0), 30.0);
//!     let step = Step::new("my_step").gamma(gamma_2);
//!     step.trace_scene(|_| RotateY::new(block, 30.0), &camera.with_aspect_ratio(0.75), ray_color)
//! }
//! ```

mod aabb;
mod block;
mod bvh;
mod density;
mod fog;
mod hittable;
mod hittable_list;
mod image;
mod instance;
mod material;
mod operators;
mod perlin;
mod quad;
mod ray;
mod sampler;
mod scenes;
mod sphere;
mod texture;

pub use crate::portable::{acos, atan2, cos, ln, on_circle, sin};
pub use aabb::Aabb;
pub use block::Block;
pub use bvh::Bvh;
pub use density::{Cosine, Density, Hemisphere, Mixture, TowardLamp};
pub use fog::Fog;
pub use hittable::{HitRecord, Hittable, Material, Place, Shared};
pub use hittable_list::HittableList;
pub use image::Image;
pub use instance::{RotateY, Translate};
pub use material::{glass, lamp, matte, metal};
pub use perlin::Perlin;
pub use quad::Quad;
pub use ray::Ray;
pub use sampler::{Sampler, average};
pub use scenes::{
    bouncing_spheres, cornell_blocks, cornell_box, cornell_camera, cornell_lamp, cornell_walls,
    map, sky,
};
pub use sphere::Sphere;
pub use texture::{Checker, Marble, Texture};
