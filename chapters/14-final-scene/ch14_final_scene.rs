// Chapter 14: everything so far, on hundreds of random spheres.

use std::process::ExitCode;

use raysteps::{Bvh, Camera, Color, Hittable, Material, Random, Ray, Sphere, Step, Vec3};
use raysteps::{gamma_2, sky};

fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Random) -> Color {
    if depth == 0 {
        return Color::BLACK;
    }
    if let Some(hit) = world.hit(ray, 0.001, f64::INFINITY) {
        return match hit.material.scatter(ray, &hit, rng) {
            Some((bounce, attenuation)) => attenuation * ray_color(&bounce, world, depth - 1, rng),
            None => Color::BLACK,
        };
    }
    sky(ray)
}

fn random_material(rng: &mut Random) -> Material {
    let choice = rng.fraction();
    if choice < 0.8 {
        Material::lambertian(rng.vector(0.0, 1.0) * rng.vector(0.0, 1.0))
    } else if choice < 0.95 {
        Material::metal(rng.vector(0.5, 1.0), rng.between(0.0, 0.5))
    } else {
        Material::glass(1.5)
    }
}

fn random_scene(rng: &mut Random) -> Bvh {
    let ground = Material::lambertian(Color::new(0.5, 0.5, 0.5));
    let mut spheres = vec![Sphere::new(Vec3::new(0.0, -1000.0, 0.0), 1000.0).made_of(ground)];

    for a in -11..11 {
        for b in -11..11 {
            let x = f64::from(a) + 0.9 * rng.fraction();
            let z = f64::from(b) + 0.9 * rng.fraction();
            let center = Vec3::new(x, 0.2, z);
            // Leave room for the big metal sphere.
            if (center - Vec3::new(4.0, 0.2, 0.0)).length() > 0.9 {
                spheres.push(Sphere::new(center, 0.2).made_of(random_material(rng)));
            }
        }
    }

    let brown = Material::lambertian(Color::new(0.4, 0.2, 0.1));
    let bronze = Material::metal(Color::new(0.7, 0.6, 0.5), 0.0);
    spheres.push(Sphere::new(Vec3::new(0.0, 1.0, 0.0), 1.0).made_of(Material::glass(1.5)));
    spheres.push(Sphere::new(Vec3::new(-4.0, 1.0, 0.0), 1.0).made_of(brown));
    spheres.push(Sphere::new(Vec3::new(4.0, 1.0, 0.0), 1.0).made_of(bronze));
    Bvh::new(spheres)
}

fn main() -> ExitCode {
    let camera = Camera::look_at(Vec3::new(13.0, 2.0, 3.0), Vec3::ZERO, 20.0).with_lens(0.1, 10.0);
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(1200).samples(500).gamma(gamma_2);
    step.trace_random_world(random_scene, &camera, ray_color)
}
