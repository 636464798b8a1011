// Chapter 25: aim a bounce by any density, and weight it to make up for that.

use std::process::ExitCode;

use raysteps::next_week::{Cosine, Density, Hemisphere, Hittable, HittableList, Ray, Sampler};
use raysteps::next_week::{Sphere, matte, sky};
use raysteps::{Camera, Color, Random, Step, Vec3, gamma_2};

fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Sampler) -> Color {
    if depth == 0 {
        return Color::BLACK;
    }
    let Some(hit) = world.hit(ray, 0.001, f64::INFINITY, rng) else { return sky(ray) };
    let scattered = match hit.material.matte_albedo(&hit) {
        Some(albedo) => {
            let density = Hemisphere(hit.normal);
            let direction = density.sample(rng.pair());
            // How often the surface itself would pick this direction, over how often we do.
            let weight = Cosine(hit.normal).value(direction) / density.value(direction);
            (weight > 0.0).then(|| (Ray::new(hit.point, direction, ray.time), weight * albedo))
        }
        None => hit.material.scatter(ray, &hit, rng),
    };
    let reflected = match scattered {
        Some((bounce, attenuation)) => attenuation * ray_color(&bounce, world, depth - 1, rng),
        None => Color::BLACK,
    };
    hit.material.emitted(&hit) + reflected
}

fn scene(_: &mut Random) -> HittableList {
    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, 0.0, -1.0), 0.5, matte(0.5 * Color::WHITE)));
    world.add(Sphere::new(Vec3::new(0.0, -100.5, -1.0), 100.0, matte(0.5 * Color::WHITE)));
    world
}

fn main() -> ExitCode {
    let step = Step::new(env!("CARGO_CRATE_NAME")).gamma(gamma_2);
    step.trace_scene(scene, &Camera::new(), ray_color)
}
