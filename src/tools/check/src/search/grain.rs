//! Tells light that is lost at random, as to acne, from light that a dark surface absorbs.

use super::candidate::Candidate;
use super::scorer::Scorer;
use crate::measure::cells::Cell;
use crate::measure::picture::Format;
use crate::model::SceneRegion;
use crate::sort::sort_by_score;
use raysteps::series::layouts::GROUND;

/// Grain cannot be measured on fewer cells, under more blur, or where shadows have less variance.
const LEAST_CELLS: usize = 4;
const MOST_BLUR: f64 = 1.0;
const LEAST_GRAIN: f64 = 0.2;
/// Open ground has less than the first share of the shadow's grain if no light is lost at random,
/// and more than the second if some is.
const GRAIN_RATIOS: [f64; 2] = [0.07, 0.17];
/// A sky's blue is even if its two ends differ by less than this.
const EVEN_BLUE: f64 = 0.05;

/// Whether the spheres are as smooth as only a shading without random bounces leaves them.
pub fn is_grainless(Scorer { grid, cells, .. }: Scorer, candidate: &Candidate) -> bool {
    let on_spheres = (cells.iter().zip(&candidate.residuals))
        .filter(|(_, residual)| matches!(residual.region, SceneRegion::Sphere(_)));
    let mut noises: Vec<f64> = on_spheres.map(|(cell, _)| cell.noise[0] + cell.noise[1]).collect();
    sort_by_score(&mut noises, |noise| *noise);
    grid.format != Format::Jpeg
        && grid.blur <= MOST_BLUR
        && noises.get(noises.len() / 2).is_some_and(|median| *median < 2.0 * LEAST_GRAIN)
}

/// Whether the picture's ground loses light at random. `None` if it cannot tell.
///
/// The sky's blue is the same in every direction, so open ground has almost no noise in blue, while
/// the shadow has plenty. Random losses make both noisy.
pub fn has_random_losses(scorer: Scorer, candidate: &Candidate) -> Option<bool> {
    let (grid, program) = (scorer.grid, candidate.hypothesis.program());
    let mut ground = scorer.cells_in(candidate, &[SceneRegion::Sphere(GROUND)]);
    ground.retain(|cell| cell.is_large);
    // Rounding to whole levels is a noise of its own.
    let rounding = 1.0 / 12.0 / (grid.side * grid.side) as f64;
    let grain = |cell: &Cell| (cell.noise[2] - rounding) / cell.mean[2].powi(2);
    sort_by_score(&mut ground, grain);
    let (open, shaded) = (ground.get(ground.len() / 6)?, &ground[ground.len() * 7 / 8]);
    let is_measurable = ground.len() / 4 >= LEAST_CELLS
        && grid.format != Format::Jpeg
        && grid.blur <= MOST_BLUR
        && shaded.noise[2] >= LEAST_GRAIN
        && program.tone.channels[2] == 2
        && (program.sky_colors[0].z - program.sky_colors[1].z).abs() < EVEN_BLUE;
    let share = grain(open) / grain(shaded);
    (is_measurable && !(GRAIN_RATIOS[0]..GRAIN_RATIOS[1]).contains(&share))
        .then_some(share > GRAIN_RATIOS[0])
}
