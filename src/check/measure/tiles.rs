//! Patches of the picture that each show one thing.

use crate::Random;
use crate::check::ranking::sort_by_score;

use super::grid::Grid;
use super::picture::Format;
use crate::check::model::{Program, Tone};

/// About this many tiles cover a picture.
pub const FINE: f64 = 336.0;
/// For a first look: with few tiles, few samples are enough for each.
pub const COARSE: f64 = 45.0;
/// Cells along the side of the smallest square, in which noise can still be measured.
const LEAST_SIDE: usize = 5;
/// A sliver of a square is left out: one under this many cells, or an eighth of a fine tile.
const LEAST_CELLS: usize = 10;
const SLIVERS_A_PICTURE: usize = 2700;
/// Pixels kept clear of an outline, in an exact file and in a JPEG, which smears it.
const MARGINS: [f64; 2] = [2.0, 4.0];
/// Below this level a tile may be black by chance.
const NEARLY_BLACK: f64 = 8.0;
/// Editions put a pixel's middle in different places: about this many pixels from ours.
const PLACEMENT_ERROR: f64 = 0.4;
/// The most that a few bright pixels among black ones may multiply a tile's variance by.
const MOST_SPARSENESS: f64 = 30.0;

/// The cells of one square that show the same sphere, or the sky, well clear of any outline.
pub struct Tile {
    pub sphere: Option<usize>,
    /// The `u` and `v` of each cell's top left corner.
    pub corners: Vec<(f64, f64)>,
    pub middle: (f64, f64),
    pub mean: [f64; 3],
    /// The variance among its pixels.
    spread: [f64; 3],
    /// The part of the variance among its cells that is noise, not shape.
    pub noise: [f64; 3],
    /// The variance of the mean: from noise, from the file's form, and from where pixels are placed.
    pub variance: [f64; 3],
}

/// Cuts the picture along the program's outlines. With no program, tiles are plain squares.
pub fn cut(grid: &Grid, program: Option<&Program>, count: f64) -> Vec<Tile> {
    let shown = |number: usize| {
        let (u, v) =
            grid.place((number % grid.width) as f64 + 0.5, (number / grid.width) as f64 + 0.5);
        program.map_or(Some(0), |program| {
            program.hit(&program.view.sharp_ray(u, v)).map(|hit| hit.sphere)
        })
    };
    let shown: Vec<Option<usize>> = (0..grid.width * grid.height).map(shown).collect();
    let margin =
        (grid.pixel_size() * MARGINS[usize::from(grid.format == Format::Jpeg)]).ceil() as usize;
    let is_clear = |x: usize, y: usize| {
        let near =
            |at: usize, size: usize| [at.saturating_sub(margin), at, (at + margin).min(size - 1)];
        let same_in_row = |row: usize| {
            near(x, grid.width)
                .iter()
                .all(|&column| shown[row * grid.width + column] == shown[y * grid.width + x])
        };
        // An outline just outside the picture would go unseen, so keep off the rim as well.
        let is_inside = x.min(y) >= 2 && x + 2 < grid.width && y + 2 < grid.height;
        is_inside && grid.cell(x, y).is_some() && near(y, grid.height).into_iter().all(same_in_row)
    };

    let side =
        (((grid.width * grid.height) as f64 / count).sqrt().round() as usize).max(LEAST_SIDE);
    let least_cells = (grid.width * grid.height / SLIVERS_A_PICTURE).max(LEAST_CELLS);
    let mut tiles = Vec::new();
    for top in (0..grid.height).step_by(side) {
        for left in (0..grid.width).step_by(side) {
            let square = (top..top + side).flat_map(|y| (left..left + side).map(move |x| (x, y)));
            let mut cells: Vec<_> = square
                .filter(|&(x, y)| x < grid.width && y < grid.height && is_clear(x, y))
                .collect();
            let shows = |&(x, y): &(usize, usize)| shown[y * grid.width + x];
            sort_by_score(&mut cells, |cell| shows(cell).map_or(-1.0, |sphere| sphere as f64));
            let parts = cells
                .chunk_by(|a, b| shows(a) == shows(b))
                .filter(|part| part.len() >= least_cells);
            tiles.extend(parts.map(|part| Tile::new(grid, shows(&part[0]), part)));
        }
    }
    doubt_black_tiles(&mut tiles);
    tiles
}

/// A tile that happens to be all black is no more certain than its noisy neighbours.
fn doubt_black_tiles(tiles: &mut [Tile]) {
    let mut variances: Vec<f64> =
        tiles.iter().filter(|tile| tile.sphere.is_some()).map(|tile| tile.variance[1]).collect();
    sort_by_score(&mut variances, |&value| value);
    let usual = variances.get(variances.len() / 2).copied().unwrap_or_default();
    for tile in tiles
        .iter_mut()
        .filter(|tile| tile.sphere.is_some() && tile.mean.iter().all(|mean| *mean < NEARLY_BLACK))
    {
        tile.variance = tile.variance.map(|variance| variance.max(usual));
    }
}

impl Tile {
    fn new(grid: &Grid, sphere: Option<usize>, cells: &[(usize, usize)]) -> Tile {
        let level =
            |x: usize, y: usize, c: usize| grid.cell(x, y).map(|cell| f64::from(cell.mean[c]));
        let average = |value: &dyn Fn(usize, usize) -> Option<f64>| {
            let (sum, count) = cells
                .iter()
                .filter_map(|&(x, y)| value(x, y))
                .fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
            sum / f64::max(count, 1.0)
        };
        let mean = [0, 1, 2].map(|c| average(&|x, y| level(x, y, c)));
        let spread = [0, 1, 2].map(|c| {
            (average(&|x, y| Some(grid.cell(x, y)?.mean_square[c].into())) - mean[c] * mean[c])
                .max(0.0)
        });
        // A second difference cancels the smooth shading and leaves six times the noise.
        let bend = |c: usize, gap: usize| {
            average(&|x, y| {
                Some(
                    (level(x.checked_sub(gap)?, y, c)? - 2.0 * level(x, y, c)?
                        + level(x + gap, y, c)?)
                    .powi(2),
                )
            }) / 6.0
        };
        // In an enlarged picture neighbours share their noise, so it neither shows nor averages out as fast.
        let gap = grid.pixel_size().round().max(2.0) as usize;
        let noise = [0, 1, 2].map(|c| bend(c, gap));
        let shared = (noise[0] / bend(0, 1).max(1e-9)).clamp(1.0, (gap * gap) as f64);
        let variance = [0, 1, 2].map(|c| {
            let across = average(&|x, y| Some(level(x + 1, y, c)? - level(x, y, c)?));
            let down = average(&|x, y| Some(level(x, y + 1, c)? - level(x, y, c)?));
            let misplaced =
                (PLACEMENT_ERROR * grid.pixel_size()).powi(2) * (across * across + down * down);
            // A few bright pixels among black ones sway a mean square more than they do a mean.
            let sparse = (1.0 + spread[c] / (mean[c] * mean[c]).max(1.0)).min(MOST_SPARSENESS);
            noise[c] * shared * sparse / cells.len() as f64 + misplaced + grid.blur * grid.blur
        });
        let middle = grid
            .place(average(&|x, _| Some(x as f64 + 0.5)), average(&|_, y| Some(y as f64 + 0.5)));
        let corners = cells.iter().map(|&(x, y)| grid.place(x as f64, y as f64)).collect();
        Tile { sphere, corners, middle, mean, spread, noise, variance }
    }

    /// The place of one of `count` samples, which together cover the tile evenly.
    pub fn sample_place(
        &self,
        grid: &Grid,
        sample: usize,
        count: usize,
        rng: &mut Random,
    ) -> (f64, f64) {
        let along = (sample as f64 + rng.fraction()) / count as f64;
        let (u, v) =
            self.corners[(along * self.corners.len() as f64) as usize % self.corners.len()];
        (u + rng.fraction() * grid.cell_size[0], v + rng.fraction() * grid.cell_size[1])
    }

    /// The levels of the tile's mean light. The mean of square roots is not the root of the mean.
    pub fn levels(&self, tone: &Tone) -> [f64; 3] {
        if tone.gamma == 1.0 || tone.gamma_on_each_sample {
            return self.mean;
        }
        [0, 1, 2].map(|c| {
            (self.mean[c] * self.mean[c] + (tone.gamma - 1.0) * self.spread[c]).max(0.0).sqrt()
        })
    }
}
