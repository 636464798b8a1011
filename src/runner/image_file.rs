//! Reads the PNG or JPEG of `--image`.

use std::fs;
use std::io::{BufRead, Seek};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgba};

use super::failure::{Failure, explained};
use crate::next_week::Image;
use crate::say;

/// More than the largest maps of the Earth, 16384×8192, and some 500 MB as it is read.
const MOST_PIXELS: u64 = 1 << 27;

/// Being generic, this and the two decoders are only compiled for a step that takes an image.
pub fn read(file: impl AsRef<Path>) -> Result<Image, Failure> {
    let file = file.as_ref();
    let reader = ImageReader::open(file).and_then(ImageReader::with_guessed_format);
    let picture = reader
        .map_err(|error| explained(&error))
        .and_then(|it| decode(it, file))
        .map_err(|why| {
            Failure::Usage(say!(
                "cannot read the image {file:?}: {why}",
                "无法读取图片 {file:?}：{why}"
            ))
        })?;
    let picture = picture.into_rgba8();
    Ok(Image::new(picture.width() as usize, picture.height() as usize, |column, row| {
        // What is transparent shows white, as on paper.
        let Rgba([red, green, blue, alpha]) = picture[(column as u32, row as u32)];
        [red, green, blue]
            .map(|level| 255 - (u32::from(255 - level) * u32::from(alpha) / 255) as u8)
    }))
}

fn decode(reader: ImageReader<impl BufRead + Seek>, file: &Path) -> Result<DynamicImage, String> {
    let damaged =
        || say!("it is damaged, cut short, or no picture", "文件已损坏、不完整，或者不是图片");
    let why = |error: ImageError| match error {
        ImageError::Unsupported(_) => {
            say!("it is neither a PNG nor a JPEG", "它既不是 PNG，也不是 JPEG")
        }
        _ => damaged(),
    };
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    if is_jpeg && fs::read(file).is_ok_and(|bytes| is_cut_short(&bytes)) {
        return Err(damaged());
    }
    let mut decoder = reader.into_decoder().map_err(why)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(say!(
            "it is {width}x{height}, and the limit is {MOST_PIXELS} pixels",
            "它的尺寸是 {width}x{height}，超过了 {MOST_PIXELS} 个像素的上限"
        ));
    }
    // A phone stores its photos sideways, with a note of which way is up.
    let orientation = decoder.orientation().map_err(why)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(why)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// The decoder would silently make up the rest of such a JPEG.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The notes at the start may hold a thumbnail, which has an end of its own. Each gives its length.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let [0xff, 0xe0..=0xef, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
