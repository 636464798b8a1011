//! A program's whole picture, for reports and the gallery.

use image::{Rgb, RgbImage};

use super::path::Ending;
use super::program::Program;
use super::random_numbers::SAMPLES;
use super::view::View;
use crate::parallel::in_parallel;
use raysteps::{Color, Random};

/// The program's picture, as it would write it. The final scene has none of its small spheres.
pub fn render(program: &Program, width: u32, height: u32, samples: u32) -> RgbImage {
    let program = Program { has_small_spheres: false, ..program.clone() };
    let (view, attenuations) = (View::new(&program.camera), program.attenuations());
    let pixel = |x: u32, y: u32, rng: &mut Random| {
        let (mut sum, mut is_surface) = (Color::BLACK, true);
        for _ in 0..samples {
            let place = [(x, width), (y, height)]
                .map(|(at, size)| (f64::from(at) + rng.fraction()) / f64::from(size));
            // Samples at random, for the grain that a learner's picture has.
            let path = program.path(&view, place, rng.between(0.0, SAMPLES as f64) as usize);
            let source = match path.ending {
                Ending::Sky(t) => program.sky(t),
                Ending::Color(color) => color,
                Ending::SmallSpheres => Color::BLACK,
            };
            sum += program.tone.term_in_sum(path.bounces.attenuation(&attenuations) * source);
            is_surface &= path.first.is_some();
        }
        let is_wiped_out = is_surface && rng.fraction() < program.nan_share;
        let levels = program.tone.levels(sum / f64::from(samples));
        levels.map(|level| if is_wiped_out { 0 } else { level as u8 })
    };
    let rows = in_parallel((0..height).collect(), &|y: u32| {
        let mut rng = Random::new(y.into());
        (0..width).map(|x| pixel(x, y, &mut rng)).collect::<Vec<_>>()
    });
    RgbImage::from_fn(width, height, |x, y| Rgb(rows[y as usize][x as usize]))
}
