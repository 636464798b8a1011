//! Lays a report's panels out side by side, under their labels.

use image::{Rgb, RgbImage, imageops};
use unifont_bitmap::Unifont;

/// The background.
pub const PAPER: Rgb<u8> = Rgb([255, 255, 255]);
const INK: Rgb<u8> = Rgb([30, 30, 30]);
const GAP: u32 = 10;
const LABEL_HEIGHT: u32 = 22;

/// Pictures of one size in a row.
pub fn panels(labelled: &[(&str, RgbImage)]) -> RgbImage {
    let (width, height) = labelled[0].1.dimensions();
    let pitch = width + GAP;
    let mut sheet = RgbImage::from_pixel(
        labelled.len() as u32 * pitch + GAP,
        height + LABEL_HEIGHT + 2 * GAP,
        PAPER,
    );
    for (place, (label, picture)) in (0..).zip(labelled) {
        let left = GAP + place * pitch;
        write(&mut sheet, left, label);
        imageops::replace(&mut sheet, picture, left.into(), (GAP + LABEL_HEIGHT).into());
    }
    sheet
}

/// Writes in GNU Unifont, whose letters are 16 high, and 8 wide or in Chinese 16.
fn write(sheet: &mut RgbImage, mut left: u32, text: &str) {
    let mut font = Unifont::open();
    for letter in text.chars() {
        let glyph = font.load_bitmap(letter.into());
        let (width, height): (u32, u32) = glyph.get_dimensions();
        for bit in 0..width * height {
            if glyph.get_bytes()[bit as usize / 8] & (0x80 >> (bit % 8)) != 0 {
                sheet[(left + bit % width, GAP + bit / width)] = INK;
            }
        }
        left += width;
    }
}

#[cfg(test)]
#[test]
fn a_chinese_label_is_drawn_at_its_full_width() {
    // 一 is one level stroke.
    let sheet = panels(&[("一一", RgbImage::from_pixel(40, 1, PAPER))]);
    let inked: Vec<_> = sheet.enumerate_pixels().filter(|pixel| *pixel.2 == INK).collect();
    assert!(inked.len() >= 28 && inked.iter().all(|pixel| pixel.1 == inked[0].1));
}
