//! The size of a picture, and where each of its pixels gets its random numbers.

use crate::pixel::Pixel;
use crate::portable::mix_64;

/// Room for `ray_color` to call itself as often as the largest `--depth` allows.
pub const STACK_BYTES: usize = 32 << 20;

// The defaults of most articles.
pub const DEFAULT_WIDTH: u32 = 600;
pub const DEFAULT_SAMPLES: u32 = 100;
pub const DEFAULT_SEED: u64 = 1;

/// The picture as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub width: u32,
    pub height: u32,
    pub samples: u32,
    pub depth: u32,
    pub seed: u64,
}

impl Frame {
    pub fn pixel_count(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The pixel with this number. Numbers run in file order, from the top left.
    pub fn pixel(&self, number: usize) -> Pixel {
        let (row, column) = (number as u32 / self.width, number as u32 % self.width);
        // Mixing the seed before adding the place keeps neighbouring seeds from sharing streams.
        let place = u64::from(row) << 32 | u64::from(column);
        let first = mix_64(mix_64(self.seed).wrapping_add(place));
        let second = mix_64(first);
        Pixel {
            i: f64::from(column),
            j: f64::from(self.height - 1 - row),
            width: f64::from(self.width),
            height: f64::from(self.height),
            sample_count: f64::from(self.samples),
            samples: 0..self.samples,
            key: [first as u32, (first >> 32) as u32, second as u32, (second >> 32) as u32],
        }
    }

    /// The same pixel with this one sample alone.
    pub fn one_sample_of(&self, number: usize, sample: u32) -> Pixel {
        Pixel { samples: sample..sample + 1, sample_count: 1.0, ..self.pixel(number) }
    }
}
