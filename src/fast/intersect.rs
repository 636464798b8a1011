//! The nearest hit of every ray in a wave: `Sphere::first_root` and `HittableList::hit`.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{BATCH, Floats, GroupList, LANES, Words, pass};
use super::scene::{Scene, gather};
use super::tree::{Descent, Tree};
use super::vectors::Vectors;
use super::wave::Wave;
use crate::vec3::Vec3;

/// Fills in `wave.distances` (infinite for a miss) and `wave.spheres`.
pub fn find_hits<S: Simd>(
    simd: S,
    scene: &Scene,
    t_min: f64,
    wave: &mut Wave,
    descent: &mut Descent,
) {
    try_listed_spheres(simd, scene, &scene.loose, t_min, 0..wave.count, wave);
    if let Some(tree) = &scene.tree {
        let pairs = tree.nominate(simd, wave, descent);
        for pairs in pairs.chunks(BATCH) {
            try_nominated_spheres(simd, scene, tree, t_min, pairs, wave);
        }
    }
}

/// Tries some rays against each of the spheres with these `numbers`, in rising order.
#[inline(never)]
pub fn try_listed_spheres<S: Simd>(
    simd: S,
    scene: &Scene,
    numbers: &[u32],
    t_min: f64,
    rays: Range<usize>,
    wave: &mut Wave,
) {
    pass!(simd, {
        let groups = rays.start / LANES..rays.end.min(BATCH).div_ceil(LANES);
        for at in groups.clone().map(|group| LANES * group) {
            let direction = wave.directions.load(simd, at);
            wave.squared_lengths.store(at, direction.dot(direction));
            wave.distances.store(at, Floats::splat(simd, f64::INFINITY));
        }
        let [halves_of_b, discriminants, _] = &mut wave.scratch.0;
        let mut hopeful = GroupList::default();
        for &number in numbers {
            let [x, y, z, radius] = scene.shapes[number as usize];
            let center = Vectors::splat(simd, Vec3::new(x, y, z));
            for at in groups.clone().map(|group| LANES * group) {
                let oc = wave.origins.load(simd, at) - center;
                let half_b = oc.dot(wave.directions.load(simd, at));
                let c = oc.dot(oc) - radius * radius;
                let discriminant = half_b * half_b - wave.squared_lengths.load(simd, at) * c;
                halves_of_b.store(at, half_b);
                discriminants.store(at, discriminant);
                let mut possible = discriminant.simd_ge(0.0);
                // A short cut for most bounces: outside well before t_min, and heading away.
                if t_min > 0.0 {
                    possible &= half_b.min(c + half_b * t_min).simd_le(0.0);
                }
                hopeful.lanes[at / LANES] = possible.to_bitmask() as u8;
            }
            hopeful.list(groups.clone());
            for place in 0..hopeful.count {
                let at = hopeful.start(place);
                let (half_b, discriminant) =
                    (halves_of_b.load(simd, at), discriminants.load(simd, at));
                let t =
                    first_root(wave.squared_lengths.load(simd, at), half_b, discriminant, t_min);
                let nearest_t = wave.distances.load(simd, at);
                let nearer = t.simd_le(nearest_t) & t.simd_ge(t_min);
                wave.distances.store(at, nearer.select(t, nearest_t));
                let (first, second) = simd.split_mask64x8(nearer);
                let nearest = wave.spheres.load(simd, at);
                wave.spheres
                    .store(at, first.narrow(second).select(Words::splat(simd, number), nearest));
            }
        }
    })
}

#[inline(never)]
fn try_nominated_spheres<S: Simd>(
    simd: S,
    scene: &Scene,
    tree: &Tree,
    t_min: f64,
    pairs: &[u32],
    wave: &mut Wave,
) {
    pass!(simd, {
        let [squared_lengths, halves_of_b, discriminants] = &mut wave.scratch.0;
        for at in (0..pairs.len()).step_by(LANES) {
            let (mut rays, mut numbers) = ([0; LANES], [0; LANES]);
            for lane in 0..LANES {
                let pair = pairs[(at + lane).min(pairs.len() - 1)] as usize;
                (rays[lane], numbers[lane]) = (pair % BATCH, tree.members[pair / BATCH]);
            }
            let (center, radius) = gather(simd, &scene.shapes, numbers);
            let direction = wave.directions.gather(simd, rays);
            let oc = wave.origins.gather(simd, rays) - center;
            let (a, half_b) = (direction.dot(direction), oc.dot(direction));
            squared_lengths.store(at, a);
            halves_of_b.store(at, half_b);
            discriminants.store(at, half_b * half_b - a * (oc.dot(oc) - radius * radius));
        }
        for at in (0..pairs.len()).step_by(LANES) {
            let (half_b, discriminant) = (halves_of_b.load(simd, at), discriminants.load(simd, at));
            let t = first_root(squared_lengths.load(simd, at), half_b, discriminant, t_min);
            discriminants
                .store(at, t.simd_ge(t_min).select(t.abs(), Floats::splat(simd, f64::INFINITY)));
        }
        for (&pair, t) in pairs.iter().zip(&discriminants.0) {
            let (ray, number) = (pair as usize % BATCH, tree.members[pair as usize / BATCH]);
            // Positive floats sort as their bits do, and integers can be chosen without a branch.
            // On a tie the later sphere wins, as it does in a list.
            let (old_t, old) = (wave.distances.0[ray].to_bits(), wave.spheres.0[ray]);
            let nearer = t.to_bits() < old_t + u64::from(number > old);
            wave.distances.0[ray] = f64::from_bits(t.to_bits().min(old_t));
            wave.spheres.0[ray] = std::hint::select_unpredictable(nearer, number, old);
        }
    })
}

/// The near root if it reaches `t_min`, or else the far one, which may not. NaN if there is none.
#[inline(always)]
fn first_root<S: Simd>(
    a: Floats<S>,
    half_b: Floats<S>,
    discriminant: Floats<S>,
    t_min: f64,
) -> Floats<S> {
    let root = discriminant.sqrt();
    let (near, far) = (-half_b - root, root - half_b);
    // Division is slow, so choose the numerator first and divide once.
    let near_is_too_near = near.simd_lt(a * (t_min * (1.0 - 1e-12)));
    let t = near_is_too_near.select(far, near) / a;
    let chose_wrongly = t.simd_lt(t_min) & !near_is_too_near;
    if chose_wrongly.any_true() { chose_wrongly.select(far / a, t) } else { t }
}
