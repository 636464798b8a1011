//! Whether two pictures of any scene are the same but for noise.

use super::measure::picture::Picture;
use super::paired::{self, Block};
use super::read::decode_whole;
use super::report::{Image, Panel, image, side_by_side, thumbnail, whole};
use super::unreadable::Unreadable;
use crate::canvas::resized;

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
    /// They have these two sizes.
    Size([[usize; 2]; 2]),
    /// The file of one stops before its last pixel.
    CutShort,
    /// Their colours differ by more than their noise.
    #[non_exhaustive]
    Pixels {
        /// The part that holds the clearest differences.
        within: Region,
        /// The clearest of all.
        worst: Region,
        /// Each picture's mean levels there.
        colors: [[f64; 3]; 2],
    },
}

impl Render {
    /// The PPM, PNG or JPEG in these bytes.
    pub fn read(file: &[u8]) -> Result<Render, Unreadable> {
        decode_whole(file).map(Render)
    }

    /// Its pixels, held to 0 to 255.
    pub fn image(&self) -> Image {
        image(whole(&self.0))
    }

    /// Holds the two to each other. They may have been made with any numbers of samples.
    pub fn compare(&self, other: &Render) -> Comparison {
        let both = [&self.0, &other.0];
        let sizes = both.map(|picture| [picture.width, picture.height]);
        let difference = if sizes[0] != sizes[1] {
            Some(Difference::Size(sizes))
        } else if both.iter().any(|picture| picture.levels.len() < picture.width * picture.height) {
            Some(Difference::CutShort)
        } else {
            where_they_differ(&paired::differing_blocks(both))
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

fn where_they_differ(blocks: &[Block]) -> Option<Difference> {
    let worst = blocks.iter().max_by(|a, b| a.excess.total_cmp(&b.excess))?;
    let within = blocks.iter().fold(worst.region.clone(), |all, block| all.union(&block.region));
    Some(Difference::Pixels { within, worst: worst.region.clone(), colors: worst.colors })
}
