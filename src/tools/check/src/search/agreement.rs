//! How well the outlines of a scene's spheres agree with the picture's edges.

use crate::measure::edges::Edges;
use crate::model::{View, for_each_outline_point, is_glass};
use raysteps::Sphere;

/// An outline counts for a scene only where edges follow it better than this.
const BREAK_EVEN: f64 = 0.2;
/// A piece of outline counts for at most this many times its usual length.
const LONGEST_PIECE: f64 = 2.5;
/// Glass can melt into its background, so its outline weighs this much.
const WEIGHT_OF_GLASS: f64 = 0.4;
/// A sphere needs edges along this much of its outline, in heights of the picture.
pub const LEAST_OUTLINE: f64 = 0.06;

/// The length of outline that edges follow, less a share of all its length, in heights.
pub fn agreement(edges: &Edges, view: &View, spheres: &[Sphere]) -> f64 {
    agreement_and_alignment(edges, view, spheres).0
}

/// The [`agreement`], and how well edges follow the outlines, from 0 to 1, if any are in view.
pub fn agreement_and_alignment(
    edges: &Edges,
    view: &View,
    spheres: &[Sphere],
) -> (f64, Option<f64>) {
    let (mut followed, mut weighted, mut whole) = (0.0, 0.0, 0.0);
    for_each_outline_point(view, spheres, edges.spacing(), &mut |point| {
        let (length, alignment) = edges.along(&point);
        let weight = if is_glass(&spheres[point.sphere]) { WEIGHT_OF_GLASS } else { 1.0 };
        // A wild camera can draw one piece across the whole picture.
        let length = length.min(LONGEST_PIECE * edges.spacing());
        followed += length * alignment;
        weighted += weight * length * alignment;
        whole += weight * length;
    });
    (followed - BREAK_EVEN * whole, (whole > LEAST_OUTLINE).then(|| weighted / whole))
}
