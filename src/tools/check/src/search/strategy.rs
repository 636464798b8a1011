//! The order of the search: first the baseline, which is the best of the book's own programs. If
//! that leaves something unexplained, stepwise selection from it and from other starts.

use super::candidate::Candidate;
use super::change::Change;
use super::halving::{least_dispersion, score_all};
use super::hypothesis::{Hypothesis, Move};
use super::scorer::Scorer;
use super::stepwise::{Effort, FINE, HOPELESS, ROUGH};
use super::{edits, moves, restarts, starts};
use crate::model::{Choice, Edit, SceneRegion};
use crate::sort::sort_by_score;

/// Samples a cell for a first look at every start.
const FIRST_LOOK_SAMPLES: usize = 8;
/// The samples a cell and the iterations for placing the view to a fraction of a pixel.
const SHIFT_SAMPLES: usize = 64;
const SHIFT_ITERATIONS: usize = 3;
/// Below this misfit with few samples, more samples may well find a match.
const NEAR_MISFIT: f64 = 1.0;
/// Above this misfit, neither a choice nor more samples will make a start match.
const FAR_MISFIT: f64 = 2.5;
/// A start whose outlines the edges follow this well probably has the right camera.
const IN_PLACE: f64 = 0.6;

/// The search for one picture's program.
pub struct Search<'a> {
    pub scorer: Scorer<'a>,
    pub starts: Vec<Move>,
    /// The first step, with no change.
    pub base: Hypothesis,
}

impl Search<'_> {
    /// The best fit with choices alone. It gets many samples only if it comes near.
    pub fn baseline(&self) -> Candidate {
        let rough = ROUGH.scorer(self.scorer);
        let mut best = self.nearest_start(&self.base, &[]);
        if best.misfit < FAR_MISFIT {
            best = rough.score(self.with_pixel_shift(&best));
        }
        if best.misfit < 2.0 * FAR_MISFIT && !best.is_good_enough() {
            best = self.add_choices(&ROUGH, best);
        }
        if best.misfit > NEAR_MISFIT {
            return best;
        }
        // The wrong rule or depth can also match, so this round is made even after a match.
        self.add_choices(&FINE, FINE.scorer(self.scorer).score(best.hypothesis))
    }

    /// The best fit with any choices, edits and mistakes.
    pub fn best_with_changes(&self, baseline: &Candidate) -> Candidate {
        let all_moves = |from: &Candidate| self.moves(from);
        let from_start =
            |start| ROUGH.select(self.scorer, ROUGH.scorer(self.scorer).score(start), &all_moves);
        let sky_fitted = self.with_sky_fitted(baseline);
        let baseline = sky_fitted.as_ref().unwrap_or(baseline);
        let is_in_place = baseline.render.alignment.is_none_or(|how| how > IN_PLACE);
        let can_stop = |best: &Candidate| has_right_view(best) || self.scorer.is_over_budget();

        let first = baseline.hypothesis.without(&Change::is_rare_choice);
        let mut best = is_in_place.then(|| from_start(first.clone()));
        if !best.as_ref().is_some_and(can_stop) {
            let mut restarts = restarts::restarts(self.scorer, &self.base, &self.starts);
            restarts.retain(|start| !start.has_view_of(&first));
            // A free camera can follow some of any picture's edges, so it must also fit better.
            let is_likelier = |start: &&Hypothesis| {
                start.has_only_choices()
                    || ROUGH.scorer(self.scorer).score((*start).clone()).misfit < baseline.misfit
            };
            if !is_in_place {
                restarts.insert(restarts.iter().take_while(is_likelier).count(), first);
            }
            for start in restarts {
                if !best.as_ref().is_some_and(can_stop) {
                    let end = from_start(start);
                    best = best.filter(|best| best.gain_over(&end) > 0.0).or(Some(end));
                }
            }
        }
        let rough = best.expect("the plain start is taken if no other is");
        if rough.misfit > HOPELESS {
            return rough;
        }
        let polished = FINE.polish(self.scorer, self.with_pixel_shift(&rough));
        if polished.misfit > FAR_MISFIT {
            return polished;
        }
        let best = FINE.select(self.scorer, polished, &all_moves);
        // One wrong sphere has few moves, so they are tried even over the budget of rays.
        let has_one_wrong_sphere =
            self.scorer.is_over_budget() && has_right_view(&best) && !best.is_accepted();
        let last =
            has_one_wrong_sphere.then(|| FINE.round(self.scorer, &best, self.sphere_moves(&best)));
        last.flatten().unwrap_or(best)
    }

    /// The start that first looks best, with `kept` and the changes of `from` that carry over.
    fn nearest_start(&self, from: &Hypothesis, kept: &[Change]) -> Candidate {
        let first_look = Scorer { samples: FIRST_LOOK_SAMPLES, ..self.scorer };
        let early = starts::with_early_viewport(&self.starts, from.aspect);
        let starts = self.starts.iter().chain(&early).map(|start| start.and(kept)).collect();
        let mut contenders = score_all(first_look, &first_look.score(from.clone()), starts, 0);
        let dispersion = least_dispersion(&contenders);
        sort_by_score(&mut contenders, |(_, start)| start.cost(dispersion, 1.0));
        ROUGH.scorer(self.scorer).score(contenders.swap_remove(0).1.hypothesis)
    }

    /// A wrong sky or tone makes the wrong step look nearest. So both are fitted on the cells of
    /// sky alone, and the nearest step is chosen again.
    fn with_sky_fitted(&self, baseline: &Candidate) -> Option<Candidate> {
        let mut cells = self.scorer.cells_in(baseline, &[SceneRegion::Sky]);
        // Below the middle, what the step takes for sky may be a ground that it lacks.
        cells.retain(|cell| cell.middle()[1] < 0.5);
        if baseline.has_right_sky() || cells.is_empty() {
            return None;
        }
        let sky = ROUGH.scorer(Scorer { cells: &cells, ..self.scorer });
        let from = sky.score(baseline.hypothesis.clone());
        let mut moves = self.moves(&from);
        moves.retain(|next| {
            next.step.is_none() && next.changes.iter().all(Change::changes_tone_or_sky)
        });
        let sky_fitted = ROUGH.round(sky, &from, moves).filter(Candidate::matches)?;
        let tone = sky_fitted.hypothesis.book().tone;
        let gamma = Change::choice(Choice::Gamma((!tone.is_srgb).then_some(tone.gamma)));
        Some(self.nearest_start(&sky_fitted.hypothesis, &[gamma]))
    }

    /// Every move that may be tried from this candidate.
    pub fn moves(&self, from: &Candidate) -> Vec<Move> {
        let mistakes = moves::mistakes(self.scorer, from, &self.starts);
        [self.choices(from), mistakes, edits::edits(self.scorer, from, &self.starts)].concat()
    }

    fn sphere_moves(&self, from: &Candidate) -> Vec<Move> {
        let is_of_sphere = |change: &Change| change.scene_edit().and_then(Edit::sphere).is_some();
        let mut moves = edits::edits(self.scorer, from, &self.starts);
        moves.retain(|next| next.changes.iter().any(is_of_sphere));
        [moves, moves::choices(self.scorer, from)].concat()
    }

    fn choices(&self, from: &Candidate) -> Vec<Move> {
        [self.starts.clone(), moves::choices(self.scorer, from)].concat()
    }

    /// One round in which nothing but choices may be added.
    fn add_choices(&self, effort: &Effort, from: Candidate) -> Candidate {
        effort.round(self.scorer, &from, self.choices(&from)).unwrap_or(from)
    }

    /// The hypothesis, shifted by the pixel or two that suit its outlines and sky. Other cells are
    /// left out, since a shift would only fit their noise.
    fn with_pixel_shift(&self, candidate: &Candidate) -> Hypothesis {
        let cells = self.scorer.cells_in(candidate, &[SceneRegion::Outline, SceneRegion::Sky]);
        let scorer = Scorer { cells: &cells, samples: SHIFT_SAMPLES, ..self.scorer };
        let start = scorer.score(candidate.hypothesis.clone());
        let fitted = scorer.refine(start, &Change::is_pixel_shift, SHIFT_ITERATIONS).hypothesis;
        candidate
            .hypothesis
            .after(&Move::of(fitted.changes.into_iter().filter(Change::is_pixel_shift)))
    }
}

/// Whether the camera needs no change: everything matches, or all but one sphere of several.
pub fn has_right_view(candidate: &Candidate) -> bool {
    let regions = candidate.regions();
    let spheres = regions.iter().filter(|fit| matches!(fit.region, SceneRegion::Sphere(_))).count();
    let mut wrong = regions.iter().filter(|fit| !fit.matches());
    let is_one_sphere = wrong.clone().filter(|fit| fit.region != SceneRegion::Outline).count() <= 1
        && wrong.clone().all(|fit| fit.region != SceneRegion::Sky);
    wrong.next().is_none() || (spheres > 2 && is_one_sphere && candidate.misfit < FAR_MISFIT)
}
