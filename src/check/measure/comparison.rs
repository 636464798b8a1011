//! How well a render matches a picture's tiles: a χ² test with a robust loss.

use super::grid::Grid;
use super::picture::Format;
use super::tiles::Tile;
use crate::check::finding::Amount;
use crate::check::model::Tone;
use crate::vec3::Color;

/// The right program scores about 1 or less. This leaves room for errors that are not modelled.
const MOST_MISFIT: f64 = 1.8;
/// A squared residual beyond this, about 5.5 deviations, is not noise: the tile is an outlier.
const OUTLIER: f64 = 30.0;
/// About two of a picture's tiles may be outliers, under a mouse pointer, say.
const MOST_OUTLIERS: f64 = 0.012;
/// A tile counts as departing, for the share that the learner is told, from about 2.5 deviations.
const DEPARTING: f64 = 6.0;
/// Past three deviations the loss grows slowly, so that a few tiles cannot outvote the rest.
const ROBUST_FROM: f64 = 9.0;
/// Stands in for a squared residual that is infinite or NaN.
const UNBOUNDED_SQUARE: f64 = 1e12;
/// Colour profiles and compression spill these shares of a bright channel into a dark one.
const PROFILE_SPILL: f64 = 0.06;
const JPEG_SPILL: f64 = 0.012;
/// A channel is dark, for that purpose, if another is this many times as bright.
const DARK_RATIO: f64 = 3.0;

/// A render's mean light over a tile, and the variance of that mean.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    pub light: Color,
    pub variance: Color,
}

#[derive(Clone, Default)]
pub struct Comparison {
    /// The reduced χ²: the mean squared residual, in units of what noise and rounding allow.
    pub misfit: f64,
    /// The share of tiles that are far out.
    pub outliers: f64,
    pub departure: Departure,
}

/// Where a picture is furthest from a render.
#[derive(Clone, Default)]
pub struct Departure {
    /// The `u` and `v` of the place.
    pub place: (f64, f64),
    pub sphere: Option<usize>,
    /// The share of what was compared that departs.
    pub share: f64,
    /// An outline's offset is a share of the picture's height.
    pub amount: Amount,
}

impl Estimate {
    /// From the sum of `count` samples and the sum of their squares.
    pub fn of(sum: Color, squares: Color, count: usize) -> Estimate {
        let light = sum / count as f64;
        let [red, green, blue] =
            (squares / count as f64 - light * light).to_array().map(|spread| spread.max(0.0));
        Estimate { light, variance: Color::new(red, green, blue) / count as f64 }
    }
}

impl Comparison {
    pub fn matches(&self) -> bool {
        self.misfit <= MOST_MISFIT && self.outliers <= MOST_OUTLIERS
    }
}

/// Compares a render with the tiles, allowing it to be off by the share `leeway` of the light.
pub fn compare(
    grid: &Grid,
    tone: &Tone,
    tiles: &[Tile],
    estimates: &[Estimate],
    leeway: f64,
) -> Comparison {
    let levels = |light: Color| {
        tone.levels(light)
            .map(|level| if grid.is_clamped { level.clamp(0.5, 255.5) } else { level })
    };
    let (mut total, mut outliers, mut departing, mut worst) = (0.0, 0.0, 0.0, -1.0);
    let mut departure = Departure::default();
    for (tile, Estimate { light, variance }) in tiles.iter().zip(estimates) {
        let (found, expected) = (tile.levels(tone), levels(*light));
        let error = Color::new(variance.x.sqrt(), variance.y.sqrt(), variance.z.sqrt());
        let brighter = levels((1.0 + leeway) * *light + error);
        let squares = [0, 1, 2].map(|c| {
            let (of_render, of_file) = (brighter[c] - expected[c], spill(grid, expected, c));
            (found[c] - expected[c]).powi(2)
                / (tile.variance[c] + of_render.powi(2) + of_file.powi(2))
        });
        let square = (squares.iter().sum::<f64>() / 3.0).min(UNBOUNDED_SQUARE);
        total += robust_loss(square);
        departing += f64::from(square > DEPARTING);
        outliers += f64::from(square > OUTLIER);
        if square > worst {
            worst = square;
            let amount = Amount::Levels(found, expected);
            departure = Departure { place: tile.middle, sphere: tile.sphere, share: 0.0, amount };
        }
    }
    let count = tiles.len().max(1) as f64;
    Comparison {
        misfit: total / count,
        outliers: outliers / count,
        departure: Departure { share: departing / count, ..departure },
    }
}

fn robust_loss(square: f64) -> f64 {
    if square < ROBUST_FROM { square } else { ROBUST_FROM * (1.0 + (square / ROBUST_FROM).ln()) }
}

/// How many levels the file's form may have added to a channel.
fn spill(grid: &Grid, levels: [f64; 3], channel: usize) -> f64 {
    let share = match grid.format {
        _ if grid.is_converted => PROFILE_SPILL,
        Format::Jpeg => JPEG_SPILL,
        _ => 0.0,
    };
    share * (levels[0].max(levels[1]).max(levels[2]) - DARK_RATIO * levels[channel]).max(0.0)
}
