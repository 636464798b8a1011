//! Everything above the surfaces: the scene, the camera, the sky and the tone.

use super::hypothesis::Theory;
use super::sky::{self, Sky};
use super::{outline, skyless};
use crate::check::answer::Layer;
use crate::check::measure::grid::Grid;
use crate::check::measure::picture::Format;
use crate::check::measure::profile::CONVERSIONS;
use crate::check::measure::skyline::Skylines;
use crate::check::measure::tiles::Departure;

pub struct Setting {
    pub grid: Grid,
    /// Equally good accounts, for the surfaces to choose among.
    pub theories: Vec<Theory>,
    pub unexplained: Option<(Layer, Departure)>,
}

impl Setting {
    /// `None` for a picture of something else.
    pub fn find(mut grid: Grid, skylines: &Skylines) -> Option<Setting> {
        let closed = |grid: &Grid| {
            Some(Setting {
                theories: vec![skyless::recognise(grid)?],
                grid: grid.clone(),
                unexplained: None,
            })
        };
        if !skylines.show_sky() {
            return closed(&grid);
        }
        let outlines = outline::fit(&grid, skylines);
        let mut skies = sky::fit(&grid, skylines, &outlines.theories);
        if (outlines.departure.is_some() || !is_plain(&skies))
            && let Some(setting) = closed(&grid)
        {
            return Some(setting);
        }

        // A sky that only dials can match may be a correct one, seen through a screen's profile.
        if grid.format != Format::Ppm && !is_plain(&skies) {
            for converted in CONVERSIONS.iter().map(|conversion| grid.converted(conversion)) {
                let other = sky::fit(&converted, skylines, &outlines.theories);
                if is_plain(&other)
                    && other[0]
                        .theory
                        .faults
                        .iter()
                        .all(|fault| fault.mistake.layer == Layer::Geometry)
                {
                    (grid, skies) = (converted, other);
                    break;
                }
            }
        }

        let is_all_sky =
            outlines.departure.is_none() && outlines.theories[0].correct.spheres.is_empty();
        if !(outlines.is_familiar || is_plain(&skies) || is_all_sky) {
            return None;
        }
        let sky_trouble = skies.first().and_then(|sky| Some((sky.suspect, sky.departure.clone()?)));
        let unexplained =
            outlines.departure.map(|departure| (Layer::Geometry, departure)).or(sky_trouble);
        let theories = if skies.is_empty() {
            outlines.theories
        } else {
            skies.into_iter().map(|sky| sky.theory).collect()
        };
        Some(Setting { grid, theories, unexplained })
    }
}

/// Whether the sky is matched with no dial turned to suit it.
fn is_plain(skies: &[Sky]) -> bool {
    let has_no_dials = |sky: &Sky| {
        sky.theory
            .faults
            .iter()
            .all(|fault| fault.dials.is_empty() || fault.mistake.layer == Layer::Geometry)
    };
    skies.first().is_some_and(|sky| sky.departure.is_none() && has_no_dials(sky))
}
