//! The first stage: the scene and the camera, from the skyline alone.
//!
//! It tries each layout, then each with a fault or a crop, then the best of those with a second fault.

use super::hypothesis::{Fault, Hypothesis, penalty};
use super::minimise::minimise;
use super::stage::Stage;
use super::{residuals, starts};
use crate::check::measure::comparison::Departure;
use crate::check::measure::grid::Grid;
use crate::check::measure::picture::Format;
use crate::check::measure::skyline::Skylines;
use crate::check::mistakes::Evidence;
use crate::check::model::Program;
use crate::check::parallel::in_parallel;
use crate::check::ranking::sort_by_score;
use crate::series::layouts::Layout;

/// The share of columns that may miss, where glass or a pale surface melts into the sky.
const ALLOWED_MISSES: f64 = 0.05;
/// Compression invents edges, so a JPEG may have this many times as many.
const JPEG_ALLOWANCE: f64 = 3.0;
/// With fewer misses than this, the outline is one of the series' with something wrong.
const FAMILIAR_MISSES: f64 = 0.3;
/// The loss of columns that are off by about a third of their uncertainty.
const CLOSE: f64 = 0.03;
/// In a small picture a wrong view can just pass, but not with this many times the best loss.
const FAR_BEHIND: f64 = 3.0;
/// Random starts for a fault's parameters and for a crop. A skyline is cheap, and has many hollows.
const FAULT_STARTS: usize = 200;
const CROP_STARTS: usize = 300;
/// How many single faults get a second, and how many answers go on to the sky.
const BEAM_WIDTH: usize = 3;
const MOST_ANSWERS: usize = 8;
/// Penalties this close are the same.
const TIE: f64 = 0.01;
/// A lone sphere looks the same upside down, so there a fault stays in play for the sky to judge.
const ROOM_FOR_A_FAULT: f64 = 1.1 * penalty::FAULT;
/// Programs place their pixels differently, so the view may shift and grow by this many pixels.
const SHIFT: [f64; 2] = [-1.7, 1.7];
const GROWTH: [f64; 2] = [-1.5, 1.5];
/// A slight pull toward no such nudge settles what the skyline leaves open.
const PULL: f64 = 0.05;

pub struct Outlines {
    /// The simplest hypotheses that fit or, failing that, the nearest.
    pub hypotheses: Vec<Hypothesis>,
    /// `None` if they fit.
    pub departure: Option<Departure>,
    /// Whether enough fits to call this a picture of the series whatever its colours.
    pub is_familiar: bool,
}

struct OutlineStage<'a> {
    grid: &'a Grid,
    skylines: &'a Skylines,
}

struct Scored {
    hypothesis: Hypothesis,
    loss: f64,
    misses: f64,
    fits: bool,
}

pub fn fit(grid: &Grid, skylines: &Skylines) -> Outlines {
    let rounds = OutlineStage { grid, skylines }.search();
    let mut all: Vec<Scored> = rounds.into_iter().flatten().collect();
    sort_by_score(&mut all, |one| one.loss);
    let Some(closest) = all.iter().find(|scored| scored.fits).map(|scored| scored.loss) else {
        return nearest(all, skylines);
    };
    all.retain(|scored| scored.fits && scored.loss < FAR_BEHIND * closest + CLOSE);
    let least = all.iter().map(|scored| scored.hypothesis.penalty()).fold(f64::INFINITY, f64::min);
    all.retain(|scored| {
        let room = if is_lone(scored) { ROOM_FOR_A_FAULT } else { TIE };
        scored.hypothesis.penalty() < least + room
    });
    Outlines {
        is_familiar: is_telling(&all[0].hypothesis),
        hypotheses: all.into_iter().take(MOST_ANSWERS).map(|scored| scored.hypothesis).collect(),
        departure: None,
    }
}

/// The closest correct outline, from a list that is closest first.
fn nearest(all: Vec<Scored>, skylines: &Skylines) -> Outlines {
    let is_familiar =
        all.iter().any(|scored| scored.misses < FAMILIAR_MISSES && is_telling(&scored.hypothesis));
    let mut hypotheses = all.into_iter().map(|scored| scored.hypothesis);
    let plain = hypotheses.find(|one| one.faults.is_empty() && !one.is_cropped);
    let departure = plain.as_ref().map(|plain| residuals::departure(&plain.program(), skylines));
    Outlines { hypotheses: Vec::from_iter(plain), departure, is_familiar }
}

impl Stage for OutlineStage<'_> {
    type Proposal = Hypothesis;
    type Outcome = Vec<Scored>;
    const MOST_ROUNDS: usize = 3;

    fn propose(&self, rounds: &[Vec<Scored>]) -> Vec<Hypothesis> {
        let plain = (Layout::WITH_SKY.into_iter())
            .flat_map(|layout| starts::by_outline(layout, self.grid.aspect));
        match rounds {
            [] => plain.collect(),
            [_] => {
                let shaped = plain.clone().filter(|one| has_shape(one.layout));
                let faulty = shaped.flat_map(|one| one.with_each_fault(Evidence::Outline));
                let crops = plain.filter(|one| self.may_be_cropped(one));
                faulty.chain(crops.map(|one| Hypothesis { is_cropped: true, ..one })).collect()
            }
            [.., last] => with_second_fault(last),
        }
    }

    fn score(&self, _: usize, proposals: Vec<Hypothesis>) -> Vec<Scored> {
        let loss = |program: &Program| residuals::loss(program, self.skylines);
        let is_jpeg = self.grid.format == Format::Jpeg;
        let allowed = ALLOWED_MISSES * if is_jpeg { JPEG_ALLOWANCE } else { 1.0 };
        in_parallel(proposals, &|proposal| {
            let fitted = if proposal.is_cropped {
                proposal.cropped(CROP_STARTS, &loss)
            } else {
                proposal.fitted(FAULT_STARTS, &loss)
            };
            let nudged = self.nudged(&fitted, &loss);
            let helps = loss(&nudged.program()) < loss(&fitted.program());
            let hypothesis = if helps || !fitted.faults.is_empty() { nudged } else { fitted };
            let (loss, misses) = residuals::loss_and_misses(&hypothesis.program(), self.skylines);
            Scored { hypothesis, loss, misses, fits: misses <= allowed }
        })
    }

    fn is_finished(&self, rounds: &[Vec<Scored>]) -> bool {
        let is_beyond_doubt = |scored: &Scored| scored.loss < CLOSE && !is_lone(scored);
        let mut fitting = rounds.iter().flatten().filter(|scored| scored.fits);
        fitting.any(|scored| rounds.len() > 1 || is_beyond_doubt(scored))
    }
}

impl OutlineStage<'_> {
    /// A program's own file is never a crop, and a crop has no use for an edition's viewport.
    fn may_be_cropped(&self, hypothesis: &Hypothesis) -> bool {
        let usual = Program::of_layout(hypothesis.layout, self.grid.aspect);
        self.grid.format != Format::Ppm
            && hypothesis.layout != Layout::Sky
            && hypothesis.correct.view.half == usual.view.half
    }

    /// The hypothesis with its view moved by the pixel or two that suit it best.
    fn nudged(&self, hypothesis: &Hypothesis, loss: &dyn Fn(&Program) -> f64) -> Hypothesis {
        if hypothesis.layout == Layout::Sky {
            return hypothesis.clone();
        }
        let [x, y] = self.grid.cell_size.map(|size| size * self.grid.pixel_size());
        let nudged = |by: &[f64]| {
            hypothesis.with(|p| p.view.nudge([by[0] * x, by[1] * y], [by[2] * x, by[3] * y]))
        };
        let pull = |by: &[f64]| PULL * by.iter().map(|by| by * by).sum::<f64>();
        let mut cost = |by: &[f64]| loss(&nudged(by).program()) + pull(by);
        nudged(&minimise(&[SHIFT, SHIFT, GROWTH, GROWTH], 0, &mut cost))
    }
}

/// Two faults have enough freedom between them, so neither may be flexible.
fn with_second_fault(round: &[Scored]) -> Vec<Hypothesis> {
    let has_one =
        |one: &&Scored| matches!(&one.hypothesis.faults[..], [only] if !only.is_flexible());
    let mut beam: Vec<&Scored> = round.iter().filter(has_one).collect();
    sort_by_score(&mut beam, |one| one.loss);
    let wanted =
        |fault: &Fault| fault.definition.evidence == Evidence::Outline && !fault.is_flexible();
    let beam = beam.into_iter().take(BEAM_WIDTH);
    beam.flat_map(|scored| scored.hypothesis.with_each_fault_that(&wanted)).collect()
}

fn is_lone(scored: &Scored) -> bool {
    scored.hypothesis.layout == Layout::OneSphere
}

/// Whether the outline is more than a blank or a level horizon.
fn has_shape(layout: Layout) -> bool {
    !matches!(layout, Layout::Sky | Layout::Final)
}

/// Whether a fit means anything: some part of some circle can be found in many pictures.
fn is_telling(hypothesis: &Hypothesis) -> bool {
    has_shape(hypothesis.layout)
        && !hypothesis.is_cropped
        && !hypothesis.faults.iter().any(Fault::is_flexible)
}
