// Chapter 11: where Snell's law has no solution, glass reflects.

use std::process::ExitCode;

use raysteps::{
    Camera, Color, HitRecord, Hittable, HittableList, Material, Random, Ray, Sphere, Step, Vec3,
};
use raysteps::{gamma_2, reflect, refract, sky};

/// The direction in which a ray goes on from a glass surface.
fn through_glass(ray: &Ray, hit: &HitRecord, index: f64) -> Vec3 {
    let ratio = if hit.front_face { 1.0 / index } else { index };
    let incoming = ray.direction.unit_vector();
    let cos_theta = (-incoming).dot(hit.normal).min(1.0);
    let sin_theta = (1.0 - cos_theta * cos_theta).sqrt();
    if ratio * sin_theta > 1.0 {
        return reflect(incoming, hit.normal);
    }
    refract(incoming, hit.normal, ratio)
}

fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Random) -> Color {
    if depth == 0 {
        return Color::BLACK;
    }
    if let Some(hit) = world.hit(ray, 0.001, f64::INFINITY) {
        if let Material::Glass { index } = hit.material {
            // Glass absorbs nothing.
            let onward = Ray::new(hit.point, through_glass(ray, &hit, index));
            return ray_color(&onward, world, depth - 1, rng);
        }
        return match hit.material.scatter(ray, &hit, rng) {
            Some((bounce, attenuation)) => attenuation * ray_color(&bounce, world, depth - 1, rng),
            None => Color::BLACK,
        };
    }
    sky(ray)
}

fn scene() -> HittableList {
    let ground = Material::lambertian(Color::new(0.8, 0.8, 0.0));
    let left = Material::glass(1.5);
    let center = Material::lambertian(Color::new(0.1, 0.2, 0.5));
    let right = Material::metal(Color::new(0.8, 0.6, 0.2), 0.0);

    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, -100.5, -1.0), 100.0).made_of(ground));
    world.add(Sphere::new(Vec3::new(-1.0, 0.0, -1.0), 0.5).made_of(left));
    world.add(Sphere::new(Vec3::new(0.0, 0.0, -1.0), 0.5).made_of(center));
    world.add(Sphere::new(Vec3::new(1.0, 0.0, -1.0), 0.5).made_of(right));
    world
}

fn main() -> ExitCode {
    let step = Step::new(env!("CARGO_CRATE_NAME")).gamma(gamma_2);
    step.trace(&scene(), &Camera::new(), ray_color)
}
