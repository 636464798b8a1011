//! PNG and JPEG, decoded as far as the file goes.

use std::io::Cursor;

use image::{ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::{Unreadable, checked_size};
use crate::check::measure::picture::{Format, Picture};

pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<Picture, Unreadable> {
    let (mut picture, error) = decode_over(bytes, format, 0)?;
    let jpeg_is_cut = format == ImageFormat::Jpeg && !ends_its_last_scan(bytes);
    if error.is_some() || jpeg_is_cut {
        // Pixels that the file really holds do not depend on the background, or on its last bytes.
        let shorter = if jpeg_is_cut { &bytes[..bytes.len().saturating_sub(32)] } else { bytes };
        let (other, _) = decode_over(shorter, format, 255)?;
        let same = picture.levels.iter().zip(&other.levels).take_while(|(a, b)| a == b).count();
        picture.levels.truncate(same / picture.width * picture.width);
    }
    if picture.levels.is_empty() {
        let detail = error.map_or(String::new(), |error| format!(": {error}"));
        return Err(Unreadable::Because(format!(
            "its {} bytes hold no whole row of pixels{detail}",
            bytes.len()
        )));
    }
    if format == ImageFormat::Jpeg {
        // The first entry of the first quantisation table is the step of a block's mean.
        let table = bytes.windows(6).find(|start| start[..3] == [0xff, 0xdb, 0]);
        picture.blur = 1.0 + table.map_or(8.0, |start| f64::from(start[5])) / 8.0;
    }
    Ok(picture)
}

/// The decoder fills in the rest of a JPEG without a word, so look for the end marker.
fn ends_its_last_scan(bytes: &[u8]) -> bool {
    let last = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xff, marker]);
    last(0xd9) > last(0xda)
}

/// The pixels, with `background` wherever decoding did not reach, and the error that stopped it.
fn decode_over(
    bytes: &[u8],
    format: ImageFormat,
    background: u8,
) -> Result<(Picture, Option<ImageError>), Unreadable> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let decoder =
        decoder.map_err(|error| Unreadable::Because(format!("its header is damaged: {error}")))?;
    let (width, height) = decoder.dimensions();
    let (width, height) = checked_size(width.into(), height.into())?;

    let color = decoder.color_type();
    let mut buffer = vec![background; decoder.total_bytes() as usize];
    let error = decoder.read_image(&mut buffer).err();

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
    Ok((Picture::new(width, height, levels, format), error))
}
