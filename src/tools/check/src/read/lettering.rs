//! A line of text near a corner, as blog sites add to a picture.

use std::ops::Range;

use crate::measure::picture::Picture;

/// Text is looked for in this share of the height, at the top and at the bottom.
const MARGIN: f64 = 0.22;
/// A stroke is this many levels brighter than both its sides, or darker.
const STROKE_CONTRAST: f32 = 14.0;
/// A row of text crosses at least this many strokes. Glass and outlines have fewer.
const LEAST_STROKES: usize = 7;
/// A line of text is at least this many rows high, and at most this share of the picture.
const LEAST_ROWS: usize = 3;
const MOST_HEIGHT: f64 = 0.12;
/// Noise has strokes in every row. Text has this many times as many as the rows around it.
const STANDS_OUT: usize = 6;

/// The columns and rows that lettering covers.
pub fn find(picture: &Picture) -> Option<[Range<usize>; 2]> {
    let Picture { width, height, .. } = *picture;
    let margin = (MARGIN * height as f64) as usize;
    let halves = [0..width / 2, width / 2..width];
    let corners = [0..margin, height - margin..height]
        .into_iter()
        .flat_map(|rows| halves.clone().map(|columns| (columns, rows.clone())));
    let mut lines = corners.filter_map(|zone| line_in(picture, zone));
    let rows = lines.next()?;
    // The line may run on past the middle, and its letters reach above and below its busiest rows.
    let all: Vec<usize> = rows.clone().flat_map(|y| strokes(picture, 0..width, y)).collect();
    let (room, first, last) = (rows.len(), *all.iter().min()?, *all.iter().max()?);
    let widened = |range: Range<usize>, size: usize| {
        range.start.saturating_sub(room)..(range.end + room).min(size)
    };
    Some([widened(first..last, width), widened(rows, height)])
}

fn line_in(
    picture: &Picture,
    (columns, rows): (Range<usize>, Range<usize>),
) -> Option<Range<usize>> {
    let counts: Vec<usize> =
        rows.clone().map(|y| strokes(picture, columns.clone(), y).len()).collect();
    let least = LEAST_STROKES.max(counts.iter().max()? / 3);
    let line = counts.iter().position(|count| *count >= least)?
        ..counts.iter().rposition(|count| *count >= least)? + 1;
    let inside: usize = counts[line.clone()].iter().sum();
    let outside = counts.iter().sum::<usize>() - inside;
    let stands_out = inside * (counts.len() - line.len()) > STANDS_OUT * outside * line.len();
    let is_a_line =
        (LEAST_ROWS..=(MOST_HEIGHT * picture.height as f64) as usize).contains(&line.len());
    // The top of a grainy sphere would go on past the margin.
    let room = if rows.start == 0 { counts.len() - line.end } else { line.start };
    (stands_out && is_a_line && 2 * room >= line.len())
        .then(|| rows.start + line.start..rows.start + line.end)
}

/// The columns at which a thin stroke starts in this row.
fn strokes(picture: &Picture, columns: Range<usize>, y: usize) -> Vec<usize> {
    let reach = 2 + picture.height / 250;
    let brightness = |x: usize| picture.at(x.min(picture.width - 1), y).iter().sum::<f32>() / 3.0;
    let is_stroke = |x: usize| {
        let [left, right] =
            [x.saturating_sub(reach), x + reach].map(|side| brightness(x) - brightness(side));
        left.min(right) > STROKE_CONTRAST || left.max(right) < -STROKE_CONTRAST
    };
    columns.filter(|&x| is_stroke(x) && !is_stroke(x.saturating_sub(1))).collect()
}
