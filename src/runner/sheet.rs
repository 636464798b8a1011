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
