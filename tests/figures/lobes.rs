//! The four bounce rules as lobes: the further out in a direction, the more bounces go there.

use image::{Rgb, RgbImage};
use raysteps::internal::{INK, PAPER, resized, write};

use crate::common::steps::{RULES, Rule, cosines};

const SAMPLES: usize = 400_000;
const BINS: u32 = 14;
/// Lobes are drawn at twice their final size, which smooths their edges.
const SIZE: (u32, u32) = (400, 560);
const GROUND_ROW: f64 = 500.0;
const PIXELS_A_UNIT: f64 = 68.0;

pub fn figure() -> RgbImage {
    crate::sheet(4, &RULES.each_ref().map(|rule| (rule.name.to_owned(), lobe(rule))))
}

fn lobe(rule: &Rule) -> RgbImage {
    let cosines = cosines(rule.ray_color, SAMPLES);
    // Nearly equal steps of angle, without `cos`, whose rounding differs between systems.
    let cosine_at = |bin: f64| {
        let square = bin * bin / f64::from(BINS * BINS);
        (1.0 - square) / (1.0 + square)
    };
    let dot = |bin: u32| {
        let (high, low) = (cosine_at(bin.into()), cosine_at(f64::from(bin + 1)));
        let share = cosines.iter().filter(|&&cosine| low < cosine && cosine <= high).count() as f64
            / SAMPLES as f64;
        let (reach, cosine) = (PIXELS_A_UNIT * share / (high - low), high.midpoint(low));
        (reach * (1.0 - cosine * cosine).sqrt(), reach * cosine)
    };
    let dots: Vec<_> = (0..BINS).map(dot).collect();

    let large = RgbImage::from_fn(SIZE.0, SIZE.1, |x, y| {
        let (across, up) =
            ((f64::from(x) + 0.5 - f64::from(SIZE.0 / 2)).abs(), GROUND_ROW - f64::from(y) - 0.5);
        let distance = (across * across + up * up).sqrt();
        let density =
            ((rule.chance_below)(up / distance) - (rule.chance_below)(up / distance - 1e-6)) / 1e-6;
        if dots.iter().any(|(x, y)| (x - across) * (x - across) + (y - up) * (y - up) < 20.0) {
            Rgb([200, 40, 30])
        } else if (-4.0..0.0).contains(&up) || (up > 0.0 && across < 1.0 && y % 16 < 8) {
            INK
        } else if up > 0.0 && distance < PIXELS_A_UNIT * density {
            Rgb([165, 200, 245])
        } else {
            PAPER
        }
    });
    let mut small = resized(&large, SIZE.0 / 2, SIZE.1 / 2);
    write(
        &mut small,
        (28, 260),
        1,
        &format!("mean cosine {:.3}", cosines.iter().sum::<f64>() / SAMPLES as f64),
    );
    small
}
