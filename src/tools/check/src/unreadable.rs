//! Why some bytes gave no picture.

/// The most pixels that a picture may have: a little over 8K.
pub const MOST_PIXELS: u64 = 40_000_000;
/// The most bytes that a file may have: enough for that many pixels as UTF-16 text.
pub const MOST_BYTES: u64 = 1_200_000_000;

/// Why a file gave no picture. Text quoted from it is not yet safe to print.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Unreadable {
    /// The file holds nothing but white space.
    Empty,
    /// The file is longer than [`MOST_BYTES`].
    TooLong,
    /// The header gives this size, which is over [`MOST_PIXELS`].
    TooLarge([u64; 2]),
    /// The header gives this size, which has no pixels.
    NoPixels([u64; 2]),
    /// The file is in this other picture format.
    OtherFormat(String),
    /// A PNG or JPEG whose header cannot be read.
    DamagedHeader,
    /// A PNG or JPEG of this many bytes that stops before its first row is whole.
    NoWholeRow(usize),
    /// The file is no valid PPM, from the line with this number on.
    Ppm(usize, PpmProblem),
}

/// What is wrong with a PPM.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PpmProblem {
    /// The file is UTF-16 with no byte-order mark.
    UnmarkedUtf16,
    /// The file starts with this text instead of `P3` or `P6`.
    NoMagicNumber(String),
    /// Where this field should be there is this text, or the end of the file.
    BadField(HeaderField, Option<String>),
    /// The maximum value is this, outside 1 to 65535.
    BadMaximum(u64),
    /// Binary pixels were saved as text.
    BinaryAsText,
    /// Where the pixels should be there is this text, or the end of the file.
    NoValues(Option<String>),
}

/// One of the three numbers in a PPM's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeaderField {
    /// The number of columns.
    Width,
    /// The number of rows.
    Height,
    /// The value that stands for full brightness.
    Maximum,
}

/// The size, unless it has no pixels or too many.
pub fn checked_size(width: u64, height: u64) -> Result<(usize, usize), Unreadable> {
    match width.saturating_mul(height) {
        0 => Err(Unreadable::NoPixels([width, height])),
        1..=MOST_PIXELS => Ok((width as usize, height as usize)),
        _ => Err(Unreadable::TooLarge([width, height])),
    }
}
