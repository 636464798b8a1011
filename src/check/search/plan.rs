//! The climbs that make up a search, from the plainest account to the freest.

use super::candidate::Candidate;
use super::change::Change;
use super::climb::{Effort, FINE, HOPELESS, ROUGH};
use super::hypothesis::{Hypothesis, Move};
use super::outlines::alignment;
use super::race::{least_inflation, score_all};
use super::trial::Trial;
use super::twins::look_twins;
use super::{edits, moves, prior, seeds, starts};
use crate::check::measure::cells::Cell;
use crate::check::model::{Edit, Region, Shading};
use crate::check::ranking::sort_by_score;
use crate::series::Entry;

/// Samples a cell for a first look at every start.
const GLANCE: usize = 8;
/// The samples a cell and the strides for placing the view to a fraction of a pixel.
const REGISTRATION: (usize, usize) = (64, 3);
/// Under this misfit at a rough look, a closer one may well find a match.
const NEAR: f64 = 1.0;
/// Beyond this misfit no choice will make a start match, and no closer look will either.
const FAR: f64 = 2.5;
/// At a rough look, the noise of two renders can make up this much of a gain.
const CLOSE_CALL: f64 = 200.0;
/// A start whose outlines the edges follow this well probably has the right camera.
const IN_PLACE: f64 = 0.6;

/// What a climb may add, beside choices.
#[derive(Clone, Copy, PartialEq)]
pub enum Freedom {
    None,
    Faults,
    Edits,
    Both,
}

pub struct Plan<'a> {
    pub trial: Trial<'a>,
    starts: Vec<Move>,
    /// The first step, with no change.
    blank: Hypothesis,
}

impl<'a> Plan<'a> {
    /// A search among these steps, of which there is one at least.
    pub fn new(trial: Trial<'a>, steps: &[&'static Entry]) -> Plan<'a> {
        let mut distinct: Vec<&'static Entry> = Vec::new();
        for step in steps.iter().map(|step| starts::mended(step)) {
            if !distinct.iter().any(|known| starts::are_one_program(known, step)) {
                distinct.push(step);
            }
        }
        let blank = Hypothesis::new(distinct[0], trial.grid);
        Plan { trial, starts: distinct.into_iter().flat_map(starts::of_step).collect(), blank }
    }

    /// The best that the book's own scenes can do. It is looked at closely only if it is near.
    pub fn plain(&self) -> Candidate {
        let (glance, rough) = (Trial { samples: GLANCE, ..self.trial }, ROUGH.trial(self.trial));
        let starts =
            [self.starts.clone(), starts::with_early_viewport(&self.starts, self.blank.aspect)]
                .concat();
        let mut field = score_all(glance, &glance.score(self.blank.clone()), starts, 0);
        let inflation = least_inflation(&field);
        sort_by_score(&mut field, |(_, start)| start.cost(inflation, 1.0));
        let mut best = rough.score(field.swap_remove(0).1.hypothesis);
        if best.misfit < FAR {
            best = rough.score(self.registered(&best));
        }
        if best.misfit < 2.0 * FAR && !best.is_settled() {
            best = self.round(&ROUGH, best, Freedom::None);
        }
        if best.misfit > NEAR {
            return best;
        }
        // One round in any case, since a match may be had with the wrong rule or depth.
        let closer =
            self.round(&FINE, FINE.trial(self.trial).score(best.hypothesis), Freedom::None);
        if closer.matches() || closer.misfit > NEAR {
            closer
        } else {
            self.round(&FINE, closer, Freedom::None)
        }
    }

    /// The best with any changes, looked at closely.
    pub fn free(&self, plain: &Candidate) -> Candidate {
        let rough = self.second_opinions(self.rough(&plain.hypothesis));
        if rough.misfit > HOPELESS {
            return FINE.trial(self.trial).score(rough.hypothesis);
        }
        let polished = FINE.polish(self.trial, self.registered(&rough));
        let freedom = if polished.misfit > FAR { Freedom::None } else { Freedom::Both };
        let best = FINE.climb(self.trial, polished, &|from| self.moves(from, freedom));
        let best = self.with_usual_materials(best);
        // A match is given up only for an account that leaves nothing to wish for.
        let keeps_plain =
            (plain.matches() && !best.is_convincing()) || plain.gain_over(&best) > 0.0;
        if FINE.has_scored(plain) && keeps_plain { plain.clone() } else { best }
    }

    /// A material that was chosen while its sphere was out of place may only have made up for that.
    fn with_usual_materials(&self, best: Candidate) -> Candidate {
        let is_moved = |number| best.hypothesis.has(Edit::Place(number));
        let is_doubtful = |change: &Change| match change.scene_edit() {
            Some(Edit::Metal(number) | Edit::Color(number)) => is_moved(number),
            _ => false,
        };
        if best.matches() || best.misfit > NEAR || !best.hypothesis.changes.iter().any(is_doubtful)
        {
            return best;
        }
        let bare = FINE.trial(self.trial).score(best.hypothesis.without(&is_doubtful));
        let usual = self.round(&FINE, bare, Freedom::None);
        if usual.matches() { usual } else { best }
    }

    /// The hypothesis, nudged by the pixel or two that suit its outlines and sky. Elsewhere that
    /// would only stir the noise.
    fn registered(&self, candidate: &Candidate) -> Hypothesis {
        let mut cells = self.cells_of(candidate, Region::Outline);
        cells.extend(self.cells_of(candidate, Region::Sky));
        let trial = Trial { cells: &cells, samples: REGISTRATION.0, ..self.trial };
        let fitted = trial.refine(
            trial.score(candidate.hypothesis.clone()),
            &Change::is_nudge,
            REGISTRATION.1,
        );
        candidate
            .hypothesis
            .after(&Move::of(fitted.hypothesis.changes.into_iter().filter(Change::is_nudge)))
    }

    fn cells_of(&self, candidate: &Candidate, region: Region) -> Vec<Cell> {
        let seen = self.trial.cells.iter().zip(&candidate.residuals);
        seen.filter(|(_, one)| one.region == region).map(|(cell, _)| cell.clone()).collect()
    }

    /// Climbs from the plain account and from the seeds, the likelier first, until one will do.
    fn rough(&self, plain: &Hypothesis) -> Candidate {
        let is_in_place =
            alignment(&self.trial.edges[1], &plain.program()).is_none_or(|how| how > IN_PLACE);
        let mut best: Option<Candidate> = None;
        let mut climb = |from: &dyn Fn() -> Vec<Hypothesis>| {
            let will_do = |best: &Option<Candidate>| {
                best.as_ref().is_some_and(|one| has_right_view(one) || self.trial.is_spent())
            };
            for start in if will_do(&best) { Vec::new() } else { from() } {
                if !will_do(&best) {
                    let start = self.with_right_sky(ROUGH.trial(self.trial).score(start));
                    let end = self.rough_climb(start, Freedom::Both);
                    best = best
                        .take()
                        .into_iter()
                        .chain([end])
                        .reduce(|one, other| self.better(one, other));
                }
            }
        };
        if is_in_place {
            climb(&|| vec![plain.clone()]);
        }
        climb(&|| {
            let mut seeds = seeds::seeds(self.trial, &self.blank, &self.starts);
            if is_in_place {
                seeds.retain(|seed| !seed.has_view_of(plain));
            } else if !seeds.iter().any(|seed| seed.has_view_of(plain)) {
                seeds.push(plain.clone());
            }
            seeds
        });
        best.expect("the plain account is climbed from, if nothing else is")
    }

    /// The sky has no noise and depends on no surface, so it is put right first, and by itself.
    fn with_right_sky(&self, start: Candidate) -> Candidate {
        if start.has_right_sky() {
            return start;
        }
        let cells = self.cells_of(&start, Region::Sky);
        let trial = ROUGH.trial(Trial { cells: &cells, ..self.trial });
        let sky = ROUGH.climb(trial, trial.score(start.hypothesis.clone()), &|from| {
            let mut moves = moves::tones(trial, from);
            let skies = edits::of_sky(&from.hypothesis.correct());
            moves.extend(
                moves
                    .clone()
                    .iter()
                    .flat_map(|tone| skies.iter().map(|sky| tone.and(std::slice::from_ref(sky)))),
            );
            moves.extend(moves::of_sky_and_tone(&from.hypothesis));
            moves
        });
        if !sky.has_right_sky() {
            return start;
        }
        // The sky alone cannot speak for the spheres, so that climb may have dropped their edits.
        let of_spheres = start.hypothesis.changes.into_iter().filter(Change::is_of_a_sphere);
        ROUGH.trial(self.trial).score(sky.hypothesis.after(&Move::of(of_spheres)))
    }

    /// A greedy climb can patch up one mistake with several edits, or one edit with mistakes.
    fn second_opinions(&self, best: Candidate) -> Candidate {
        let is_of_things = |change: &Change| {
            change.is_rare_choice()
                || change.is_of_a_sphere()
                || change.scene_edit() == Some(Edit::Albedo)
        };
        let best = self.challenge(best, &is_of_things, Freedom::Faults);
        let is_fault = |change: &Change| change.mistake().is_some();
        if prior::oddities(&best.hypothesis) > 0 && best.hypothesis.faults().next().is_some() {
            self.challenge(best, &|one| is_fault(one) || is_of_things(one), Freedom::Edits)
        } else if best.is_convincing() {
            best
        } else {
            self.challenge(best, &is_fault, Freedom::Edits)
        }
    }

    /// The better of `best` and a climb from it without the `doubtful` changes, if that comes near
    /// in its first round.
    fn challenge(
        &self,
        best: Candidate,
        doubtful: &dyn Fn(&Change) -> bool,
        freedom: Freedom,
    ) -> Candidate {
        if !best.hypothesis.changes.iter().any(doubtful) || self.trial.is_spent() {
            return best;
        }
        // Acne at a fitted rate is all one guess.
        let is_guess = |change: &Change| {
            best.hypothesis.changes.iter().any(|old| doubtful(old) && old.made_up_for(change))
        };
        let start = ROUGH
            .trial(self.trial)
            .score(best.hypothesis.without(&|change| doubtful(change) || is_guess(change)));
        let next = self.round(&ROUGH, start, freedom);
        if next.misfit > best.misfit + NEAR {
            best
        } else {
            self.better(best, self.rough_climb(next, freedom))
        }
    }

    fn rough_climb(&self, start: Candidate, freedom: Freedom) -> Candidate {
        ROUGH.climb(self.trial, start, &|from| self.moves(from, freedom))
    }

    /// Of two that a rough look has scored. If both fit and neither by far, a closer look decides.
    fn better(&self, one: Candidate, other: Candidate) -> Candidate {
        let (mut gain, fine) = (other.gain_over(&one), FINE.trial(self.trial));
        if gain.abs() < CLOSE_CALL && one.misfit.max(other.misfit) < NEAR {
            let closely =
                |rough: &Candidate| fine.refine(fine.score(self.registered(rough)), &|_| false, 0);
            gain = closely(&other).gain_over(&closely(&one));
        }
        if gain > 0.0 { other } else { one }
    }

    fn round(&self, effort: &Effort, start: Candidate, freedom: Freedom) -> Candidate {
        effort.round(self.trial, &start, self.moves(&start, freedom)).unwrap_or(start)
    }

    /// The same scene with its spheres showing their normals, if the steps have such a one.
    pub fn with_normals(&self, from: &Hypothesis) -> Option<Hypothesis> {
        let bare = from.without(&|change| !change.is_nudge());
        let twins = look_twins(from, &self.starts).into_iter().map(|twin| bare.after(twin));
        twins.into_iter().find(|twin| twin.correct().shading == Shading::Normals)
    }

    pub fn moves(&self, from: &Candidate, freedom: Freedom) -> Vec<Move> {
        let mut all = self.starts.clone();
        all.extend(moves::choices(self.trial, from));
        if matches!(freedom, Freedom::Faults | Freedom::Both) {
            all.extend(moves::faults(from, &self.starts));
        }
        if matches!(freedom, Freedom::Edits | Freedom::Both) {
            all.extend(edits::edits(self.trial, from, &self.starts));
        }
        all
    }
}

/// Whether all matches, or all but one sphere of several, which no other camera would mend.
fn has_right_view(candidate: &Candidate) -> bool {
    let regions = candidate.regions();
    let has_several =
        regions.iter().filter(|fit| matches!(fit.region, Region::Sphere(_))).count() > 2;
    let wrong = regions.iter().filter(|fit| fit.region != Region::Outline && !fit.matches());
    let is_near =
        candidate.matches() || (has_several && wrong.count() <= 1 && candidate.misfit < FAR);
    is_near && (prior::oddities(&candidate.hypothesis) == 0 || has_several)
}
