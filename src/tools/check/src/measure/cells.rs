//! The rectangles on which a picture is judged: large ones all over, and small ones where it is busy.

use super::grid::{Grid, Patch, Rectangle};
use super::picture::Format;
use crate::model::Area;
use crate::sort::sort_by_score;
use raysteps::Random;

/// About this many large cells cover a picture.
const LARGE_CELLS: f64 = 220.0;
/// How many of the busiest cells are added at half a large cell's size, and at a quarter.
const SMALL_CELLS: [usize; 2] = [200, 130];
/// The side of the smallest cell, in pixels of the render.
const LEAST_CELL_SIDE: f64 = 3.0;
/// A cell is left out if the file has less than this share of it.
const LEAST_PRESENT: f64 = 0.9;
/// Noise is measured over this many more bins on every side, to steady it in a small cell.
const NOISE_MARGIN: usize = 2;
/// How many pixels an outline may be from where the best view puts it, in an exact file and in a
/// JPEG, which smears it.
const PLACEMENT_ERROR: [f64; 2] = [0.35, 0.7];
/// The most that a few bright pixels among black ones may multiply a cell's variance by.
const MOST_SPARSENESS: f64 = 30.0;
/// Noise takes the furthest of a cell's ninths about this many deviations out.
const DEVIATIONS: f64 = 2.2;
/// Below this level a cell may be black by chance.
const NEARLY_BLACK: f64 = 8.0;
/// Two cells have one colour within this many deviations, or this share, which the eye hardly sees.
const SAME_COLOR_DEVIATIONS: f64 = 3.0;
const SAME_COLOR_SHARE: f64 = 0.04;
/// A flat picture has one colour in this share of its cells. An edge row or column may be another.
const FLAT_SHARE: f64 = 0.97;

/// A rectangle of the picture, and the statistics of its levels.
#[derive(Clone)]
pub struct Cell {
    pub area: Area,
    pub is_large: bool,
    pub mean: [f64; 3],
    /// The variance among its pixels.
    pub spread: [f64; 3],
    /// The part of `spread` that is noise.
    pub noise: [f64; 3],
    /// The variance of the mean: from noise, from the file's form, and from where pixels are placed.
    pub variance: [f64; 3],
    /// How many levels the cell is from flat, noise aside.
    pub unevenness: f64,
}

/// Cuts the picture into cells, the large ones first.
pub fn cut(grid: &Grid) -> Vec<Cell> {
    let least = LEAST_CELL_SIDE * grid.pixel_size().floor();
    let side = ((grid.width * grid.height) as f64 / LARGE_CELLS).sqrt().max(least);
    let large =
        [grid.width, grid.height].map(|size| (size as f64 / side).round().max(1.0) as usize);
    let mut cells = all_of_size(grid, large, true);
    for (split, most) in [2, 4].into_iter().zip(SMALL_CELLS) {
        if side / split as f64 >= least {
            let mut small = all_of_size(grid, large.map(|count| count * split), false);
            sort_by_score(&mut small, |cell| -cell.unevenness);
            cells.extend(small.into_iter().take(most));
        }
    }
    add_variance_to_black_cells(&mut cells);
    cells
}

/// The cells' levels, if they are the same all over.
pub fn only_color(cells: &[Cell]) -> Option<[f64; 3]> {
    let large: Vec<&Cell> = cells.iter().filter(|cell| cell.is_large).collect();
    let middle = large.get(large.len() / 2)?;
    let is_same = |cell: &&&Cell| {
        let noise = |c: usize| (cell.variance[c] + middle.variance[c]).sqrt();
        let leeway =
            |c: usize| (SAME_COLOR_DEVIATIONS * noise(c)).max(SAME_COLOR_SHARE * middle.mean[c]);
        (0..3).all(|c| (cell.mean[c] - middle.mean[c]).abs() < leeway(c))
    };
    let is_flat = large.iter().filter(is_same).count() as f64 >= FLAT_SHARE * large.len() as f64;
    is_flat.then(|| middle.mean.map(|level| level.clamp(0.0, 255.0).floor()))
}

fn all_of_size(grid: &Grid, counts: [usize; 2], is_large: bool) -> Vec<Cell> {
    // Scaling and framing spoil a screenshot's outermost pixels.
    let rim = if grid.format == Format::Ppm { 0 } else { grid.pixel_size().round() as usize };
    let cell = |number: usize| {
        let [columns, rows] = grid.part([number % counts[0], number / counts[0]], counts);
        let inside = [(columns, grid.width), (rows, grid.height)]
            .map(|(range, size)| range.start.max(rim)..range.end.min(size.saturating_sub(rim)));
        Cell::new(grid, &inside, is_large)
    };
    (0..counts[0] * counts[1]).filter_map(cell).collect()
}

/// A cell may be all black by chance, so it is given the noise of a typical cell.
fn add_variance_to_black_cells(cells: &mut [Cell]) {
    let mut noises: Vec<f64> = cells.iter().map(|cell| cell.noise[1]).collect();
    sort_by_score(&mut noises, |&noise| noise);
    let usual = noises.get(noises.len() / 2).map_or(0.0, |noise| noise / NEARLY_BLACK);
    for cell in cells.iter_mut().filter(|cell| cell.mean.iter().all(|mean| *mean < NEARLY_BLACK)) {
        cell.variance = cell.variance.map(|variance| variance.max(usual));
    }
}

impl Cell {
    fn new(grid: &Grid, rectangle: &Rectangle, is_large: bool) -> Option<Cell> {
        let bins = (rectangle[0].len() * rectangle[1].len()) as f64;
        let is_present = |patch: &Patch| bins > 0.0 && patch.count >= LEAST_PRESENT * bins;
        let Patch { count, mean, mean_square, .. } = grid.patch(rectangle).filter(is_present)?;
        let around =
            rectangle.clone().map(|r| r.start.saturating_sub(NOISE_MARGIN)..r.end + NOISE_MARGIN);
        let Patch { noise, shared, .. } = grid.patch(&around)?;
        let spread = [0, 1, 2].map(|c| (mean_square[c] - mean[c] * mean[c]).max(0.0));
        let misplaced = placement_variance(grid, rectangle, mean);
        let variance = [0, 1, 2].map(|c| {
            // A few bright pixels among black ones sway a mean square more than they do a mean.
            let sparse = (1.0 + noise[c] / (mean[c] * mean[c]).max(1.0)).min(MOST_SPARSENESS);
            noise[c] * shared * sparse / count + misplaced[c] + grid.blur * grid.blur
        });
        let area = Area {
            corner: [0, 1].map(|axis| rectangle[axis].start as f64 * grid.bin_size[axis]),
            size: [0, 1].map(|axis| rectangle[axis].len() as f64 * grid.bin_size[axis]),
            seed: (1e3 * Random::new((rectangle[0].end << 16 | rectangle[1].end) as u64).fraction())
                as usize,
        };
        let unevenness = unevenness(grid, rectangle, mean);
        Some(Cell { area, is_large, mean, spread, noise, variance, unevenness })
    }

    pub fn middle(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.area.corner[axis] + self.area.size[axis] / 2.0)
    }
}

/// The variance that a small error in the cell's place gives its mean.
fn placement_variance(grid: &Grid, rectangle: &Rectangle, mean: [f64; 3]) -> [f64; 3] {
    let error = PLACEMENT_ERROR[usize::from(grid.format == Format::Jpeg)] * grid.pixel_size();
    let slope = |axis: usize| {
        let moved = [-1, 1].map(|by: isize| {
            let (mut moved, range) = (rectangle.clone(), &rectangle[axis]);
            moved[axis] =
                range.start.saturating_add_signed(by)..range.end.saturating_add_signed(by);
            grid.patch(&moved).map_or(mean, |patch| patch.mean)
        });
        [0, 1, 2].map(|c| (moved[0][c] - mean[c]).abs().max((moved[1][c] - mean[c]).abs()))
    };
    let (across, down) = (slope(0), slope(1));
    [0, 1, 2].map(|c| error * error * (across[c] * across[c] + down[c] * down[c]))
}

/// How far the furthest of the cell's ninths is from its mean.
fn unevenness(grid: &Grid, rectangle: &Rectangle, mean: [f64; 3]) -> f64 {
    let third = |axis: usize, which: usize| {
        let (start, length) = (rectangle[axis].start, rectangle[axis].len());
        start + which * length / 3..start + (which + 1) * length / 3
    };
    let ninths = (0..9).filter_map(|ninth| grid.patch(&[third(0, ninth % 3), third(1, ninth / 3)]));
    let beyond_noise = |ninth: Patch| {
        [0, 1, 2].map(|c| {
            (ninth.mean[c] - mean[c]).abs() - DEVIATIONS * (ninth.noise[c] / ninth.count).sqrt()
        })
    };
    ninths.flat_map(beyond_noise).fold(0.0, f64::max)
}
