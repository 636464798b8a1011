//! The steps' pictures, and measurements of them.

use std::io::Cursor;
use std::ops::Range;

use image::{DynamicImage, ImageFormat, RgbImage};

use crate::files::path;
use crate::programs::{command, stdout};

/// A rectangle of a 600×337 picture: columns, then rows from the top.
pub type Region = (Range<u32>, Range<u32>);

/// Under the small sphere.
pub const SHADOW: Region = (285..315, 262..272);
/// Open ground.
pub const GROUND: Region = (20..140, 280..330);
/// The middle of the small sphere.
pub const SPHERE: Region = (270..330, 120..180);
/// The top rows.
pub const SKY: Region = (0..600, 0..60);

/// The picture that a command line writes to stdout.
pub fn render(line: &str) -> RgbImage {
    parse_ppm(&stdout(&mut command(line)))
}

/// The picture in a step's own output.
pub fn parse_ppm(plain: &[u8]) -> RgbImage {
    let text = str::from_utf8(plain).unwrap();
    let mut numbers =
        text.split_ascii_whitespace().skip(1).map(|word| word.parse::<u32>().unwrap());
    let (width, height) = (numbers.next().unwrap(), numbers.next().unwrap());
    RgbImage::from_raw(width, height, numbers.skip(1).map(|value| value as u8).collect()).unwrap()
}

/// The PPM that a step's command line writes, drawn with `--fast`.
pub fn ppm(line: &str) -> Vec<u8> {
    stdout(command(line).arg("--fast"))
}

/// The picture as a file.
pub fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The picture that is stored for this step.
pub fn snapshot(step: &str) -> RgbImage {
    image::open(path(&format!("snapshots/{step}.snap.png"))).unwrap().into_rgb8()
}

/// The mean of all 8-bit values in the region.
pub fn brightness(picture: &RgbImage, (columns, rows): Region) -> f64 {
    let count = 3 * columns.len() * rows.len();
    let values = rows.flat_map(|y| columns.clone().flat_map(move |x| picture[(x, y)].0));
    values.map(f64::from).sum::<f64>() / count as f64
}
