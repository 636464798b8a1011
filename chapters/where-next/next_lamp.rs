// Where next: a flat shape and a material that glows, through the public API alone.

use std::process::ExitCode;

use raysteps::{Camera, Color, HitRecord, Hittable, Material, Random, Ray, Step, Surface, Vec3};
use raysteps::{gamma_2, two_spheres};

struct Disk {
    center: Vec3,
    /// The way that it faces, of length 1.
    normal: Vec3,
    radius: f64,
    material: Material,
}

impl Hittable for Disk {
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64) -> Option<HitRecord> {
        // A ray along the plane divides by 0, and then passes neither test below.
        let t = (self.center - ray.origin).dot(self.normal) / ray.direction.dot(self.normal);
        let is_on_the_disk = (ray.at(t) - self.center).length() <= self.radius;
        if t_min <= t && t <= t_max && is_on_the_disk {
            return Some(HitRecord::new(ray, t, self.normal).made_of(self.material));
        }
        None
    }
}

struct Lamp {
    light: Color,
}

impl Surface for Lamp {
    fn scatter(&self, _: &Ray, _: &HitRecord, _: &mut Random) -> Option<(Ray, Color)> {
        None
    }

    fn emitted(&self, _: &HitRecord) -> Color {
        self.light
    }
}

fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Random) -> Color {
    if depth == 0 {
        return Color::BLACK;
    }
    // It is night, so a ray that hits nothing brings nothing.
    let Some(hit) = world.hit(ray, 0.001, f64::INFINITY) else { return Color::BLACK };
    let reflected = match hit.material.scatter(ray, &hit, rng) {
        Some((bounce, attenuation)) => attenuation * ray_color(&bounce, world, depth - 1, rng),
        None => Color::BLACK,
    };
    hit.material.emitted(&hit) + reflected
}

fn main() -> ExitCode {
    let mut world = two_spheres();
    world.add(Disk {
        center: Vec3::new(-1.3, 0.7, -1.2),
        normal: Vec3::new(0.8, -0.6, 0.0),
        radius: 0.6,
        material: Material::custom(Lamp { light: Color::new(6.0, 5.0, 3.5) }),
    });
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400).samples(400).gamma(gamma_2);
    step.trace(&world, &Camera::new(), ray_color)
}
