//! A lens so wide that nothing can be sharp.

use raysteps::say;

use super::grid::Grid;
use super::log::Log;
use super::places::Spot;
use super::subject::{Note, Subject};
use super::viewport::Viewport;

/// A point that is smeared over this share of the picture's height is plainly blurred.
const BLURRED: f64 = 0.03;
/// A lens that is wider than this share of its focus distance keeps only a sliver sharp. That of
/// chapter 13, which is meant to be overdone, has 0.38.
const WIDEST: f64 = 1.0;
/// With fewer hits than this, what is sharp may have been missed.
const LEAST_HITS: usize = 100;

/// A note, if that is so.
pub fn note(subject: &Subject, viewport: &Viewport, grid: &Grid, log: &Log) -> Option<Note> {
    let Viewport { eye, forward, focus, aperture, .. } = *viewport;
    let height = grid.steps[1].length() * grid.size[1] as f64;
    let blurs = log.first_hits().map(|(_, hit)| {
        let depth = (hit.point - eye).dot(forward);
        aperture * (1.0 - focus / depth).abs() / height
    });
    let is_all_blurred =
        blurs.clone().count() >= LEAST_HITS && blurs.clone().all(|it| it > BLURRED);
    let message = say!(
        "The lens is {aperture:.2} wide and focused at a distance of {focus:.2}, so next to nothing can \
         be sharp. Check the camera's two arguments, the aperture (or defocus angle) and the focus \
         distance: they are easily swapped.",
        "镜头直径是 {aperture:.2}，对焦距离是 {focus:.2}，这样几乎没有东西是清晰的。请检查相机的两个参数：光圈（或散焦角）和对焦距离，它们很容易写反。"
    );
    (is_all_blurred || aperture > WIDEST * focus).then(|| subject.note(Spot::Lens, message))
}
