//! Joins the last two stages into what happens inside the outlines.

use super::acne::{self, JUST_ABOVE_ZERO};
use super::candidate::{Candidate, SETTLED};
use super::choices::{climb, with_own_colors};
use super::faults::FaultStage;
use super::hypothesis::Hypothesis;
use super::scorer::Scorer;
use super::stage::Stage;
use super::starts::{self, with_each_rule};
use crate::check::measure::grid::Grid;
use crate::check::model::{Scatter, Shading};
use crate::series::layouts::Layout;

/// Acne is compared leniently, so it must fit this much better to end the search.
const SETTLED_WITH_ACNE: f64 = 0.6 * SETTLED;
/// A surface is smooth if fewer than one tile in this many has this variance in blue.
const GRAINY_TILES: (usize, f64) = (20, 0.4);
/// No matte surface misfits by this much, whatever its rule, depth or albedo.
const NOT_MATTE: f64 = 20.0;
/// New colours that leave more misfit than this were not the difference.
const WORTH_CLIMBING: f64 = 6.0;
/// A χ² within this much of the best, summed over the tiles, is not ruled out.
const RIVAL_WITHIN: f64 = 8.0;

pub struct Surfaces {
    pub best: Candidate,
    /// Others that match about as well; a setting on which they differ is not known.
    pub rivals: Vec<Hypothesis>,
}

/// The best account of the surfaces. It adds no fault to `setting` unless `may_blame`.
pub fn fit(grid: &Grid, setting: &Hypothesis, may_blame: bool) -> Surfaces {
    let scorer = &Scorer::new(grid, setting);
    let (mut bases, mut scored) = correct_surfaces(scorer, setting);
    let mut best = climb(scorer, scored[0].clone());
    let has_materials = best.hypothesis.correct.shading == Shading::Materials;
    if has_materials {
        bases.retain(|base| base.layout == Layout::ThreeInARow);
        bases.push(best.hypothesis.clone());
    }
    if may_blame && !is_settled(&best) {
        let stage = FaultStage { scorer, setting, bases, baseline: &best };
        let mut convincing = None;
        for round in stage.search() {
            scored.extend(round.finalists);
            convincing = Some(round.leader).filter(|leader| stage.is_convincing(leader));
        }
        best = convincing.unwrap_or(best);
    }
    if has_materials && !best.matches() {
        best = recolored(scorer, &best.hypothesis).unwrap_or(best);
    }
    let limit = best.cost() + RIVAL_WITHIN / scorer.fine.tiles.len().max(1) as f64;
    scored.retain(|candidate| candidate.matches() && candidate.cost() < limit);
    Surfaces { best, rivals: scored.into_iter().map(|rival| rival.hypothesis).collect() }
}

/// The correct surfaces that the picture may be meant to have, and the best of them, best first.
fn correct_surfaces(scorer: &Scorer, setting: &Hypothesis) -> (Vec<Hypothesis>, Vec<Candidate>) {
    let mut bases = starts::by_surface(setting);
    let mut scored = scorer.finalists(bases.clone());
    if setting.layout != Layout::TwoSpheres || is_settled(&scored[0]) {
        return (bases, scored);
    }
    let tiles = &scorer.fine.tiles;
    let grainy = tiles.iter().filter(|tile| tile.noise[2] > GRAINY_TILES.1).count();
    let is_smooth = grainy < tiles.len() / GRAINY_TILES.0;
    if setting.correct.tone.gamma == 1.0 && is_smooth && scored[0].misfit() > NOT_MATTE {
        // No grain, no gamma and nothing like a matte surface: these are meant to be normals.
        bases.retain(|base| base.correct.shading == Shading::Normals);
        scored = scorer.finalists(bases.clone());
    } else if acne::is_possible(&scorer.fine, setting) {
        let with_acne = scorer.finalists(bases.iter().flat_map(acne::each_kind).collect());
        // A wrong bounce hides which rule and which acne it came with, so keep several in play.
        bases.extend(with_each_rule(&with_acne[0].hypothesis));
        bases.push(setting.with(|p| {
            (p.t_min, p.turns_normals, p.scatter) = (JUST_ABOVE_ZERO, false, Scatter::InSphere);
        }));
        scored.extend(with_acne);
        Candidate::rank(&mut scored);
    }
    (bases, scored)
}

/// The hypothesis in colours of the learner's own, if that makes it match.
fn recolored(scorer: &Scorer, hypothesis: &Hypothesis) -> Option<Candidate> {
    let scored = scorer.score(with_own_colors(&scorer.fine, hypothesis.clone()));
    let best = if scored.misfit() < WORTH_CLIMBING { climb(scorer, scored) } else { scored };
    best.matches().then_some(best)
}

/// A rare depth or a fitted acne can stand in for a mistake, so those are looked into further.
fn is_settled(candidate: &Candidate) -> bool {
    let found = &candidate.hypothesis;
    let is_doubtful = found.has_fitted_acne || found.has_own_colors || found.has_rare_depth();
    let limit = if found.correct.has_acne() { SETTLED_WITH_ACNE } else { SETTLED };
    candidate.matches() && candidate.misfit() < limit && !is_doubtful
}
