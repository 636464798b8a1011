// Chapter 12: zoom in by narrowing the field of view.

use std::process::ExitCode;

use raysteps::{Camera, Color, Hittable, Random, Ray, Step, Vec3};
use raysteps::{gamma_2, hollow_glass_scene, sky};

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

fn main() -> ExitCode {
    let from = Vec3::new(-2.0, 2.0, 1.0);
    let at = Vec3::new(0.0, 0.0, -1.0);
    let camera = Camera::look_at(from, at, 20.0);
    let step = Step::new(env!("CARGO_CRATE_NAME")).gamma(gamma_2);
    step.trace(&hollow_glass_scene(), &camera, ray_color)
}
