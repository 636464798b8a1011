// Chapter 20: a flat shape, from a corner and two edges.

use std::process::ExitCode;

use raysteps::next_week::{Hittable, HittableList, Quad, Ray, Sampler, matte};
use raysteps::{Camera, Color, Random, Step, Vec3, gamma_2};

const BACKGROUND: Color = Color::new(0.7, 0.8, 1.0);

fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Sampler) -> Color {
    if depth == 0 {
        return Color::BLACK;
    }
    let Some(hit) = world.hit(ray, 0.001, f64::INFINITY, rng) else { return BACKGROUND };
    match hit.material.scatter(ray, &hit, rng) {
        Some((bounce, attenuation)) => attenuation * ray_color(&bounce, world, depth - 1, rng),
        None => Color::BLACK,
    }
}

fn scene(_: &mut Random) -> HittableList {
    let (x, y, z) = (Vec3::new(4.0, 0.0, 0.0), Vec3::new(0.0, 4.0, 0.0), Vec3::new(0.0, 0.0, 4.0));
    let mut world = HittableList::new();
    world.add(Quad::new(Vec3::new(-3.0, -2.0, 5.0), -z, y, matte(Color::new(1.0, 0.2, 0.2))));
    world.add(Quad::new(Vec3::new(-2.0, -2.0, 0.0), x, y, matte(Color::new(0.2, 1.0, 0.2))));
    world.add(Quad::new(Vec3::new(3.0, -2.0, 1.0), z, y, matte(Color::new(0.2, 0.2, 1.0))));
    world.add(Quad::new(Vec3::new(-2.0, 3.0, 1.0), x, z, matte(Color::new(1.0, 0.5, 0.0))));
    world.add(Quad::new(Vec3::new(-2.0, -3.0, 5.0), x, -z, matte(Color::new(0.2, 0.8, 0.8))));
    world
}

fn main() -> ExitCode {
    let camera = Camera::look_at(Vec3::new(0.0, 0.0, 9.0), Vec3::ZERO, 80.0).with_aspect_ratio(1.0);
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400).gamma(gamma_2);
    step.trace_scene(scene, &camera, ray_color)
}
