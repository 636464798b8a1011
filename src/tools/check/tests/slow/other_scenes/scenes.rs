//! Correct programs whose scene is random, or is none of the first book's.

use image::{Rgb, RgbImage};
use raysteps::{Bvh, Camera, Color, HitRecord, Hittable, HittableList, Material, Random, Ray};
use raysteps::{Sphere, Surface, Vec3, gamma_2, random_in_unit_disk, random_unit_vector, sky};

const DEPTH: u32 = 12;

pub struct Scene {
    pub world: Box<dyn Hittable>,
    pub camera: Camera,
    pub background: fn(&Ray) -> Color,
}

impl Scene {
    fn under_the_sky(spheres: Vec<Sphere>, camera: Camera) -> Scene {
        Scene { world: Box::new(Bvh::new(spheres)), camera, background: sky }
    }

    /// The same in front of the second book's one colour.
    pub fn on_flat_background(self) -> Scene {
        Scene { background: |_| Color::new(0.7, 0.8, 1.0), ..self }
    }

    /// Its picture, 16:9.
    pub fn picture(&self, width: u32, samples: u32) -> RgbImage {
        let (height, mut rng) = (width * 9 / 16, Random::new(0));
        RgbImage::from_fn(width, height, |x, y| {
            let mut sum = Color::BLACK;
            for _ in 0..samples {
                let u = (f64::from(x) + rng.fraction()) / f64::from(width);
                let v = 1.0 - (f64::from(y) + rng.fraction()) / f64::from(height);
                let on_lens = random_in_unit_disk(&mut rng);
                sum += self.light(&self.camera.get_ray_from_lens(u, v, on_lens), DEPTH, &mut rng);
            }
            Rgb(gamma_2(sum / f64::from(samples)).to_array().map(|share| (256.0 * share) as u8))
        })
    }

    fn light(&self, ray: &Ray, depth: u32, rng: &mut Random) -> Color {
        if depth == 0 {
            return Color::BLACK;
        }
        let Some(hit) = self.world.hit(ray, 0.001, f64::INFINITY) else {
            return (self.background)(ray);
        };
        let scattered = hit.material.scatter(ray, &hit, rng);
        let reflected = scattered.map(|(bounce, kept)| kept * self.light(&bounce, depth - 1, rng));
        hit.material.emitted(&hit) + reflected.unwrap_or(Color::BLACK)
    }
}

fn ball([x, y, z]: [f64; 3], radius: f64, material: Material) -> Sphere {
    Sphere::new(Vec3::new(x, y, z), radius).made_of(material)
}

fn matte(red: f64, green: f64, blue: f64) -> Material {
    Material::lambertian(Color::new(red, green, blue))
}

fn random_material(rng: &mut Random) -> Material {
    match rng.fraction() {
        ..0.8 => Material::lambertian(rng.vector(0.0, 1.0) * rng.vector(0.0, 1.0)),
        ..0.95 => Material::metal(rng.vector(0.5, 1.0), rng.between(0.0, 0.5)),
        _ => Material::glass(1.5),
    }
}

fn cover_camera() -> Camera {
    Camera::look_at(Vec3::new(13.0, 2.0, 3.0), Vec3::ZERO, 20.0)
}

/// Chapter 14, with small spheres up to `reach` from the middle, where the book has 11, and of any
/// radius between these two.
pub fn final_scene(seed: u64, reach: i32, [least, most]: [f64; 2]) -> Scene {
    let mut rng = Random::new(seed);
    let mut spheres = vec![
        ball([0.0, -1000.0, 0.0], 1000.0, matte(0.5, 0.5, 0.5)),
        ball([0.0, 1.0, 0.0], 1.0, Material::glass(1.5)),
        ball([-4.0, 1.0, 0.0], 1.0, matte(0.4, 0.2, 0.1)),
        ball([4.0, 1.0, 0.0], 1.0, Material::metal(Color::new(0.7, 0.6, 0.5), 0.0)),
    ];
    for (a, b) in (-reach..reach).flat_map(|a| (-reach..reach).map(move |b| (a, b))) {
        let [x, z] = [a, b].map(|corner| f64::from(corner) + 0.9 * rng.fraction());
        if (x - 4.0).hypot(z) > 0.9 {
            let radius = least + (most - least) * rng.fraction();
            spheres.push(ball([x, radius, z], radius, random_material(&mut rng)));
        }
    }
    Scene::under_the_sky(spheres, cover_camera().with_lens(0.1, 10.0))
}

/// Chapter 11's five spheres and fourteen more around them, seen from `eye`.
pub fn nineteen_spheres(seed: u64, eye: [f64; 3], vertical_fov: f64) -> Scene {
    let mut rng = Random::new(seed);
    let mut spheres = vec![
        ball([0.0, -100.5, -1.0], 100.0, matte(0.8, 0.8, 0.0)),
        ball([0.0, 0.0, -1.0], 0.5, matte(0.1, 0.2, 0.5)),
        ball([-1.0, 0.0, -1.0], 0.5, Material::glass(1.5)),
        ball([-1.0, 0.0, -1.0], -0.4, Material::glass(1.5)),
        ball([1.0, 0.0, -1.0], 0.5, Material::metal(Color::new(0.8, 0.6, 0.2), 0.0)),
    ];
    for number in 0..14 {
        let (angle, radius) = (0.45 * f64::from(number), rng.between(0.12, 0.25));
        let far = rng.between(1.8, 2.3);
        let center = [far * angle.cos(), radius - 0.52, 0.7 * far * angle.sin() - 1.0];
        spheres.push(ball(center, radius, random_material(&mut rng)));
    }
    let eye = Vec3::new(eye[0], eye[1], eye[2]);
    Scene::under_the_sky(spheres, Camera::look_at(eye, Vec3::new(0.0, 0.0, -1.0), vertical_fov))
}

/// A matte surface whose albedo depends on the place.
struct Textured(fn(Vec3) -> Color);

impl Surface for Textured {
    fn scatter(&self, _: &Ray, hit: &HitRecord, rng: &mut Random) -> Option<(Ray, Color)> {
        Some((Ray::new(hit.point, hit.normal + random_unit_vector(rng)), self.0(hit.point)))
    }
}

/// The second book's marble sphere on a marble ground, with waves for its turbulence.
pub fn marble() -> Scene {
    let veins = Material::custom(Textured(|Vec3 { x, y, z }| {
        let wave = |size: f64| ((size * x + z).sin() * (size * (y + z) - x).cos()).abs() / size;
        let turbulence: f64 = [1.7, 3.9, 8.3].map(wave).iter().sum();
        0.5 * (1.0 + (4.0 * z + 6.0 * turbulence).sin()) * Color::WHITE
    }));
    let spheres = vec![ball([0.0, -1000.0, 0.0], 1000.0, veins), ball([0.0, 2.0, 0.0], 2.0, veins)];
    Scene::under_the_sky(spheres, cover_camera())
}

struct Lamp;

impl Surface for Lamp {
    fn scatter(&self, _: &Ray, _: &HitRecord, _: &mut Random) -> Option<(Ray, Color)> {
        None
    }

    fn emitted(&self, _: &HitRecord) -> Color {
        4.0 * Color::WHITE
    }
}

/// A Cornell box with two spheres in it. Its walls are spheres too large to look curved.
pub fn cornell_box() -> Scene {
    let (white, mut world) = (matte(0.73, 0.73, 0.73), HittableList::new());
    for sphere in [
        ball([-1001.0, 0.0, 0.0], 1000.0, matte(0.12, 0.45, 0.15)),
        ball([1001.0, 0.0, 0.0], 1000.0, matte(0.65, 0.05, 0.05)),
        ball([0.0, -1001.0, 0.0], 1000.0, white),
        ball([0.0, 1001.0, 0.0], 1000.0, white),
        ball([0.0, 0.0, -1001.0], 1000.0, white),
        ball([0.0, 10.98, 0.0], 10.0, Material::custom(Lamp)),
        ball([-0.4, -0.6, -0.3], 0.4, white),
        ball([0.45, -0.65, 0.3], 0.35, Material::glass(1.5)),
    ] {
        world.add(sphere);
    }
    let camera = Camera::look_at(Vec3::new(0.0, 0.0, 3.8), Vec3::ZERO, 40.0);
    Scene { world: Box::new(world), camera, background: |_| Color::BLACK }
}
