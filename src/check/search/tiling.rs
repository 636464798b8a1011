//! A set of tiles, over which programs are rendered.

use crate::check::measure::comparison::{Comparison, Estimate, compare};
use crate::check::measure::grid::Grid;
use crate::check::measure::tiles::Tile;
use crate::check::model::Program;
use crate::{Color, Random};

/// With no bounces there is no noise, and this many samples cover a tile.
const MOST_FLAT_SAMPLES: usize = 200;
/// The share of the light by which correct programs differ, in their t_min or their fuzz, say.
const LEEWAY: f64 = 0.005;

pub struct Tiling<'a> {
    pub grid: &'a Grid,
    pub tiles: Vec<Tile>,
}

impl Tiling<'_> {
    pub fn compare(&self, program: &Program, samples: usize) -> Comparison {
        compare(self.grid, &program.tone, &self.tiles, &self.render(program, samples), LEEWAY)
    }

    pub fn render(&self, program: &Program, samples: usize) -> Vec<Estimate> {
        let count = if program.bounces() { samples } else { samples.min(MOST_FLAT_SAMPLES) };
        let clamps = self.grid.is_clamped && !program.bounces();
        let estimate = |tile: usize| {
            let (mut sum, mut squares) = (Color::BLACK, Color::BLACK);
            for ((u, v), mut rng) in self.samples(tile, count) {
                let [red, green, blue] =
                    program.sample(u, v, &mut rng).to_array().map(|light| match light {
                        _ if light.is_nan() => 0.0,
                        _ if clamps => light.clamp(0.0, 1.0),
                        _ => light,
                    });
                let light = Color::new(red, green, blue);
                sum += light;
                squares += light * light;
            }
            Estimate::of(sum, squares, count)
        };
        (0..self.tiles.len()).map(estimate).collect()
    }

    /// Each sample's place and stream. Every program meets the same ones (common random numbers),
    /// so even few samples rank programs fairly well.
    pub fn samples(&self, tile: usize, count: usize) -> impl Iterator<Item = ((f64, f64), Random)> {
        (0..count).map(move |sample| {
            let mut rng = Random::new((tile as u64) << 32 | sample as u64);
            (self.tiles[tile].sample_place(self.grid, sample, count, &mut rng), rng)
        })
    }

    /// How many tiles have this little noise in a channel: a variance, in levels squared.
    pub fn count_smoother_than(&self, channel: usize, variance: f64) -> usize {
        self.tiles.iter().filter(|tile| tile.noise[channel] < variance).count()
    }
}
