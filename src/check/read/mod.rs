//! From a file, in any of the forms that learners bring, to pixels.

mod border;
mod plain_values;
mod ppm;
mod raster;
mod rows;

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use image::ImageFormat;

use super::answer::{Finding, Layer};
use crate::check::measure::picture::Picture;

/// A little over 8K.
const MOST_PIXELS: u64 = 40_000_000;
/// Enough for that many pixels as UTF-16 text.
const MOST_BYTES: u64 = 1_200_000_000;

/// Why a file gave no picture.
#[derive(Debug)]
pub enum Unreadable {
    TooLarge { width: u64, height: u64 },
    Because(String),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unreadable::TooLarge { width, height } => {
                write!(
                    f,
                    "its header claims {width}x{height} pixels, and the limit is {MOST_PIXELS} in all"
                )
            }
            Unreadable::Because(reason) => f.write_str(reason),
        }
    }
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Unreadable {
        Unreadable::Because(error.to_string())
    }
}

/// Reads the file, or stdin for `-`.
pub fn open(path: &Path) -> Result<Picture, Unreadable> {
    let too_long =
        || Unreadable::Because(format!("it is longer than the limit of {MOST_BYTES} bytes"));
    let mut source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ if path.metadata()?.len() > MOST_BYTES => return Err(too_long()),
        _ => Box::new(File::open(path)?),
    };
    // A look at the start refuses an oversized picture without waiting for the rest of it.
    let mut bytes = Vec::new();
    source.by_ref().take(512).read_to_end(&mut bytes)?;
    if let Err(refusal @ Unreadable::TooLarge { .. }) = ppm::decode(&bytes) {
        return Err(refusal);
    }
    source.take(MOST_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_BYTES { Err(too_long()) } else { decode(&bytes) }
}

/// The picture in these bytes, whatever the file was called.
pub fn decode(bytes: &[u8]) -> Result<Picture, Unreadable> {
    let mut picture = match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => {
            border::removed(raster::decode(bytes, format)?)
        }
        Ok(ImageFormat::Pnm) | Err(_) => ppm::decode(bytes)?,
        Ok(other) => {
            return Err(Unreadable::Because(format!(
                "it starts as a {other:?} file does; save it as PPM, PNG or JPEG"
            )));
        }
    };
    let (present, promised) = (picture.levels.len(), picture.width * picture.height);
    if present < promised {
        picture.findings.push(Finding::mistake(
            "cut_short",
            Layer::File,
            format!(
                "The file stops after {present} of {promised} pixels, in row {} of {}.",
                present / picture.width + 1,
                picture.height
            ),
            "Let the program finish and flush its output. If it crashed, look for a stack overflow from \
             bounces with no depth limit; if not, check that both loops cover every pixel.",
        ));
    }
    Ok(picture)
}

/// The size, if it is one that we take.
fn checked_size(width: u64, height: u64) -> Result<(usize, usize), Unreadable> {
    match width.saturating_mul(height) {
        0 => Err(Unreadable::Because(format!(
            "its header gives a size of {width}x{height}, which has no pixels"
        ))),
        1..=MOST_PIXELS => Ok((width as usize, height as usize)),
        _ => Err(Unreadable::TooLarge { width, height }),
    }
}

/// The start of some text from a file, made safe to print.
fn quoted(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(160)]);
    format!("{:?}", start.trim().chars().take(40).collect::<String>())
}
