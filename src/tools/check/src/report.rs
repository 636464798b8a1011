//! The learner's picture beside the expected one and their difference.

use image::{Rgb, RgbImage};

use super::diagnosis::Diagnosis;
use super::measure::picture::Picture;
use super::model::render;
use raysteps::canvas::{difference, resized};

const PANEL_WIDTH: u32 = 400;
/// A difference of this many levels has the deepest colour.
const FULL_SCALE: i32 = 32;
/// Samples a pixel in the expected picture: a little grain, in a fraction of a second.
const SAMPLES: u32 = 48;
/// Averaging this many pixels each way keeps noise from hiding a small, steady difference.
const BLOCK: u32 = 4;

/// What a part of a report shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Panel {
    /// The learner's picture.
    Yours,
    /// The learner's picture, when there is no expected one to show beside it.
    YoursAlone,
    /// The picture that a correct program draws.
    Expected,
    /// The first of two that were compared.
    First,
    /// The second of two that were compared.
    Second,
    /// Red where the first is brighter than the second, and blue where it is darker.
    Difference,
}

/// A picture in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Three bytes a pixel, from the top left.
    pub rgb: Vec<u8>,
}

impl Diagnosis {
    /// The learner's picture, the expected one and their difference, all of one size.
    pub fn report(&self) -> Vec<(Panel, Image)> {
        let theirs = thumbnail(&self.picture);
        let Some(program) = &self.expected else { return vec![(Panel::YoursAlone, image(theirs))] };
        let ours = render(program, theirs.width(), theirs.height(), SAMPLES);
        side_by_side((Panel::Yours, theirs), (Panel::Expected, ours))
    }
}

/// The picture at the size of a panel.
pub fn thumbnail(picture: &Picture) -> RgbImage {
    let height = (f64::from(PANEL_WIDTH) / picture.aspect()) as u32;
    resized(&whole(picture), PANEL_WIDTH, height.clamp(2 * BLOCK, 2 * PANEL_WIDTH))
}

/// The picture at its own size, black wherever its file has no number.
pub fn whole(picture: &Picture) -> RgbImage {
    RgbImage::from_fn(picture.width as u32, picture.height as u32, |x, y| {
        Rgb(picture.at(x as usize, y as usize).map(|level| level.round() as u8))
    })
}

/// Two pictures of one size, and their difference.
pub fn side_by_side(
    (left, theirs): (Panel, RgbImage),
    (right, ours): (Panel, RgbImage),
) -> Vec<(Panel, Image)> {
    let (width, height) = theirs.dimensions();
    let coarse = |picture: &RgbImage| resized(picture, width / BLOCK, height / BLOCK);
    let changes = resized(&difference(&coarse(&ours), &coarse(&theirs), FULL_SCALE), width, height);
    vec![(left, image(theirs)), (right, image(ours)), (Panel::Difference, image(changes))]
}

pub fn image(picture: RgbImage) -> Image {
    Image { width: picture.width(), height: picture.height(), rgb: picture.into_raw() }
}
