//! Starting points with another camera, which puts the outlines where the picture's edges are.

use super::change::Change;
use super::edits::pose_of;
use super::hypothesis::{Hypothesis, Move};
use super::outlines::{self, LENGTH_PER_PRICE};
use super::scorer::Scorer;
use crate::measure::picture::Format;
use crate::mistakes::{Definition, Evidence};
use crate::model::{Edit, Program};
use crate::parallel::in_parallel;
use crate::sort::sort_by_score;
use raysteps::Vec3;
use raysteps::series::layouts::{CENTER, Layout};

/// How many of the views that suit the edges are rendered.
const MOST_VIEWS: usize = 10;
/// A scene can look alike from several sides, so a free camera is fitted in this many ways.
const POSES: usize = 3;
/// A lens's radius over its focus distance, about a third of the book's.
const NARROW_LENS: f64 = 0.06;

/// Each view with each camera mistake that has no number to fit. All are rendered, since some leave
/// no outline for edges to follow.
pub fn with_wrong_camera(scorer: Scorer, base: &Hypothesis, starts: &[Move]) -> Vec<Move> {
    let mut moves = Vec::new();
    for start in one_for_each_view(base, starts) {
        let program = base.after(start).program();
        let exact = outline_mistakes(scorer, &program)
            .filter(|definition| definition.parameters.is_empty());
        moves.extend(exact.flat_map(Change::mistakes).map(|change| start.and(&[change])));
    }
    moves
}

/// The starts under the cameras, right or wrong, whose outlines best follow the picture's edges.
pub fn views(scorer: Scorer, base: &Hypothesis, starts: &[Move]) -> Vec<Move> {
    let tasks = one_for_each_view(base, starts).into_iter().flat_map(|start| {
        view_changes(scorer, &base.after(start)).into_iter().map(move |change| (start, change))
    });
    let fitted = in_parallel(tasks.collect(), &|(start, change): (&Move, Change)| {
        let ways = outlines::fit(
            scorer,
            &base.after(start),
            &change,
            if change.moves_camera() { POSES } else { 1 },
        );
        ways.into_iter()
            .map(|(agreement, way)| (agreement - LENGTH_PER_PRICE * way.price(), start, way))
            .collect::<Vec<_>>()
    });
    let mut found: Vec<_> = fitted.into_iter().flatten().collect();
    sort_by_score(&mut found, |(score, ..)| -score);
    let mut moves = Vec::new();
    for (_, example, change) in found.into_iter().take(MOST_VIEWS) {
        let (layout, eye, center) = view_of(base, example);
        let suits = |start: &&Move| {
            let (own_layout, own_eye, own_center) = view_of(base, start);
            let is_any_row = change.moves_camera() && layout.has_row() && own_layout.has_row();
            own_center == center && (is_any_row || (own_layout, own_eye) == (layout, eye))
        };
        for start in starts.iter().filter(suits) {
            moves.push(start.and(std::slice::from_ref(&change)));
            // Whoever moves a camera with a lens mostly narrows the lens too.
            if change.moves_camera() && base.after(start).program().camera.has_lens() {
                moves.push(start.and(&[
                    change.clone(),
                    Change::edit(Edit::Lens, &[NARROW_LENS, change.values[2]]),
                ]));
            }
        }
    }
    moves
}

/// What decides a start's outlines: the layout, the eye, and the sphere that the 4th edition moves.
pub fn view_of(base: &Hypothesis, start: &Move) -> (Layout, Vec3, Option<Vec3>) {
    let hypothesis = base.after(start);
    let program = hypothesis.program();
    (
        hypothesis.step.layout,
        program.camera.viewpoint.from,
        program.spheres.get(CENTER).map(|sphere| sphere.center),
    )
}

/// The last start with each view that has spheres.
pub fn one_for_each_view<'a>(base: &Hypothesis, starts: &'a [Move]) -> Vec<&'a Move> {
    let mut distinct: Vec<&Move> = Vec::new();
    for start in starts.iter().rev() {
        let view = view_of(base, start);
        if view.2.is_some() && distinct.iter().all(|known| view_of(base, known) != view) {
            distinct.push(start);
        }
    }
    distinct
}

/// What can move all the outlines of this hypothesis at once.
fn view_changes(scorer: Scorer, hypothesis: &Hypothesis) -> Vec<Change> {
    let program = hypothesis.program();
    let mut changes = vec![Change::edit(Edit::Zoom, &[0.0])];
    if scorer.grid.format != Format::Ppm {
        changes.push(Change::edit(Edit::Crop, &[0.0; 3]));
    }
    // A free camera makes all the views of one scene the same, so one of them stands for all.
    if matches!(hypothesis.step.layout, Layout::TwoSpheres | Layout::Zoom | Layout::Final) {
        changes
            .extend([Edit::Orbit, Edit::Pose].map(|edit| Change::edit(edit, &pose_of(&program))));
    }
    changes.extend(
        outline_mistakes(scorer, &program)
            .flat_map(|definition| Change::mistakes(definition).step_by(definition.starts.len())),
    );
    changes
}

fn outline_mistakes<'a>(
    scorer: Scorer<'a>,
    program: &'a Program,
) -> impl Iterator<Item = &'static Definition> {
    scorer.prior.mistakes.iter().copied().filter(|definition| {
        definition.evidence == Evidence::Outlines && (definition.applies)(program)
    })
}
