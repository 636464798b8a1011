//! The one search loop: stepwise selection. It adds the changes that pay for themselves, fits all
//! numbers anew, and drops the changes that no longer pay.

use super::candidate::Candidate;
use super::change::Change;
use super::halving::{Stage, successive_halving};
use super::hypothesis::{Hypothesis, Move};
use super::scorer::Scorer;
use crate::model::Edit;
use crate::parallel::in_parallel;
use crate::sort::sort_by_score;

/// With this much misfit left after so many rounds, the start was the wrong one.
pub const HOPELESS: f64 = 4.0;
const ROUNDS_BEFORE_GIVING_UP: usize = 3;
/// A change that gains this much with few samples is kept without a closer look.
const CLEAR_GAIN: f64 = 60.0;

/// How closely a selection looks.
pub struct Effort {
    pub stages: &'static [Stage],
    /// The rounds that may begin even over the budget of rays, and the most in any case.
    least_rounds: usize,
    most_rounds: usize,
    /// A move must gain this much beyond its price, or it may only have fitted the render's noise.
    margin: f64,
    /// Iterations for all numbers together, after a round.
    iterations: usize,
}

/// Few samples, which find what is plain to see.
pub const ROUGH: Effort = Effort {
    stages: &[
        Stage { on_all_cells: false, samples: 16, iterations: 1, survivors: 10 },
        Stage { on_all_cells: true, samples: 32, iterations: 1, survivors: 8 },
    ],
    least_rounds: 0,
    most_rounds: 6,
    margin: 20.0,
    iterations: 2,
};

/// Many samples, which find differences of a level or two.
pub const FINE: Effort = Effort {
    stages: &[
        Stage { on_all_cells: false, samples: 64, iterations: 1, survivors: 14 },
        Stage { on_all_cells: false, samples: 256, iterations: 1, survivors: 4 },
        Stage { on_all_cells: true, samples: 256, iterations: 0, survivors: 4 },
    ],
    least_rounds: 1,
    most_rounds: 3,
    margin: 8.0,
    iterations: 2,
};

/// What may be tried from a candidate.
pub type Moves<'a> = &'a dyn Fn(&Candidate) -> Vec<Move>;

impl Effort {
    /// The scorer with the samples of the last stage, which decides.
    pub fn scorer<'a>(&self, scorer: Scorer<'a>) -> Scorer<'a> {
        Scorer { samples: self.stages[self.stages.len() - 1].samples, ..scorer }
    }

    pub fn has_scored(&self, candidate: &Candidate) -> bool {
        candidate.render.samples == self.stages[self.stages.len() - 1].samples
    }

    /// The hypothesis with all its numbers fitted, and without what is not worth its price.
    pub fn polish(&self, scorer: Scorer, hypothesis: Hypothesis) -> Candidate {
        let scorer = self.scorer(scorer);
        prune(scorer, scorer.refine(scorer.score(hypothesis), &|_| true, 4 * self.iterations))
    }

    /// The best that can be reached from a candidate that this effort has scored.
    pub fn select(&self, scorer: Scorer, mut best: Candidate, moves: Moves) -> Candidate {
        for round in 0..self.most_rounds {
            if best.is_good_enough()
                || (round >= self.least_rounds && scorer.is_over_budget())
                || (round >= ROUNDS_BEFORE_GIVING_UP && best.misfit > HOPELESS)
            {
                break;
            }
            let Some(better) = self.round(scorer, &best, moves(&best)) else { break };
            best = better;
        }
        best
    }

    /// The candidate with the best of the moves, and with each of the runners-up that still pays.
    pub fn round(&self, scorer: Scorer, start: &Candidate, moves: Vec<Move>) -> Option<Candidate> {
        let scorer = self.scorer(scorer);
        let pays = |next: &Candidate, over: &Candidate| next.gain_over(over) > self.margin;
        let contenders = successive_halving(scorer, start, moves, self.stages);
        let mut finalists = contenders.into_iter().filter(|(_, candidate)| pays(candidate, start));
        let (_, mut best) = finalists.next()?;
        // The runners-up were made for the start's scene, and the winner may have left that.
        let has_same_spheres = best.hypothesis.has_spheres_of(start.hypothesis.step);
        let carries_over = |next: &Move| {
            next.step.is_none()
                && (has_same_spheres || !next.changes.iter().any(Change::targets_sphere))
        };
        for (next, _) in finalists.filter(|(next, _)| carries_over(next)) {
            // A move that sets what the winner has just set has already lost to it.
            let is_decided = |change: &Change| {
                best.hypothesis
                    .changes
                    .iter()
                    .any(|made| made.excludes(change) && !start.hypothesis.changes.contains(made))
            };
            // While much is wrong, a mistake is named only as the best of all moves.
            let is_premature = best.misfit > HOPELESS / 2.0
                && next.changes.iter().any(|change| change.mistake().is_some());
            if best.is_good_enough() || is_premature || next.changes.iter().any(is_decided) {
                continue;
            }
            let added = scorer.refine(
                scorer.score_reusing(best.hypothesis.after(&next), &best),
                &|_| false,
                0,
            );
            if pays(&added, &best) {
                best = added;
            }
        }
        Some(prune(scorer, scorer.refine(best, &|_| true, self.iterations)))
    }
}

/// The candidate without the changes that are not worth their price.
fn prune(scorer: Scorer, mut best: Candidate) -> Candidate {
    let first_look = Scorer { samples: ROUGH.stages[0].samples, ..scorer };
    let rough = first_look.score(best.hypothesis.clone());
    let mut doubtful: Vec<Change> =
        (each_without(first_look, &rough, best.hypothesis.assumptions().cloned().collect())
            .into_iter())
        .filter_map(|(without, change)| (rough.gain_over(&without) < CLEAR_GAIN).then_some(change))
        .collect();
    while !doubtful.is_empty() {
        let mut simpler = each_without(scorer, &best, doubtful);
        simpler.retain(|(candidate, _)| candidate.gain_over(&best) > 0.0);
        sort_by_score(&mut simpler, |(candidate, _)| candidate.gain_over(&best));
        best = simpler.pop().map_or(best, |(candidate, _)| candidate);
        doubtful = simpler.into_iter().map(|(_, change)| change).collect();
    }
    best
}

fn each_without(
    scorer: Scorer,
    from: &Candidate,
    changes: Vec<Change>,
) -> Vec<(Candidate, Change)> {
    in_parallel(changes, &|change| {
        let without = from.hypothesis.without(&|other| other.excludes(&change));
        // A slight change of view or of place may have done no more than the pixel shift can.
        let moves_outlines =
            |edit: Edit| edit.changes_view() || matches!(edit, Edit::Place(_) | Edit::Ground(_));
        let iterations =
            if change.scene_edit().is_some_and(moves_outlines) { ROUGH.iterations } else { 0 };
        (
            scorer.refine(scorer.score_reusing(without, from), &Change::is_pixel_shift, iterations),
            change,
        )
    })
}
