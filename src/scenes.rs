//! Scenery that one step introduces and later steps reuse.

use crate::hittable_list::HittableList;
use crate::material::Material;
use crate::ray::Ray;
use crate::sphere::Sphere;
use crate::vec3::{Color, Vec3};

/// The colour of a ray that hits nothing: white below, blue above (chapter 02).
#[inline]
pub fn sky(ray: &Ray) -> Color {
    let t = 0.5 * (ray.direction.unit_vector().y + 1.0);
    (1.0 - t) * Color::WHITE + t * Color::new(0.5, 0.7, 1.0)
}

/// A small sphere resting on a huge one, the ground (chapter 06).
pub fn two_spheres() -> HittableList {
    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, 0.0, -1.0), 0.5));
    world.add(Sphere::new(Vec3::new(0.0, -100.5, -1.0), 100.0));
    world
}

/// A glass bubble, a blue ball and a gold one, on yellow ground (chapter 11).
pub fn hollow_glass_scene() -> HittableList {
    let ground = Material::lambertian(Color::new(0.8, 0.8, 0.0));
    let left = Material::glass(1.5);
    let center = Material::lambertian(Color::new(0.1, 0.2, 0.5));
    let right = Material::metal(Color::new(0.8, 0.6, 0.2), 0.0);

    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, -100.5, -1.0), 100.0).made_of(ground));
    world.add(Sphere::new(Vec3::new(-1.0, 0.0, -1.0), 0.5).made_of(left));
    world.add(Sphere::new(Vec3::new(-1.0, 0.0, -1.0), -0.4).made_of(left));
    world.add(Sphere::new(Vec3::new(0.0, 0.0, -1.0), 0.5).made_of(center));
    world.add(Sphere::new(Vec3::new(1.0, 0.0, -1.0), 0.5).made_of(right));
    world
}
