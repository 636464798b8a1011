//! What can be said of a picture that the best hypothesis does not match.

use super::candidate::{Candidate, RegionFit};
use super::change::{Cause, Change};
use super::outlines::alignment;
use super::prior::oddities;
use super::trial::Trial;
use crate::check::layer::Layer;
use crate::check::measure::residual::Residual;
use crate::check::mistakes::Evidence;
use crate::check::model::{Choice, Edit, Region};
use crate::check::parallel::in_parallel;

/// A change is borne out if this share of what it gains lies in regions that it makes right.
const BORNE_OUT: f64 = 0.6;
/// A sphere reflects its neighbours' faults, so it is blamed only with this share of the worst misfit.
const SHARE_OF_WORST: f64 = 0.45;
/// A region of fewer cells shows too little to be blamed while a larger one is wrong.
const LEAST_CELLS: usize = 4;
/// Edges follow the right outlines by about 0.8, and wrong ones by about 0.2.
const ALIGNED: f64 = 0.45;
const WELL_ALIGNED: f64 = 0.68;
/// Whatever the colours are, a change is borne out if it brings this much outline to so close a fit.
const CLEAR_OUTLINE: f64 = 0.3;
const SHARPLY_ALIGNED: f64 = 0.78;
/// A cell departs, for what the learner is told, from about two and a half deviations.
const DEPARTING: f64 = 6.0;
/// A picture has a scene's colours if this share of it is within so many levels of one of them.
const FAMILIAR: (f64, f64) = (0.8, 12.0);
/// Blue is even if it varies by less than this many levels and this share of itself.
const EVEN_BLUE: (f64, f64) = (2.0, 0.01);
/// The levels of a blue of 1, under any way of rounding.
const FULL_BLUE: std::ops::Range<f64> = 253.0..257.0;

/// What is wrong in a way that nothing known reproduces.
pub struct Trouble {
    pub layer: Layer,
    /// The regions at fault.
    pub regions: Vec<Region>,
    /// The share of their cells that departs, and the middle and the residual of the worst.
    pub share: f64,
    pub place: [f64; 2],
    pub worst: Residual,
}

/// The candidate without the changes that only made a wrong region somewhat less wrong.
pub fn borne_out(trial: Trial, candidate: &Candidate) -> Candidate {
    let (hypothesis, regions) = (&candidate.hypothesis, candidate.regions());
    let is_sharp =
        alignment(&trial.edges[1], &hypothesis.program()).is_some_and(|how| how > SHARPLY_ALIGNED);
    let doubtful = in_parallel(hypothesis.assumptions().cloned().collect(), &|change: Change| {
        let without = trial.score(hypothesis.without(&|other| other.excludes(&change)));
        let (mut right, mut all) = (0.0, 0.0);
        for (with, without) in candidate.residuals.iter().zip(&without.residuals) {
            let fit = regions.iter().find(|fit| fit.region == with.region);
            let gain = (without.misfit() - with.misfit()).max(0.0);
            if with.region != Region::Outline {
                right += gain * f64::from(fit.is_some_and(|fit| bears_out(fit, &change)));
                all += gain;
            }
        }
        let is_harmless = matches!(
            change.cause,
            Cause::Choice(Choice::Gamma(Some(1.0 | 2.0)) | Choice::FixedWidth)
        );
        let is_odd =
            change.scene_edit().is_some() && oddities(&without.hypothesis) < oddities(hypothesis);
        let is_seen_in_edges =
            is_sharp && candidate.render.agreement > without.render.agreement + CLEAR_OUTLINE;
        ((right < BORNE_OUT * all && !is_harmless && !is_seen_in_edges) || is_odd).then_some(change)
    });
    let is_doubtful = |change: &Change| doubtful.iter().flatten().any(|one| one.excludes(change));
    trial.refine(trial.score(hypothesis.without(&is_doubtful)), &|_| false, 0)
}

/// A mistake is named only where it reproduces what it is blamed for.
fn bears_out(fit: &RegionFit, change: &Change) -> bool {
    fit.matches() || (change.mistake().is_none() && fit.is_mostly_right())
}

/// Whether the picture's edges follow the candidate's outlines, or neither has any.
pub fn has_right_shapes(trial: Trial, candidate: &Candidate) -> bool {
    let edges = &trial.edges[1];
    alignment(edges, &candidate.hypothesis.program()).map_or(edges.is_smooth(), |how| how > ALIGNED)
}

/// Whether every region fits closely, and every outline.
pub fn is_beyond_doubt(trial: Trial, candidate: &Candidate) -> bool {
    candidate.is_convincing()
        && alignment(&trial.edges[1], &candidate.hypothesis.program())
            .is_some_and(|how| how > WELL_ALIGNED)
}

/// Whether the picture is made of the candidate's colours, wherever they are.
pub fn has_right_colors(Candidate { residuals, .. }: &Candidate) -> bool {
    let is_known = |own: &&Residual| {
        let is_near = |other: &Residual| {
            (0..3).all(|c| (own.expected[c] + own.levels[c] - other.expected[c]).abs() < FAMILIAR.1)
        };
        residuals.iter().any(is_near)
    };
    residuals.iter().filter(is_known).count() as f64 > FAMILIAR.0 * residuals.len() as f64
}

/// The first layer in which the candidate fails, if it does.
pub fn trouble(trial: Trial, candidate: &Candidate) -> Option<Trouble> {
    let mut wrong = candidate.regions();
    wrong.retain(|fit| !fit.matches());
    let sky = wrong.iter().find(|fit| fit.region == Region::Sky);
    let spheres = wrong.iter().filter(|fit| matches!(fit.region, Region::Sphere(_)));
    let hypothesis = &candidate.hypothesis;
    // A camera of the learner's own that leaves several things wrong was only the nearest guess.
    let has_own_view =
        hypothesis.edits().any(Edit::is_of_view) || hypothesis.has_fault(Evidence::Outlines);
    let is_view_in_doubt = (has_own_view && spheres.clone().count() > 1)
        || alignment(&trial.edges[1], &hypothesis.program()).is_some_and(|how| how < ALIGNED);
    // A mistake can put colours beyond 0 to 1, which mix along an outline in ways that are not modelled.
    let is_only_mixing = hypothesis.faults().next().is_some()
        && wrong.iter().all(|fit| fit.region == Region::Outline)
        && alignment(&trial.edges[1], &hypothesis.program())
            .is_some_and(|how| how > SHARPLY_ALIGNED);
    let (layer, regions) = if wrong.is_empty() || is_only_mixing {
        return None;
    } else if !is_view_in_doubt && sky.is_some_and(|sky| !sky.is_mostly_right()) {
        (layer_of_sky(trial, candidate), vec![Region::Sky])
    } else if sky.is_some() || spheres.clone().next().is_none() || is_view_in_doubt {
        (Layer::Geometry, wrong.iter().map(|fit| fit.region).collect())
    } else {
        (Layer::Shading, worst_of(spheres.copied().collect()))
    };
    let own = (trial.cells.iter().zip(&candidate.residuals))
        .filter(|(_, one)| regions.contains(&one.region));
    let departing = own.clone().filter(|(_, residual)| residual.square > DEPARTING).count();
    let (cell, worst) = own.clone().max_by(|a, b| a.1.square.total_cmp(&b.1.square))?;
    let share = departing as f64 / own.count() as f64;
    Some(Trouble { layer, share, place: cell.middle(), worst: *worst, regions })
}

fn worst_of(mut spheres: Vec<RegionFit>) -> Vec<Region> {
    if spheres.iter().any(|fit| fit.cells >= LEAST_CELLS) {
        spheres.retain(|fit| fit.cells >= LEAST_CELLS);
    }
    let worst = spheres.iter().map(|fit| fit.misfit).fold(0.0, f64::max);
    spheres
        .iter()
        .filter(|fit| fit.misfit >= SHARE_OF_WORST * worst)
        .map(|fit| fit.region)
        .collect()
}

/// Both ends of the blend have full blue, so no mistake in the blend can change the blue.
fn layer_of_sky(trial: Trial, candidate: &Candidate) -> Layer {
    let sky =
        trial.cells.iter().zip(&candidate.residuals).filter(|(_, one)| one.region == Region::Sky);
    let blues = sky.map(|(cell, _)| cell.mean[2]);
    let (least, most) = (blues.clone().fold(f64::INFINITY, f64::min), blues.fold(0.0, f64::max));
    let is_even = most - least < EVEN_BLUE.0 + EVEN_BLUE.1 * most;
    let is_gradient = candidate.hypothesis.step.chapter.number == 1;
    if is_gradient || (is_even && !FULL_BLUE.contains(&most)) { Layer::Tone } else { Layer::Sky }
}
