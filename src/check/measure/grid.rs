//! The picture reduced to a bounded number of cells, so that judging it takes a bounded time.

use super::picture::{Format, Picture};
use super::profile::{Conversion, convert};

/// The articles' 600×337 just fits with one pixel a cell.
const MOST_CELLS: usize = 640 * 400;
/// The fewest rows that a render is taken to have had: the book's usual 225 for a program's own
/// file, and fewer for one that may be an enlarged screenshot.
const FEWEST_ROWS: f64 = 225.0;
const FEWEST_ROWS_OF_SCREENSHOT: f64 = 130.0;

/// A square of pixels. Its mean square is kept too, because gamma must be undone before averaging.
#[derive(Clone, Copy)]
pub struct Cell {
    pub mean: [f32; 3],
    pub mean_square: [f32; 3],
}

#[derive(Clone)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    /// Pixels along a cell's side.
    pub side: usize,
    /// The size of a cell as a share of the picture's width and height.
    pub cell_size: [f64; 2],
    pub aspect: f64,
    /// How many rows the file reaches.
    pub rows_present: usize,
    pub format: Format,
    /// How far from the true level a mean may be for the file's form alone.
    pub blur: f64,
    /// Whether every value lies in 0 to 255.
    pub is_clamped: bool,
    /// Whether a colour profile has been undone.
    pub is_converted: bool,
    cells: Vec<Option<Cell>>,
}

impl Grid {
    /// The pixels numbered in `left_out`, which is sorted, take no part.
    pub fn new(picture: &Picture, left_out: &[usize]) -> Grid {
        let side =
            ((picture.width * picture.height) as f64 / MOST_CELLS as f64).sqrt().ceil() as usize;
        let (width, height) = (picture.width / side, picture.height / side);
        let cell = |number: usize| {
            let (mut sum, mut squares, mut count) = ([0.0; 3], [0.0; 3], 0.0);
            for y in number / width * side..(number / width + 1) * side {
                for x in number % width * side..(number % width + 1) * side {
                    let pixel = picture.at(x, y);
                    if pixel.iter().all(|level| level.is_finite())
                        && left_out.binary_search(&(y * picture.width + x)).is_err()
                    {
                        for c in 0..3 {
                            // A byte stands for everything from itself up to the next.
                            let level = f64::from(pixel[c]) + 0.5;
                            sum[c] += level;
                            squares[c] += level * level;
                        }
                        count += 1.0;
                    }
                }
            }
            let mean = |sums: [f64; 3]| sums.map(|sum| (sum / count) as f32);
            (count > 0.0).then(|| Cell { mean: mean(sum), mean_square: mean(squares) })
        };
        Grid {
            width,
            height,
            side,
            cell_size: [side as f64 / picture.width as f64, side as f64 / picture.height as f64],
            aspect: picture.aspect(),
            rows_present: (picture.levels.len() / picture.width / side).min(height),
            format: picture.format,
            blur: picture.blur,
            is_converted: false,
            is_clamped: !picture
                .levels
                .as_flattened()
                .iter()
                .any(|level| *level <= -1.0 || *level >= 256.0),
            cells: (0..width * height).map(cell).collect(),
        }
    }

    /// The grid with a colour profile undone. Screens differ, so its levels are less certain.
    pub fn converted(&self, conversion: &Conversion) -> Grid {
        let mut grid =
            Grid { blur: self.blur + conversion.blur, is_converted: true, ..self.clone() };
        for cell in grid.cells.iter_mut().flatten() {
            let mean = convert(cell.mean, conversion);
            cell.mean_square =
                [0, 1, 2].map(|c| cell.mean_square[c] - cell.mean[c].powi(2) + mean[c].powi(2));
            cell.mean = mean;
        }
        grid
    }

    /// The cell, unless it is outside the picture or holds no pixel.
    pub fn cell(&self, x: usize, y: usize) -> Option<&Cell> {
        (x < self.width && y < self.height).then(|| self.cells[y * self.width + x].as_ref())?
    }

    /// The `u` and `v` of a place measured in cells.
    pub fn place(&self, x: f64, y: f64) -> (f64, f64) {
        (x * self.cell_size[0], y * self.cell_size[1])
    }

    /// One pixel of the original render, in cells. A screenshot may have been enlarged.
    pub fn pixel_size(&self) -> f64 {
        let fewest_rows =
            if self.format == Format::Ppm { FEWEST_ROWS } else { FEWEST_ROWS_OF_SCREENSHOT };
        (self.height as f64 / fewest_rows).max(1.0)
    }
}
