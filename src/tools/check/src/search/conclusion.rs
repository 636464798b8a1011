//! From the best candidate to what may safely be said.

use super::candidate::Candidate;
use super::change::{Change, ChangeKind};
use super::discrepancy::{self, Discrepancy};
use super::halving::{Stage, score_all, successive_halving};
use super::hypothesis::{Hypothesis, Move};
use super::scorer::Scorer;
use super::stepwise::FINE;
use super::strategy::Search;
use crate::mistakes::Evidence;
use crate::model::{Choice, Scatter};

/// Two explanations within this much of each other fit alike.
const ALIKE: f64 = 20.0;
/// An alternative must do as well as a mistake that is plain to see, so few samples rule most out.
const FIRST_LOOK: Stage = Stage { on_all_cells: false, samples: 16, iterations: 0, survivors: 12 };

/// What the search has found.
pub struct Conclusion {
    pub hypothesis: Hypothesis,
    /// What is left unexplained. If there is any, no mistake is named and the edits are guesses.
    pub discrepancy: Option<Discrepancy>,
    /// Pairs of one of the hypothesis's mistakes and another that would fit as well.
    pub lookalikes: Vec<[Change; 2]>,
    /// Whether the picture tells its bounce rule from the others.
    pub is_rule_known: bool,
}

impl Conclusion {
    /// Runs the search. `None` if the picture is of none of the book's scenes.
    pub fn new(search: &Search) -> Option<Conclusion> {
        let (scorer, baseline) = (FINE.scorer(search.scorer), search.baseline());
        let is_baseline_accepted = FINE.has_scored(&baseline) && baseline.is_accepted();
        if is_baseline_accepted && baseline.is_good_enough() {
            return Some(Conclusion::accepted(scorer, baseline, Vec::new()));
        }
        let (mut best, mut lookalikes) = (search.best_with_changes(&baseline), Vec::new());
        let is_accepted = |best: &Candidate| FINE.has_scored(best) && best.is_accepted();
        for suspect in best.hypothesis.mistakes().cloned().collect::<Vec<_>>() {
            // Only on noisy surfaces can a better explanation have been overlooked.
            let is_subtle =
                matches!(suspect.kind, ChangeKind::Mistake(own, _) if own.shows_on_surfaces());
            if is_subtle && is_accepted(&best) {
                best = try_alternatives(search, best, &suspect, &mut lookalikes);
            }
        }
        if is_accepted(&best) && (!is_baseline_accepted || best.gain_over(&baseline) > 0.0) {
            lookalikes.retain(|[own, _]| best.hypothesis.mistakes().any(|one| one.excludes(own)));
            return Some(Conclusion::accepted(scorer, best, lookalikes));
        } else if is_baseline_accepted {
            return Some(Conclusion::accepted(scorer, baseline, Vec::new()));
        }
        // With only a few small spheres, the picture was taken to have none. Try it with them.
        let removes_small_spheres =
            |change: &Change| change.kind == ChangeKind::Choice(Choice::NoSmallSpheres);
        if baseline.hypothesis.changes.iter().any(removes_small_spheres) {
            let cluttered = scorer.score(baseline.hypothesis.without(&removes_small_spheres));
            if cluttered.is_accepted() && cluttered.is_aligned() == Some(true) {
                return Some(Conclusion::accepted(scorer, cluttered, Vec::new()));
            }
        }
        let (hypothesis, discrepancy) = discrepancy::locate(search, &best, &baseline)?;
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
fn try_alternatives(
    search: &Search,
    best: Candidate,
    suspect: &Change,
    lookalikes: &mut Vec<[Change; 2]>,
) -> Candidate {
    let scorer = FINE.scorer(search.scorer);
    let without = scorer.score(best.hypothesis.without(&|one| one.excludes(suspect)));
    let without = scorer.refine(without, &|_| false, 0);
    let mut moves = search.moves(&without);
    moves.retain(|next| next.step.is_none() && !next.decides(suspect));
    let contenders = successive_halving(
        search.scorer,
        &without,
        moves,
        &[&[FIRST_LOOK], &FINE.stages[1..]].concat(),
    );
    let own = (Move::of([suspect.clone()]), best);
    let leader =
        contenders.first().filter(|(_, first)| first.gain_over(&own.1) > 0.0).unwrap_or(&own);
    // Of mistakes that fit alike, name the most general: the last layer, then the most parts.
    let generality = |next: &Move| {
        let mistake = next.changes.iter().rev().find_map(Change::mistake)?;
        Some((mistake.definition().layer, mistake.parts().len()))
    };
    let alike =
        contenders.iter().chain([&own]).filter(|(_, other)| leader.1.gain_over(other) < ALIKE);
    let (named, best) = alike.fold(leader, |best, next| {
        if generality(&best.0).is_some() && generality(&next.0) > generality(&best.0) {
            next
        } else {
            best
        }
    });
    for (other, candidate) in contenders.iter().chain([&own]) {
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

/// Whether the other bounce rules fit clearly worse. Under acne or heavy noise they may not.
fn is_rule_known(scorer: Scorer, best: &Candidate) -> bool {
    if !best.hypothesis.is_diffuse() || best.hypothesis.has_mistake(Evidence::Bounces) {
        return false;
    }
    let others = Scatter::ALL.into_iter().filter(|rule| *rule != best.hypothesis.correct().scatter);
    let moves = others.map(|rule| Move::of([Change::choice(Choice::Scatter(rule))])).collect();
    score_all(scorer, best, moves, 0).iter().all(|(_, other)| best.gain_over(other) > ALIKE)
}
