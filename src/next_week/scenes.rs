//! Scenery that several steps share.

use std::f64::consts::PI;

use super::block::Block;
use super::hittable_list::HittableList;
use super::image::Image;
use super::instance::{RotateY, Translate};
use super::material::{glass, lamp, matte, metal};
use super::perlin::Perlin;
use super::quad::Quad;
use super::ray::Ray;
use super::sphere::Sphere;
use crate::camera::Camera;
use crate::portable::{cos, sin};
use crate::random::Random;
use crate::vec3::{Color, Vec3};

/// The side of the Cornell box, in millimetres.
const SIDE: f64 = 555.0;
const WHITE_PAINT: Color = Color::new(0.73, 0.73, 0.73);

/// The first book's sky.
#[inline]
pub fn sky(ray: &Ray) -> Color {
    crate::scenes::sky(&ray.without_time())
}

/// Chapter 14's scene, in which each small matte sphere rises by up to 0.5.
pub fn bouncing_spheres(rng: &mut Random) -> HittableList {
    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, -1000.0, 0.0), 1000.0, matte(0.5 * Color::WHITE)));
    for a in -11..11 {
        for b in -11..11 {
            let x = f64::from(a) + 0.9 * rng.fraction();
            let center = Vec3::new(x, 0.2, f64::from(b) + 0.9 * rng.fraction());
            // Leave room for the big metal sphere.
            if (center - Vec3::new(4.0, 0.2, 0.0)).length() > 0.9 {
                world.add(small_sphere(center, rng));
            }
        }
    }
    world.add(Sphere::new(Vec3::new(0.0, 1.0, 0.0), 1.0, glass(1.5)));
    world.add(Sphere::new(Vec3::new(-4.0, 1.0, 0.0), 1.0, matte(Color::new(0.4, 0.2, 0.1))));
    world.add(Sphere::new(Vec3::new(4.0, 1.0, 0.0), 1.0, metal(Color::new(0.7, 0.6, 0.5), 0.0)));
    world
}

fn small_sphere(center: Vec3, rng: &mut Random) -> Sphere {
    let choice = rng.fraction();
    if choice < 0.8 {
        let albedo = rng.vector(0.0, 1.0) * rng.vector(0.0, 1.0);
        let rise = Vec3::new(0.0, rng.between(0.0, 0.5), 0.0);
        Sphere::new(center, 0.2, matte(albedo)).moving_by(rise)
    } else if choice < 0.95 {
        Sphere::new(center, 0.2, metal(rng.vector(0.5, 1.0), rng.between(0.0, 0.5)))
    } else {
        Sphere::new(center, 0.2, glass(1.5))
    }
}

/// The map of a planet that noise has made up, with ice in the north alone and a line every 30°.
pub fn map() -> Image {
    const WIDTH: usize = 720;
    const HEIGHT: usize = WIDTH / 2;
    const LINES_APART: usize = WIDTH / 12;
    let perlin = Perlin::new(&mut Random::new(3));
    Image::new(WIDTH, HEIGHT, |column, row| {
        let [around, down] = [column, row].map(|pixels| PI * (pixels as f64 + 0.5) / HEIGHT as f64);
        let point = Vec3::new(sin(down) * cos(around), cos(down), sin(down) * sin(around));
        let height: f64 =
            [1.5, 3.0, 6.0, 12.0, 24.0].iter().map(|&fine| perlin.noise(fine * point) / fine).sum();
        match height {
            _ if point.y + height > 0.8 => [245, 245, 250],
            _ if column % LINES_APART == 0 || row % LINES_APART == 0 => [30, 50, 90],
            ..0.02 => [50, 110, 200],
            ..0.14 => [90, 170, 80],
            _ => [200, 175, 110],
        }
    })
}

/// The view into the Cornell box, through its open side.
pub fn cornell_camera() -> Camera {
    let (from, at) = (Vec3::new(278.0, 278.0, -800.0), Vec3::new(278.0, 278.0, 0.0));
    Camera::look_at(from, at, 40.0).with_aspect_ratio(1.0)
}

/// The five sides of the Cornell box, with no lamp.
pub fn cornell_walls() -> Block {
    let (red, green) = (matte(Color::new(0.65, 0.05, 0.05)), matte(Color::new(0.12, 0.45, 0.15)));
    let white = || Some(matte(WHITE_PAINT));
    let faces = [Some(red), Some(green), white(), white(), None, white()];
    Block::with_faces(Vec3::ZERO, Vec3::new(SIDE, SIDE, SIDE), faces)
}

/// The lamp, just under the ceiling.
pub fn cornell_lamp() -> Quad {
    let (across, back) = (Vec3::new(130.0, 0.0, 0.0), Vec3::new(0.0, 0.0, 105.0));
    Quad::new(Vec3::new(213.0, 554.0, 227.0), across, back, lamp(15.0 * Color::WHITE))
}

/// The tall block and the short one, each turned and then moved.
pub fn cornell_blocks() -> [Translate<RotateY<Block>>; 2] {
    let block =
        |height| Block::new(Vec3::ZERO, Vec3::new(165.0, height, 165.0), matte(WHITE_PAINT));
    let tall = Translate::new(RotateY::new(block(330.0), 15.0), Vec3::new(265.0, 0.0, 295.0));
    let short = Translate::new(RotateY::new(block(165.0), -18.0), Vec3::new(130.0, 0.0, 65.0));
    [tall, short]
}

/// The walls and the blocks, with this lamp.
pub fn cornell_box(lamp: &Quad) -> HittableList {
    let mut world = HittableList::new();
    world.add(lamp.clone());
    for block in cornell_blocks() {
        world.add(block);
    }
    // They go last. Nearly every ray reaches a wall, but then only if it has hit nothing else.
    world.add(cornell_walls());
    world
}
