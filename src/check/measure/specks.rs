//! Single pixels wiped out by a NaN, told apart from the black pixels of a noisy render.

use super::picture::Picture;

/// One or two lost pixels can be chance, and more than one in this many are no specks.
const LEAST_SPECKS: usize = 3;
const RARER_THAN_ONE_IN: usize = 50;
/// Smooth surroundings: at least this many of the eight neighbours are there, the darkest has a
/// sum of channels that noise does not take to 0, and it is close to the brightest.
const LEAST_NEIGHBOURS: usize = 7;
const LEAST_BRIGHTNESS: f32 = 60.0;
const EVENNESS: f32 = 0.8;
/// In a noisy render, black pixels crowd into the shadows, so far fewer than this stand alone.
const TENTHS_ALONE: usize = 8;

/// The numbers, in order, of pixels that are lost amid smooth surroundings.
pub fn find(picture: &Picture) -> Vec<usize> {
    let is_lost = |pixel: [f32; 3]| pixel.iter().all(|level| level.is_nan() || *level <= 0.0);
    let lost: Vec<usize> =
        (0..picture.levels.len()).filter(|&number| is_lost(picture.levels[number])).collect();
    if lost.len() < LEAST_SPECKS || lost.len() > picture.levels.len() / RARER_THAN_ONE_IN {
        return Vec::new();
    }
    let stands_alone = |number: &&usize| {
        let (x, y) = (**number % picture.width, **number / picture.width);
        let around = (y.saturating_sub(1)..=y + 1).flat_map(|y| {
            (x.saturating_sub(1)..=(x + 1).min(picture.width - 1)).map(move |x| picture.at(x, y))
        });
        let brightness: Vec<f32> =
            around.filter(|&pixel| !is_lost(pixel)).map(|pixel| pixel.iter().sum()).collect();
        let (least, most) = brightness
            .iter()
            .fold((f32::MAX, 0.0_f32), |(least, most), &sum| (least.min(sum), most.max(sum)));
        brightness.len() >= LEAST_NEIGHBOURS && least > LEAST_BRIGHTNESS && least > EVENNESS * most
    };
    let is_speckled = 10 * lost.iter().filter(stands_alone).count() >= TENTHS_ALONE * lost.len();
    if is_speckled { lost } else { Vec::new() }
}
