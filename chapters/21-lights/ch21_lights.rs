// Chapter 21: surfaces that give off light, under a black sky.

use std::process::ExitCode;

use raysteps::next_week::{Hittable, HittableList, Marble, Perlin, Quad, Ray, Sampler, Sphere};
use raysteps::next_week::{lamp, matte};
use raysteps::{Camera, Color, Random, Step, Vec3, gamma_2};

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

fn scene(rng: &mut Random) -> HittableList {
    let perlin = Perlin::new(rng);
    let stone = matte(Marble { perlin, frequency: 4.0 });
    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, -1000.0, 0.0), 1000.0, stone.clone()));
    world.add(Sphere::new(Vec3::new(0.0, 2.0, 0.0), 2.0, stone));
    let (across, up) = (Vec3::new(2.0, 0.0, 0.0), Vec3::new(0.0, 2.0, 0.0));
    world.add(Quad::new(Vec3::new(3.0, 1.0, -2.0), across, up, lamp(4.0 * Color::WHITE)));
    world.add(Sphere::new(Vec3::new(0.0, 7.0, 0.0), 2.0, lamp(4.0 * Color::WHITE)));
    world
}

fn main() -> ExitCode {
    let camera = Camera::look_at(Vec3::new(26.0, 3.0, 6.0), Vec3::new(0.0, 2.0, 0.0), 20.0);
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400).gamma(gamma_2);
    step.trace_scene(scene, &camera, ray_color)
}
