//! Where to start when the picture is far from every step: the scene and the camera that
//! suit it if every colour is free.

use super::arrangement::rearranged;
use super::candidate::Candidate;
use super::change::Change;
use super::edits::opaque_color_edits;
use super::halving::{least_dispersion, score_all};
use super::hypothesis::{Hypothesis, Move};
use super::scorer::Scorer;
use super::views::{views, with_wrong_camera};
use crate::model::{Edit, Shading};
use crate::sort::sort_by_score;
use raysteps::series::{self, Bounce};

/// Samples a cell for a first look, which takes the large cells alone, and for a second.
const SAMPLES: [usize; 2] = [8, 16];
/// How many of each kind of start get the second look, and their iterations there.
const FINALISTS: usize = 2;
const FINALIST_VIEWS: usize = 3;
const ITERATIONS: usize = 3;
/// With every colour free, the right view leaves less misfit than this.
const RIGHT_VIEW: f64 = 3.0;
/// A start whose outlines the edges follow less well than this leads nowhere.
const PROMISING: f64 = 0.35;

/// The best start with the book's view, and the best of all if that is another: likelier first.
pub fn restarts(scorer: Scorer, base: &Hypothesis, starts: &[Move]) -> Vec<Hypothesis> {
    let large = &scorer.cells[..scorer.cells.partition_point(|cell| cell.is_large)];
    let (first, second) = (
        Scorer { cells: large, samples: SAMPLES[0], ..scorer },
        Scorer { samples: SAMPLES[1], ..scorer },
    );
    let starts = &typical(starts);
    let recolored =
        |moves: Vec<Move>| moves.iter().map(|next| with_free_colors(base, next)).collect();
    let finalists = [
        best_of(first, base, recolored(starts.clone()), FINALISTS),
        best_of(first, base, recolored(rearranged(scorer, base, starts)), FINALISTS),
        best_of(first, base, recolored(views(scorer, base, starts)), FINALIST_VIEWS),
        recolored(best_of(first, base, with_wrong_camera(scorer, base, starts), 1)),
    ];
    // With the pixel shift free, a mistake that has no number can fit as well as an edit that has.
    let with_pixel_shift = |next: Move| Move {
        step: next.step,
        changes: [base.changes.clone(), next.changes].concat(),
    };
    let finalists = finalists.into_iter().flatten().map(with_pixel_shift).collect();
    let contenders =
        ranked(scorer, score_all(second, &second.score(base.clone()), finalists, ITERATIONS));

    let is_promising = |one: &&Candidate| {
        one.misfit < RIGHT_VIEW / 2.0 || one.render.alignment.is_none_or(|how| how > PROMISING)
    };
    let mut promising = contenders.iter().map(|(_, candidate)| candidate).filter(is_promising);

    let baseline = promising.clone().map(without_colors).find(Hypothesis::has_only_choices);
    let Some(best) = promising.next().filter(|best| !without_colors(best).has_only_choices())
    else {
        return Vec::from_iter(baseline);
    };
    // A view that leaves much unexplained may only have made up for spheres that have moved.
    let mut both = Vec::from_iter([without_colors(best)].into_iter().chain(baseline));
    if best.misfit > RIGHT_VIEW {
        both.reverse();
    }
    both
}

/// Free colours make up for any rule and any acne, so one diffuse step will do, if it is there.
fn typical(starts: &[Move]) -> Vec<Move> {
    let is_typical = |start: &&Move| match start.step.map(|step| step.shading) {
        Some(series::Shading::Diffuse { bounce, .. }) => bounce == Bounce::UnitVector,
        _ => true,
    };
    let typical: Vec<Move> = starts.iter().filter(is_typical).cloned().collect();
    if typical.is_empty() { starts.to_vec() } else { typical }
}

/// The `most` best moves as they were fitted. One start for each idea and gamma is enough, since
/// selection can change the rest.
fn best_of(scorer: Scorer, base: &Hypothesis, moves: Vec<Move>, most: usize) -> Vec<Move> {
    let signature = |next: &Move| {
        let start = base.after(next);
        (
            next.changes.last().map(|last| last.kind),
            start.step.layout.has_row(),
            start.book().tone.gamma,
        )
    };
    let mut best: Vec<Move> = Vec::new();
    for (next, _) in ranked(scorer, score_all(scorer, &scorer.score(base.clone()), moves, 0)) {
        if best.len() < most && best.iter().all(|known| signature(known) != signature(&next)) {
            best.push(next);
        }
    }
    best
}

/// The contenders from best to worst, with no price on their colours.
fn ranked(scorer: Scorer, mut contenders: Vec<(Move, Candidate)>) -> Vec<(Move, Candidate)> {
    let dispersion = least_dispersion(&contenders);
    sort_by_score(&mut contenders, |(_, one)| {
        one.cost(dispersion, 1.0)
            - dispersion * (one.price - scorer.prior.price(&without_colors(one)))
    });
    contenders
}

/// The hypothesis without its free colours.
fn without_colors(candidate: &Candidate) -> Hypothesis {
    candidate.hypothesis.without(&|change| change.is_color_only() && change.scene_edit().is_some())
}

fn with_free_colors(base: &Hypothesis, next: &Move) -> Move {
    let program = base.after(next).program();
    let sky = program.sky_colors.map(|color| color.to_array().map(f64::sqrt));
    let mut free = vec![Change::edit(Edit::Sky, sky.as_flattened())];
    if program.shading != Shading::Normals {
        free.extend(opaque_color_edits(&program));
    }
    // The move's own change stays last, since moves are told apart by their last change.
    Move { step: next.step, changes: [free, next.changes.clone()].concat() }
}
