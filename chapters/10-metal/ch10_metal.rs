// Chapter 10: each material decides how a ray goes on, and metal mirrors it.

use std::process::ExitCode;

use raysteps::{Camera, Color, Hittable, HittableList, Material, Random, Ray, Sphere, Step, Vec3};
use raysteps::{gamma_2, sky};

fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Random) -> Color {
    if depth == 0 {
        return Color::BLACK;
    }
    if let Some(hit) = world.hit(ray, 0.001, f64::INFINITY) {
        return match hit.material.scatter(ray, &hit, rng) {
            Some((bounce, attenuation)) => attenuation * ray_color(&bounce, world, depth - 1, rng),
            None => Color::BLACK,
        };
    }
    sky(ray)
}

fn scene() -> HittableList {
    let ground = Material::lambertian(Color::new(0.8, 0.8, 0.0));
    let left = Material::metal(Color::new(0.8, 0.8, 0.8), 0.0);
    let center = Material::lambertian(Color::new(0.7, 0.3, 0.3));
    let right = Material::metal(Color::new(0.8, 0.6, 0.2), 0.0);

    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, -100.5, -1.0), 100.0).made_of(ground));
    world.add(Sphere::new(Vec3::new(-1.0, 0.0, -1.0), 0.5).made_of(left));
    world.add(Sphere::new(Vec3::new(0.0, 0.0, -1.0), 0.5).made_of(center));
    world.add(Sphere::new(Vec3::new(1.0, 0.0, -1.0), 0.5).made_of(right));
    world
}

fn main() -> ExitCode {
    let step = Step::new(env!("CARGO_CRATE_NAME")).gamma(gamma_2);
    step.trace(&scene(), &Camera::new(), ray_color)
}
