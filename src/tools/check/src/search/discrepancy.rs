//! What can be said of a picture that the best hypothesis does not match.

use super::candidate::{Candidate, RegionFit};
use super::change::Change;
use super::contexts::shading_contexts;
use super::grain::is_grainless;
use super::hypothesis::Hypothesis;
use super::recognition::{is_in_place, is_recognised};
use super::scorer::Scorer;
use super::stepwise::FINE;
use super::strategy::{Search, has_right_view};
use crate::layer::Layer;
use crate::measure::residual::Residual;
use crate::model::{Edit, SceneRegion};
use raysteps::series;

/// A sphere reflects its neighbours' errors, so blame takes this share of the worst misfit.
const SHARE_OF_WORST: f64 = 0.45;
/// A region of fewer cells shows too little to be blamed while a larger one is wrong.
const LEAST_CELLS: usize = 4;
/// A cell is reported as differing above this χ², which is about two and a half deviations.
const DEPARTING: f64 = 6.0;
/// Blue is even if it varies by less than this many levels and this share of itself.
const EVEN_BLUE_LEVELS: f64 = 2.0;
const EVEN_BLUE_SHARE: f64 = 0.01;
/// The levels of a blue of 1, under any way of rounding.
const FULL_BLUE: std::ops::Range<f64> = 253.0..257.0;

/// What is wrong in a way that nothing known reproduces.
pub struct Discrepancy {
    pub layer: Layer,
    /// The regions that are wrong.
    pub regions: Vec<SceneRegion>,
    /// The share of those regions' cells that differ, and the middle and residual of the worst.
    pub share: f64,
    pub place: [f64; 2],
    pub worst: Residual,
    /// Whether the book's own sky is there to be seen, which shows the gamma.
    pub shows_gamma: bool,
}

/// The nearest correct program, and the first layer in which the picture departs from it. `None` if
/// it is of another scene.
pub fn locate(
    search: &Search,
    best: &Candidate,
    baseline: &Candidate,
) -> Option<(Hypothesis, Discrepancy)> {
    let scorer = FINE.scorer(search.scorer);
    let nearest = scorer.score(nearest_correct(search, best, baseline));
    let (hypothesis, is_aligned) = (&nearest.hypothesis, is_in_place(scorer, &nearest));
    let is_named_by_user = scorer.prior.is_step_given && scorer.prior.expects(hypothesis.step);
    if !is_named_by_user && !is_recognised(scorer, &nearest, best) {
        return None;
    }
    let mut wrong = nearest.regions();
    wrong.retain(|fit| !fit.matches());
    if wrong.is_empty() {
        wrong.extend(nearest.regions().into_iter().max_by(|a, b| a.misfit.total_cmp(&b.misfit)));
    }
    let sky = wrong.iter().find(|fit| fit.region == SceneRegion::Sky);
    let spheres: Vec<RegionFit> =
        wrong.iter().copied().filter(|fit| matches!(fit.region, SceneRegion::Sphere(_))).collect();
    let (layer, regions) = if is_aligned && sky.is_some_and(|sky| !sky.is_mostly_right()) {
        (layer_of_sky(scorer, &nearest, best), vec![SceneRegion::Sky])
    } else if !is_aligned || sky.is_some() || spheres.is_empty() {
        (Layer::Geometry, wrong.iter().map(|fit| fit.region).collect())
    } else {
        (Layer::Shading, worst_of(spheres))
    };
    let own = (scorer.cells.iter().zip(&nearest.residuals))
        .filter(|(_, one)| regions.contains(&one.region));
    let departing = own.clone().filter(|(_, residual)| residual.chi_square > DEPARTING).count();
    let (cell, worst) = own.clone().max_by(|a, b| a.1.chi_square.total_cmp(&b.1.chi_square))?;
    let share = departing as f64 / own.count() as f64;
    let has_own_sky = hypothesis.has(Edit::Sky) || hypothesis.has(Edit::SkyTop);
    let shows_gamma = layer > Layer::Sky && nearest.shows_right_sky() && !has_own_sky;
    Some((
        hypothesis.clone(),
        Discrepancy { layer, share, place: cell.middle(), worst: *worst, regions, shows_gamma },
    ))
}

/// The learner's scene is kept only where the best fit has it right, so that a choice of theirs is
/// not blamed. Elsewhere an edit has only made a wrong region less wrong.
fn nearest_correct(search: &Search, best: &Candidate, baseline: &Candidate) -> Hypothesis {
    if has_right_view(best) {
        let is_wrong = |number| {
            best.regions()
                .iter()
                .any(|fit| fit.region == SceneRegion::Sphere(number) && !fit.fits_well())
        };
        let is_guess = |change: &Change| {
            change.scene_edit().and_then(|edit| edit.sphere()).is_some_and(is_wrong)
        };
        return best.hypothesis.without(&|change| change.mistake().is_some() || is_guess(change));
    }
    let changes_view = |change: &Change| change.scene_edit().is_some_and(Edit::changes_view);
    let nearest =
        if best.is_aligned() == Some(true) && best.has_right_sky() { best } else { baseline };
    let unchanged = nearest.hypothesis.without(&|change| !change.is_pixel_shift());
    // Matte may be nearest in colour, but it would have left a grain.
    let is_smooth = nearest.hypothesis.is_diffuse() && is_grainless(search.scorer, nearest);
    let others = shading_contexts(&unchanged, &search.starts).into_iter().filter(|_| is_smooth);
    let normals =
        others.filter_map(|start| start.step).find(|step| step.shading == series::Shading::Normals);
    match normals {
        Some(step) => Hypothesis { step, ..unchanged },
        None => nearest.hypothesis.without(&|change| change.is_reported() && !changes_view(change)),
    }
}

fn worst_of(mut spheres: Vec<RegionFit>) -> Vec<SceneRegion> {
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

/// Whether a wrong sky is due to the blend or the tone. Both ends of the blend have full blue, so
/// no mistake in the blend can change the blue.
fn layer_of_sky(scorer: Scorer, candidate: &Candidate, best: &Candidate) -> Layer {
    let sky = scorer.cells_in(candidate, &[SceneRegion::Sky]);
    let blues = sky.iter().map(|cell| cell.mean[2]);
    let (least, most) = (blues.clone().fold(f64::INFINITY, f64::min), blues.fold(0.0, f64::max));
    let is_even = most - least < EVEN_BLUE_LEVELS + EVEN_BLUE_SHARE * most;
    let is_gradient = candidate.hypothesis.step.chapter.number == 1;
    if is_gradient
        || best.has_tone_mistake_and_right_sky()
        || (is_even && !FULL_BLUE.contains(&most))
    {
        Layer::Tone
    } else {
        Layer::Sky
    }
}
