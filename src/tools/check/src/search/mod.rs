//! Looks for the simplest program whose render matches the picture.
//!
//! This is model selection. A [`Hypothesis`] is a step and a list of changes: choices, edits to the
//! scene, and mistakes. It costs its loss over all the picture's cells plus a price for each change.
//!
//! | Term | Meaning |
//! |---|---|
//! | Move | Changes to try on a hypothesis, perhaps with another step. A start is a move with a step |
//! | Candidate | A hypothesis that has been rendered and scored |
//! | Misfit | A cell's robust χ², or its mean over cells. The loss is the sum, with a penalty for variance |
//! | Price | How much loss a change must remove to be believed |
//!
//! | File | Job |
//! |---|---|
//! | `strategy` | The order of work |
//! | `starts`, `restarts`, `views`, `arrangement` | Where to begin |
//! | `moves`, `edits`, `contexts` | What to try next, with hints from `outlines` and `grain` |
//! | `scorer`, `agreement`, `prior`, `refine` | A hypothesis's loss, how its outlines fit, its price, and its numbers by least squares |
//! | `stepwise`, `halving` | Add the best moves and drop the useless, round after round |
//! | `conclusion`, `discrepancy` | What may be said if the best is accepted, and if it is not |
//! | `recognition` | Whether anything may be said then |
//!
//! The thresholds were set on the corpus in `src/tools/check/tests/slow/corpus/` and on learners' pictures.

mod agreement;
mod arrangement;
mod candidate;
mod change;
mod conclusion;
mod contexts;
mod discrepancy;
mod edits;
mod grain;
mod halving;
mod hypothesis;
mod minimise;
mod moves;
mod outlines;
mod prior;
mod recognition;
mod refine;
mod restarts;
mod scorer;
mod starts;
mod stepwise;
mod strategy;
mod views;

use std::sync::atomic::AtomicUsize;

pub use change::{Change, ChangeKind};
pub use conclusion::Conclusion;
pub use discrepancy::Discrepancy;
pub use hypothesis::Hypothesis;
pub use prior::Prior;

use super::finding::Kind;
use super::measure::edges::{COARSE_EDGES, Edges, FINE_EDGES};
use super::measure::grid::Grid;
use super::measure::picture::Picture;
use super::measure::{cells, final_scene, specks};
use super::mistakes::Evidence;
use super::model::View;
use raysteps::series::layouts::Layout;
use raysteps::series::{Entry, first_book};
use scorer::Scorer;
use strategy::Search;

/// Specks are blamed on bounces if this many tenths of them lie on surfaces.
const TENTHS_ON_SURFACES: usize = 9;
/// Fewer cells than this can be matched by anything.
const LEAST_CELLS: usize = 8;
/// A picture with one side more than this many times the other is a strip. It has no room for a
/// scene, and would be binned to a single line.
const MOST_ELONGATED: usize = 10;

/// The program that the picture shows, or the reason why none can be given.
pub fn conclude(picture: &Picture, prior: &Prior) -> Result<Conclusion, Kind> {
    if picture.width.max(picture.height) > MOST_ELONGATED * picture.width.min(picture.height) {
        return Err(Kind::Unrecognised);
    }
    let specks = specks::find(picture);
    let grid = Grid::new(picture, &|x, y| {
        picture
            .lettering
            .as_ref()
            .is_some_and(|[columns, rows]| columns.contains(&x) && rows.contains(&y))
            || specks.binary_search(&(y * picture.width + x)).is_ok()
    });
    let cells = cells::cut(&grid);
    let is_cluttered = final_scene::is_cluttered(&cells);
    if cells.len() < LEAST_CELLS || (is_cluttered && final_scene::is_from_second_book(&grid)) {
        return Err(Kind::Unrecognised);
    } else if let Some(color) = cells::only_color(&cells) {
        // Stripes and noise also give every cell the same mean.
        return Err(if picture.is_all(color) { Kind::OneColor(color) } else { Kind::Unrecognised });
    }
    let [coarse_edges, fine_edges] =
        [COARSE_EDGES, FINE_EDGES].map(|scale| Edges::new(&grid, scale));
    let is_possible = |step: &&Entry| match step.layout {
        Layout::Final => !fine_edges.is_blank(),
        Layout::Gradient | Layout::Sky => fine_edges.is_smooth(),
        // A blank picture can be these steps, since a camera that is moved can look the wrong way.
        Layout::Distant | Layout::Zoom => !is_cluttered,
        _ => !is_cluttered && !fine_edges.is_blank(),
    };
    let scorer = Scorer {
        grid: &grid,
        cells: &cells,
        coarse_edges: &coarse_edges,
        fine_edges: &fine_edges,
        prior,
        samples: 1,
        rays_traced: &AtomicUsize::new(0),
    };
    let steps = starts::distinct(first_book().iter().filter(is_possible));
    let base = Hypothesis::new(steps.first().ok_or(Kind::Unrecognised)?, &grid);
    let starts = steps.into_iter().flat_map(|step| starts::of_step(step, is_cluttered)).collect();
    let mut conclusion =
        Conclusion::new(&Search { scorer, starts, base }).ok_or(Kind::Unrecognised)?;
    // Small spheres mislead the fit of a moved camera, so the verdict would depend on their seed.
    if conclusion.hypothesis.is_own_view_of_final_scene() {
        return Err(Kind::Unrecognised);
    }
    if conclusion.discrepancy.is_none() && are_on_surfaces(picture, &specks, &conclusion.hypothesis)
    {
        let mistakes =
            prior.mistakes.iter().filter(|definition| definition.evidence == Evidence::Specks);
        conclusion
            .hypothesis
            .changes
            .extend(mistakes.flat_map(|definition| Change::mistakes(definition)));
    }
    Ok(conclusion)
}

/// Whether there are specks, and only where the hypothesis has surfaces.
fn are_on_surfaces(picture: &Picture, specks: &[usize], hypothesis: &Hypothesis) -> bool {
    let program = hypothesis.program();
    let view = View::new(&program.camera);
    let is_on_surface = |number: &&usize| {
        let u = ((**number % picture.width) as f64 + 0.5) / picture.width as f64;
        let v = ((**number / picture.width) as f64 + 0.5) / picture.height as f64;
        program.hit(&view.pinhole_ray([u, v])).is_some()
    };
    let on_surfaces = specks.iter().filter(is_on_surface).count();
    program.bounces() && !specks.is_empty() && 10 * on_surfaces >= TENTHS_ON_SURFACES * specks.len()
}
