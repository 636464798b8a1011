//! From the best candidate to what may safely be said.

use super::candidate::Candidate;
use super::change::{Cause, Change};
use super::climb::FINE;
use super::grain::is_grainless;
use super::hypothesis::{Hypothesis, Move};
use super::plan::{Freedom, Plan};
use super::prior::oddities;
use super::race::{Heat, race, score_all};
use super::trial::Trial;
use super::verdict::{self, Trouble};
use crate::check::mistakes::Evidence;
use crate::check::model::{Choice, Scatter};

/// Two explanations within this much of each other fit alike.
const ALIKE: f64 = 20.0;
/// A rival must do as well as a mistake that is plain to see, so a glance sorts out most of them.
const GLANCE: Heat = Heat { is_on_all: false, samples: 16, strides: 0, survivors: 12 };
/// A loose match is put down to a mistake only if that leaves at most this share of the misfit.
const LEFT_OVER: f64 = 0.5;
/// The price of one change and a few choices.
const SIMPLE: f64 = 140.0;
/// The price of about four changes.
const ELABORATE: f64 = 300.0;

/// The best account of a picture.
pub struct Account {
    pub hypothesis: Hypothesis,
    /// What it leaves unexplained.
    pub trouble: Option<Trouble>,
    /// Mistakes that would do as well as one of its own, each after that one.
    pub lookalikes: Vec<[Change; 2]>,
    /// Whether the picture tells its bounce rule from the others.
    pub is_rule_known: bool,
}

impl Account {
    /// Checks the candidate's mistakes against their rivals, and finds what is left unexplained.
    /// `None` if the picture is of something else than both `best` and `plain`, unless it `must_be`.
    pub fn new(
        plan: &Plan,
        mut best: Candidate,
        plain: &Candidate,
        must_be: bool,
    ) -> Option<Account> {
        let (trial, mut lookalikes) = (FINE.trial(plan.trial), Vec::new());
        for fault in best.hypothesis.faults().cloned().collect::<Vec<_>>() {
            // The sky and the outlines have no noise to hide a better explanation in.
            let is_subtle = matches!(fault.cause, Cause::Fault(own, _) if own.shows_on_surfaces());
            if is_subtle && best.matches() {
                best = reconsider(plan, best, &fault, &mut lookalikes);
            }
        }
        if !best.matches() {
            best = verdict::borne_out(trial, &best);
        }
        // Enough changes can match anything, but not with the right outlines.
        let is_simple_match =
            best.matches() && best.price < SIMPLE && best.hypothesis.faults().count() < 2;
        if is_far_fetched(trial, &best)
            || (!is_simple_match && !verdict::has_right_shapes(trial, &best))
        {
            best = trial.score(plain.hypothesis.clone());
            if !must_be
                && !verdict::has_right_shapes(trial, &best)
                && !verdict::has_right_colors(&best)
            {
                return None;
            }
        }
        // Where nothing matches, matte may be nearest in colour, but it would have left a grain.
        if !best.matches()
            && best.hypothesis.is_diffuse()
            && best.hypothesis.program().tone.gamma == 1.0
            && is_grainless(trial, &best)
            && let Some(normals) = plan.with_normals(&best.hypothesis)
            && best.hypothesis.assumptions().all(|one| one.mistake().is_none())
        {
            best = trial.score(normals);
        }
        lookalikes.retain(|[own, _]| best.hypothesis.faults().any(|one| one.excludes(own)));
        Some(Account {
            trouble: verdict::trouble(trial, &best),
            is_rule_known: is_rule_known(trial, &best),
            hypothesis: best.hypothesis,
            lookalikes,
        })
    }
}

/// Whether it needs so much beside its mistakes that they may only be parts of an imitation.
fn is_far_fetched(trial: Trial, best: &Candidate) -> bool {
    let faults = best.hypothesis.faults().count();
    (faults > 1 && oddities(&best.hypothesis) > 0)
        || (faults > 0 && best.price > ELABORATE && !verdict::is_beyond_doubt(trial, best))
}

/// Lets everything else take the place of this mistake, and notes the mistakes that do as well.
fn reconsider(
    plan: &Plan,
    best: Candidate,
    fault: &Change,
    lookalikes: &mut Vec<[Change; 2]>,
) -> Candidate {
    let trial = FINE.trial(plan.trial);
    let without = trial.refine(
        trial.score(best.hypothesis.without(&|one| one.excludes(fault))),
        &|_| false,
        0,
    );
    // A fitted sphere or camera is never quite in place, and a slight mistake can make up for that.
    let is_roughly_placed = best.hypothesis.edits().any(|edit| !edit.is_of_color());
    let is_slight = best.misfit > LEFT_OVER * without.misfit;
    if is_slight && (!best.is_convincing() || (is_roughly_placed && without.is_convincing())) {
        return without;
    }
    let mut moves = plan.moves(&without, Freedom::Both);
    moves.retain(|next| next.step.is_none() && !next.settles(fault));
    let field = race(plan.trial, &without, moves, &[&[GLANCE], &FINE.heats[1..]].concat());
    let own = (Move::of([fault.clone()]), best);
    let leader = field.first().filter(|(_, first)| first.gain_over(&own.1) > 0.0).unwrap_or(&own);
    // Of mistakes that fit alike, the one in the last layer claims least, and so is named first.
    let layer = |next: &Move| {
        next.changes.iter().rev().find_map(|one| Some(one.mistake()?.definition().layer))
    };
    let alike = field.iter().chain([&own]).filter(|(_, other)| leader.1.gain_over(other) < ALIKE);
    let (named, best) = alike.fold(leader, |best, next| {
        if layer(&best.0).is_some() && layer(&next.0) > layer(&best.0) { next } else { best }
    });
    for (other, candidate) in field.iter().chain([&own]) {
        let pair =
            [named, other].map(|next| next.changes.iter().rfind(|one| one.mistake().is_some()));
        if let [Some(named), Some(other)] = pair
            && best.gain_over(candidate) < ALIKE
            && !named.excludes(other)
            && !lookalikes.iter().any(|[_, known]| known.excludes(other))
        {
            lookalikes.push([named.clone(), other.clone()]);
        }
    }
    best.clone()
}

/// Under acne or heavy noise, another rule may fit about as well.
fn is_rule_known(trial: Trial, best: &Candidate) -> bool {
    if !best.hypothesis.is_diffuse()
        || !best.matches()
        || best.hypothesis.has_fault(Evidence::Bounces)
    {
        return false;
    }
    let others = Scatter::ALL.into_iter().filter(|rule| *rule != best.hypothesis.correct().scatter);
    let moves = others.map(|rule| Move::of([Change::choice(Choice::Scatter(rule))])).collect();
    score_all(trial, best, moves, 0).iter().all(|(_, other)| best.gain_over(other) > ALIKE)
}
