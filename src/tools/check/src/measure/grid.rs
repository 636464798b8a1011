//! The picture as a summed-area table, which gives the mean of any rectangle at once.

use std::ops::Range;

use super::picture::{Format, Picture};

/// A larger picture is binned, so that judging it takes a bounded time. 600×337 just fits.
const MOST_BINS: usize = 640 * 400;
/// The fewest rows that a render is taken to have had: the book's usual 225 for a program's own
/// file, and fewer for one that may be an enlarged screenshot.
const FEWEST_ROWS: f64 = 225.0;
const FEWEST_ROWS_OF_SCREENSHOT: f64 = 130.0;
/// A value beyond this would swamp the sums of its neighbours.
const LARGEST_LEVEL: f32 = 1e6;

/// Columns and rows of bins.
pub type Rectangle = [Range<usize>; 2];

/// The means over a rectangle.
#[derive(Clone, Copy)]
pub struct Patch {
    /// How many of its bins hold a pixel.
    pub count: f64,
    pub mean: [f64; 3],
    /// Kept because gamma must be undone before averaging.
    pub mean_square: [f64; 3],
    /// The variance of one bin that is noise and not shape.
    pub noise: [f64; 3],
    /// How many bins share the same noise, as they do in an enlarged picture.
    pub shared: f64,
}

/// A bin's count, levels, squares, noise, and the noise in green that its next neighbours show.
type BinSums = [f64; 11];

/// The picture in bins: squares of pixels, which are single pixels unless the picture is large.
pub struct Grid {
    pub width: usize,
    pub height: usize,
    /// Pixels along a bin's side.
    pub side: usize,
    /// The size of a bin as a share of the picture's width and height.
    pub bin_size: [f64; 2],
    pub aspect: f64,
    pub format: Format,
    /// How many levels a mean may be off through rounding and compression alone.
    pub blur: f64,
    /// Whether every value lies in 0 to 255.
    pub is_clipped: bool,
    /// The sums over everything above and to the left of each corner.
    table: Vec<BinSums>,
}

impl Grid {
    /// `is_left_out` says which pixels, by column and row, take no part.
    pub fn new(picture: &Picture, is_left_out: &dyn Fn(usize, usize) -> bool) -> Grid {
        let side =
            ((picture.width * picture.height) as f64 / MOST_BINS as f64).sqrt().ceil() as usize;
        let is_outside = |level: &f32| *level <= -1.0 || *level >= 256.0;
        let mut grid = Grid {
            width: picture.width / side,
            height: picture.height / side,
            side,
            bin_size: [side as f64 / picture.width as f64, side as f64 / picture.height as f64],
            aspect: picture.aspect(),
            format: picture.format,
            blur: picture.blur,
            is_clipped: !picture.levels.as_flattened().iter().any(is_outside),
            table: Vec::new(),
        };
        grid.table = vec![[0.0; 11]; (grid.width + 1) * (grid.height + 1)];
        for y in 0..grid.height {
            let bins = (0..grid.width).map(|x| bin(picture, [x, y], side, is_left_out));
            grid.add_row(y, bins.collect());
        }
        grid
    }

    fn add_row(&mut self, y: usize, mut bins: Vec<BinSums>) {
        let (gap, mut running) = (self.gap(), [0.0; 11]);
        for x in 0..self.width {
            // A second difference cancels the smooth shading and leaves six times the noise.
            let bend = |c: usize, gap: usize| {
                let middle = x.max(gap).min(self.width.saturating_sub(gap + 1));
                let [left, here, right] =
                    [middle.wrapping_sub(gap), middle, middle + gap].map(|at| bins.get(at));
                let (left, here, right) = (left?, here?, right?);
                let bend = left[1 + c] - 2.0 * here[1 + c] + right[1 + c];
                Some(bins[x][0] * left[0] * here[0] * right[0] * bend * bend / 6.0)
            };
            let bends = [(0, gap), (1, gap), (2, gap), (1, 1)].map(|(c, gap)| bend(c, gap));
            bins[x][7..].copy_from_slice(&bends.map(Option::unwrap_or_default));
            let above = self.table[y * (self.width + 1) + x + 1];
            let corner = &mut self.table[(y + 1) * (self.width + 1) + x + 1];
            for part in 0..running.len() {
                running[part] += bins[x][part];
                corner[part] = above[part] + running[part];
            }
        }
    }

    /// The means over the part of the rectangle that is in the picture, if it holds a pixel.
    pub fn patch(&self, [columns, rows]: &Rectangle) -> Option<Patch> {
        let at = |x: usize, y: usize| {
            &self.table[y.min(self.height) * (self.width + 1) + x.min(self.width)]
        };
        let (end, start) = (at(columns.end, rows.end), at(columns.start, rows.start));
        let (left, top) = (at(columns.start, rows.end), at(columns.end, rows.start));
        let sum = |part: usize| end[part] + start[part] - left[part] - top[part];
        let means = |first: usize| [0, 1, 2].map(|c| sum(first + c) / sum(0));
        (sum(0) > 0.5).then(|| Patch {
            count: sum(0),
            mean: means(1),
            mean_square: means(4),
            noise: means(7).map(|noise| noise.max(0.0)),
            shared: (sum(8) / sum(10).max(1e-6)).clamp(1.0, (self.gap() * self.gap()) as f64),
        })
    }

    /// The rectangle at this column and row, when the picture is cut into so many of each.
    pub fn part(&self, [column, row]: [usize; 2], [columns, rows]: [usize; 2]) -> Rectangle {
        let cut = |at: usize, parts: usize, size: usize| at * size / parts..(at + 1) * size / parts;
        [cut(column, columns, self.width), cut(row, rows, self.height)]
    }

    /// One pixel of the original render, in bins. A screenshot may have been enlarged.
    pub fn pixel_size(&self) -> f64 {
        let fewest_rows =
            if self.format == Format::Ppm { FEWEST_ROWS } else { FEWEST_ROWS_OF_SCREENSHOT };
        (self.height as f64 / fewest_rows).max(1.0)
    }

    /// How far apart two bins must be to have noise of their own.
    fn gap(&self) -> usize {
        self.pixel_size().round().max(2.0) as usize
    }
}

fn bin(
    picture: &Picture,
    [column, row]: [usize; 2],
    side: usize,
    is_left_out: &dyn Fn(usize, usize) -> bool,
) -> BinSums {
    let mut sums = [0.0; 11];
    for y in row * side..(row + 1) * side {
        for x in column * side..(column + 1) * side {
            let pixel = picture.at(x, y);
            if pixel.iter().all(|level| level.abs() < LARGEST_LEVEL) && !is_left_out(x, y) {
                sums[0] += 1.0;
                for c in 0..3 {
                    // A byte stands for everything from itself up to the next.
                    let level = f64::from(pixel[c]) + 0.5;
                    sums[1 + c] += level;
                    sums[4 + c] += level * level;
                }
            }
        }
    }
    sums.map(|sum| sum / sums[0].max(1.0))
}
