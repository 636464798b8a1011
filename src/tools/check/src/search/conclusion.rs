//! From the best candidate to what may safely be said.

use super::candidate::Candidate;
use super::change::{Cause, Change};
use super::discrepancy::{self, Discrepancy};
use super::halving::{Rung, score_all, successive_halving};
use super::hypothesis::{Hypothesis, Move};
use super::scorer::Scorer;
use super::stepwise::FINE;
use super::strategy::Plan;
use crate::mistakes::Evidence;
use crate::model::{Choice, Scatter};

/// Two explanations within this much of each other fit alike.
const ALIKE: f64 = 20.0;
/// A rival must do as well as a mistake that is plain to see, so a glance sorts out most of them.
const GLANCE: Rung = Rung { is_on_all: false, samples: 16, iterations: 0, survivors: 12 };

/// What the search has found.
pub struct Conclusion {
    pub hypothesis: Hypothesis,
    /// What it leaves unexplained. If anything, it has no mistake and its edits are only guesses.
    pub discrepancy: Option<Discrepancy>,
    /// Mistakes that would do as well as one of its own, each after that one.
    pub lookalikes: Vec<[Change; 2]>,
    /// Whether the picture tells its bounce rule from the others.
    pub is_rule_known: bool,
}

impl Conclusion {
    /// `None` if the picture is of something else.
    pub fn new(plan: &Plan) -> Option<Conclusion> {
        let (scorer, plain) = (FINE.scorer(plan.scorer), plan.plain());
        let is_plain_accepted = FINE.has_scored(&plain) && plain.is_accepted();
        if is_plain_accepted && plain.is_settled() {
            return Some(Conclusion::accepted(scorer, plain, Vec::new()));
        }
        let (mut best, mut lookalikes) = (plan.best(&plain), Vec::new());
        let is_accepted = |best: &Candidate| FINE.has_scored(best) && best.is_accepted();
        for suspect in best.hypothesis.mistakes().cloned().collect::<Vec<_>>() {
            // The sky and the outlines have no noise to hide a better explanation in.
            let is_subtle =
                matches!(suspect.cause, Cause::Mistake(own, _) if own.shows_on_surfaces());
            if is_subtle && is_accepted(&best) {
                best = against_rivals(plan, best, &suspect, &mut lookalikes);
            }
        }
        if is_accepted(&best) && (!is_plain_accepted || best.gain_over(&plain) > 0.0) {
            lookalikes.retain(|[own, _]| best.hypothesis.mistakes().any(|one| one.excludes(own)));
            return Some(Conclusion::accepted(scorer, best, lookalikes));
        } else if is_plain_accepted {
            return Some(Conclusion::accepted(scorer, plain, Vec::new()));
        }
        // A few small spheres are too few to look like clutter, and still too many to be fitted.
        let is_bare = |change: &Change| change.cause == Cause::Choice(Choice::NoSmallSpheres);
        if plain.hypothesis.changes.iter().any(is_bare) {
            let cluttered = scorer.score(plain.hypothesis.without(&is_bare));
            if cluttered.is_accepted() && cluttered.is_aligned() == Some(true) {
                return Some(Conclusion::accepted(scorer, cluttered, Vec::new()));
            }
        }
        let (hypothesis, discrepancy) = discrepancy::locate(plan, &best, &plain)?;
        Some(Conclusion {
            hypothesis,
            discrepancy: Some(discrepancy),
            lookalikes: Vec::new(),
            is_rule_known: false,
        })
    }

    fn accepted(scorer: Scorer, best: Candidate, lookalikes: Vec<[Change; 2]>) -> Conclusion {
        let is_rule_known = is_rule_known(scorer, &best);
        Conclusion { hypothesis: best.hypothesis, discrepancy: None, lookalikes, is_rule_known }
    }
}

/// Lets everything else take the place of this mistake, and notes the mistakes that do as well.
fn against_rivals(
    plan: &Plan,
    best: Candidate,
    suspect: &Change,
    lookalikes: &mut Vec<[Change; 2]>,
) -> Candidate {
    let scorer = FINE.scorer(plan.scorer);
    let without = scorer.score(best.hypothesis.without(&|one| one.excludes(suspect)));
    let without = scorer.refine(without, &|_| false, 0);
    let mut moves = plan.moves(&without);
    moves.retain(|next| next.step.is_none() && !next.settles(suspect));
    let field =
        successive_halving(plan.scorer, &without, moves, &[&[GLANCE], &FINE.rungs[1..]].concat());
    let own = (Move::of([suspect.clone()]), best);
    let leader = field.first().filter(|(_, first)| first.gain_over(&own.1) > 0.0).unwrap_or(&own);
    // Of mistakes that fit alike, that in the last layer and with the most causes claims least.
    let modesty = |next: &Move| {
        let mistake = next.changes.iter().rev().find_map(Change::mistake)?;
        Some((mistake.definition().layer, mistake.parts().len()))
    };
    let alike = field.iter().chain([&own]).filter(|(_, other)| leader.1.gain_over(other) < ALIKE);
    let (named, best) = alike.fold(leader, |best, next| {
        if modesty(&best.0).is_some() && modesty(&next.0) > modesty(&best.0) { next } else { best }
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
fn is_rule_known(scorer: Scorer, best: &Candidate) -> bool {
    if !best.hypothesis.is_diffuse() || best.hypothesis.has_mistake(Evidence::Bounces) {
        return false;
    }
    let others = Scatter::ALL.into_iter().filter(|rule| *rule != best.hypothesis.correct().scatter);
    let moves = others.map(|rule| Move::of([Change::choice(Choice::Scatter(rule))])).collect();
    score_all(scorer, best, moves, 0).iter().all(|(_, other)| best.gain_over(other) > ALIKE)
}
