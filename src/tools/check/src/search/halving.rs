//! Picks the best of many moves by successive halving: the most samples go to the few best.

use super::candidate::Candidate;
use super::hypothesis::Move;
use super::outlines::agreement;
use super::scorer::Scorer;
use crate::measure::cells::Cell;
use crate::model::View;
use crate::parallel::in_parallel;
use crate::sort::sort_by_score;

/// Early rungs are run on this many cells, most of them where the fit is worst.
const INFORMATIVE_CELLS: usize = 72;
/// So that harm shows too, each cell is drawn as if it had this much more of the mean misfit.
const EVEN_SHARE: f64 = 0.4;
/// Those cells hold about this share of what a move gains.
const SHARE_OF_GAIN: f64 = 0.3;
/// A move that loses this many heights of outline is out, or twice that if it is yet to be fitted.
const OUTLINE_AT_STAKE: f64 = 0.45;
/// Noise hides much of a gain on an early rung, so a move stays in if it pays this share of its price.
const LENIENCE: f64 = 0.3;
/// More variations of one idea than this would only crowd the other ideas out.
const MOST_ALIKE: usize = 3;

/// One rung: the samples a cell, the iterations for a move's own numbers, and how many go on.
#[derive(Clone, Copy)]
pub struct Rung {
    /// On all the cells, or only on those that tell most.
    pub is_on_all: bool,
    pub samples: usize,
    pub iterations: usize,
    pub survivors: usize,
}

/// The moves that may be better than `from`, best first, each as it was fitted.
pub fn successive_halving(
    scorer: Scorer,
    from: &Candidate,
    moves: Vec<Move>,
    rungs: &[Rung],
) -> Vec<(Move, Candidate)> {
    // Edges rule out most wrong scenes and cameras for far less than a render costs.
    let moves = in_parallel(moves, &|next: Move| {
        let program = from.hypothesis.after(&next).program();
        let own = agreement(&scorer.edges[1], &View::new(&program.camera), &program.spheres);
        let is_fitted = next.changes.iter().any(|change| !change.parameters().is_empty());
        let least = from.render.agreement - if is_fitted { 2.0 } else { 1.0 } * OUTLINE_AT_STAKE;
        (own > least).then_some(next)
    });
    let mut moves = moves.into_iter().flatten().collect();
    let informative = informative_cells(scorer.cells, from);
    let mut field = Vec::new();
    for rung in rungs {
        let (cells, share) =
            if rung.is_on_all { (scorer.cells, 1.0) } else { (&informative[..], SHARE_OF_GAIN) };
        field = run_rung(Scorer { cells, ..scorer }, from, moves, *rung, share);
        moves = field.iter().map(|(next, _)| next.clone()).collect();
    }
    field
}

/// One rung, on which prices count by this share. A move that gains nothing is out.
fn run_rung(
    scorer: Scorer,
    from: &Candidate,
    moves: Vec<Move>,
    rung: Rung,
    share: f64,
) -> Vec<(Move, Candidate)> {
    let mut field = Vec::new();
    if !moves.is_empty() {
        let scorer = Scorer { samples: rung.samples, ..scorer };
        let is_scored =
            (from.render.samples, from.residuals.len()) == (rung.samples, scorer.cells.len());
        let base = if is_scored {
            from.clone()
        } else {
            scorer.refine(scorer.score(from.hypothesis.clone()), &|_| false, 0)
        };
        field = score_all(scorer, &base, moves, rung.iterations);
        let least = least_dispersion(&field).min(base.dispersion());
        field.retain(|(_, one)| {
            let weight = if one.price > base.price { LENIENCE * share } else { 1.0 };
            one.cost(least, weight) < base.cost(least, weight)
        });
        sort_by_score(&mut field, |(_, candidate)| candidate.cost(least, share));
    }
    survivors(field, rung.survivors)
}

/// Each move made, scored, and fitted in so many iterations.
pub fn score_all(
    scorer: Scorer,
    from: &Candidate,
    moves: Vec<Move>,
    iterations: usize,
) -> Vec<(Move, Candidate)> {
    in_parallel(moves, &|next: Move| {
        let scored = scorer.score_beside(from.hypothesis.after(&next), from);
        let fitted = scorer.refine(scored, &|change| next.settles(change), iterations);
        (next.as_in(&fitted.hypothesis), fitted)
    })
}

/// The dispersion of the one that fits best.
pub fn least_dispersion(field: &[(Move, Candidate)]) -> f64 {
    field.iter().map(|(_, candidate)| candidate.dispersion()).fold(f64::MAX, f64::min)
}

/// The first `most` of the field, without too many that are alike.
fn survivors(field: Vec<(Move, Candidate)>, most: usize) -> Vec<(Move, Candidate)> {
    let mut survivors: Vec<(Move, Candidate)> = Vec::new();
    for (next, candidate) in field {
        let alike = survivors.iter().filter(|(other, _)| other.is_like(&next));
        let is_crowded = alike.clone().count() >= MOST_ALIKE
            || alike.clone().any(|(_, known)| known.loss == candidate.loss);
        if survivors.len() < most && !is_crowded {
            survivors.push((next, candidate));
        }
    }
    survivors
}

/// Systematic sampling, in proportion to each cell's misfit.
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
