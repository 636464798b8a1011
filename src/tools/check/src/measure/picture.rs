//! A learner's pixels, as the file gave them.

use std::ops::Range;

use crate::finding::Finding;

/// A picture with fewer rows or columns shows too little to be judged.
pub const LEAST_SIDE: usize = 16;
/// Programs round to whole levels in different ways, which moves a mean by about this much.
pub const ROUNDING_BLUR: f64 = 0.35;
/// A picture is all of one colour if this share of its pixels is within so many levels of it. That
/// leaves room for an edge row, and for the noise of a hundred samples.
const ONE_COLOR_SHARE: f64 = 0.97;
const ONE_COLOR_LEVELS: f32 = 12.0;

/// The kind of file, which says how far its pixels can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Straight from the learner's program.
    Ppm,
    /// Exact, but perhaps a screenshot.
    Png,
    /// Perhaps a screenshot, and blurred by compression.
    Jpeg,
}

/// The pixels, and what was noticed about their file.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// From the top left, on a scale of 0 to 255 but not clamped to it. NaN where the file holds no
    /// number, and fewer than `width * height` if it is cut short.
    pub levels: Vec<[f32; 3]>,
    /// The kind of file.
    pub format: Format,
    /// How many levels the mean of a patch may be off through rounding and compression alone.
    pub blur: f64,
    /// The file's column and row at which the picture starts, if a border was left out.
    pub origin: [usize; 2],
    /// The columns and rows that text has been written over.
    pub lettering: Option<[Range<usize>; 2]>,
    /// What is odd or wrong about the file.
    pub findings: Vec<Finding>,
}

impl Picture {
    /// A picture with nothing noticed yet.
    pub fn new(width: usize, height: usize, levels: Vec<[f32; 3]>, format: Format) -> Picture {
        Picture {
            width,
            height,
            levels,
            format,
            blur: ROUNDING_BLUR,
            origin: [0; 2],
            lettering: None,
            findings: Vec::new(),
        }
    }

    /// The pixel in column `x` of row `y`, or NaN past the end of the file.
    pub fn at(&self, x: usize, y: usize) -> [f32; 3] {
        self.levels.get(y * self.width + x).copied().unwrap_or([f32::NAN; 3])
    }

    /// Whether the file stops before its last pixel.
    pub fn is_cut(&self) -> bool {
        self.levels.len() < self.width * self.height
    }

    /// Whether the whole picture is there, and a viewer shows it in these levels.
    pub fn is_all(&self, levels: [f64; 3]) -> bool {
        let differs = |pixel: &&[f32; 3]| {
            let shown = pixel.map(|level| level.clamp(0.0, 255.0));
            contrast(shown, levels.map(|level| level as f32)) > ONE_COLOR_LEVELS
        };
        let same = self.levels.len() - self.levels.iter().filter(differs).count();
        !self.is_cut() && same as f64 >= ONE_COLOR_SHARE * self.levels.len() as f64
    }

    /// Width over height.
    pub fn aspect(&self) -> f64 {
        self.width as f64 / self.height as f64
    }
}

/// The largest difference in any channel.
pub fn contrast(a: [f32; 3], b: [f32; 3]) -> f32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs()).max((a[2] - b[2]).abs())
}
