//! From a file's bytes, in any of the forms that learners bring, to pixels.

mod border;
mod excerpt;
mod header;
mod lettering;
mod plain_values;
mod ppm;
mod raster;
mod rows;

use image::ImageFormat;

use super::finding::{Finding, Kind};
use super::measure::picture::{Format, Picture};
use super::unreadable::{MOST_BYTES, Unreadable};

/// The picture in these bytes, whatever the file was called.
pub fn decode(bytes: &[u8]) -> Result<Picture, Unreadable> {
    let picture = decode_whole(bytes)?;
    if picture.format == Format::Ppm {
        return Ok(picture);
    }
    let mut picture = border::removed(picture);
    picture.lettering = lettering::find(&picture);
    if let Some([columns, rows]) = &picture.lettering {
        let [left, top] = picture.origin;
        let corner = [left + columns.start + 1, top + rows.start + 1];
        let kind = Kind::Lettering(corner, [columns.len(), rows.len()]);
        picture.findings.push(Finding::note(kind));
    }
    Ok(picture)
}

/// The picture in these bytes, with any border and text left on.
pub fn decode_whole(bytes: &[u8]) -> Result<Picture, Unreadable> {
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Unreadable::TooLong);
    }
    let mut picture = match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => raster::decode(bytes, format)?,
        Ok(ImageFormat::Pnm) | Err(_) => ppm::decode(bytes)?,
        Ok(other) => return Err(Unreadable::OtherFormat(format!("{other:?}"))),
    };
    let (present, size) = (picture.levels.len(), [picture.width, picture.height]);
    if picture.is_cut() {
        picture.findings.push(Finding::mistake(Kind::CutShort(present, size)));
    }
    Ok(picture)
}

/// Refuses a PPM that claims too many pixels by its first few hundred bytes, so that nobody need
/// wait for the rest.
pub fn check_size(start_of_file: &[u8]) -> Result<(), Unreadable> {
    match ppm::decode(start_of_file) {
        Err(refusal @ Unreadable::TooLarge(_)) => Err(refusal),
        _ => Ok(()),
    }
}
