//! Renders theories over the tiles, spending the most samples on the most promising.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::Mutex;
use std::thread;

use crate::{Color, Random};

use super::diffuse;
use super::hypothesis::Theory;
use crate::check::measure::grid::Grid;
use crate::check::measure::tiles::{COARSE, Comparison, Estimate, FINE, Tile, compare, cut};
use crate::check::model::scenes::Layout;
use crate::check::model::{Program, Shading};

/// A misfit that no further search could improve on enough to matter.
pub const SETTLED: f64 = 1.1;

/// A theory, and how its render compared with the picture.
#[derive(Clone)]
pub struct Trial {
    pub theory: Theory,
    pub comparison: Comparison,
}

impl Trial {
    /// The less, the better the explanation.
    pub fn total(&self) -> f64 {
        // Where nothing fits, an elaborate theory must do far better to be called the nearest.
        let excess = (self.comparison.misfit - 3.0).max(0.0);
        self.comparison.misfit + self.theory.price() * (1.0 + 0.3 * excess)
    }

    /// Best first: any that matches comes before any that does not.
    pub fn order(&self, other: &Trial) -> Ordering {
        other
            .comparison
            .matches()
            .cmp(&self.comparison.matches())
            .then(self.total().total_cmp(&other.total()))
    }
}

/// The tiles on which surfaces are judged.
pub struct Court<'a> {
    pub grid: &'a Grid,
    pub tiles: Vec<Tile>,
    /// The same surfaces in larger tiles.
    pub coarse: Option<Box<Court<'a>>>,
}

impl Court<'_> {
    /// The court for the surfaces that this theory puts in the picture.
    pub fn over_surfaces<'a>(grid: &'a Grid, theory: &Theory) -> Court<'a> {
        let outlines = (!Layout::CLOSED.contains(&theory.layout)).then(|| theory.program());
        let tiles = |count: f64| {
            let mut tiles = cut(grid, outlines.as_ref(), count);
            // Nobody else's final scene has our small spheres.
            tiles.retain(|tile| tile.sphere.is_some() && theory.layout != Layout::Final);
            tiles
        };
        let coarse = Court { grid, tiles: tiles(COARSE), coarse: None };
        Court { grid, tiles: tiles(FINE), coarse: Some(Box::new(coarse)) }
    }

    /// The best few of the theories, best first.
    pub fn contest(&self, mut theories: Vec<Theory>) -> Vec<Trial> {
        // Every theory meets the same random numbers, so even few samples rank them fairly well.
        let coarse = self.coarse.as_deref().unwrap_or(self);
        for (court, samples, survivors) in [(coarse, 300, 12), (coarse, 1600, 3)] {
            if theories.len() > 1 {
                let samples = if theories[0].correct.shading == Shading::Materials {
                    samples / 3
                } else {
                    samples
                };
                let mut trials = in_parallel(theories, &|theory| court.trial(theory, samples));
                // Noise hides misfit, so at few samples a price weighs less.
                let rank = |trial: &Trial| {
                    trial.comparison.misfit
                        + trial.theory.price() * (samples as f64 / 1000.0).min(1.0)
                };
                trials.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
                // A change that alters nothing would only crowd the others out.
                let mut seen = HashSet::new();
                trials.retain(|trial| seen.insert(trial.comparison.misfit.to_bits()));
                // Nor is there any use in going on with one that is far behind.
                let hopeless = trials.first().map_or(0.0, |best| 1.3 * rank(best) + 2.0);
                trials.retain(|trial| rank(trial) <= hopeless);
                theories = trials.into_iter().take(survivors).map(|trial| trial.theory).collect();
            }
        }
        let mut trials = in_parallel(theories, &|theory| self.full_trial(theory));
        trials.sort_by(Trial::order);
        trials
    }

    pub fn full_trial(&self, theory: Theory) -> Trial {
        let samples = if theory.program().shading == Shading::Materials { 560 } else { 1300 };
        self.trial(theory, samples)
    }

    pub fn trial(&self, theory: Theory, samples: usize) -> Trial {
        let program = theory.program();
        if program.shading == Shading::Diffuse {
            return diffuse::trial(self, theory, samples);
        }
        Trial { comparison: self.compare(&program, samples), theory }
    }

    pub fn compare(&self, program: &Program, samples: usize) -> Comparison {
        compare(self.grid, &program.tone, &self.tiles, &self.render(program, samples), 0.005)
    }

    pub fn render(&self, program: &Program, samples: usize) -> Vec<Estimate> {
        let count = if program.bounces() { samples } else { samples.min(200) };
        let clamps = self.grid.is_clamped && !program.bounces();
        let estimate = |(tile, seed): (&Tile, u64)| {
            let (mut sum, mut squares) = (Color::BLACK, Color::BLACK);
            for sample in 0..count {
                let mut rng = Random::new(seed << 32 | sample as u64);
                let (u, v) = tile.sample_place(self.grid, sample, count, &mut rng);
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
        self.tiles.iter().zip(0..).map(estimate).collect()
    }
}

impl Estimate {
    /// From the sum of `count` samples and the sum of their squares.
    pub fn of(sum: Color, squares: Color, count: usize) -> Estimate {
        let light = sum / count as f64;
        let [red, green, blue] =
            (squares / count as f64 - light * light).to_array().map(|spread| spread.max(0.0));
        Estimate { light, variance: Color::new(red, green, blue) / count as f64 }
    }
}

/// `work` on every item, on all cores, with the results in the items' order.
pub fn in_parallel<Item: Send, Output: Send>(
    items: Vec<Item>,
    work: &(dyn Fn(Item) -> Output + Sync),
) -> Vec<Output> {
    let threads = thread::available_parallelism().map_or(1, usize::from).min(items.len());
    let (waiting, done) = (Mutex::new(items.into_iter().enumerate()), Mutex::new(Vec::new()));
    let next = || waiting.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some((place, item)) = next() {
                    let output = work(item);
                    done.lock().expect("pushing cannot panic").push((place, output));
                }
            });
        }
    });
    let mut done = done.into_inner().expect("pushing cannot panic");
    done.sort_by_key(|(place, _)| *place);
    done.into_iter().map(|(_, output)| output).collect()
}
