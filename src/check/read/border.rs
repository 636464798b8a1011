//! Cuts a screenshot down to the render inside it.
//!
//! A window is made of lines of one colour that are grey or end in a sharp edge, and a render has
//! none. Such lines split the picture into parts, and the busiest part is kept.

use std::ops::Range;

use crate::check::answer::{Finding, Layer};
use crate::check::measure::picture::{Format, Picture, contrast};

/// The picture without its border, if it has one.
pub fn removed(mut picture: Picture) -> Picture {
    if picture.levels.len() < picture.width * picture.height {
        return picture;
    }
    let tolerance = if picture.format == Format::Jpeg { 8.0 } else { 2.0 };
    let (mut columns, mut rows) = (0..picture.width, 0..picture.height);
    for _ in 0..3 {
        rows = busiest_part(rows, &columns, tolerance, &|y, x| picture.at(x, y));
        columns = busiest_part(columns, &rows, tolerance, &|x, y| picture.at(x, y));
    }
    let (width, height) = (columns.len(), rows.len());
    if (width, height) != (picture.width, picture.height) {
        let message = format!(
            "A border was left out: the {width}x{height} pixels from column {}, row {} were judged.",
            columns.start + 1,
            rows.start + 1
        );
        let places = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        picture.levels = places.map(|(x, y)| picture.at(x, y)).collect();
        (picture.width, picture.height) = (width, height);
        picture.findings.push(Finding::note(
            "border",
            Layer::File,
            message,
            "The file that your program wrote allows a finer check than a screenshot.",
        ));
    }
    picture
}

/// `pixel(line, place)` reads along one of `lines`, at one of `places`.
fn busiest_part(
    lines: Range<usize>,
    places: &Range<usize>,
    tolerance: f32,
    pixel: &dyn Fn(usize, usize) -> [f32; 3],
) -> Range<usize> {
    let places: Vec<usize> = places.clone().step_by(1 + places.len() / 200).collect();
    let share = |holds: &dyn Fn(usize) -> bool| {
        places.iter().filter(|&&place| holds(place)).count() as f64 / places.len() as f64
    };

    let (mut best, mut most_busy) = (lines.clone(), 15);
    let (mut start, mut busy) = (lines.start, 0);
    for line in lines.clone() {
        let mut colors: Vec<[f32; 3]> = places.iter().map(|&place| pixel(line, place)).collect();
        colors.sort_by(|a, b| a.iter().sum::<f32>().total_cmp(&b.iter().sum()));
        let usual = colors[colors.len() / 2];
        let is_flat = share(&|place| contrast(pixel(line, place), usual) <= tolerance) >= 0.9;
        let is_grey = contrast(usual, [usual[1]; 3]) <= 2.0;
        let has_edge = |other: usize| {
            lines.contains(&other)
                && share(&|place| contrast(pixel(other, place), usual) > 30.0) >= 0.45
        };
        if is_flat && (is_grey || has_edge(line + 2) || has_edge(line.wrapping_sub(2))) {
            (start, busy) = (line + 1, 0);
        } else {
            busy += usize::from(!is_flat);
            if busy > most_busy || (busy == most_busy && best.start == start && best != lines) {
                (best, most_busy) = (start..line + 1, busy);
            }
        }
    }
    // Scaling and compression smear a border into the lines beside it.
    let smear = |is_cut: bool| if is_cut { 2 } else { 0 };
    best.start + smear(best.start > lines.start)..best.end - smear(best.end < lines.end)
}
