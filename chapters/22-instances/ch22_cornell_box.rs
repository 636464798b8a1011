// Chapter 22: the Cornell box, whose blocks are turned and moved by moving the ray.

use std::process::ExitCode;

use raysteps::next_week::{Hittable, HittableList, Ray, Sampler, cornell_blocks, cornell_camera};
use raysteps::next_week::{cornell_lamp, cornell_walls};
use raysteps::{Color, Random, Step, gamma_2};

fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Sampler) -> Color {
    if depth == 0 {
        return Color::BLACK;
    }
    let Some(hit) = world.hit(ray, 0.001, f64::INFINITY, rng) else { return Color::BLACK };
    let reflected = match hit.material.scatter(ray, &hit, rng) {
        Some((bounce, attenuation)) => attenuation * ray_color(&bounce, world, depth - 1, rng),
        None => Color::BLACK,
    };
    hit.material.emitted(&hit) + reflected
}

fn scene(_: &mut Random) -> HittableList {
    let [tall, short] = cornell_blocks();
    let mut world = HittableList::new();
    world.add(cornell_lamp());
    world.add(tall);
    world.add(short);
    world.add(cornell_walls());
    world
}

fn main() -> ExitCode {
    let camera = cornell_camera();
    let step = Step::new(env!("CARGO_CRATE_NAME")).gamma(gamma_2);
    step.trace_scene(scene, &camera, ray_color)
}
