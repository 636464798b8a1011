//! Picks the best of many moves by successive halving: the most samples go to the few best.

use super::agreement::agreement;
use super::candidate::Candidate;
use super::hypothesis::Move;
use super::scorer::Scorer;
use crate::measure::cells::Cell;
use crate::model::View;
use crate::parallel::in_parallel;
use crate::sort::sort_by_score;

/// Early stages are run on this many cells, most of them where the fit is worst.
const INFORMATIVE_CELLS: usize = 72;
/// Each cell's misfit gets this share of the mean added, so that harm to good cells shows too.
const EVEN_SHARE: f64 = 0.4;
/// The informative cells hold about this share of what a move gains.
const SHARE_OF_GAIN: f64 = 0.3;
/// A move that loses this many picture heights of outline is out, or twice that if not yet fitted.
const MOST_OUTLINE_LOST: f64 = 0.45;
/// Noise hides much of a gain early on, so a move stays in if it pays this share of its price.
const LENIENCE: f64 = 0.3;
/// More variations of one idea than this would only crowd the other ideas out.
const MOST_ALIKE: usize = 3;

/// One stage: the samples a cell, the iterations to fit a move's numbers, and how many moves go on.
#[derive(Clone, Copy)]
pub struct Stage {
    /// Whether all cells are scored, or only the informative ones.
    pub on_all_cells: bool,
    pub samples: usize,
    pub iterations: usize,
    pub survivors: usize,
}

/// The moves that may be better than `from`, best first, each as it was fitted.
pub fn successive_halving(
    scorer: Scorer,
    from: &Candidate,
    moves: Vec<Move>,
    stages: &[Stage],
) -> Vec<(Move, Candidate)> {
    // Edges rule out most wrong scenes and cameras for far less than a render costs.
    let moves = in_parallel(moves, &|next: Move| {
        let program = from.hypothesis.after(&next).program();
        let own = agreement(scorer.fine_edges, &View::new(&program.camera), &program.spheres);
        let is_fitted = next.changes.iter().any(|change| !change.parameters().is_empty());
        let least = from.render.agreement - if is_fitted { 2.0 } else { 1.0 } * MOST_OUTLINE_LOST;
        (own > least).then_some(next)
    });
    let mut moves = moves.into_iter().flatten().collect();
    let informative = informative_cells(scorer.cells, from);
    let mut contenders = Vec::new();
    for stage in stages {
        let (cells, share) = if stage.on_all_cells {
            (scorer.cells, 1.0)
        } else {
            (&informative[..], SHARE_OF_GAIN)
        };
        contenders = run_stage(Scorer { cells, ..scorer }, from, moves, *stage, share);
        moves = contenders.iter().map(|(next, _)| next.clone()).collect();
    }
    contenders
}

/// Scores the moves and keeps the best that gain anything. Prices are multiplied by `share`.
fn run_stage(
    scorer: Scorer,
    from: &Candidate,
    moves: Vec<Move>,
    stage: Stage,
    share: f64,
) -> Vec<(Move, Candidate)> {
    let mut contenders = Vec::new();
    if !moves.is_empty() {
        let scorer = Scorer { samples: stage.samples, ..scorer };
        let is_scored =
            (from.render.samples, from.residuals.len()) == (stage.samples, scorer.cells.len());
        let base = if is_scored {
            from.clone()
        } else {
            scorer.refine(scorer.score(from.hypothesis.clone()), &|_| false, 0)
        };
        contenders = score_all(scorer, &base, moves, stage.iterations);
        let least = least_dispersion(&contenders).min(base.dispersion());
        contenders.retain(|(_, one)| {
            let weight = if one.price > base.price { LENIENCE * share } else { 1.0 };
            one.cost(least, weight) < base.cost(least, weight)
        });
        sort_by_score(&mut contenders, |(_, candidate)| candidate.cost(least, share));
    }
    survivors(contenders, stage.survivors)
}

/// Each move made, scored, and fitted in so many iterations.
pub fn score_all(
    scorer: Scorer,
    from: &Candidate,
    moves: Vec<Move>,
    iterations: usize,
) -> Vec<(Move, Candidate)> {
    in_parallel(moves, &|next: Move| {
        let scored = scorer.score_reusing(from.hypothesis.after(&next), from);
        let fitted = scorer.refine(scored, &|change| next.decides(change), iterations);
        (next.with_values_from(&fitted.hypothesis), fitted)
    })
}

/// The dispersion of the contender that fits best.
pub fn least_dispersion(contenders: &[(Move, Candidate)]) -> f64 {
    contenders.iter().map(|(_, candidate)| candidate.dispersion()).fold(f64::MAX, f64::min)
}

/// The first `most` contenders, without too many that are alike.
fn survivors(contenders: Vec<(Move, Candidate)>, most: usize) -> Vec<(Move, Candidate)> {
    let mut survivors: Vec<(Move, Candidate)> = Vec::new();
    for (next, candidate) in contenders {
        let alike = survivors.iter().filter(|(other, _)| other.is_variation_of(&next));
        let is_crowded = alike.clone().count() >= MOST_ALIKE
            || alike.clone().any(|(_, known)| known.loss == candidate.loss);
        if survivors.len() < most && !is_crowded {
            survivors.push((next, candidate));
        }
    }
    survivors
}

/// Draws cells in proportion to their misfit, by systematic sampling.
fn informative_cells(cells: &[Cell], candidate: &Candidate) -> Vec<Cell> {
    let even = EVEN_SHARE * candidate.misfit + f64::MIN_POSITIVE;
    let interval = (candidate.misfit + even) * cells.len() as f64 / INFORMATIVE_CELLS as f64;
    let mut due = 0.5;
    let drawn = cells.iter().zip(&candidate.residuals).filter(|(_, residual)| {
        due += (residual.misfit() + even) / interval;
        let is_drawn = due >= 1.0;
        due = due.fract();
        is_drawn
    });
    drawn.map(|(cell, _)| cell.clone()).collect()
}
