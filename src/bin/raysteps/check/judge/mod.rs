//! Looks for the simplest program whose render matches the picture.
//!
//! The evidence is taken in the order in which it can be read. The skyline gives the scene and the
//! camera whatever the colours are. The sky, which has no noise, then gives tone and sky. Only
//! with those known are the surfaces rendered and compared.

mod diffuse;
mod grid;
mod minimise;
mod outline;
mod sky;
mod skyline;
mod specks;
mod surfaces;
mod theory;
mod tiles;
mod trial;

pub use theory::{Fault, Theory};
pub use tiles::{Amount, Departure};
pub use trial::in_parallel;

use super::answer::Layer;
use super::model::scenes::Layout;
use super::picture::Picture;
use grid::Grid;
use skyline::Skylines;
use trial::Trial;

/// A picture with fewer rows or columns shows too little.
pub const LEAST_SIDE: usize = 16;

/// The best account of a picture.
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
}

pub fn diagnose(picture: &Picture) -> Diagnosis {
    let mut diagnosis = Diagnosis {
        theory: None,
        unexplained: None,
        surfaces_match: false,
        rivals: Vec::new(),
        has_soft_edges: false,
    };
    if picture.width.min(picture.height) < LEAST_SIDE {
        return diagnosis;
    }
    let specks = specks::find(picture);
    let grid = Grid::new(picture, &specks);
    let skylines = Skylines::measure(&grid);
    diagnosis.has_soft_edges = skyline::has_soft_edges(picture, &grid, &skylines);

    let outlines = outline::fit(&grid, &skylines);
    let skies = sky::fit(&grid, &skylines, &outlines.theories);
    let sky_departure = skies.first().and_then(|sky| sky.departure.clone());
    let sky_is_known = !skies.is_empty() && sky_departure.is_none();

    let closed = (outlines.departure.is_some() || !sky_is_known)
        .then(|| surfaces::recognise_closed(&grid))
        .flatten();
    let starts: Vec<Theory> = match closed {
        Some(theory) => vec![theory],
        None if !sky_is_known && !outlines.is_familiar => return diagnosis,
        None => {
            diagnosis.unexplained = match (outlines.departure, sky_departure) {
                (Some(departure), _) => Some((Layer::Geometry, departure)),
                (None, Some(departure)) => Some((skies[0].suspect, departure)),
                (None, None) => None,
            };
            if skies.is_empty() {
                outlines.theories
            } else {
                skies.into_iter().map(|sky| sky.theory).collect()
            }
        }
    };

    // Below a layer that is wrong in an unknown way, look for no mistakes: any would be an echo.
    let may_accuse = diagnosis.unexplained.is_none();
    let mut best: Option<(Trial, Vec<Theory>)> = None;
    for start in starts {
        let found = surfaces::fit(&grid, start, may_accuse);
        if best.as_ref().is_none_or(|(best, _)| found.0.is_better_than(best)) {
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
    if theory.layout == Layout::Final {
        diagnosis.surfaces_match = false;
    }
    Diagnosis { theory: Some(theory), rivals, ..diagnosis }
}
