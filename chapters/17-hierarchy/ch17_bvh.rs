// Chapter 17: the same spheres in boxes within boxes, for the same picture far sooner.

use std::process::ExitCode;

use raysteps::next_week::{Bvh, Hittable, Ray, Sampler, bouncing_spheres, sky};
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

fn scene(rng: &mut Random) -> Bvh {
    Bvh::new(bouncing_spheres(rng))
}

fn main() -> ExitCode {
    let camera = Camera::look_at(Vec3::new(13.0, 2.0, 3.0), Vec3::ZERO, 20.0).with_lens(0.1, 10.0);
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400).samples(50).gamma(gamma_2);
    step.trace_scene(scene, &camera, ray_color)
}
