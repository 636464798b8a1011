//! Single pixels wiped out by a NaN, told apart from the black pixels of a noisy render.

use super::picture::Picture;

/// One or two lost pixels can be chance, and more than one in this many are no specks.
const LEAST_SPECKS: usize = 3;
const RARER_THAN_ONE_IN: usize = 50;
/// A black pixel whose neighbours have a smaller sum of channels is part of a shadow.
const LEAST_BRIGHTNESS: f32 = 200.0;
/// A speck stands alone if this many of its eight neighbours are there, and the darkest of them has
/// this share of the brightest.
const LEAST_NEIGHBOURS: usize = 7;
const EVENNESS: f32 = 0.6;
/// In a noisy render black pixels crowd together, so far fewer than this stand alone.
const TENTHS_ALONE: usize = 8;

/// The sorted indices of the pixels that are black or NaN amid smooth surroundings.
pub fn find(picture: &Picture) -> Vec<usize> {
    let is_in_light = |number: &usize| {
        let around = neighbours(picture, *number);
        around.iter().sum::<f32>() > LEAST_BRIGHTNESS * around.len() as f32
    };
    let stands_alone = |number: &&usize| {
        let around = neighbours(picture, **number);
        let most = around.iter().copied().fold(0.0, f32::max);
        around.len() >= LEAST_NEIGHBOURS && around.iter().all(|sum| *sum > EVENNESS * most)
    };
    let mut lost: Vec<usize> =
        (0..picture.levels.len()).filter(|&at| is_lost(picture.levels[at])).collect();
    if lost.len() > picture.levels.len() / RARER_THAN_ONE_IN {
        return Vec::new();
    }
    lost.retain(is_in_light);
    let is_speckled = 10 * lost.iter().filter(stands_alone).count() >= TENTHS_ALONE * lost.len();
    if lost.len() >= LEAST_SPECKS && is_speckled { lost } else { Vec::new() }
}

fn is_lost(pixel: [f32; 3]) -> bool {
    pixel.iter().all(|level| level.is_nan() || *level <= 0.0)
}

/// The sum of channels of each neighbour that is not lost.
fn neighbours(picture: &Picture, number: usize) -> Vec<f32> {
    let (x, y) = (number % picture.width, number / picture.width);
    let around = (y.saturating_sub(1)..=y + 1).flat_map(|y| {
        (x.saturating_sub(1)..=(x + 1).min(picture.width - 1)).map(move |x| picture.at(x, y))
    });
    around.filter(|&pixel| !is_lost(pixel)).map(|pixel| pixel.iter().sum()).collect()
}
