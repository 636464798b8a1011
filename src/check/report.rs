//! The learner's picture beside the expected one and their difference.

use crate::internal::{Entry, PAPER, difference, panels, resized};
use crate::{Color, Random};
use image::{Rgb, RgbImage};

use super::expectation::Expectation;
use super::model::Program;
use super::model::scenes::Layout;
use super::search::{Diagnosis, in_parallel};
use crate::check::measure::picture::Picture;

const PANEL_WIDTH: u32 = 400;
/// A difference of this many levels has the deepest colour.
const FULL_SCALE: i32 = 32;

/// The panels, each with its label.
pub struct Report(Vec<(&'static str, RgbImage)>);

impl Report {
    pub fn new(picture: &Picture, diagnosis: &Diagnosis, wanted: Option<&Entry>) -> Report {
        let height = ((f64::from(PANEL_WIDTH) / picture.aspect()) as u32).clamp(8, 2 * PANEL_WIDTH);
        let whole = RgbImage::from_fn(picture.width as u32, picture.height as u32, |x, y| {
            Rgb(picture.at(x as usize, y as usize).map(|level| level.round() as u8))
        });
        let theirs = resized(&whole, PANEL_WIDTH, height);

        let expectation = wanted.map(|step| Expectation::of(step, picture.aspect()));
        let expected = match (&diagnosis.theory, expectation) {
            (Some(theory), Some(expectation)) => {
                Some((expectation.layout, expectation.beside(theory)))
            }
            (None, Some(expectation)) => Some((expectation.layout, expectation.program)),
            (Some(theory), None) => Some((theory.layout, theory.correct.clone())),
            (None, None) => None,
        };
        let Some((_, program)) = expected.filter(|(layout, _)| *layout != Layout::Final) else {
            return Report(vec![("yours (no expected one)", theirs)]);
        };
        let ours = render(&program, PANEL_WIDTH, height, 48);
        // Averaging a few pixels keeps noise from hiding a small, steady difference.
        let coarse = |picture: &RgbImage| resized(picture, PANEL_WIDTH / 4, height / 4);
        let changes =
            resized(&difference(&coarse(&ours), &coarse(&theirs), FULL_SCALE), PANEL_WIDTH, height);
        Report(vec![("yours", theirs), ("expected", ours), ("red brighter, blue darker", changes)])
    }

    pub fn labelled(&self) -> RgbImage {
        panels(
            self.0.len() as u32,
            &self.0.iter().map(|(label, panel)| (*label, panel)).collect::<Vec<_>>(),
        )
    }

    /// The panels with no labels, which would be unreadable in a terminal.
    pub fn strip(&self) -> RgbImage {
        let pitch = PANEL_WIDTH + 16;
        RgbImage::from_fn(self.0.len() as u32 * pitch - 16, self.0[0].1.height(), |x, y| {
            *self.0[(x / pitch) as usize].1.get_pixel_checked(x % pitch, y).unwrap_or(&PAPER)
        })
    }

    pub fn caption(&self) -> String {
        self.0.iter().map(|(label, _)| *label).collect::<Vec<_>>().join(" | ")
    }
}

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
