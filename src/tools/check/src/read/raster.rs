//! PNG and JPEG, decoded as far as the file goes.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgb32FImage};

use crate::finding::{Finding, Kind};
use crate::measure::picture::{Format, Picture};
use crate::unreadable::{Unreadable, checked_size};

/// Two paddings for a JPEG that is cut short. Neither has the run of ones that is no Huffman code.
const FILLERS: [u8; 2] = [0x00, 0xaa];
/// Enough padding for the few blocks that it takes the two decodings to differ.
const FILLER_LENGTH: usize = 4096;
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
/// Where a PNG gives its colour type, and the type that has a palette.
const COLOR_TYPE_OFFSET: usize = 25;
const PALETTE_TYPE: u8 = 3;
/// A good palette moves a mean by about this many levels. One with steps this large hides too much.
const PALETTE_BLUR: f64 = 1.2;
const COARSE_STEP: usize = 6;

pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<Picture, Unreadable> {
    let mut picture = if format == ImageFormat::Jpeg && !ends_its_last_scan(bytes) {
        // Decoders differ on a JPEG that is cut short, so pad it in two ways and keep what agrees.
        let [first, second] = FILLERS.map(|filler| {
            decode_over(&[bytes, &[filler; FILLER_LENGTH], &END_OF_IMAGE].concat(), format, filler)
        });
        let mut picture = rows_in_common(first?.0, &second?.0);
        picture.levels.truncate(picture.width * (picture.height - 1));
        picture
    } else {
        match decode_over(bytes, format, 0)? {
            (picture, Some(orientation)) => upright(picture, orientation),
            (picture, None) => rows_in_common(picture, &decode_over(bytes, format, u8::MAX)?.0),
        }
    };
    if picture.levels.is_empty() {
        return Err(Unreadable::NoWholeRow(bytes.len()));
    }
    if format == ImageFormat::Png && bytes.get(COLOR_TYPE_OFFSET) == Some(&PALETTE_TYPE) {
        allow_for_palette(&mut picture);
    }
    if format == ImageFormat::Jpeg {
        // The first entry of the first quantisation table is the step of a block's mean.
        let table = bytes.windows(6).find(|start| start[..3] == [0xff, 0xdb, 0]);
        picture.blur = 1.0 + table.map_or(8.0, |start| f64::from(start[5])) / 8.0;
    }
    Ok(picture)
}

/// The rows that a file really holds do not depend on what was made up for the rest.
fn rows_in_common(mut picture: Picture, other: &Picture) -> Picture {
    let same = picture.levels.iter().zip(&other.levels).take_while(|(a, b)| a == b).count();
    picture.levels.truncate(same / picture.width * picture.width);
    picture
}

/// Whether a JPEG has its end marker. The decoder silently fills in one that is cut short.
fn ends_its_last_scan(bytes: &[u8]) -> bool {
    let last = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xff, marker]);
    last(0xd9) > last(0xda)
}

/// The pixels, with `background` wherever decoding did not reach, and their orientation if it reached
/// the end.
fn decode_over(
    bytes: &[u8],
    format: ImageFormat,
    background: u8,
) -> Result<(Picture, Option<Orientation>), Unreadable> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let mut decoder = decoder.map_err(|_| Unreadable::DamagedHeader)?;
    let (width, height) = decoder.dimensions();
    let (width, height) = checked_size(width.into(), height.into())?;

    let color = decoder.color_type();
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut buffer = vec![background; decoder.total_bytes() as usize];
    let is_whole = decoder.read_image(&mut buffer).is_ok();

    let size = usize::from(color.bytes_per_pixel() / color.channel_count());
    let level = |pixel: &[u8], channel: usize| {
        let channel = if color.has_color() { channel } else { 0 };
        match pixel[size * channel..][..size] {
            [first, second] => f32::from(u16::from_ne_bytes([first, second])) / 257.0,
            _ => f32::from(pixel[channel]),
        }
    };
    let pixels = buffer.chunks_exact(color.bytes_per_pixel().into());
    let levels = pixels.map(|pixel| [0, 1, 2].map(|channel| level(pixel, channel))).collect();
    let format = if format == ImageFormat::Png { Format::Png } else { Format::Jpeg };
    Ok((Picture::new(width, height, levels, format), is_whole.then_some(orientation)))
}

/// The picture as a viewer shows it.
fn upright(picture: Picture, orientation: Orientation) -> Picture {
    if orientation == Orientation::NoTransforms {
        return picture;
    }
    let Picture { width, height, levels, format, .. } = picture;
    let stored = Rgb32FImage::from_raw(width as u32, height as u32, levels.into_flattened());
    let mut image = DynamicImage::from(stored.expect("it has a pixel for each place"));
    image.apply_orientation(orientation);
    let turned = image.into_rgb32f();
    let levels = turned.pixels().map(|pixel| pixel.0).collect();
    Picture::new(turned.width() as usize, turned.height() as usize, levels, format)
}

/// A palette rounds each colour to one of few. If those lie far apart, nothing can be judged.
fn allow_for_palette(picture: &mut Picture) {
    let mut is_used = [[false; 256]; 3];
    for pixel in &picture.levels {
        (0..3).for_each(|c| is_used[c][usize::from(pixel[c] as u8)] = true);
    }
    let has_close_levels = |used: &[bool; 256]| {
        let near = (0..256 - COARSE_STEP)
            .filter(|&at| used[at] && used[at + 1..at + COARSE_STEP].contains(&true));
        2 * near.count() >= used.iter().filter(|used| **used).count()
    };
    picture.blur += PALETTE_BLUR;
    if !is_used.iter().any(has_close_levels) {
        picture.findings.push(Finding::note(Kind::TooFewColors));
    }
}
