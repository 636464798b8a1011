// Chapter 23: the blocks become fog, which a ray hits at a random distance.

use std::process::ExitCode;

use raysteps::next_week::{Fog, Hittable, HittableList, Quad, Ray, Sampler, cornell_blocks};
use raysteps::next_week::{cornell_camera, cornell_walls, lamp};
use raysteps::{Color, Random, Step, Vec3, gamma_2};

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
    let (across, back) = (Vec3::new(330.0, 0.0, 0.0), Vec3::new(0.0, 0.0, 305.0));
    world.add(Quad::new(Vec3::new(113.0, 554.0, 127.0), across, back, lamp(7.0 * Color::WHITE)));
    world.add(Fog::new(tall, 0.01, Color::BLACK));
    world.add(Fog::new(short, 0.01, Color::WHITE));
    world.add(cornell_walls());
    world
}

fn main() -> ExitCode {
    let camera = cornell_camera();
    let step = Step::new(env!("CARGO_CRATE_NAME")).samples(80).gamma(gamma_2);
    step.trace_scene(scene, &camera, ray_color)
}
