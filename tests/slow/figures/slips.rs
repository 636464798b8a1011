//! The usual slips of chapters 16 to 27. Each picture is right on its left, and has the slip on its right.

use std::f64::consts::LN_10;

use image::{Rgb, RgbImage};
use raysteps::next_week::{
    Aabb, Block, Bvh, Checker, Cosine, Density, Fog, Hemisphere, HitRecord, Hittable, HittableList,
    Image, Mixture, Perlin, Quad, Ray, RotateY, Sampler, Shared, Sphere, TowardLamp,
    cornell_blocks, cornell_box, cornell_camera, cornell_lamp, cornell_walls, lamp, matte, metal,
    sky,
};
use raysteps::{Camera, Color, Random, Vec3, clamped_bytes, gamma_2};

/// Draws one side, with the slip if that is true.
type Side = fn(bool) -> RgbImage;

/// Each one's folder and name.
pub const SLIPS: &[(&str, &str, Side)] = &[
    ("16-motion-blur", "dropped-time", dropped_time),
    ("17-hierarchy", "small-box", small_box),
    ("17-hierarchy", "farther-hit", farther_hit),
    ("18-textures", "cast", cast),
    ("18-textures", "upside-down", upside_down),
    ("19-noise", "negative", negative_noise),
    ("20-quads", "wrong-normal", wrong_normal),
    ("21-lights", "unclamped", unclamped),
    ("22-instances", "unturned-normal", unturned_normal),
    ("23-fog", "log10", common_logarithm),
    ("25-densities", "half-weight", half_weight),
    ("26-mixture", "lamp-alone", lamp_alone),
    ("27-next-event", "counted-twice", counted_twice),
];

const WIDTH: u32 = 240;
const GAP: u32 = 8;
const SAMPLES: u32 = 48;
const DEPTH: u32 = 8;

pub fn side_by_side(draw: Side) -> RgbImage {
    let (right, wrong) = (draw(false), draw(true));
    assert!(right != wrong, "the slip does not show");
    RgbImage::from_fn(2 * WIDTH + GAP, right.height(), |x, y| match x.checked_sub(WIDTH + GAP) {
        Some(x) => wrong[(x, y)],
        None => right.get_pixel_checked(x, y).copied().unwrap_or(Rgb([255; 3])),
    })
}

type Bounce<'a> = &'a dyn Fn(&Ray, &HitRecord, &mut Sampler) -> Option<(Ray, Color)>;

fn scatter(ray: &Ray, hit: &HitRecord, rng: &mut Sampler) -> Option<(Ray, Color)> {
    hit.material.scatter(ray, hit, rng)
}

/// A matte bounce drawn from this density, weighted as in chapter 25.
fn aimed(hit: &HitRecord, density: &dyn Density, rng: &mut Sampler) -> Option<(Ray, Color)> {
    let (albedo, direction) = (hit.material.matte_albedo(hit)?, density.sample(rng.pair()));
    let weight = Cosine(hit.normal).value(direction) / density.value(direction);
    (weight > 0.0).then(|| (Ray::new(hit.point, direction, 0.0), weight * albedo))
}

/// The light along a ray. `daylight` is the sky's strength.
fn trace(
    mut ray: Ray,
    world: &dyn Hittable,
    daylight: f64,
    bounce: Bounce,
    rng: &mut Sampler,
) -> Color {
    let (mut light, mut kept) = (Color::BLACK, Color::WHITE);
    for _ in 0..DEPTH {
        let Some(hit) = world.hit(&ray, 0.001, f64::INFINITY, rng) else {
            return light + daylight * kept * sky(&ray);
        };
        light += kept * hit.material.emitted(&hit);
        let Some((next, attenuation)) = bounce(&ray, &hit, rng) else { break };
        (ray, kept) = (next, kept * attenuation);
    }
    light
}

fn draw(
    camera: Camera,
    bytes: fn(Color) -> [u8; 3],
    light: impl Fn(Ray, &mut Sampler) -> Color,
) -> RgbImage {
    let height = (f64::from(WIDTH) / camera.aspect_ratio()).round();
    let rng = &mut Sampler::new(1);
    RgbImage::from_fn(WIDTH, height as u32, |x, y| {
        let mut sum = Color::BLACK;
        for _ in 0..SAMPLES {
            let [u, v] = rng.pair();
            let (u, v) = ((f64::from(x) + u) / f64::from(WIDTH), (f64::from(y) + v) / height);
            let ray = camera.get_ray(u, 1.0 - v);
            sum += light(Ray::new(ray.origin, ray.direction, rng.fraction()), rng);
        }
        Rgb(bytes(gamma_2(sum / f64::from(SAMPLES))))
    })
}

fn near_view() -> Camera {
    Camera::look_at(Vec3::new(0.0, 2.0, 7.0), Vec3::new(0.0, 1.0, 0.0), 28.0)
}

/// The object on grey ground, by day.
fn outdoors(object: impl Hittable + 'static, bounce: Bounce) -> RgbImage {
    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, -1000.0, 0.0), 1000.0, matte(0.5 * Color::WHITE)));
    world.add(object);
    draw(near_view(), clamped_bytes, |ray, rng| trace(ray, &world, 1.0, bounce, rng))
}

fn ball(x: f64, z: f64, material: Shared) -> Sphere {
    Sphere::new(Vec3::new(x, 1.0, z), 1.0, material)
}

fn red() -> Shared {
    matte(Color::new(0.8, 0.1, 0.1))
}

/// A shape with another box, or with its hits altered.
struct Altered<Shape> {
    shape: Shape,
    bounds: Aabb,
    ignores_t_max: bool,
    normal: fn(Vec3) -> Vec3,
}

impl<Shape: Hittable> Altered<Shape> {
    fn new(shape: Shape) -> Self {
        Altered { bounds: shape.bounding_box(), shape, ignores_t_max: false, normal: |own| own }
    }
}

impl<Shape: Hittable> Hittable for Altered<Shape> {
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64, rng: &mut Random) -> Option<HitRecord<'_>> {
        let t_max = if self.ignores_t_max { f64::INFINITY } else { t_max };
        let mut hit = self.shape.hit(ray, t_min, t_max, rng)?;
        hit.normal = (self.normal)(hit.normal);
        Some(hit)
    }

    fn bounding_box(&self) -> Aabb {
        self.bounds
    }
}

fn dropped_time(slips: bool) -> RgbImage {
    let mut both = HittableList::new();
    both.add(ball(-1.2, 0.0, red()).moving_by(Vec3::new(2.4, 0.0, 0.0)));
    let (across, back) = (Vec3::new(12.0, 0.0, 0.0), Vec3::new(0.0, 0.0, 12.0));
    both.add(Quad::new(Vec3::new(-6.0, 0.01, -6.0), across, back, metal(0.7 * Color::WHITE, 0.0)));
    outdoors(both, &|ray, hit, rng| {
        let (bounce, attenuation) = scatter(ray, hit, rng)?;
        let time = if slips { 0.0 } else { bounce.time };
        Some((Ray::new(bounce.origin, bounce.direction, time), attenuation))
    })
}

fn small_box(slips: bool) -> RgbImage {
    let still = ball(-0.7, 0.0, red());
    let mut moving = Altered::new(still.clone().moving_by(Vec3::new(1.4, 0.0, 0.0)));
    if slips {
        moving.bounds = still.bounding_box();
    }
    let mut list = HittableList::new();
    list.add(moving);
    outdoors(Bvh::new(list), &scatter)
}

fn farther_hit(slips: bool) -> RgbImage {
    let mut both = HittableList::new();
    both.add(ball(-0.4, 1.0, red()));
    let behind = ball(0.6, -1.5, matte(Color::new(0.1, 0.3, 0.8)));
    both.add(Altered { ignores_t_max: slips, ..Altered::new(behind) });
    outdoors(both, &scatter)
}

fn cast(slips: bool) -> RgbImage {
    let (even, odd) = (Color::new(0.2, 0.3, 0.1), 0.9 * Color::WHITE);
    let truncated = move |hit: &HitRecord| {
        let sum: i64 = hit.point.to_array().map(|length| (length / 0.4) as i64).iter().sum();
        if sum % 2 == 0 { even } else { odd }
    };
    let paint = if slips { matte(truncated) } else { matte(Checker { side: 0.4, even, odd }) };
    outdoors(Block::new(Vec3::new(-2.0, 0.0, 0.0), Vec3::new(2.0, 2.0, 0.2), paint), &scatter)
}

fn upside_down(slips: bool) -> RgbImage {
    // An arrowhead that points up, where the sphere faces the camera.
    let map = Image::new(256, 128, |column, row| {
        let is_inside = (30..80).contains(&row) && 2 * column.abs_diff(64) < row - 30;
        if is_inside { [230, 90, 30] } else { [240; 3] }
    });
    let paint = matte(move |hit: &HitRecord| {
        let (u, v) = hit.uv();
        map.at(u, if slips { 1.0 - v } else { v })
    });
    outdoors(ball(0.0, 1.5, paint), &scatter)
}

fn negative_noise(slips: bool) -> RgbImage {
    let perlin = Perlin::new(&mut Random::new(1));
    let paint = matte(move |hit: &HitRecord| {
        let noise = perlin.noise(4.0 * hit.point);
        Color::WHITE * if slips { noise } else { 0.5 * (1.0 + noise) }
    });
    outdoors(ball(0.0, 1.5, paint), &scatter)
}

fn wrong_normal(slips: bool) -> RgbImage {
    let (across, up) = (Vec3::new(3.0, 0.0, 0.0), Vec3::new(0.0, 2.0, 0.0));
    let mirror = metal(Color::new(0.9, 0.8, 0.5), 0.0);
    let mut wall = Altered::new(Quad::new(Vec3::new(-2.2, 0.0, -1.0), across, up, mirror));
    if slips {
        wall.normal = |own| Vec3::new(own.x, own.z, own.y);
    }
    let mut both = HittableList::new();
    both.add(wall);
    both.add(Sphere::new(Vec3::new(-1.0, 0.5, 0.8), 0.5, red()));
    outdoors(both, &scatter)
}

fn unclamped(slips: bool) -> RgbImage {
    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, -1000.0, 0.0), 1000.0, matte(0.7 * Color::WHITE)));
    world.add(ball(0.0, 0.0, lamp(Color::new(7.0, 5.0, 3.0))));
    let wrapped = |color: Color| color.to_array().map(|level| (255.999 * level) as u32 as u8);
    let bytes = if slips { wrapped } else { clamped_bytes };
    draw(near_view(), bytes, |ray, rng| trace(ray, &world, 0.0, &scatter, rng))
}

fn unturned_normal(slips: bool) -> RgbImage {
    let block = Block::new(
        Vec3::new(-1.0, 0.0, -1.0),
        Vec3::new(1.0, 2.0, 1.0),
        metal(Color::new(0.9, 0.8, 0.5), 0.0),
    );
    let mut turned = Altered::new(RotateY::new(block, -20.0));
    if slips {
        // The cosine and the sine of 20°.
        turned.normal = |n| Vec3::new(0.94 * n.x + 0.342 * n.z, n.y, 0.94 * n.z - 0.342 * n.x);
    }
    let mut both = HittableList::new();
    both.add(turned);
    both.add(Sphere::new(Vec3::new(-2.0, 0.5, 2.3), 0.5, red()));
    outdoors(both, &scatter)
}

fn common_logarithm(slips: bool) -> RgbImage {
    // Every distance is too short by a factor of ln 10.
    let density = if slips { 0.6 * LN_10 } else { 0.6 };
    outdoors(Fog::new(ball(0.0, 1.0, red()), density, 0.1 * Color::WHITE), &scatter)
}

fn half_weight(slips: bool) -> RgbImage {
    outdoors(ball(0.0, 0.0, matte(0.5 * Color::WHITE)), &|_, hit, rng| {
        let (bounce, attenuation) = aimed(hit, &Hemisphere(hit.normal), rng)?;
        Some((bounce, if slips { attenuation / 2.0 } else { attenuation }))
    })
}

/// The Cornell box, with this share of the bounces aimed at the lamp.
fn cornell(world: &dyn Hittable, share: f64) -> RgbImage {
    let lamp = &cornell_lamp();
    let bounce = |_: &Ray, hit: &HitRecord, rng: &mut Sampler| {
        let first = TowardLamp { lamp, from: hit.point };
        aimed(hit, &Mixture { share, first, second: Cosine(hit.normal) }, rng)
    };
    draw(cornell_camera(), clamped_bytes, |ray, rng| trace(ray, world, 0.0, &bounce, rng))
}

fn lamp_alone(slips: bool) -> RgbImage {
    cornell(&cornell_box(&cornell_lamp()), if slips { 1.0 } else { 0.5 })
}

/// Light that both rays count in full is that of a lamp twice as bright.
fn counted_twice(slips: bool) -> RgbImage {
    let (corner, light) = (cornell_lamp().at(0.0, 0.0), if slips { 30.0 } else { 15.0 });
    let [across, back] = [(1.0, 0.0), (0.0, 1.0)].map(|(u, v)| cornell_lamp().at(u, v) - corner);
    let mut world = HittableList::new();
    world.add(Quad::new(corner, across, back, lamp(light * Color::WHITE)));
    cornell_blocks().into_iter().for_each(|block| world.add(block));
    world.add(cornell_walls());
    cornell(&world, 0.5)
}
