//! A lab's picture, which gathers its samples a few at a time and can be shown at any moment.

use raysteps::frame::Frame;
use raysteps::{Color, Pixel};

/// A preview has one sample for a square of this many pixels each way.
const PREVIEW_BLOCK: usize = 6;

/// Gives the light of each of these samples.
pub type Lights<'a> = &'a dyn Fn(Vec<Pixel>) -> Vec<Color>;

pub struct Film {
    frame: Frame,
    /// Samples are added in a step's own order, so the last pass leaves that step's very sums.
    sums: Vec<Color>,
    /// How many samples have been taken, a pixel at a time and pass after pass.
    taken: usize,
}

impl Film {
    pub fn new(frame: Frame) -> Film {
        Film { frame, sums: vec![Color::BLACK; frame.pixel_count()], taken: 0 }
    }

    /// Takes up to this many more samples.
    pub fn advance(&mut self, count: usize, lights: Lights) {
        let pixels = self.sums.len();
        let end = (pixels * self.frame.samples as usize).min(self.taken.saturating_add(count));
        let sample = |number| self.frame.one_sample_of(number % pixels, (number / pixels) as u32);
        for light in lights((self.taken..end).map(sample).collect()) {
            self.sums[self.taken % pixels] += light;
            self.taken += 1;
        }
    }

    /// How many samples every pixel has by now.
    pub fn passes(&self) -> usize {
        self.taken / self.sums.len()
    }

    /// The picture so far, as RGBA. Until each pixel has a sample, it is a coarse preview.
    pub fn picture(&self, lights: Lights, bytes: &dyn Fn(Color) -> [u8; 3]) -> Vec<u8> {
        let opaque = |light: Color| {
            let [red, green, blue] = bytes(light);
            [red, green, blue, 255]
        };
        if self.passes() == 0 {
            return self.preview(lights, opaque);
        }
        let ahead = self.taken % self.sums.len();
        let mean = |(pixel, sum): (usize, &Color)| {
            *sum / (self.passes() + usize::from(pixel < ahead)) as f64
        };
        self.sums.iter().enumerate().map(mean).map(opaque).collect::<Vec<_>>().into_flattened()
    }

    fn preview(&self, lights: Lights, opaque: impl Fn(Color) -> [u8; 4]) -> Vec<u8> {
        let width = self.frame.width as usize;
        let mut rgba = Vec::new();
        for first in (0..self.sums.len()).step_by(PREVIEW_BLOCK * width) {
            let blocks = (first..first + width).step_by(PREVIEW_BLOCK);
            let lights = lights(blocks.map(|pixel| self.frame.one_sample_of(pixel, 0)).collect());
            let row = lights.into_iter().flat_map(|light| [opaque(light); PREVIEW_BLOCK]);
            rgba.extend(row.take(width).collect::<Vec<_>>().repeat(PREVIEW_BLOCK));
        }
        rgba.truncate(self.sums.len());
        rgba.into_flattened()
    }
}
