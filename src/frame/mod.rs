//! One pixel: its place, its random numbers, and the loop over its samples.

use std::ops::Range;

use crate::camera::Camera;
use crate::random::{Random, random_in_unit_disk};
use crate::ray::Ray;
use crate::vec3::Color;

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
}

/// The pixel being worked on. Its whole numbers are `f64`, ready for arithmetic.
#[derive(Clone, Debug)]
pub struct Pixel {
    /// The column, from 0 at the left.
    pub i: f64,
    /// The row, from 0 at the bottom.
    pub j: f64,
    /// The number of columns in the picture.
    pub width: f64,
    /// The number of rows in the picture.
    pub height: f64,
    /// How many samples to take.
    pub sample_count: f64,
    samples: Range<u32>,
    pub(crate) key: [u32; 4],
}

impl Pixel {
    /// A stream of random numbers for each sample. They depend on the seed and the pixel alone,
    /// so it does not matter which thread gets here, or when.
    #[inline]
    pub fn samples(&self) -> impl Iterator<Item = Random> {
        self.samples.clone().map(|sample| self.stream(sample))
    }

    /// The same pixel with this one sample alone.
    #[cfg(feature = "lab")]
    pub(crate) fn only(self, sample: u32) -> Pixel {
        Pixel { samples: sample..sample + 1, sample_count: 1.0, ..self }
    }

    #[inline]
    fn stream(&self, sample: u32) -> Random {
        let word = |index: usize| mix_32(self.key[index].wrapping_add(sample));
        Random::from_state([word(0), word(1), word(2), word(3)])
    }

    /// The mean colour of rays through random places in the pixel: chapter 07's loop.
    #[inline]
    pub(crate) fn average(
        &self,
        camera: &Camera,
        ray_color: impl Fn(&Ray, &mut Random) -> Color,
    ) -> Color {
        let mut sum = Color::BLACK;
        for mut rng in self.samples() {
            let u = (self.i + rng.fraction()) / (self.width - 1.0);
            let v = (self.j + rng.fraction()) / (self.height - 1.0);
            let ray = if camera.lens_radius > 0.0 {
                camera.get_ray_from_lens(u, v, random_in_unit_disk(&mut rng))
            } else {
                camera.get_ray(u, v)
            };
            sum += ray_color(&ray, &mut rng);
        }
        sum / self.sample_count
    }
}

/// Sebastiano Vigna's SplitMix64: flipping any input bit flips about half of the output bits.
fn mix_64(input: u64) -> u64 {
    let x = input.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

/// The multipliers of Chris Wellons's `lowbias32`, which does the same for 32 bits.
pub const MIX_32: [u32; 2] = [0x7feb_352d, 0x846c_a68b];

#[inline]
fn mix_32(x: u32) -> u32 {
    let x = (x ^ (x >> 16)).wrapping_mul(MIX_32[0]);
    let x = (x ^ (x >> 15)).wrapping_mul(MIX_32[1]);
    x ^ (x >> 16)
}
