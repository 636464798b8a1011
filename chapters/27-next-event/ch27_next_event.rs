// Chapter 27: at each bounce, one more ray goes straight to the lamp.

use std::process::ExitCode;

use raysteps::next_week::{Cosine, Density, HitRecord, Hittable, Mixture, Quad, Ray, Sampler};
use raysteps::next_week::{TowardLamp, cornell_box, cornell_camera, cornell_lamp};
use raysteps::{Color, Step, gamma_2};

/// A path whose albedos leave less than this of its light may be ended by chance.
const WORTH_FOLLOWING: f64 = 0.2;
/// A lamp that fills less than this of a point's view gets a ray only by chance.
const WORTH_A_RAY: f64 = 0.004;
/// Light leaks from between the lamp and the ceiling, so this share of the bounces aims at its rim too.
const TOWARD_THE_RIM: f64 = 0.06;

/// The share of the lamp's light that counts for the ray that was drawn by `own`: Veach's power heuristic.
fn share(own: f64, other: f64) -> f64 {
    if own > 0.0 { 1.0 / (1.0 + (other / own) * (other / own)) } else { 0.0 }
}

/// The light that a white matte surface sends on straight from the lamp, by one ray toward it.
fn direct_light(
    ray: &Ray,
    hit: &HitRecord,
    world: &dyn Hittable,
    lamp: &Quad,
    rng: &mut Sampler,
) -> Color {
    let aim = TowardLamp { lamp, from: hit.point };
    let direction = aim.sample(rng.pair());
    let (aimed, natural) = (aim.value(direction), Cosine(hit.normal).value(direction));
    let chance = (natural / aimed / WORTH_A_RAY).min(1.0);
    if !(aimed > 0.0 && rng.fraction() < chance) {
        return Color::BLACK;
    }
    let weight = share(aimed, natural) * natural / (aimed * chance);
    match world.hit(&Ray::new(hit.point, direction, ray.time), 0.001, f64::INFINITY, rng) {
        Some(found) => weight * found.material.emitted(&found),
        None => Color::BLACK,
    }
}

fn ray_color(
    ray: &Ray,
    world: &dyn Hittable,
    [lamp, with_rim]: &[Quad; 2],
    depth: u32,
    rng: &mut Sampler,
) -> Color {
    // The products of the albedos and of the weights so far, and the normal that a matte bounce left.
    let (mut ray, mut light, mut kept, mut weight) = (*ray, Color::BLACK, Color::WHITE, 1.0);
    let mut last_normal = None;
    for rays_left in (0..depth).rev() {
        let Some(hit) = world.hit(&ray, 0.001, f64::INFINITY, rng) else { break };
        let mut emitted = hit.material.emitted(&hit);
        if let Some(normal) = last_normal.take().filter(|_| emitted != Color::BLACK) {
            // `direct_light` has counted the rest of this light already.
            let aimed = TowardLamp { lamp, from: ray.origin }.value(ray.direction);
            emitted *= share(Cosine(normal).value(ray.direction), aimed);
        }
        light += weight * kept * emitted;
        if rays_left == 0 {
            break;
        } else if let Some(albedo) = hit.material.matte_albedo(&hit) {
            kept *= albedo;
            let (first, second) =
                (TowardLamp { lamp: with_rim, from: hit.point }, Cosine(hit.normal));
            let density = Mixture { share: TOWARD_THE_RIM, first, second };
            let direction = density.sample(rng.pair());
            light += weight * kept * direct_light(&ray, &hit, world, lamp, rng);
            weight *= second.value(direction) / density.value(direction);
            (ray, last_normal) = (Ray::new(hit.point, direction, ray.time), Some(hit.normal));
        } else {
            let Some((bounce, attenuation)) = hit.material.scatter(&ray, &hit, rng) else { break };
            (ray, kept) = (bounce, kept * attenuation);
        }
        // Russian roulette: the dim paths that go on make up for those that end here.
        let chance = (kept.x.max(kept.y).max(kept.z) / WORTH_FOLLOWING).min(1.0);
        if !(weight > 0.0 && rng.fraction() < chance) {
            break;
        }
        kept *= 1.0 / chance;
    }
    light
}

fn main() -> ExitCode {
    let lamp = cornell_lamp();
    let targets = [lamp.clone(), lamp.scaled(1.15)];
    let step = Step::new(env!("CARGO_CRATE_NAME")).samples(64).gamma(gamma_2);
    step.trace_scene(
        |_| cornell_box(&lamp),
        &cornell_camera(),
        |ray, world, depth, rng| ray_color(ray, world, &targets, depth, rng),
    )
}
