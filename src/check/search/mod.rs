//! Looks for the simplest program whose render matches the picture.
//!
//! This is model selection: a [`Hypothesis`] costs its misfit plus a penalty for each fault and free
//! number. The evidence is taken in the order in which it can be read, a `Stage` for each kind:
//!
//! 1. `outline`: the skyline gives the scene and the camera, whatever the colours are.
//! 2. `sky`: it has no noise, so it gives the tone and the sky. (`skyless` stands in for both.)
//! 3. `choices`: the surfaces give what the learner chose,
//! 4. `faults`: and, if no choice explains them, what went wrong.
//!
//! A new kind of evidence is a new stage; a new kind of freedom is a field of the hypothesis with a
//! penalty. The thresholds were set on the corpus in `tests/corpus/` and on learners' pictures.

mod acne;
mod candidate;
mod choices;
mod diffuse;
mod faults;
mod hypothesis;
mod minimise;
mod outline;
mod residuals;
mod scorer;
mod setting;
mod sky;
mod skyless;
mod stage;
mod starts;
mod surfaces;
mod tally;
#[cfg(test)]
mod tests;
mod tiling;

pub use hypothesis::Hypothesis;

use super::layer::Layer;
use super::measure::comparison::Departure;
use super::measure::grid::Grid;
use super::measure::picture::{LEAST_SIDE, Picture};
use super::measure::skyline::{self, Skylines};
use super::measure::specks;
use super::mistakes::Evidence;
use candidate::Candidate;
use hypothesis::Fault;
use setting::{Setting, is_of_geometry};
use surfaces::Surfaces;

/// Specks are blamed on bounces if this many tenths of them lie on surfaces.
const TENTHS_ON_SURFACES: usize = 9;

/// The best account of a picture.
pub struct Account {
    pub hypothesis: Hypothesis,
    /// The first layer in which the hypothesis fails, and how.
    pub unexplained: Option<(Layer, Departure)>,
    /// Whether the surfaces matched, so that the hypothesis's settings can be believed.
    pub surfaces_match: bool,
    /// Other hypotheses that match about as well; a setting on which they differ is not known.
    pub rivals: Vec<Hypothesis>,
    /// Whether outlines are antialiased.
    pub has_soft_edges: bool,
    /// Whether a screen's colour profile was undone first.
    pub is_converted: bool,
}

/// `None` for a picture of something else.
pub fn account_for(picture: &Picture) -> Option<Account> {
    if picture.width.min(picture.height) < LEAST_SIDE {
        return None;
    }
    let specks = specks::find(picture);
    let grid = Grid::new(picture, &specks);
    let skylines = Skylines::measure(&grid);
    let Setting { grid, hypotheses, mut unexplained } = Setting::find(grid, &skylines)?;

    // Below a layer that is wrong in an unknown way, look for no mistakes: any would be an echo.
    let Surfaces { best, rivals } = best_surfaces(&grid, &hypotheses, unexplained.is_none())?;
    let (surfaces_match, Candidate { mut hypothesis, comparison }) = (best.matches(), best);
    match unexplained {
        None if surfaces_match => {
            hypothesis.faults.extend(speck_fault(picture, &specks, &hypothesis))
        }
        None => {
            // A flexible fault can mimic others, so it stands only if the surfaces agree.
            let is_guess = |fault: &Fault| is_of_geometry(fault) && fault.is_flexible();
            let was_guessed = hypothesis.faults.iter().any(is_guess);
            hypothesis.faults.retain(|fault| !is_guess(fault));
            let layer = if was_guessed { Layer::Geometry } else { Layer::Shading };
            unexplained = Some((layer, comparison.departure));
        }
        Some((Layer::Geometry, _)) => {
            hypothesis.faults.retain(|fault| !is_of_geometry(fault) && !fault.is_fitted());
        }
        Some(_) => {}
    }
    let has_soft_edges = skyline::has_soft_edges(picture, &grid, &skylines);
    let is_converted = grid.is_converted;
    Some(Account { hypothesis, unexplained, surfaces_match, rivals, has_soft_edges, is_converted })
}

/// The surfaces under the first setting that lets them match, or else under the nearest.
fn best_surfaces(grid: &Grid, settings: &[Hypothesis], may_blame: bool) -> Option<Surfaces> {
    let mut tried = Vec::new();
    for setting in settings {
        tried.push(surfaces::fit(grid, setting, may_blame));
        if !may_blame || tried.iter().any(|surfaces| surfaces.best.matches()) {
            break;
        }
    }
    tried.into_iter().min_by(|a, b| a.best.order(&b.best))
}

/// The fault that leaves these specks, if they lie only where the hypothesis has surfaces.
fn speck_fault(picture: &Picture, specks: &[usize], hypothesis: &Hypothesis) -> Option<Fault> {
    let program = hypothesis.program();
    let is_on_surface = |number: &&usize| {
        let u = ((**number % picture.width) as f64 + 0.5) / picture.width as f64;
        let v = ((**number / picture.width) as f64 + 0.5) / picture.height as f64;
        program.hit(&program.view.sharp_ray(u, v)).is_some()
    };
    let on_surfaces = specks.iter().filter(is_on_surface).count();
    let fits = !specks.is_empty() && 10 * on_surfaces >= TENTHS_ON_SURFACES * specks.len();
    hypothesis.with_each_fault(Evidence::Specks).pop().filter(|_| fits)?.faults.pop()
}
