//! Whole pictures: resizing them, and drawing where two differ.

use image::{Rgb, RgbImage};

/// Where `after` is brighter than `before` in red, darker in blue, and the same in white.
/// A change of `full_scale` levels or more has the deepest colour.
pub fn difference(before: &RgbImage, after: &RgbImage, full_scale: i32) -> RgbImage {
    RgbImage::from_fn(before.width(), before.height(), |x, y| {
        let changes = [0, 1, 2].map(|c| i32::from(after[(x, y)][c]) - i32::from(before[(x, y)][c]));
        let change = changes.into_iter().max_by_key(|change| change.abs()).unwrap_or(0);
        let pale = (255 - (255 * change.abs() / full_scale).min(255)) as u8;
        Rgb(if change > 0 { [255, pale, pale] } else { [pale, pale, 255] })
    })
}

/// The picture at another size. Each new pixel is the mean of the old ones under it, in whole
/// numbers, so that a figure is the same on every computer.
pub fn resized(picture: &RgbImage, width: u32, height: u32) -> RgbImage {
    let under = |at: u32, new: u32, old: u32| {
        let [at, new, old] = [at, new, old].map(u64::from);
        (at * old / new) as u32..((at + 1) * old).div_ceil(new) as u32
    };
    RgbImage::from_fn(width, height, |x, y| {
        let (mut sum, mut count) = ([0; 3], 0);
        for old_y in under(y, height, picture.height()) {
            for old_x in under(x, width, picture.width()) {
                sum = [0, 1, 2].map(|c| sum[c] + u64::from(picture[(old_x, old_y)][c]));
                count += 1;
            }
        }
        Rgb(sum.map(|total| ((total + count / 2) / count) as u8))
    })
}
