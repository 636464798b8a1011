//! Vectors, rays, spheres and the camera: what the articles build.

mod aabb;
mod bvh;
mod camera;
mod hittable;
mod hittable_list;
mod material;
mod ray;
mod sphere;
mod vec3;

pub use bvh::Bvh;
pub use camera::Camera;
pub use hittable::{HitRecord, Hittable};
pub use hittable_list::HittableList;
pub use material::Material;
pub use ray::Ray;
pub use sphere::Sphere;
pub use vec3::{Color, Vec3};
