//! The last stage: mistakes that show on surfaces.
//!
//! It tries each correct hypothesis with one fault and, if that helps but is not enough, with two.

use super::candidate::Candidate;
use super::choices::climb;
use super::hypothesis::{Fault, Hypothesis};
use super::scorer::Scorer;
use super::stage::Stage;
use super::starts::with_each_rule;
use crate::check::layer::Layer;
use crate::check::mistakes::Evidence;
use crate::check::model::{Choice, FULL_DEPTH, Scatter, Shading};
use crate::check::parallel::in_parallel;
use crate::series::layouts::Layout;

/// To be named, a fault must fit better than a correct program has to, and two must fit better yet.
const MOST_MISFIT: f64 = 1.4;
const MOST_MISFIT_OF_TWO: f64 = 1.0;
/// The added penalty of two faults, and that past which they and their numbers could fit anything.
const PENALTY_OF_TWO: f64 = 2.0;
const MOST_PENALTY: f64 = 2.55;
/// A first fault earns a second only by bringing the misfit down to this share.
const LEAST_PROGRESS: f64 = 0.9;
/// A variance, in levels squared, that no bounce at random stays under.
const NO_GRAIN: f64 = 0.25;
/// Random starts for a fault's parameters, and the samples a tile for each try.
const FAULT_STARTS: usize = 80;
const FITTING_SAMPLES: usize = 12;

pub struct FaultStage<'a> {
    pub scorer: &'a Scorer<'a>,
    /// What the earlier stages found.
    pub setting: &'a Hypothesis,
    /// The correct surfaces that a fault may be hiding.
    pub bases: Vec<Hypothesis>,
    /// The best account with no such fault, which one with a fault must beat.
    pub baseline: &'a Candidate,
}

pub struct Round {
    pub finalists: Vec<Candidate>,
    /// The first of them, with the choices that suit it.
    pub leader: Candidate,
}

impl Stage for FaultStage<'_> {
    type Proposal = Hypothesis;
    type Outcome = Round;
    const MOST_ROUNDS: usize = 2;

    fn propose(&self, rounds: &[Round]) -> Vec<Hypothesis> {
        let bases = match rounds.last() {
            None => self.bases.clone(),
            Some(last) => self.bases_for_a_second(&last.leader.hypothesis),
        };
        bases.iter().flat_map(|base| self.with_each_fault(base)).collect()
    }

    fn score(&self, _: usize, proposals: Vec<Hypothesis>) -> Round {
        let finalists = self.scorer.finalists(proposals);
        Round { leader: climb(self.scorer, finalists[0].clone()), finalists }
    }

    fn is_finished(&self, rounds: &[Round]) -> bool {
        let leader = &rounds[rounds.len() - 1].leader;
        self.is_convincing(leader)
            || self.baseline.matches()
            || leader.misfit() > LEAST_PROGRESS * self.baseline.misfit()
    }
}

impl FaultStage<'_> {
    /// Whether the candidate's faults are safe to name.
    pub fn is_convincing(&self, candidate: &Candidate) -> bool {
        let added = candidate.hypothesis.penalty() - self.setting.penalty();
        let limit = if added < PENALTY_OF_TWO { MOST_MISFIT } else { MOST_MISFIT_OF_TWO };
        candidate.matches()
            && candidate.misfit() < limit
            && added < MOST_PENALTY
            && !candidate.hypothesis.has_own_colors
            && candidate.cost() < self.baseline.cost()
    }

    /// Whatever was fitted beside the first fault may only have stood in for the second.
    fn bases_for_a_second(&self, first: &Hypothesis) -> Vec<Hypothesis> {
        let bare = Hypothesis { faults: first.faults.clone(), ..self.setting.clone() };
        let rules = with_each_rule(&bare).filter(|_| first.correct.shading == Shading::Diffuse);
        [first.clone()].into_iter().chain(rules).collect()
    }

    fn with_each_fault(&self, base: &Hypothesis) -> Vec<Hypothesis> {
        let mut faulty = base.with_each_fault(Evidence::Surfaces);
        for twin in twins(base) {
            faulty.extend(twin.with_each_fault(Evidence::Surfaces));
        }
        if base.layout.is_skyless() {
            // With no sky, the surfaces are the only witness to the tone.
            faulty.extend(base.with_each_fault_that(&|fault| {
                let definition = fault.definition;
                (definition.evidence, definition.layer) == (Evidence::Sky, Layer::Tone)
                    && !fault.is_fitted()
            }));
        }
        let needs_fitting = |one: &Hypothesis| one.faults.last().is_some_and(Fault::is_fitted);
        let (unfitted, mut ready): (Vec<_>, Vec<_>) = faulty.into_iter().partition(needs_fitting);
        ready.extend(self.fitted(&unfitted));
        ready
    }

    /// The only parameters here are those of a generator that is stuck, which leaves no grain.
    fn fitted(&self, unfitted: &[Hypothesis]) -> Vec<Hypothesis> {
        let tiling = &self.scorer.fine;
        if tiling.count_smoother_than(0, NO_GRAIN) <= tiling.tiles.len() / 2 {
            return Vec::new();
        }
        let at_depths = (unfitted.iter().filter(|one| one.correct.turns_normals))
            .flat_map(|one| [2, FULL_DEPTH].map(|depth| one.choosing(Choice::Depth(depth))));
        in_parallel(at_depths.collect(), &|one| {
            one.fitted(FAULT_STARTS, &|program| tiling.compare(program, FITTING_SAMPLES).misfit)
        })
    }
}

/// Hypotheses that draw the same picture as `base`, until a fault tells them apart.
fn twins(base: &Hypothesis) -> Vec<Hypothesis> {
    let (correct, mut twins) = (&base.correct, Vec::new());
    if base.layout == Layout::OneSphere {
        // Without a ground, the bounce rule has not been chosen yet.
        twins.extend(with_each_rule(base).filter(|one| one.correct.scatter != Scatter::UnitVector));
    }
    let is_first_edition =
        (correct.shading, correct.scatter) == (Shading::Diffuse, Scatter::InSphere);
    if is_first_edition && !correct.has_acne() && base.faults.is_empty() {
        // Which way normals point only matters once a mistake sends rays into a sphere.
        twins.push(base.with(|program| program.turns_normals = false));
    }
    twins
}
