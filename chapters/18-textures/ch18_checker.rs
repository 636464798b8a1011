// Chapter 18: an albedo that depends on where in space the hit is.

use std::f64::consts::PI;
use std::process::ExitCode;

use raysteps::next_week::{Checker, Hittable, HittableList, Ray, Sampler, Sphere, matte, sky};
use raysteps::{Camera, Color, Random, Step, Vec3, gamma_2};

fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Sampler) -> Color {
    if depth == 0 {
        return Color::BLACK;
    }
    let Some(hit) = world.hit(ray, 0.001, f64::INFINITY, rng) else { return sky(ray) };
    match hit.material.scatter(ray, &hit, rng) {
        Some((bounce, attenuation)) => attenuation * ray_color(&bounce, world, depth - 1, rng),
        None => Color::BLACK,
    }
}

fn scene(_: &mut Random) -> HittableList {
    let (green, white) = (Color::new(0.2, 0.3, 0.1), Color::new(0.9, 0.9, 0.9));
    let checker = matte(Checker { side: PI / 10.0, even: green, odd: white });
    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, -10.0, 0.0), 10.0, checker.clone()));
    world.add(Sphere::new(Vec3::new(0.0, 10.0, 0.0), 10.0, checker));
    world
}

fn main() -> ExitCode {
    let camera = Camera::look_at(Vec3::new(13.0, 2.0, 3.0), Vec3::ZERO, 20.0);
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400).gamma(gamma_2);
    step.trace_scene(scene, &camera, ray_color)
}
