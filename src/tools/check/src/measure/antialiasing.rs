//! Whether outlines are smooth or jagged.

use super::picture::{Format, Picture, contrast};
use crate::model::{Program, View, for_each_outline_point};
use crate::sort::sort_by_score;

/// An outline is looked at about every hundredth of the height.
const SPACING: f64 = 0.01;
/// An outline is soft in a column whose second largest step is this share of its largest.
const SOFT_STEP: f32 = 0.15;
/// One crossing in this many must be soft: in an exact file, and in a JPEG, which softens them all.
const ONE_IN: [usize; 2] = [4, 2];

/// Whether the program's outlines have pixels that are part one thing and part another.
pub fn is_antialiased(picture: &Picture, program: &Program) -> bool {
    let (reach, mut soft, mut all) = (3 + picture.height / 200, 0, 0);
    let view = View::new(&program.camera);
    for_each_outline_point(&view, &program.spheres, SPACING, &mut |point| {
        let x = (point.place[0] * picture.width as f64) as usize;
        let y = (point.place[1] * picture.height as f64) as usize;
        let step = |y: usize| contrast(picture.at(x, y), picture.at(x, y + 1)).max(0.0);
        let mut steps: Vec<f32> = (y.saturating_sub(reach)..y + reach).map(step).collect();
        sort_by_score(&mut steps, |&step| -f64::from(step));
        if point.along[0].abs() * picture.aspect() > point.along[1].abs() {
            soft += usize::from(steps[1] > SOFT_STEP * steps[0]);
            all += 1;
        }
    });
    soft * ONE_IN[usize::from(picture.format == Format::Jpeg)] > all
}
