// Chapter 24: the second book's last scene, with everything so far.

use std::process::ExitCode;

use raysteps::next_week::{Block, Bvh, Fog, Hittable, HittableList, Marble, Perlin, Quad, Ray};
use raysteps::next_week::{RotateY, Sampler, Sphere, Translate, glass, lamp, map, matte, metal};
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

/// Four hundred blocks of random heights.
fn ground(rng: &mut Random) -> Bvh {
    let (mut blocks, green) = (HittableList::new(), matte(Color::new(0.48, 0.83, 0.53)));
    for a in -10..10 {
        for b in -10..10 {
            let corner = 100.0 * Vec3::new(f64::from(a), 0.0, f64::from(b));
            let size = Vec3::new(100.0, rng.between(1.0, 101.0), 100.0);
            blocks.add(Block::new(corner, corner + size, green.clone()));
        }
    }
    Bvh::new(blocks)
}

/// A thousand small spheres in a cube.
fn foam(rng: &mut Random) -> Bvh {
    let (mut spheres, white) = (HittableList::new(), matte(0.73 * Color::WHITE));
    for _ in 0..1000 {
        spheres.add(Sphere::new(rng.vector(0.0, 165.0), 10.0, white.clone()));
    }
    Bvh::new(spheres)
}

fn scene(rng: &mut Random) -> HittableList {
    let ball = |x, y, z, radius, material| Sphere::new(Vec3::new(x, y, z), radius, material);
    let mut world = HittableList::new();
    world.add(ground(rng));
    let (across, back) = (Vec3::new(300.0, 0.0, 0.0), Vec3::new(0.0, 0.0, 265.0));
    world.add(Quad::new(Vec3::new(123.0, 554.0, 147.0), across, back, lamp(7.0 * Color::WHITE)));

    let orange = ball(400.0, 400.0, 200.0, 50.0, matte(Color::new(0.7, 0.3, 0.1)));
    world.add(orange.moving_by(Vec3::new(30.0, 0.0, 0.0)));
    world.add(ball(260.0, 150.0, 45.0, 50.0, glass(1.5)));
    world.add(ball(0.0, 150.0, 145.0, 50.0, metal(Color::new(0.8, 0.8, 0.9), 1.0)));
    world.add(ball(400.0, 200.0, 400.0, 100.0, matte(map())));
    let marble = Marble { perlin: Perlin::new(rng), frequency: 0.2 };
    world.add(ball(220.0, 280.0, 300.0, 80.0, matte(marble)));
    world.add(Translate::new(RotateY::new(foam(rng), 15.0), Vec3::new(-100.0, 270.0, 395.0)));

    // Thick fog in glass looks like polished stone. A thin mist lies over everything.
    let shell = ball(360.0, 150.0, 145.0, 70.0, glass(1.5));
    world.add(shell.clone());
    world.add(Fog::new(shell, 0.2, Color::new(0.2, 0.4, 0.9)));
    world.add(Fog::new(ball(0.0, 0.0, 0.0, 5000.0, glass(1.5)), 0.0001, Color::WHITE));
    world
}

fn main() -> ExitCode {
    let (from, at) = (Vec3::new(478.0, 278.0, -600.0), Vec3::new(278.0, 278.0, 0.0));
    let camera = Camera::look_at(from, at, 40.0).with_aspect_ratio(1.0);
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400).depth(40).gamma(gamma_2);
    step.trace_scene(scene, &camera, ray_color)
}
