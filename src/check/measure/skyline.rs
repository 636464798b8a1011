//! Where the smooth sky ends in each column.

use super::grid::Grid;
use super::picture::{Format, Picture, contrast};
use crate::check::ranking::sort_by_score;

/// Enough to trace any outline of the series, and few enough to fit thousands of views to.
const COLUMNS: usize = 100;
/// The least step that ends the sky, in levels: above rounding, and above so many times the blur.
const LEAST_STEP: f32 = 2.0;
const STEPS_A_BLUR: f32 = 5.0;
/// Over the picture's height, two rows of the steepest sky add up to less than this many levels.
const STEEPEST_SKY: f32 = 480.0;
/// Steps shrink with a picture's brightness, down to this share; below it they are only rounding.
const DIMMEST: f32 = 0.3;
/// How many pixels off an edge may be found, in an exact file and in a JPEG.
const EDGE_ERROR: [f64; 2] = [1.2, 1.8];
/// Of the edge's rise from one pixel left to one pixel right, this share is uncertain too.
const SLOPE_ERROR: f64 = 0.6;
/// Resizing and compression make ripples ahead of a strong edge: up to this share of its step, and
/// this many rows ahead, in an exact file and in a JPEG.
const RIPPLES: [(f32, usize); 2] = [(0.3, 9), (0.5, 16)];
/// A column is open if its sky reaches this share of the way, as even the final scene's does.
const OPEN_DEPTH: f64 = 0.12;
/// An edge is soft if its second largest step is this share of the largest.
const SOFT_STEP: f32 = 0.15;

/// The end of the sky in one column.
#[derive(Clone, Copy)]
pub struct Edge {
    pub u: f64,
    /// How far the sky reaches, as a share of the picture's height.
    pub depth: f64,
    /// How far off that may be: more where the outline is steep.
    pub uncertainty: f64,
}

/// The sky's end as seen from the top and from the bottom.
pub struct Skylines {
    pub from_top: Vec<Edge>,
    /// Empty if the file is cut short.
    pub from_bottom: Vec<Edge>,
    /// The depth of a column that is all sky.
    pub reach: f64,
}

impl Skylines {
    pub fn measure(grid: &Grid) -> Skylines {
        let rows = grid.rows_present;
        // A picture that was never divided by its sample count has larger steps everywhere.
        let brightest =
            (0..rows).filter_map(|y| grid.cell(grid.width / 10, y)).flat_map(|cell| cell.mean);
        let scale = (brightest.fold(0.0, f32::max) / 255.0).max(DIMMEST);
        let least_step = scale
            * (LEAST_STEP + STEPS_A_BLUR * grid.blur as f32).max(STEEPEST_SKY / grid.height as f32);

        let skyline = |from_top: bool| {
            let depth = |x: usize| {
                let level = |y: usize| {
                    grid.cell(x, if from_top { y } else { rows - 1 - y })
                        .map_or([-255.0; 3], |cell| cell.mean)
                };
                first_edge(&(0..rows).map(level).collect::<Vec<_>>(), least_step, grid)
                    * grid.cell_size[1]
            };
            let count = COLUMNS.min(grid.width);
            let aside = grid.pixel_size().round() as usize;
            let edge = |column: usize| {
                let x = (2 * column + 1) * grid.width / (2 * count);
                let slope =
                    (depth((x + aside).min(grid.width - 1)) - depth(x.saturating_sub(aside))).abs();
                let pixels = EDGE_ERROR[usize::from(grid.format == Format::Jpeg)];
                let uncertainty =
                    pixels * grid.pixel_size() * grid.cell_size[1] + SLOPE_ERROR * slope;
                Edge { u: grid.place(x as f64 + 0.5, 0.0).0, depth: depth(x), uncertainty }
            };
            (0..count).map(edge).collect()
        };
        let from_bottom = if rows == grid.height { skyline(false) } else { Vec::new() };
        Skylines { from_top: skyline(true), from_bottom, reach: rows as f64 * grid.cell_size[1] }
    }

    /// Whether a quarter of the columns start smooth enough to be sky.
    pub fn show_sky(&self) -> bool {
        let is_open = |edges: &Vec<Edge>| {
            4 * edges.iter().filter(|edge| edge.depth > OPEN_DEPTH * self.reach).count()
                > edges.len()
        };
        is_open(&self.from_top) || is_open(&self.from_bottom)
    }
}

/// The place, to a fraction of a cell, at which a column first stops being smooth.
fn first_edge(column: &[[f32; 3]], least_step: f32, grid: &Grid) -> f64 {
    let at = |y: usize| column[y.min(column.len() - 1)];
    let span = (2.0 * grid.pixel_size()).round() as usize;
    let (ripple, block) = RIPPLES[usize::from(grid.format == Format::Jpeg)];
    let step = |y: usize| contrast(at(y), at(y.saturating_sub(2)));
    for y in 1..column.len() {
        if step(y) > least_step && (y..y + block).all(|ahead| step(y) > ripple * step(ahead)) {
            let start = y.saturating_sub(span);
            let (sky, surface) = (at(start), at(y + span));
            let whole = contrast(sky, surface).max(least_step);
            let sky_shares =
                (start..y + span).map(|y| (1.0 - contrast(sky, at(y)) / whole).max(0.0));
            return (start as f64 + f64::from(sky_shares.sum::<f32>()))
                .clamp(y as f64 - 1.0, (y + span) as f64);
        }
    }
    column.len() as f64
}

/// Whether most columns have a pixel that is part sky and part surface.
pub fn has_soft_edges(picture: &Picture, grid: &Grid, skylines: &Skylines) -> bool {
    let is_soft = |edge: &&Edge| {
        let (x, y) = (
            (edge.u * picture.width as f64) as usize,
            (edge.depth * picture.height as f64) as usize,
        );
        let step = |y: usize| contrast(picture.at(x, y), picture.at(x, y + 1));
        let mut steps: Vec<f32> =
            (y.saturating_sub(2 * grid.side + 1)..y + 2 * grid.side + 1).map(step).collect();
        sort_by_score(&mut steps, |&step| -f64::from(step));
        steps[1] > SOFT_STEP * steps[0]
    };
    // Compression softens a hard edge a little.
    let most = if picture.format == Format::Jpeg { 2 } else { 4 };
    skylines.from_top.iter().filter(is_soft).count() * most > skylines.from_top.len()
}
