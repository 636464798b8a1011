//! One pixel of the picture, and the loop over its samples.

use std::ops::Range;

use crate::camera::Camera;
use crate::portable::mix_32;
use crate::random::{Random, random_in_unit_disk};
use crate::ray::Ray;
use crate::vec3::Color;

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
    pub(crate) samples: Range<u32>,
    /// What its random numbers start from.
    pub(crate) key: [u32; 4],
}

impl Pixel {
    /// The mean colour of rays through random places in the pixel. This is chapter 07's loop, and
    /// every step from chapter 08 on runs it.
    #[inline]
    pub fn average(
        &self,
        camera: &Camera,
        ray_color: impl Fn(&Ray, &mut Random) -> Color,
    ) -> Color {
        let mut sum = Color::BLACK;
        for mut rng in self.samples() {
            let u = (self.i + rng.fraction()) / (self.width - 1.0);
            let v = (self.j + rng.fraction()) / (self.height - 1.0);
            // Until chapter 13 the lens is a pinhole.
            let ray = if camera.lens_radius > 0.0 {
                camera.get_ray_from_lens(u, v, random_in_unit_disk(&mut rng))
            } else {
                camera.get_ray(u, v)
            };
            sum += ray_color(&ray, &mut rng);
        }
        sum / self.sample_count
    }

    /// A stream of random numbers for each sample. They depend on the seed and the pixel alone,
    /// so it does not matter which thread gets here, or when.
    #[inline]
    pub fn samples(&self) -> impl Iterator<Item = Random> {
        self.samples.clone().map(|sample| self.stream(sample))
    }

    #[inline]
    pub(crate) fn stream(&self, sample: u32) -> Random {
        let word = |index: usize| mix_32(self.key[index].wrapping_add(sample));
        Random::from_state([word(0), word(1), word(2), word(3)])
    }
}
