//! Lays pictures out side by side under labels, for figures and reports.

use font8x8::legacy::BASIC_LEGACY;
use image::{Rgb, RgbImage};

/// The background of every figure.
pub const PAPER: Rgb<u8> = Rgb([255, 255, 255]);
/// The colour of labels.
pub const INK: Rgb<u8> = Rgb([30, 30, 30]);

const GAP: u32 = 10;
const LABEL_HEIGHT: u32 = 22;

/// Pictures of one size in rows of `columns`, each under its ASCII label.
pub fn panels(columns: u32, labelled: &[(&str, &RgbImage)]) -> RgbImage {
    let (width, height) = labelled[0].1.dimensions();
    let (cell_width, cell_height) = (width + GAP, height + LABEL_HEIGHT + GAP);
    let rows = (labelled.len() as u32).div_ceil(columns);
    let mut sheet =
        RgbImage::from_pixel(columns * cell_width + GAP, rows * cell_height + GAP, PAPER);
    let fits_large = labelled.iter().all(|(label, _)| 16 * label.len() as u32 <= width);
    for (place, (label, picture)) in (0..).zip(labelled) {
        let (left, top) = (GAP + place % columns * cell_width, GAP + place / columns * cell_height);
        write(&mut sheet, (left, top), if fits_large { 2 } else { 1 }, label);
        for (x, y, color) in picture.enumerate_pixels() {
            sheet[(left + x, top + LABEL_HEIGHT + y)] = *color;
        }
    }
    sheet
}

/// Writes ASCII text from this top left corner, in letters `8 * scale` wide and 16 high.
pub fn write(picture: &mut RgbImage, (left, top): (u32, u32), scale: u32, text: &str) {
    for (place, letter) in (0..).zip(text.bytes()) {
        let glyph = BASIC_LEGACY[usize::from(letter & 127)];
        for (x, y) in (0..8 * scale).flat_map(|x| (0..16).map(move |y| (x, y))) {
            let inked = glyph[y as usize / 2] >> (x / scale) & 1 == 1;
            let pixel = picture.get_pixel_mut_checked(left + 8 * scale * place + x, top + y);
            if let Some(pixel) = pixel.filter(|_| inked) {
                *pixel = INK;
            }
        }
    }
}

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
