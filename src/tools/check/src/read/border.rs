//! Cuts a screenshot down to the render inside it.
//!
//! A window and its shadow are made of lines that are smooth and grey, or of one colour that ends in
//! a sharp edge, and a render has none. Such lines split the picture into parts, and the busiest part is kept.

use std::ops::Range;

use crate::finding::{Finding, Kind};
use crate::measure::picture::{Format, Picture, contrast};
use crate::sort::sort_by_score;

/// Levels by which the pixels of a line of one colour may differ, in a PNG and in a JPEG.
const FLAT_WITHIN: [f32; 2] = [2.0, 8.0];
/// This share of a frame's line has one colour. A title or a button may cover the rest.
const FLAT_SHARE: f64 = 0.9;
/// A shadow changes by at most this many levels a pixel, and has no title on it.
const SHADOW_STEP: f32 = 8.0;
const SHADOW_SHARE: f64 = 0.97;
/// A step of this many levels is sharp, and along nearly half of a line it is no sphere's outline.
const SHARP_STEP: f32 = 30.0;
const SHARP_SHARE: f64 = 0.45;
/// Fewer busy lines than this are a title's letters, not a render.
const LEAST_BUSY_LINES: usize = 15;
/// Scaling and compression smear a border into this many lines beside it.
const SMEAR: usize = 2;
/// A viewer may round its own way, or manage colours, by about this many levels.
const VIEWER_BLUR: f64 = 0.6;
/// Frames lie within frames: a desktop, a window, a margin.
const MOST_FRAMES: usize = 3;
/// A part that is narrower than a phone held upright is a wall of the scene, and not the render.
const LEAST_ASPECT: f64 = 0.4;
/// A line is read at no more than about this many places.
const MOST_PLACES: usize = 200;

/// The picture without its border, if it has one.
pub fn removed(mut picture: Picture) -> Picture {
    if picture.is_cut() {
        return picture;
    }
    let tolerance = FLAT_WITHIN[usize::from(picture.format == Format::Jpeg)];
    let (mut columns, mut rows) = (0..picture.width, 0..picture.height);
    for _ in 0..MOST_FRAMES {
        rows = busiest_part(rows, &columns, tolerance, &|y, x| picture.at(x, y));
        columns = busiest_part(columns, &rows, tolerance, &|x, y| picture.at(x, y));
    }
    let (width, height) = (columns.len(), rows.len());
    let is_sliver = (width as f64) < LEAST_ASPECT * height as f64;
    if (width, height) != (picture.width, picture.height) && !is_sliver {
        let border = Kind::Border([columns.start + 1, rows.start + 1], [width, height]);
        picture.origin = [columns.start, rows.start];
        let places = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        picture.levels = places.map(|(x, y)| picture.at(x, y)).collect();
        (picture.width, picture.height) = (width, height);
        picture.blur += VIEWER_BLUR;
        picture.findings.push(Finding::note(border));
    }
    picture
}

/// The run of rows, or of columns, between frames that has the most busy lines. `pixel(line,
/// place)` reads along one of `lines`, at one of `places`.
fn busiest_part(
    lines: Range<usize>,
    places: &Range<usize>,
    tolerance: f32,
    pixel: &dyn Fn(usize, usize) -> [f32; 3],
) -> Range<usize> {
    let places: Vec<usize> = places.clone().step_by(1 + places.len() / MOST_PLACES).collect();
    let share = |holds: &dyn Fn(usize) -> bool| {
        places.iter().filter(|&&place| holds(place)).count() as f64 / places.len() as f64
    };

    let (mut best, mut most_busy) = (lines.clone(), LEAST_BUSY_LINES);
    let (mut start, mut busy) = (lines.start, 0);
    for line in lines.clone() {
        let mut colors: Vec<[f32; 3]> = places.iter().map(|&place| pixel(line, place)).collect();
        sort_by_score(&mut colors, |color| color.iter().sum::<f32>().into());
        let usual = colors[colors.len() / 2];
        let is_flat =
            share(&|place| contrast(pixel(line, place), usual) <= tolerance) >= FLAT_SHARE;
        let is_grey = |color: [f32; 3]| contrast(color, [color[1]; 3]) <= FLAT_WITHIN[0];
        let is_shadow = |place: usize| {
            let (here, before) = (pixel(line, place), pixel(line, place.saturating_sub(1)));
            is_grey(here) && contrast(here, before) <= SHADOW_STEP
        };
        let has_edge = |other: usize| {
            lines.contains(&other)
                && share(&|place| contrast(pixel(other, place), usual) > SHARP_STEP) >= SHARP_SHARE
                // A horizon is curved, so the ground goes on along part of the next line.
                && share(&|place| contrast(pixel(other, place), usual) > tolerance) >= FLAT_SHARE
        };
        let is_frame = is_flat
            && (is_grey(usual) || has_edge(line + SMEAR) || has_edge(line.wrapping_sub(SMEAR)));
        if is_frame || share(&is_shadow) >= SHADOW_SHARE {
            (start, busy) = (line + 1, 0);
        } else {
            busy += usize::from(!is_flat);
            if busy > most_busy || (busy == most_busy && best.start == start && best != lines) {
                (best, most_busy) = (start..line + 1, busy);
            }
        }
    }
    let smear = |is_cut: bool| if is_cut { SMEAR } else { 0 };
    best.start + smear(best.start > lines.start)..best.end - smear(best.end < lines.end)
}
