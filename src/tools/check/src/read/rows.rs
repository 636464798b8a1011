//! Notices when a PPM's rows are not as long as its header says, which shears the picture.

use crate::finding::{Finding, Kind};
use crate::measure::picture::{Picture, contrast};

/// With fewer rows or columns, roughness says too little about the row length.
const LEAST_LINES: usize = 8;
/// About this many pixels are compared, so that a huge picture takes no longer.
const MOST_PAIRS: usize = 100_000;

/// The picture laid out as it was really written.
pub fn straightened(mut picture: Picture) -> Picture {
    let (width, height, count) = (picture.width, picture.height, picture.levels.len());
    // With the right row length, a pixel resembles the one a row further on.
    let roughness = |length: usize| {
        let pairs =
            picture.levels.iter().zip(&picture.levels[length..]).step_by(1 + count / MOST_PAIRS);
        pairs.map(|(&a, &b)| f64::from(contrast(a, b).min(255.0))).sum::<f64>()
    };
    let fills_rows = |length: &usize| {
        *length >= LEAST_LINES && count.is_multiple_of(*length) && count / length >= LEAST_LINES
    };
    let real_width = if count == width * height {
        Some(height)
            .filter(|length| fills_rows(length) && roughness(*length) < 0.5 * roughness(width))
    } else {
        let has_about_enough_rows = |length: &usize| (count / length).abs_diff(height) <= 1;
        // With too few rows of the right length, the file is only cut short.
        let lengths =
            [width + 1, width - 1].into_iter().chain((count > width * height).then_some(width));
        let lengths = lengths.filter(fills_rows).filter(has_about_enough_rows);
        lengths.min_by(|&a, &b| roughness(a).total_cmp(&roughness(b)))
    };

    if let Some(real_width) = real_width {
        (picture.width, picture.height) = (real_width, count / real_width);
        let kind = Kind::WrongSize([width, height], [picture.width, picture.height]);
        picture.findings.push(Finding::mistake(kind));
    } else if count > width * height {
        picture.levels.truncate(width * height);
        let kind = Kind::SurplusPixels([width, height], count - width * height);
        picture.findings.push(Finding::mistake(kind));
    }
    picture
}
