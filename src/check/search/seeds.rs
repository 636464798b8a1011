//! Where to start climbing when the picture is far from every step: the scene and the camera that
//! suit it if every colour is free.

use super::arrangement::rearranged;
use super::candidate::Candidate;
use super::change::Change;
use super::edits::color_of;
use super::hypothesis::{Hypothesis, Move};
use super::race::{least_inflation, score_all};
use super::trial::Trial;
use super::views::{views, with_wrong_camera};
use crate::check::model::{Edit, Shading, is_glass};
use crate::check::ranking::sort_by_score;
use crate::series::{self, Bounce};

/// Samples a cell for a first look, which takes the large cells alone, and for a second.
const SAMPLES: [usize; 2] = [8, 16];
/// How many of each kind of seed get the second look, and their strides there.
const FINALISTS: usize = 2;
const FINALIST_VIEWS: usize = 3;
const STRIDES: usize = 3;
/// With every colour free, the right view leaves less misfit than this.
const RIGHT_VIEW: f64 = 3.0;
/// A seed whose outlines the edges follow less well than this leads nowhere.
const WORTH_CLIMBING: f64 = 0.35;

/// The best with the book's own view and, if that is another, the best of all. The likelier is first.
pub fn seeds(trial: Trial, blank: &Hypothesis, starts: &[Move]) -> Vec<Hypothesis> {
    let large = &trial.cells[..trial.cells.partition_point(|cell| cell.is_large)];
    let (first, second) = (
        Trial { cells: large, samples: SAMPLES[0], ..trial },
        Trial { samples: SAMPLES[1], ..trial },
    );
    let starts = &typical(starts);
    let freed = |moves: Vec<Move>| moves.iter().map(|next| with_free_colors(blank, next)).collect();
    let finalists = [
        best_of(first, blank, freed(starts.clone()), FINALISTS),
        best_of(first, blank, freed(rearranged(trial, blank, starts)), FINALISTS),
        best_of(first, blank, freed(views(trial, blank, starts)), FINALIST_VIEWS),
        freed(best_of(first, blank, with_wrong_camera(trial, blank, starts), 1)),
    ];
    // With the nudge free, a mistake that has no number can do as well as an edit that has.
    let nudged = |next: Move| Move {
        step: next.step,
        changes: [blank.changes.clone(), next.changes].concat(),
    };
    let finalists = finalists.into_iter().flatten().map(nudged).collect();
    let field = ranked(trial, score_all(second, &second.score(blank.clone()), finalists, STRIDES));

    let is_promising = |one: &&Candidate| {
        one.misfit < RIGHT_VIEW / 2.0 || one.render.alignment.is_none_or(|how| how > WORTH_CLIMBING)
    };
    let mut promising = field.iter().map(|(_, candidate)| candidate).filter(is_promising);
    let is_plain = |one: &Hypothesis| one.has_view_of(one);
    let plain = promising.clone().map(bare).find(is_plain);
    let Some(best) = promising.next().filter(|best| !is_plain(&bare(best))) else {
        return Vec::from_iter(plain);
    };
    // A view that leaves much unexplained may only have made up for spheres that have moved.
    let mut both = Vec::from_iter([bare(best)].into_iter().chain(plain));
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

/// The `most` best moves as they were fitted. One start for each idea and gamma is enough, since a
/// climb can change the rest.
fn best_of(trial: Trial, blank: &Hypothesis, moves: Vec<Move>, most: usize) -> Vec<Move> {
    let idea = |next: &Move| {
        let start = blank.after(next);
        (
            next.changes.last().map(|last| last.cause),
            start.step.layout.has_row(),
            start.book().tone.gamma,
        )
    };
    let mut best: Vec<Move> = Vec::new();
    for (next, _) in ranked(trial, score_all(trial, &trial.score(blank.clone()), moves, 0)) {
        if best.len() < most && best.iter().all(|known| idea(known) != idea(&next)) {
            best.push(next);
        }
    }
    best
}

/// Best first, if colours cost nothing.
fn ranked(trial: Trial, mut field: Vec<(Move, Candidate)>) -> Vec<(Move, Candidate)> {
    let inflation = least_inflation(&field);
    sort_by_score(&mut field, |(_, one)| {
        one.cost(inflation, 1.0) - inflation * (one.price - trial.prior.price(&bare(one)))
    });
    field
}

/// The hypothesis without its free colours.
fn bare(candidate: &Candidate) -> Hypothesis {
    candidate.hypothesis.without(&|change| change.is_of_color() && change.scene_edit().is_some())
}

fn with_free_colors(blank: &Hypothesis, next: &Move) -> Move {
    let program = blank.after(next).program();
    let sky = program.sky_colors.map(|color| color.to_array().map(f64::sqrt));
    let mut free = vec![Change::edit(Edit::Sky, sky.as_flattened())];
    if program.shading != Shading::Normals {
        let opaque = program.present().filter(|(_, sphere)| !is_glass(sphere));
        free.extend(opaque.map(|(number, sphere)| color_of(number, sphere)));
    }
    // The move's own idea stays last.
    Move { step: next.step, changes: [free, next.changes.clone()].concat() }
}
