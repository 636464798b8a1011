//! The loop over a pixel's samples, with a time for each (chapter 16), and with random numbers that
//! keep apart from those of the pixel's other samples (chapter 27).

use std::ops::{Deref, DerefMut};

use super::ray::Ray;
use crate::camera::Camera;
use crate::pixel::Pixel;
use crate::random::{Random, random_in_unit_disk};
use crate::vec3::Color;

/// A pair moves on by the square roots of two of these from one sample to the next, and wraps round.
/// Of all pairs of small primes, these keep the points furthest apart.
const PRIMES: [[f64; 2]; 6] =
    [[37.0, 41.0], [47.0, 79.0], [2.0, 59.0], [11.0, 71.0], [3.0, 83.0], [89.0, 107.0]];

/// The random numbers of one sample. It can be passed wherever a [`Random`] is wanted.
#[derive(Clone, Debug)]
pub struct Sampler {
    rng: Random,
    /// For each of a sample's first few pairs: where the pixel's first sample has it, and how it moves on.
    spread: [([f64; 2], [f64; 2]); PRIMES.len()],
    /// Which of the pixel's samples this is, and how many pairs it has drawn.
    number: f64,
    used: usize,
}

impl Sampler {
    /// One outside any pixel, whose pairs are plainly random.
    pub fn new(seed: u64) -> Sampler {
        Sampler {
            rng: Random::new(seed),
            spread: Default::default(),
            number: 0.0,
            used: PRIMES.len(),
        }
    }

    /// Two random fractions. Over a pixel's samples, they cover their square more evenly than chance would.
    #[inline]
    pub fn pair(&mut self) -> [f64; 2] {
        let Some((start, step)) = self.spread.get(self.used) else {
            return [self.rng.fraction(), self.rng.fraction()];
        };
        self.used += 1;
        let wrapped = |x: f64| x - (x as i64) as f64;
        [wrapped(start[0] + self.number * step[0]), wrapped(start[1] + self.number * step[1])]
    }
}

/// The mean colour of rays through the pixel, at random times. Every step from chapter 16 on runs this.
pub fn average(
    pixel: &Pixel,
    camera: &Camera,
    ray_color: &dyn Fn(&Ray, &mut Sampler) -> Color,
) -> Color {
    // A random start for each pixel leaves every single pair as random as any other, so no mean changes.
    let mut own = pixel.stream(u32::MAX);
    let spread = PRIMES.map(|primes| ([own.fraction(), own.fraction()], primes.map(f64::sqrt)));
    let mut rng = Sampler { spread, ..Sampler::new(0) };

    let mut sum = Color::BLACK;
    for (number, stream) in pixel.samples.clone().zip(pixel.samples()) {
        (rng.rng, rng.number, rng.used) = (stream, f64::from(number), 0);
        let [across, up] = rng.pair();
        let u = (pixel.i + across) / (pixel.width - 1.0);
        let v = (pixel.j + up) / (pixel.height - 1.0);
        let ray = if camera.lens_radius > 0.0 {
            camera.get_ray_from_lens(u, v, random_in_unit_disk(&mut rng))
        } else {
            camera.get_ray(u, v)
        };
        let time = rng.fraction();
        sum += ray_color(&Ray::new(ray.origin, ray.direction, time), &mut rng);
    }
    sum / pixel.sample_count
}

// These two let a `Sampler` stand in for the `Random` inside it.

impl Deref for Sampler {
    type Target = Random;
    fn deref(&self) -> &Random {
        &self.rng
    }
}

impl DerefMut for Sampler {
    fn deref_mut(&mut self) -> &mut Random {
        &mut self.rng
    }
}
