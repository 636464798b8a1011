// Chapter 19: an albedo from smooth random noise.

use std::process::ExitCode;

use raysteps::next_week::{HitRecord, Hittable, HittableList, Perlin, Ray, Sampler, Sphere};
use raysteps::next_week::{matte, sky};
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

fn scene(rng: &mut Random) -> HittableList {
    let perlin = Perlin::new(rng);
    let grey = move |hit: &HitRecord| 0.5 * (1.0 + perlin.noise(4.0 * hit.point)) * Color::WHITE;
    let stone = matte(grey);
    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, -1000.0, 0.0), 1000.0, stone.clone()));
    world.add(Sphere::new(Vec3::new(0.0, 2.0, 0.0), 2.0, stone));
    world
}

fn main() -> ExitCode {
    let camera = Camera::look_at(Vec3::new(13.0, 2.0, 3.0), Vec3::ZERO, 20.0);
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400).gamma(gamma_2);
    step.trace_scene(scene, &camera, ray_color)
}
