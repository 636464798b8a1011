//! How far a render is from the picture in one cell: a χ² term with a robust loss.

use super::cells::Cell;
use super::grid::Grid;
use super::picture::Format;
use crate::model::{Estimate, SceneRegion, Tone};
use raysteps::Color;

/// The loss is Student's, with this many degrees of freedom: past about two deviations it grows
/// slowly, so that one wrong object cannot outvote the rest.
const DEGREES_OF_FREEDOM: f64 = 5.0;
/// The penalty for multiplying a variance by e. For light that is guessed, it is about the right
/// program's χ². For noise it is far less, or a smooth imitation would beat the grainy truth.
const UNCERTAINTY_PENALTY: f64 = 0.6;
const NOISE_PENALTY: f64 = 0.12;
/// A χ² this large cannot be noise.
const OUTLIER: f64 = 12.0;
/// A pixel with this variance, in levels squared, has plain noise.
const GRAINY: f64 = 10.0;
/// Stands in for a residual that is infinite or NaN, in levels.
const UNBOUNDED_LEVELS: f64 = 1e6;
/// The share of the light by which correct programs differ, in their t_min or their rounding, say.
const LEEWAY: f64 = 0.004;
/// Programs clamp to 254 or to 255, so nothing above this tells them apart.
const WHITE: f64 = 254.5;
/// Compression spills this share of a bright channel into a dark one.
const JPEG_SPILL: f64 = 0.02;
/// A channel counts as dark for that spill if another is this many times as bright.
const DARK_RATIO: f64 = 3.0;

/// The picture compared with a render, in one cell.
#[derive(Clone, Copy)]
pub struct Residual {
    pub region: SceneRegion,
    pub expected: [f64; 3],
    /// The picture's levels less the expected ones.
    pub difference: [f64; 3],
    /// The variance that noise and rounding give `difference`.
    pub variance: [f64; 3],
    /// Each channel's squared difference over its variance, averaged. At most about 1 if right.
    pub chi_square: f64,
    /// The penalty for the render's own part in `variance`. It is added to the loss, as in any
    /// likelihood, or the most uncertain render would always win.
    pub variance_penalty: f64,
}

impl Residual {
    /// `leeway` is a further share of the light by which this render may be off.
    pub fn new(
        grid: &Grid,
        cell: &Cell,
        (estimate, region): (Estimate, SceneRegion),
        tone: &Tone,
        leeway: f64,
    ) -> Residual {
        let clip = |level: f64| if grid.is_clipped { level.clamp(0.5, WHITE) } else { level };
        let levels_of = |light: Color| {
            let [red, green, blue] = tone.levels(light);
            [clip(red), clip(green), clip(blue)]
        };
        let expected = levels_of(estimate.light);
        let brighter = levels_of((1.0 + LEEWAY) * estimate.light + render_error(&estimate, cell));
        let is_uncertain = leeway > 0.0 || estimate.uncertainty > 0.0;
        let uncertain = if is_uncertain {
            levels_of((1.0 + leeway) * estimate.light + estimate.uncertainty * Color::WHITE)
        } else {
            expected
        };

        let (mut difference, mut variance) = ([0.0; 3], [0.0; 3]);
        let (mut chi_square, mut by_noise, mut by_uncertainty) = (0.0, 1.0, 1.0);
        for c in 0..3 {
            let of_jpeg = if grid.format == Format::Jpeg { jpeg_spill(expected, c) } else { 0.0 };
            let of_noise = cell.variance[c] + of_jpeg.powi(2) + (brighter[c] - expected[c]).powi(2);
            variance[c] = of_noise + (uncertain[c] - expected[c]).powi(2);
            let error = clip(level_of_mean_light(cell, tone, c)) - expected[c];
            difference[c] = if error.is_finite() { error } else { UNBOUNDED_LEVELS };
            chi_square = (chi_square + difference[c] * difference[c] / variance[c] / 3.0)
                .min(UNBOUNDED_LEVELS);
            (by_noise, by_uncertainty) =
                (by_noise * of_noise / cell.variance[c], by_uncertainty * variance[c] / of_noise);
        }
        // For an outlier, more variance would lower the robust loss. This term cancels that gain.
        let of_outlier = DEGREES_OF_FREEDOM * chi_square * chi_square
            / (chi_square * chi_square + OUTLIER * OUTLIER);
        let of_uncertainty = if by_uncertainty > 1.0 {
            libm::log(by_uncertainty) * (UNCERTAINTY_PENALTY + of_outlier)
        } else {
            0.0
        };
        let variance_penalty =
            (libm::log(by_noise) * (NOISE_PENALTY + of_outlier) + of_uncertainty) / 3.0;
        Residual { region, expected, difference, variance, chi_square, variance_penalty }
    }

    /// The robust loss.
    pub fn misfit(&self) -> f64 {
        DEGREES_OF_FREEDOM * libm::log1p(self.chi_square / DEGREES_OF_FREEDOM)
    }

    /// The weight that makes least squares follow the robust loss.
    pub fn weight(&self, channel: usize) -> f64 {
        1.0 / (3.0 * self.variance[channel] * (1.0 + self.chi_square / DEGREES_OF_FREEDOM))
    }
}

/// How far off the render's light may be for its noise.
fn render_error(estimate: &Estimate, cell: &Cell) -> Color {
    let of = |variance: f64, channel: usize| {
        // Only where the picture has noise can a rare event have been missed.
        let unsampled = estimate.unsampled.powi(2) * (cell.noise[channel] / GRAINY).min(1.0);
        (variance.max(0.0) + unsampled).sqrt()
    };
    Color::new(of(estimate.variance.x, 0), of(estimate.variance.y, 1), of(estimate.variance.z, 2))
}

/// The level of the cell's mean light, which is not its mean level. Exact for gammas 1 and 2.
fn level_of_mean_light(cell: &Cell, tone: &Tone, channel: usize) -> f64 {
    let (mean, gamma) = (cell.mean[channel], tone.gamma_of(tone.channels[channel]));
    if gamma == 1.0 {
        return mean;
    }
    (mean * mean + (gamma - 1.0) * cell.spread[channel]).max(0.0).sqrt()
}

fn jpeg_spill(levels: [f64; 3], channel: usize) -> f64 {
    JPEG_SPILL * (levels[0].max(levels[1]).max(levels[2]) - DARK_RATIO * levels[channel]).max(0.0)
}
