//! Whether two pictures of any scene are the same but for noise.

use super::measure::picture::Picture;
use super::paired;
use super::read::decode_whole;
use super::report::{Image, Panel, image, side_by_side, thumbnail, whole};
use super::unreadable::Unreadable;
use raysteps::canvas::resized;

pub use super::paired::Region;

/// A picture that can be compared with another.
pub struct Render(Picture);

/// The result of [`Render::compare`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// `None` if the pictures are the same but for noise.
    pub difference: Option<Difference>,
}

/// How two pictures differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Difference {
    /// The pictures have these two sizes.
    Size([[usize; 2]; 2]),
    /// The file of one stops before its last pixel.
    CutShort,
    /// The file of one holds NaN, or another word that is no number, where a colour should be.
    NotANumber,
    /// Their colours differ by more than their noise.
    #[non_exhaustive]
    Pixels {
        /// The part that holds the clearest differences.
        within: Region,
        /// The block with the clearest difference.
        worst: Region,
        /// Each picture's mean levels in the `worst` block.
        colors: [[f64; 3]; 2],
        /// Whether only the fine detail differs, so that the two `colors` may be alike.
        is_in_detail: bool,
    },
}

impl Render {
    /// The PPM, PNG or JPEG in these bytes.
    pub fn read(file: &[u8]) -> Result<Render, Unreadable> {
        decode_whole(file).map(Render)
    }

    /// The pixels, clamped to 0 to 255.
    pub fn image(&self) -> Image {
        image(whole(&self.0))
    }

    /// Compares the two pictures, which may have been made with any numbers of samples.
    pub fn compare(&self, other: &Render) -> Comparison {
        let both = [&self.0, &other.0];
        let sizes = both.map(|picture| [picture.width, picture.height]);
        let difference = if sizes[0] != sizes[1] {
            Some(Difference::Size(sizes))
        } else if both.iter().any(|picture| picture.is_cut()) {
            Some(Difference::CutShort)
        } else if both
            .iter()
            .any(|picture| picture.levels.as_flattened().iter().any(|level| level.is_nan()))
        {
            Some(Difference::NotANumber)
        } else {
            where_they_differ(both)
        };
        Comparison { difference }
    }

    /// The two pictures and their difference, all of one size.
    pub fn report(&self, other: &Render) -> Vec<(Panel, Image)> {
        let first = thumbnail(&self.0);
        let second = resized(&thumbnail(&other.0), first.width(), first.height());
        side_by_side((Panel::First, first), (Panel::Second, second))
    }
}

fn where_they_differ(both: [&Picture; 2]) -> Option<Difference> {
    let blocks = paired::differing_blocks(both);
    let worst = blocks.iter().max_by(|a, b| a.excess.total_cmp(&b.excess))?;
    Some(Difference::Pixels {
        within: blocks.iter().fold(worst.region.clone(), |all, block| all.union(&block.region)),
        worst: worst.region.clone(),
        colors: both.map(|picture| mean_levels(picture, &worst.region)),
        is_in_detail: worst.is_in_detail,
    })
}

fn mean_levels(picture: &Picture, Region { columns, rows }: &Region) -> [f64; 3] {
    let pixels = rows.clone().flat_map(|y| columns.clone().map(move |x| picture.at(x, y)));
    let sum =
        |c: usize| pixels.clone().map(|levels| f64::from(levels[c].clamp(0.0, 255.0))).sum::<f64>();
    [0, 1, 2].map(|c| sum(c) / (rows.len() * columns.len()) as f64)
}
