//! A program's whole picture, for reports and the gallery.

use image::{Rgb, RgbImage};

use super::program::Program;
use crate::check::parallel::in_parallel;
use crate::{Color, Random};

/// The program's picture, as it would write it.
pub fn render(program: &Program, width: u32, height: u32, samples: u32) -> RgbImage {
    let row = |y: u32| -> Vec<[u8; 3]> {
        let mut rng = Random::new(y.into());
        let pixel = |x: u32| {
            let mut sum = Color::BLACK;
            for _ in 0..samples {
                let u = (f64::from(x) + rng.fraction()) / f64::from(width);
                let v = (f64::from(y) + rng.fraction()) / f64::from(height);
                sum += program.sample(u, v, &mut rng);
            }
            let (u, v) = (f64::from(x) / f64::from(width), f64::from(y) / f64::from(height));
            let is_wiped_out = rng.fraction() < program.nan_share
                && program.hit(&program.view.sharp_ray(u, v)).is_some();
            program
                .tone
                .levels(sum / f64::from(samples))
                .map(|level| if is_wiped_out { 0 } else { level as u8 })
        };
        (0..width).map(pixel).collect()
    };
    let rows = in_parallel((0..height).collect(), &row);
    RgbImage::from_fn(width, height, |x, y| Rgb(rows[y as usize][x as usize]))
}
