//! Measures the mean and the noise of one way to aim.
//!
//! A pixel's samples are spread out on purpose, so how they differ would overstate its noise. The same
//! pixels are drawn with two seeds instead, and the noise is how far the two pictures differ.

use raysteps::Color;
use raysteps::frame::Frame;

use crate::film::Lights;

/// One pixel in this many is measured, each way. That is some thousands, and costs little beside the picture.
const SPACING: usize = 3;
/// The lamp shows only in this share of the rows, at the top. It is left out, as it would be half of the mean.
const LAMPS_ROWS: f64 = 0.25;

pub struct Meter {
    frame: Frame,
    pixels: Vec<usize>,
    /// For each seed, each pixel's sum of brightness.
    sums: [Vec<f64>; 2],
    pub passes: u32,
}

pub struct Reading {
    pub mean: f64,
    /// Twice the mean's standard error: the true mean is this near it 19 times in 20.
    pub margin: f64,
    /// A pixel's standard deviation, as a share of the mean.
    pub noise: f64,
}

impl Meter {
    pub fn new(frame: Frame) -> Meter {
        let (width, height) = (frame.width as usize, frame.height as usize);
        let rows = ((LAMPS_ROWS * height as f64) as usize..height).step_by(SPACING);
        let pixels: Vec<_> =
            rows.flat_map(|row| (row * width..(row + 1) * width).step_by(SPACING)).collect();
        Meter { frame, sums: [vec![0.0; pixels.len()], vec![0.0; pixels.len()]], pixels, passes: 0 }
    }

    /// Gives each pixel one more sample with each seed.
    pub fn advance(&mut self, lights: Lights) {
        for (seed, sums) in (self.frame.seed..).zip(&mut self.sums) {
            let frame = Frame { seed, ..self.frame };
            let samples = self.pixels.iter().map(|&pixel| frame.one_sample_of(pixel, self.passes));
            for (sum, Color { x, y, z }) in sums.iter_mut().zip(lights(samples.collect())) {
                *sum += (x + y + z) / 3.0;
            }
        }
        self.passes += 1;
    }

    /// There is none before the first samples.
    pub fn reading(&self) -> Option<Reading> {
        let (values, passes) = (2.0 * self.pixels.len() as f64, f64::from(self.passes));
        let pairs =
            || self.sums[0].iter().zip(&self.sums[1]).map(|(a, b)| (a / passes, b / passes));
        let mean = pairs().map(|(a, b)| a + b).sum::<f64>() / values;
        // The square of a difference holds the variance of both its values.
        let deviation = (pairs().map(|(a, b)| (a - b) * (a - b)).sum::<f64>() / values).sqrt();
        (mean > 0.0).then(|| Reading {
            mean,
            margin: 2.0 * deviation / values.sqrt(),
            noise: deviation / mean,
        })
    }
}
