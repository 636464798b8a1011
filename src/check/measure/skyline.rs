//! Where the smooth sky ends in each column: measured in the picture, and worked out for a program.

use crate::Vec3;

use crate::check::measure::grid::Grid;
use crate::check::measure::picture::{Format, Picture, contrast};
use crate::check::model::Program;

const COLUMNS: usize = 100;

/// The end of the sky in one column.
#[derive(Clone, Copy)]
pub struct Edge {
    pub u: f64,
    /// How far the sky reaches, as a share of the picture's height.
    pub depth: f64,
    /// How far off that may be: more where the outline is steep.
    pub doubt: f64,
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
        let scale = (brightest.fold(0.0, f32::max) / 255.0).max(0.3);
        let least_step = scale * (2.0 + 5.0 * grid.blur as f32).max(480.0 / grid.height as f32);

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
                let pixels = if grid.format == Format::Jpeg { 1.8 } else { 1.2 };
                let doubt = pixels * grid.pixel_size() * grid.cell_size[1] + 0.6 * slope;
                Edge { u: grid.place(x as f64 + 0.5, 0.0).0, depth: depth(x), doubt }
            };
            (0..count).map(edge).collect()
        };
        let from_bottom = if rows == grid.height { skyline(false) } else { Vec::new() };
        Skylines { from_top: skyline(true), from_bottom, reach: rows as f64 * grid.cell_size[1] }
    }

    /// Whether a good part of the picture is smooth enough to be sky.
    pub fn show_sky(&self) -> bool {
        let is_open = |edges: &Vec<Edge>| {
            4 * edges.iter().filter(|edge| edge.depth > 0.12 * self.reach).count() > edges.len()
        };
        is_open(&self.from_top) || is_open(&self.from_bottom)
    }
}

/// The place, to a fraction of a cell, at which a column first stops being smooth.
fn first_edge(column: &[[f32; 3]], least_step: f32, grid: &Grid) -> f64 {
    let at = |y: usize| column[y.min(column.len() - 1)];
    let span = (2.0 * grid.pixel_size()).round() as usize;
    // Compression and resizing make ripples ahead of a strong edge.
    let (ripple, block) = if grid.format == Format::Jpeg { (0.5, 16) } else { (0.3, 9) };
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

/// How far the sky reaches in the program's picture at `u`, and which sphere ends it.
pub fn predicted(program: &Program, u: f64, from_top: bool) -> (f64, Option<usize>) {
    let [start, end] = if from_top { [0.0, 1.0] } else { [1.0, 0.0] };
    if program.t_max.is_finite() {
        let hit =
            |depth: f64| program.hit(&program.view.sharp_ray(u, start + depth * (end - start)));
        let Some(step) = (0..=24).find(|&step| hit(f64::from(step) / 24.0).is_some()) else {
            return (1.0, None);
        };
        let halve = |depth: f64, halving: i32| {
            let nearer = depth - 0.5_f64.powi(halving) / 24.0;
            if hit(nearer).is_some() { nearer } else { depth }
        };
        return ((1..6).fold(f64::from(step) / 24.0, halve).max(0.0), None);
    }
    let first = program.view.sharp_ray(u, start).direction;
    let change = program.view.sharp_ray(u, end).direction - first;
    let mut nearest = (1.0, None);
    for (number, sphere) in program.spheres.iter().enumerate() {
        // The hit test's discriminant is itself a quadratic in the depth.
        let to_center = sphere.center - program.view.eye;
        let outside = to_center.length_squared() - sphere.radius * sphere.radius;
        let term = |p: Vec3, q: Vec3| to_center.dot(p) * to_center.dot(q) - outside * p.dot(q);
        let (a, half_b, c) = (term(change, change), term(first, change), term(first, first));
        let entry = if c >= 0.0 && to_center.dot(first) > 0.0 {
            0.0
        } else {
            ((half_b * half_b - a * c).sqrt() - half_b) / a
        };
        if (0.0..nearest.0).contains(&entry) && to_center.dot(first + entry * change) > 0.0 {
            nearest = (entry, Some(number));
        }
    }
    nearest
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
        steps.sort_by(|a, b| b.total_cmp(a));
        steps[1] > 0.15 * steps[0]
    };
    // Compression softens a hard edge a little.
    let most = if picture.format == Format::Jpeg { 2 } else { 4 };
    skylines.from_top.iter().filter(is_soft).count() * most > skylines.from_top.len()
}
