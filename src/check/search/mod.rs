//! Looks for the simplest program whose render matches the picture.
//!
//! The evidence is taken in the order in which it can be read. The skyline gives the scene and the
//! camera whatever the colours are. The sky, which has no noise, then gives tone and sky. Only
//! with those known are the surfaces rendered and compared.

mod choices;
mod diffuse;
mod hypothesis;
mod minimise;
mod outline;
mod scorer;
mod setting;
mod sky;
mod skyless;
mod surfaces;

pub use crate::check::measure::tiles::{Amount, Departure};
pub use hypothesis::{Fault, Theory};
pub use scorer::in_parallel;

use super::answer::Layer;
use crate::check::measure::grid::Grid;
use crate::check::measure::picture::Picture;
use crate::check::measure::skyline::Skylines;
use crate::check::measure::{skyline, specks};
use scorer::Trial;
use setting::Setting;

/// A picture with fewer rows or columns shows too little.
pub const LEAST_SIDE: usize = 16;

/// The best account of a picture.
#[derive(Default)]
pub struct Diagnosis {
    /// `None` for a picture of something else.
    pub theory: Option<Theory>,
    /// The first layer in which the theory fails, and how.
    pub unexplained: Option<(Layer, Departure)>,
    /// Whether the surfaces matched, so that the theory's settings can be believed.
    pub surfaces_match: bool,
    /// Other theories that match about as well; a setting on which they differ is not known.
    pub rivals: Vec<Theory>,
    /// Whether outlines are antialiased.
    pub has_soft_edges: bool,
    /// Whether a screen's colour profile was undone first.
    pub is_converted: bool,
}

pub fn diagnose(picture: &Picture) -> Diagnosis {
    if picture.width.min(picture.height) < LEAST_SIDE {
        return Diagnosis::default();
    }
    let specks = specks::find(picture);
    let grid = Grid::new(picture, &specks);
    let skylines = Skylines::measure(&grid);
    let Some(setting) = Setting::find(grid, &skylines) else { return Diagnosis::default() };
    let Setting { grid, theories: starts, unexplained } = setting;
    let mut diagnosis = Diagnosis {
        unexplained,
        has_soft_edges: skyline::has_soft_edges(picture, &grid, &skylines),
        is_converted: grid.is_converted,
        ..Diagnosis::default()
    };

    // Below a layer that is wrong in an unknown way, look for no mistakes: any would be an echo.
    let may_accuse = diagnosis.unexplained.is_none();
    let mut best: Option<(Trial, Vec<Theory>)> = None;
    for start in starts {
        let found = surfaces::fit(&grid, start, may_accuse);
        if best.as_ref().is_none_or(|(best, _)| found.0.order(best).is_lt()) {
            best = Some(found);
        }
        if !may_accuse || best.as_ref().is_some_and(|(best, _)| best.comparison.matches()) {
            break;
        }
    }
    let Some((Trial { mut theory, comparison }, rivals)) = best else { return diagnosis };

    diagnosis.surfaces_match = comparison.matches();
    if may_accuse && !comparison.matches() {
        // A mistake with free dials can mimic others, so it stands only if the surfaces agree.
        let is_guess =
            |fault: &Fault| fault.mistake.layer == Layer::Geometry && fault.dials.len() > 1;
        let layer =
            if theory.faults.iter().any(is_guess) { Layer::Geometry } else { Layer::Shading };
        theory.faults.retain(|fault| !is_guess(fault));
        diagnosis.unexplained = Some((layer, comparison.departure));
    } else if may_accuse {
        theory.faults.extend(specks::fault(picture, &specks, &theory));
    } else if matches!(diagnosis.unexplained, Some((Layer::Geometry, _))) {
        theory
            .faults
            .retain(|fault| fault.mistake.layer != Layer::Geometry && fault.dials.is_empty());
    }
    Diagnosis { theory: Some(theory), rivals, ..diagnosis }
}
