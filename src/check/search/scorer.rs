//! Scores hypotheses on the surfaces by successive halving: the most samples go to the best.

use std::collections::HashSet;

use super::candidate::Candidate;
use super::diffuse;
use super::hypothesis::Hypothesis;
use super::tiling::Tiling;
use crate::check::measure::grid::Grid;
use crate::check::measure::tiles::{COARSE, FINE, cut};
use crate::check::model::Shading;
use crate::check::parallel::in_parallel;
use crate::check::ranking::sort_by_score;
use crate::series::layouts::Layout;

/// The samples for each coarse tile, and how many hypotheses go on.
const HEATS: [(usize, usize); 2] = [(300, 12), (1600, 3)];
/// A path through materials is about this many times as long, so it gets fewer samples.
const COST_OF_MATERIALS: usize = 3;
/// Samples for each fine tile, which put a render's noise below that of most pictures.
const FINAL_SAMPLES: usize = 1300;
const FINAL_SAMPLES_OF_MATERIALS: usize = 560;
/// Noise hides misfit, so with fewer samples than this a penalty weighs less.
const SAMPLES_FOR_FULL_PENALTY: f64 = 1000.0;
/// More samples never make up for a rank above this many times the best, plus this much.
const HOPELESS: (f64, f64) = (1.3, 2.0);

/// The surfaces that a hypothesis puts in the picture, in small tiles and in large.
pub struct Scorer<'a> {
    pub fine: Tiling<'a>,
    coarse: Tiling<'a>,
}

impl<'a> Scorer<'a> {
    pub fn new(grid: &'a Grid, hypothesis: &Hypothesis) -> Scorer<'a> {
        let outlines = (!hypothesis.layout.is_skyless()).then(|| hypothesis.program());
        let tiling = |count: f64| {
            let mut tiles = cut(grid, outlines.as_ref(), count);
            // Nobody else's final scene has our small spheres.
            tiles.retain(|tile| tile.sphere.is_some() && hypothesis.layout != Layout::Final);
            Tiling { grid, tiles }
        };
        Scorer { fine: tiling(FINE), coarse: tiling(COARSE) }
    }

    /// The best few of the hypotheses, best first. There is one at least, if one was given.
    pub fn finalists(&self, mut hypotheses: Vec<Hypothesis>) -> Vec<Candidate> {
        for (samples, survivors) in HEATS {
            if hypotheses.len() > 1 {
                hypotheses = self.heat(hypotheses, samples);
                hypotheses.truncate(survivors);
            }
        }
        let mut candidates = in_parallel(hypotheses, &|hypothesis| self.score(hypothesis));
        Candidate::rank(&mut candidates);
        candidates
    }

    /// One hypothesis, in full.
    pub fn score(&self, hypothesis: Hypothesis) -> Candidate {
        let has_materials = hypothesis.correct.shading == Shading::Materials;
        let samples = if has_materials { FINAL_SAMPLES_OF_MATERIALS } else { FINAL_SAMPLES };
        score_on(&self.fine, hypothesis, samples)
    }

    /// Those that still have a chance, best first.
    fn heat(&self, hypotheses: Vec<Hypothesis>, samples: usize) -> Vec<Hypothesis> {
        let has_materials = hypotheses[0].correct.shading == Shading::Materials;
        let samples = if has_materials { samples / COST_OF_MATERIALS } else { samples };
        let weight = (samples as f64 / SAMPLES_FOR_FULL_PENALTY).min(1.0);
        let rank = |one: &Candidate| one.misfit() + one.hypothesis.penalty() * weight;

        let mut candidates = in_parallel(hypotheses, &|one| score_on(&self.coarse, one, samples));
        sort_by_score(&mut candidates, rank);
        let (limit, mut seen) = (HOPELESS.0 * rank(&candidates[0]) + HOPELESS.1, HashSet::new());
        // A change that alters nothing would only crowd the others out.
        candidates.retain(|one| seen.insert(one.misfit().to_bits()) && rank(one) <= limit);
        candidates.into_iter().map(|candidate| candidate.hypothesis).collect()
    }
}

fn score_on(tiling: &Tiling, hypothesis: Hypothesis, samples: usize) -> Candidate {
    let program = hypothesis.program();
    if program.shading == Shading::Diffuse {
        return diffuse::score(tiling, &hypothesis, samples);
    }
    Candidate { comparison: tiling.compare(&program, samples), hypothesis }
}
