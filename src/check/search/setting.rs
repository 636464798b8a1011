//! Joins the first two stages into everything above the surfaces: scene, camera, sky and tone.

use super::hypothesis::{Fault, Hypothesis};
use super::sky::{self, Sky};
use super::{outline, skyless};
use crate::check::layer::Layer;
use crate::check::measure::comparison::Departure;
use crate::check::measure::grid::Grid;
use crate::check::measure::picture::Format;
use crate::check::measure::profile::CONVERSIONS;
use crate::check::measure::skyline::Skylines;

pub struct Setting {
    pub grid: Grid,
    /// Equally good accounts, for the surfaces to choose among.
    pub hypotheses: Vec<Hypothesis>,
    pub unexplained: Option<(Layer, Departure)>,
}

impl Setting {
    /// `None` for a picture of something else.
    pub fn find(mut grid: Grid, skylines: &Skylines) -> Option<Setting> {
        if !skylines.show_sky() {
            return Setting::without_sky(&grid);
        }
        let outlines = outline::fit(&grid, skylines);
        let mut skies = sky::fit(&grid, skylines, &outlines.hypotheses);
        if (outlines.departure.is_some() || !is_plain(&skies))
            && let Some(setting) = Setting::without_sky(&grid)
        {
            return Some(setting);
        }
        if !is_plain(&skies)
            && let Some(undone) = without_profile(&grid, skylines, &outlines.hypotheses)
        {
            (grid, skies) = undone;
        }
        let is_all_sky =
            outlines.departure.is_none() && outlines.hypotheses[0].correct.spheres.is_empty();
        if !(outlines.is_familiar || is_plain(&skies) || is_all_sky) {
            return None;
        }
        let of_outline = outlines.departure.map(|departure| (Layer::Geometry, departure));
        let unexplained = of_outline.or_else(|| skies.first()?.trouble.clone());
        let hypotheses = if skies.is_empty() {
            outlines.hypotheses
        } else {
            skies.into_iter().map(|sky| sky.hypothesis).collect()
        };
        Some(Setting { grid, hypotheses, unexplained })
    }

    fn without_sky(grid: &Grid) -> Option<Setting> {
        let hypotheses = vec![skyless::recognise(grid)?];
        Some(Setting { grid: grid.clone(), hypotheses, unexplained: None })
    }
}

/// The grid and its sky, if that is a correct one seen through a screen's colour profile.
fn without_profile(
    grid: &Grid,
    skylines: &Skylines,
    outlines: &[Hypothesis],
) -> Option<(Grid, Vec<Sky>)> {
    let conversions = CONVERSIONS.iter().filter(|_| grid.format != Format::Ppm);
    conversions.map(|conversion| grid.converted(conversion)).find_map(|converted| {
        let skies = sky::fit(&converted, skylines, outlines);
        let is_correct = is_plain(&skies) && skies[0].hypothesis.faults.iter().all(is_of_geometry);
        is_correct.then_some((converted, skies))
    })
}

/// Whether the sky is matched with no number fitted to suit it.
fn is_plain(skies: &[Sky]) -> bool {
    let is_fixed = |fault: &Fault| !fault.is_fitted() || is_of_geometry(fault);
    let best = skies.first();
    best.is_some_and(|sky| sky.trouble.is_none() && sky.hypothesis.faults.iter().all(is_fixed))
}

pub fn is_of_geometry(fault: &Fault) -> bool {
    fault.definition.layer == Layer::Geometry
}
