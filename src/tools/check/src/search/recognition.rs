//! Whether a picture that nothing reproduces is of one of the book's scenes at all.
//!
//! Some step is always nearest. Saying how another scene differs from it would accuse correct code.

use super::candidate::Candidate;
use super::edits::is_explained;
use super::scorer::Scorer;
use super::strategy::has_right_view;
use crate::measure::picture::ROUNDING_BLUR;
use crate::measure::residual::Residual;
use crate::model::{SceneRegion, View, is_ground};
use crate::sort::sort_by_score;

/// A picture has a scene's colours if this share of it is within so many levels of one of them.
const FAMILIAR_SHARE: f64 = 0.8;
const FAMILIAR_LEVELS: f64 = 12.0;
/// An edge of this strength is the outline of something. Shadows and noise are softer.
const SHARP: f64 = 0.87;
/// A place is in the open if no sphere and no horizon is within this share of the height.
const CLEARANCE: f64 = 0.04;
/// The share of a picture that may be sharp edges on open sky and ground: if the scene's outlines
/// are in place (over twice what a wrong shadow makes), and if they are not and so add their own.
const MOST_STRAY_EDGES: [f64; 2] = [0.012, 0.04];
/// A background is flat if this share of it is within so many levels of its usual colour.
const FLAT_SHARE: f64 = 0.8;
const FLAT_LEVELS: f64 = 1.0;
/// Above this level in every channel, a sky may be flat only because it is clipped.
const WHITE: f64 = 253.0;

/// Whether the picture shows the scene of `nearest`, which is correct, and nothing else. `best` is
/// the best fit with any mistakes.
pub fn is_recognised(scorer: Scorer, nearest: &Candidate, best: &Candidate) -> bool {
    let is_aligned = is_in_place(scorer, nearest);
    if !nearest.has_right_sky()
        && !best.has_tone_mistake_and_right_sky()
        && has_flat_background(scorer, nearest)
    {
        return false;
    }
    // Cells among the small spheres match anything, so only the large ones' outlines are evidence.
    if nearest.hypothesis.program().has_small_spheres {
        return is_aligned;
    }
    let is_best_aligned =
        best.is_aligned() == Some(true) && !best.hypothesis.program().has_small_spheres;
    let stray = stray_edges(scorer, if is_best_aligned { best } else { nearest });
    if is_aligned {
        return stray < MOST_STRAY_EDGES[0];
    }
    let is_moved_by_a_mistake = is_best_aligned && has_right_view(best);
    is_moved_by_a_mistake || (has_right_colors(nearest) && stray < MOST_STRAY_EDGES[1])
}

/// Whether the picture has edges where the candidate has outlines, or neither has any.
pub fn is_in_place(scorer: Scorer, candidate: &Candidate) -> bool {
    candidate.is_aligned().unwrap_or_else(|| scorer.fine_edges.is_smooth())
}

/// The share of the picture that is sharp edges on the candidate's open sky and ground, as other
/// objects and textures leave.
fn stray_edges(scorer: Scorer, candidate: &Candidate) -> f64 {
    let program = candidate.hypothesis.program();
    let view = View::new(&program.camera);
    let seen_at = |place| program.hit(&view.pinhole_ray(place)).map(|hit| hit.sphere);
    let (across, down) = (CLEARANCE / scorer.grid.aspect, CLEARANCE);
    let is_open = |[u, v]: [f64; 2]| {
        let here = seen_at([u, v]);
        let around = [[u - across, v], [u + across, v], [u, v - down], [u, v + down]];
        here.is_none_or(|number| is_ground(&program.spheres[number]))
            && around.into_iter().all(|place| seen_at(place) == here)
    };
    scorer
        .fine_edges
        .share(SHARP, &|place| is_open(place) && !is_explained(scorer, candidate, place))
}

/// Whether one colour lies where the candidate has sky, as in the second book.
fn has_flat_background(scorer: Scorer, candidate: &Candidate) -> bool {
    let cells = scorer.cells_in(candidate, &[SceneRegion::Sky]);
    let mut sky: Vec<[f64; 3]> = cells.iter().map(|cell| cell.mean).collect();
    sort_by_score(&mut sky, |levels| levels.iter().sum());
    let Some(usual) = sky.get(sky.len() / 2) else { return false };
    let leeway = FLAT_LEVELS + scorer.grid.blur - ROUNDING_BLUR;
    let is_usual = |levels: &&[f64; 3]| (0..3).all(|c| (levels[c] - usual[c]).abs() < leeway);
    candidate.hypothesis.program().bounces()
        && usual.iter().any(|level| *level < WHITE)
        && sky.iter().filter(is_usual).count() as f64 > FLAT_SHARE * sky.len() as f64
}

/// Whether the picture is made of the candidate's colours, wherever they are.
fn has_right_colors(Candidate { residuals, .. }: &Candidate) -> bool {
    let is_known = |own: &&Residual| {
        let is_near = |other: &Residual| {
            (0..3).all(|c| {
                (own.expected[c] + own.difference[c] - other.expected[c]).abs() < FAMILIAR_LEVELS
            })
        };
        residuals.iter().any(is_near)
    };
    residuals.iter().filter(is_known).count() as f64 > FAMILIAR_SHARE * residuals.len() as f64
}
