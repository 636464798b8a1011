//! What happens at a hit: the steps' `ray_color` and `Material::scatter`.

use fearless_simd::mask32x8;
use fearless_simd::prelude::*;

use super::lanes::{Floats, LANES, Mask, live_bits, pass};
use super::random::Streams;
use super::scene::{Scene, gather};
use super::trail::Trail;
use super::vectors::{Columns, Vectors};
use super::wave::Wave;
use crate::series::{Bounce, Glass};
use crate::vec3::Color;

/// A group's `HitRecord`s.
struct Hits<S: Simd> {
    point: Vectors<S>,
    normal: Vectors<S>,
    front_face: Mask<S>,
}

impl<S: Simd> Hits<S> {
    #[inline(always)]
    fn load(simd: S, scene: &Scene, wave: &Wave, at: usize) -> Self {
        let point = wave.origins.load(simd, at);
        let (center, radius) = gather(simd, &scene.shapes, wave.spheres.load(simd, at).to_array());
        let outward = (point - center) / radius;
        let front_face = wave.directions.load(simd, at).dot(outward).simd_lt(0.0);
        Hits { point, normal: outward.where_else(front_face, -outward), front_face }
    }
}

/// Chapter 07. The trail halves these colours, as it halves any light that meets no material.
#[inline(never)]
pub fn show_normals<S: Simd>(simd: S, scene: &Scene, wave: &Wave, colors: &mut Columns) {
    pass!(simd, {
        for at in (0..wave.count).step_by(LANES) {
            let normal = Hits::load(simd, scene, wave, at).normal;
            colors.store(at, normal + Vectors::splat(simd, Color::WHITE));
        }
    })
}

/// Chapters 08 and 09.
#[inline(never)]
pub fn diffuse<S: Simd>(simd: S, scene: &Scene, bounce: Bounce, wave: &mut Wave) {
    wave.points.draw::<S, 3>(simd, &mut wave.states, wave.count);
    pass!(simd, {
        for at in (0..wave.count).step_by(LANES) {
            let Hits { point, normal, .. } = Hits::load(simd, scene, wave, at);
            let ball = wave.points.get::<S, 3>(simd, at);
            let offset = match bounce {
                Bounce::InSphere => ball,
                Bounce::UnitVector => ball.unit_vector(),
                _ => ball.where_else(ball.dot(normal).simd_gt(0.0), -ball),
            };
            let base = if bounce == Bounce::Hemisphere { point } else { point + normal };
            wave.directions.store(at, base + offset - point);
        }
    })
}

/// Chapter 10 on. A group works out each material that any of its lanes has, and each lane keeps
/// its own result.
#[inline(never)]
pub fn by_material<S: Simd>(
    simd: S,
    scene: &Scene,
    glass: Glass,
    wave: &mut Wave,
    trail: &mut Trail,
) {
    let mut kinds = [[0; 2]; super::lanes::BATCH / LANES];
    for (kinds, at) in kinds.iter_mut().zip((0..wave.count).step_by(LANES)) {
        let mut merged = 0;
        for (lane, &number) in wave.spheres.0[at..at + LANES].iter().enumerate() {
            merged |= (scene.kinds[number as usize] as u16) << lane;
        }
        *kinds = merged.to_le_bytes().map(|bits| bits & live_bits(wave.count - at) as u8);
        wave.points.excused.push(kinds[1]);
    }
    wave.points.draw::<S, 3>(simd, &mut wave.states, wave.count);

    pass!(simd, {
        for ([metal_bits, glass_bits], at) in kinds.into_iter().zip((0..wave.count).step_by(LANES))
        {
            let hits = Hits::load(simd, scene, wave, at);
            let (mut attenuation, fuzz_or_index) =
                gather(simd, &scene.finishes, wave.spheres.load(simd, at).to_array());
            let ball = wave.points.get::<S, 3>(simd, at);
            let is_metal = Mask::from_bitmask(simd, metal_bits.into());
            let is_glass = Mask::from_bitmask(simd, glass_bits.into());

            // Matte lanes need their random point at unit length and the others their ray, so one
            // square root serves both.
            let unit =
                wave.directions.load(simd, at).where_else(is_metal | is_glass, ball).unit_vector();
            let mut direction = hits.normal + unit;
            let largest = direction.x.abs().max(direction.y.abs()).max(direction.z.abs());
            direction = hits.normal.where_else(largest.simd_lt(1e-8), direction);

            if metal_bits | glass_bits != 0 {
                let mirrored = unit - hits.normal * (unit.dot(hits.normal) * 2.0);
                let fuzzed = mirrored + ball * fuzz_or_index;
                direction = fuzzed.where_else(is_metal, direction);
                // An absorbed ray flies on and counts for nothing: cheaper than taking it out.
                let absorbed = is_metal & !fuzzed.dot(hits.normal).simd_gt(0.0);
                if absorbed.any_true() {
                    direction = hits.normal.where_else(absorbed, direction);
                    attenuation =
                        Vectors::splat(simd, Color::BLACK).where_else(absorbed, attenuation);
                }
                if glass_bits != 0 {
                    let mut streams = Streams::load(simd, &wave.states, at);
                    let (refracted, reflects) =
                        through_glass(glass, unit, &hits, fuzz_or_index, is_glass, &mut streams);
                    streams.store(&mut wave.states, at);
                    direction =
                        mirrored.where_else(reflects, refracted).where_else(is_glass, direction);
                }
            }
            wave.directions.store(at, direction);
            trail.attenuations.push(attenuation.to_arrays());
        }
    })
}

/// The refracted directions, and the lanes that reflect instead.
#[inline(always)]
fn through_glass<S: Simd>(
    glass: Glass,
    incoming: Vectors<S>,
    hits: &Hits<S>,
    index: Floats<S>,
    is_glass: Mask<S>,
    streams: &mut Streams<S>,
) -> (Vectors<S>, Mask<S>) {
    let simd = index.token();
    let one = Floats::splat(simd, 1.0);
    let ratio = hits.front_face.select(one / index, index);
    let cos_theta = (-incoming).dot(hits.normal).min(one);

    let mut reflects = Mask::splat(simd, false);
    if glass != Glass::AlwaysRefracts {
        reflects = (ratio * (one - cos_theta * cos_theta).sqrt()).simd_gt(one);
    }
    if glass == Glass::Schlick {
        let r = (one - ratio) / (one + ratio);
        let x = one - cos_theta;
        let reflectance = r * r + (one - r * r) * (x * x * x * x * x);
        let mut advanced = *streams;
        let lucky = reflectance.simd_gt(advanced.fraction());
        // `||` draws no number for a ray that must reflect.
        streams.follow(advanced, mask32x8::from_bitmask(simd, (is_glass & !reflects).to_bitmask()));
        reflects |= lucky;
    }
    let along_surface = (incoming + hits.normal * cos_theta) * ratio;
    let into_surface = (one - along_surface.dot(along_surface)).abs().sqrt();
    (along_surface - hits.normal * into_surface, reflects)
}
