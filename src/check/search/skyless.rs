//! In place of the first two stages, for the layouts that have no sky: recognition by colour.
//!
//! It tries each layout, and then the best with a fault of its camera or a crop.

use super::hypothesis::{Fault, Hypothesis};
use super::stage::Stage;
use super::starts;
use super::tiling::Tiling;
use crate::check::measure::grid::Grid;
use crate::check::measure::picture::Format;
use crate::check::measure::tiles;
use crate::check::mistakes::Evidence;
use crate::check::model::{Choice, Program};
use crate::check::parallel::in_parallel;
use crate::series::layouts::Layout;

/// Pictures further than this from every layout, in levels, are of something else.
const RECOGNISABLE: f64 = 35.0;
/// Moving the camera does not bring back a picture that is this far.
const BEYOND_HELP: f64 = 2.0 * RECOGNISABLE;
/// Noise and choices stay below this. An outline in the wrong place does not.
const ALIGNED: f64 = 9.0;
/// Samples a tile: enough for its rough colour.
const SAMPLES: usize = 6;
/// Each round's weights for the distance and the penalty. A camera that is free to move always
/// gains a little, so in the second round it must gain a fifth.
const WEIGHTS: [(f64, f64); 2] = [(1.0, 2.0), (1.25, 1.0)];
/// Random starts for a fault's parameters and for a crop. Each costs a render, so they are few.
const FAULT_STARTS: usize = 8;
const CROP_STARTS: usize = 40;

struct SkylessStage<'a>(Tiling<'a>);

/// A cost in levels, and whose it is.
type Scored = (f64, Hypothesis);

/// The layout that the picture resembles, with the view that suits it.
pub fn recognise(grid: &Grid) -> Option<Hypothesis> {
    let stage = SkylessStage(Tiling { grid, tiles: tiles::cut(grid, None, tiles::FINE) });
    let (cost, hypothesis) = best_of(stage.search().into_iter().flatten())?;
    (cost < RECOGNISABLE).then_some(hypothesis)
}

impl Stage for SkylessStage<'_> {
    type Proposal = Hypothesis;
    type Outcome = Option<Scored>;
    const MOST_ROUNDS: usize = 2;

    fn propose(&self, rounds: &[Option<Scored>]) -> Vec<Hypothesis> {
        if let [Some((_, best))] = rounds {
            let crop = Hypothesis { is_cropped: true, ..best.clone() };
            let crop = (self.0.grid.format != Format::Ppm).then_some(crop);
            return best.with_each_fault(Evidence::Outline).into_iter().chain(crop).collect();
        }
        let layouts = Layout::SKYLESS.map(|layout| Hypothesis::new(layout, self.0.grid.aspect));
        let plain: Vec<Hypothesis> = (layouts.iter().flat_map(starts::by_surface))
            .flat_map(|one| [2.0, 1.0].map(|gamma| one.choosing(Choice::Gamma(gamma))))
            .collect();
        let disguised = plain.iter().flat_map(|one| {
            one.with_each_fault_that(&|fault: &Fault| {
                fault.variant == 0 && (fault.definition.disguises)(&one.correct)
            })
        });
        plain.iter().cloned().chain(disguised).collect()
    }

    fn score(&self, round: usize, proposals: Vec<Hypothesis>) -> Option<Scored> {
        let distance = |program: &Program| self.distance(program);
        let (of_distance, of_penalty) = WEIGHTS[round];
        let scored = in_parallel(proposals, &|proposal| {
            let fitted = if proposal.is_cropped {
                proposal.cropped(CROP_STARTS, &distance)
            } else {
                proposal.fitted(FAULT_STARTS, &distance)
            };
            (of_distance * distance(&fitted.program()) + of_penalty * fitted.penalty(), fitted)
        });
        best_of(scored.into_iter().filter(|(cost, _)| *cost < BEYOND_HELP))
    }

    fn is_finished(&self, rounds: &[Option<Scored>]) -> bool {
        // A picture that is blurred all over cannot show where its camera is.
        let is_final =
            |(cost, best): &Scored| *cost <= ALIGNED || !best.program().view.starts_on_lens;
        rounds[0].as_ref().is_none_or(is_final)
    }
}

impl SkylessStage<'_> {
    /// The root mean square difference, in levels.
    fn distance(&self, program: &Program) -> f64 {
        let tiles = &self.0.tiles;
        let squares = tiles.iter().zip(self.0.render(program, SAMPLES)).map(|(tile, estimate)| {
            let expected = program.tone.levels(estimate.light);
            (0..3).map(|c| (tile.mean[c] - expected[c]).powi(2)).sum::<f64>()
        });
        (squares.sum::<f64>() / (3 * tiles.len()) as f64).sqrt()
    }
}

fn best_of(scored: impl Iterator<Item = Scored>) -> Option<Scored> {
    scored.min_by(|a, b| a.0.total_cmp(&b.0))
}
