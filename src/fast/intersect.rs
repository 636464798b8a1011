//! The nearest hit of every ray in a wave: `Sphere::first_root` and `HittableList::hit`.

use fearless_simd::prelude::*;

use super::lanes::{BATCH, Floats, LANES, Words, pass};
use super::scene::{Scene, gather};
use super::tree::{Descent, Pairs};
use super::vectors::Vectors;
use super::wave::Wave;
use crate::geometry::Vec3;

/// Fills in `wave.distances` (infinite for a miss) and `wave.spheres`.
pub fn find_hits<S: Simd>(
    simd: S,
    scene: &Scene,
    t_min: f64,
    wave: &mut Wave,
    descent: &mut Descent,
) {
    try_loose_spheres(simd, scene, t_min, wave);
    if let Some(tree) = &scene.tree {
        tree.nominate(simd, wave, descent);
        try_nominated_spheres(simd, scene, t_min, &descent.pairs, wave);
    }
}

#[inline(never)]
fn try_loose_spheres<S: Simd>(simd: S, scene: &Scene, t_min: f64, wave: &mut Wave) {
    pass!(simd, {
        for at in (0..wave.count).step_by(LANES) {
            let (origin, direction) = (wave.origins.load(simd, at), wave.directions.load(simd, at));
            let a = direction.dot(direction);
            let mut nearest_t = Floats::splat(simd, f64::INFINITY);
            let mut nearest = Words::splat(simd, 0);
            for &number in &scene.loose {
                let [x, y, z, radius] = scene.shapes[number as usize];
                let oc = origin - Vectors::splat(simd, Vec3::new(x, y, z));
                let quadratic =
                    Quadratic::new(oc, direction, a, Floats::splat(simd, radius * radius));
                if quadratic.may_have_root(t_min) {
                    let t = quadratic.first_root(t_min);
                    let nearer = t.simd_le(nearest_t);
                    nearest_t = nearer.select(t, nearest_t);
                    let (first, second) = simd.split_mask64x8(nearer);
                    nearest = first.narrow(second).select(Words::splat(simd, number), nearest);
                }
            }
            wave.distances.store(at, nearest_t);
            wave.spheres.store(at, nearest);
            wave.squared_lengths.store(at, a);
        }
    })
}

#[inline(never)]
fn try_nominated_spheres<S: Simd>(
    simd: S,
    scene: &Scene,
    t_min: f64,
    pairs: &Pairs,
    wave: &mut Wave,
) {
    pass!(simd, {
        for at in (0..pairs.count).step_by(LANES) {
            // A short last group repeats its last pair, which changes nothing.
            let (mut rays, mut numbers) = ([0; LANES], [0; LANES]);
            for lane in 0..LANES {
                let pair = (at + lane).min(pairs.count - 1);
                (rays[lane], numbers[lane]) =
                    (pairs.rays[pair] as usize % BATCH, pairs.targets[pair]);
            }
            let (center, radius) = gather(simd, &scene.shapes, numbers);
            let direction = wave.directions.gather(simd, rays);
            let oc = wave.origins.gather(simd, rays) - center;
            let quadratic =
                Quadratic::new(oc, direction, direction.dot(direction), radius * radius);
            let roots = quadratic.first_root(t_min).to_array();
            for lane in 0..LANES {
                // Positive floats sort as their bits do, with NaN last, and integers can be chosen
                // without a branch. On a tie the later sphere wins, as it does in a list.
                let (ray, t) = (rays[lane], roots[lane].abs().to_bits());
                let (old_t, old) = (wave.distances.0[ray].to_bits(), wave.spheres.0[ray]);
                let nearer = t < old_t + u64::from(numbers[lane] > old);
                wave.distances.0[ray] = f64::from_bits(t.min(old_t));
                wave.spheres.0[ray] = std::hint::select_unpredictable(nearer, numbers[lane], old);
            }
        }
    })
}

struct Quadratic<S: Simd> {
    a: Floats<S>,
    half_b: Floats<S>,
    c: Floats<S>,
    discriminant: Floats<S>,
}

impl<S: Simd> Quadratic<S> {
    #[inline(always)]
    fn new(oc: Vectors<S>, direction: Vectors<S>, a: Floats<S>, radius_squared: Floats<S>) -> Self {
        let half_b = oc.dot(direction);
        let c = oc.dot(oc) - radius_squared;
        Quadratic { a, half_b, c, discriminant: half_b * half_b - a * c }
    }

    /// False only if no lane can have a root in range, which saves the square root.
    #[inline(always)]
    fn may_have_root(&self, t_min: f64) -> bool {
        let mut possible = self.discriminant.simd_ge(0.0);
        if t_min > 0.0 {
            // A ray that is outside by t_min / 2 and heading away has both roots behind it.
            possible &= self.half_b.min(self.c + self.half_b * t_min).simd_le(0.0);
        }
        possible.any_true()
    }

    /// The first root from `t_min` on, or NaN.
    #[inline(always)]
    fn first_root(&self, t_min: f64) -> Floats<S> {
        let root = self.discriminant.sqrt();
        let (near, far) = (-self.half_b - root, root - self.half_b);
        // Division is slow, so choose the numerator first and divide once.
        let near_is_too_near = near.simd_lt(self.a * (t_min * (1.0 - 1e-12)));
        let mut t = near_is_too_near.select(far, near) / self.a;
        let chose_wrongly = t.simd_lt(t_min) & !near_is_too_near;
        if chose_wrongly.any_true() {
            t = chose_wrongly.select(far / self.a, t);
        }
        t.simd_ge(t_min).select(t, Floats::splat(t.token(), f64::NAN))
    }
}
