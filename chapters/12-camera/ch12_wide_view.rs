// Chapter 12: a field of view of 90 degrees, shown by two spheres that just fill it.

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
    let radius = 0.5_f64.sqrt(); // cos 45°
    let blue = Material::lambertian(Color::new(0.0, 0.0, 1.0));
    let red = Material::lambertian(Color::new(1.0, 0.0, 0.0));

    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(-radius, 0.0, -1.0), radius).made_of(blue));
    world.add(Sphere::new(Vec3::new(radius, 0.0, -1.0), radius).made_of(red));
    world
}

fn main() -> ExitCode {
    let camera = Camera::look_at(Vec3::ZERO, Vec3::new(0.0, 0.0, -1.0), 90.0);
    let step = Step::new(env!("CARGO_CRATE_NAME")).gamma(gamma_2);
    step.trace(&scene(), &camera, ray_color)
}
