//! One render of chapters 08 and 09 that serves every depth and every albedo.
//!
//! It keeps apart the light that arrives after each number of bounces. Any depth and any albedo is
//! then a weighted sum of those parts.

use super::tiling::Tiling;
use crate::check::measure::comparison::Estimate;
use crate::check::model::{Program, is_ground};
use crate::vec3::Color;

/// Later bounces only show when little is absorbed, and trapped rays make them costly. From each
/// albedo up, this many hits carry all the light that can be seen.
const HITS_BY_ALBEDO: [(f64, usize); 2] = [(0.62, 24), (0.52, 12)];
/// At the usual albedo, this many: in a quick render, and in one of `CAREFUL_SAMPLES` or more.
const USUAL_HITS: [usize; 2] = [6, 8];
const CAREFUL_SAMPLES: usize = 1000;

/// The paths of one tile that end after the same number of hits, the first on the same sphere.
#[derive(Clone, Copy, Default)]
struct Part {
    sky: Color,
    sky_squares: Color,
    /// How many paths made at least this many hits.
    reached: f64,
}

pub struct Tally {
    pub program: Program,
    samples: usize,
    /// As `parts[tile][hits][first sphere]`.
    parts: Vec<Vec<[Part; 2]>>,
}

impl Tally {
    pub fn new(tiling: &Tiling, program: Program, samples: usize) -> Tally {
        // The sky's blue is 1, so the brightest blue is about the albedo.
        let brightest = tiling.tiles.iter().map(|tile| tile.mean[2] / 256.0).fold(0.0, f64::max);
        let albedo = brightest.powf(program.tone.gamma) / program.tone.gain;
        let most_hits = (HITS_BY_ALBEDO.into_iter().find(|&(least, _)| albedo >= least))
            .map_or(USUAL_HITS[usize::from(samples >= CAREFUL_SAMPLES)], |(_, hits)| hits);
        let tally_tile = |tile: usize| {
            let mut parts = vec![[Part::default(); 2]; most_hits + 1];
            for ((u, v), mut rng) in tiling.samples(tile, samples) {
                let (mut ray, mut first) = (program.view.sharp_ray(u, v), None);
                for part in &mut parts {
                    let part = &mut part[first.unwrap_or(0)];
                    part.reached += 1.0;
                    let Some(hit) = program.hit(&ray) else {
                        let sky = program.tone.summand(program.sky(ray.direction));
                        if !sky.length_squared().is_nan() {
                            part.sky += sky;
                            part.sky_squares += sky * sky;
                        }
                        break;
                    };
                    first.get_or_insert(usize::from(is_ground(&program.spheres[hit.sphere])));
                    ray = program.bounce(&hit, &mut rng);
                }
            }
            parts.retain(|[small, ground]| small.reached + ground.reached > 0.0);
            parts
        };
        let parts = (0..tiling.tiles.len()).map(tally_tile).collect();
        Tally { program, samples, parts }
    }

    /// Each tile's light, with these albedos for the small sphere and the ground.
    pub fn estimates(&self, albedos: [Color; 2], depth: usize) -> Vec<Estimate> {
        let albedos = albedos.map(|albedo| self.program.tone.summand(albedo));
        let exhausted = self.program.exhausted;
        let estimate = |parts: &Vec<[Part; 2]>| {
            let (mut sum, mut squares) = (Color::BLACK, Color::BLACK);
            for first in 0..2 {
                let mut kept = Color::WHITE;
                for (hits, part) in parts.iter().map(|both| both[first]).enumerate().take(depth + 1)
                {
                    let (light, square) = if hits < depth {
                        (part.sky, part.sky_squares)
                    } else {
                        (part.reached * exhausted, part.reached * exhausted * exhausted)
                    };
                    sum += kept * light;
                    squares += kept * kept * square;
                    // Spheres bulge outward, so a path goes from one to the other and back.
                    kept = kept * albedos[(first + hits) % 2];
                }
            }
            Estimate::of(sum, squares, self.samples)
        };
        self.parts.iter().map(estimate).collect()
    }
}
