// Chapter 26: half of the bounces aim at the lamp.

use std::process::ExitCode;

use raysteps::next_week::{Cosine, Density, Hittable, Mixture, Quad, Ray, Sampler, TowardLamp};
use raysteps::next_week::{cornell_box, cornell_camera, cornell_lamp};
use raysteps::{Color, Step, gamma_2};

fn ray_color(ray: &Ray, world: &dyn Hittable, lamp: &Quad, depth: u32, rng: &mut Sampler) -> Color {
    if depth == 0 {
        return Color::BLACK;
    }
    let Some(hit) = world.hit(ray, 0.001, f64::INFINITY, rng) else { return Color::BLACK };
    let scattered = match hit.material.matte_albedo(&hit) {
        Some(albedo) => {
            let toward_the_lamp = TowardLamp { lamp, from: hit.point };
            let density =
                Mixture { share: 0.5, first: toward_the_lamp, second: Cosine(hit.normal) };
            let direction = density.sample(rng.pair());
            // How often the surface itself would pick this direction, over how often we do.
            let weight = Cosine(hit.normal).value(direction) / density.value(direction);
            (weight > 0.0).then(|| (Ray::new(hit.point, direction, ray.time), weight * albedo))
        }
        None => hit.material.scatter(ray, &hit, rng),
    };
    let reflected = match scattered {
        Some((bounce, attenuation)) => {
            attenuation * ray_color(&bounce, world, lamp, depth - 1, rng)
        }
        None => Color::BLACK,
    };
    hit.material.emitted(&hit) + reflected
}

fn main() -> ExitCode {
    let lamp = cornell_lamp();
    let step = Step::new(env!("CARGO_CRATE_NAME")).gamma(gamma_2);
    step.trace_scene(
        |_| cornell_box(&lamp),
        &cornell_camera(),
        |ray, world, depth, rng| ray_color(ray, world, &lamp, depth, rng),
    )
}
