//! The second stage: tone and sky, from the part of the picture that has no noise.
//!
//! It tries each outline with each gamma, then with one fault, then the best of those with two.

use std::ops::Range;

use super::candidate::Candidate;
use super::hypothesis::{Fault, Hypothesis, penalty};
use super::stage::Stage;
use crate::check::layer::Layer;
use crate::check::measure::comparison::{Comparison, Departure, Estimate, compare};
use crate::check::measure::grid::Grid;
use crate::check::measure::picture::Format;
use crate::check::measure::skyline::{Edge, Skylines};
use crate::check::measure::tiles::{self, Tile};
use crate::check::mistakes::Evidence;
use crate::check::model::{Choice, Program};
use crate::check::parallel::in_parallel;
use crate::check::ranking::sort_by_score;
use crate::series::layouts::Layout;
use crate::vec3::Color;

/// The share of the light by which correct skies differ, as 255.99 does from 256.
const LEEWAY: f64 = 0.001;
/// Random starts for a fault's parameters and for a crop. The sky's misfit has few hollows.
const FAULT_STARTS: usize = 30;
const CROP_STARTS: usize = 60;
/// How many single faults get a second, and how many answers go on to the surfaces.
const BEAM_WIDTH: usize = 6;
const MOST_ANSWERS: usize = 2;
/// A match with no fault ends the search only if it costs clearly less than a fault would.
const LESS_THAN_A_FAULT: f64 = 0.95 * penalty::FAULT;
/// The sky cannot choose between costs this close: a little more than a rarer gamma costs.
const TIE: f64 = 0.35;
/// The final scene's small spheres and its blur leave only this share of the height to the sky.
const SKY_OF_FINAL_SCENE: f64 = 0.15;
/// If less of the sky than this is wrong, something stands in front of it.
const LOCAL_SHARE: f64 = 0.15;
/// Blue is even if it varies by less than this many levels and this share of itself.
const EVEN_BLUE: (f64, f64) = (2.0, 0.01);
/// The levels of a blue of 1, under any way of rounding.
const FULL_BLUE: Range<f64> = 253.0..257.0;

pub struct Sky {
    pub hypothesis: Hypothesis,
    /// If the hypothesis does not match: the layer to blame, and where.
    pub trouble: Option<(Layer, Departure)>,
}

struct SkyStage<'a> {
    grid: &'a Grid,
    /// Each outline, and the tiles that are sky both in it and in the picture.
    outlines: Vec<(&'a Hypothesis, Vec<Tile>)>,
    least_penalty: f64,
}

/// A candidate, and the place of the outline that it grew from.
type Scored = (usize, Candidate);

/// The simplest hypotheses that match the sky or, failing that, the nearest. None if no sky shows.
pub fn fit(grid: &Grid, skylines: &Skylines, outlines: &[Hypothesis]) -> Vec<Sky> {
    let with_tiles = outlines.iter().map(|outline| (outline, sky_tiles(grid, skylines, outline)));
    let stage = SkyStage {
        grid,
        outlines: with_tiles.filter(|(_, tiles)| !tiles.is_empty()).collect(),
        least_penalty: outlines.iter().map(Hypothesis::penalty).fold(f64::INFINITY, f64::min),
    };
    let mut all: Vec<Scored> = stage.search().into_iter().flatten().collect();
    sort_by_score(&mut all, |one| one.1.cost());
    if !all.iter().any(|(_, candidate)| candidate.matches()) {
        return Vec::from_iter(stage.nearest(all));
    }
    let mut best: Vec<Candidate> = Vec::new();
    for (_, candidate) in all.into_iter().filter(|(_, candidate)| candidate.matches()) {
        let is_close = best.first().is_none_or(|first| candidate.cost() < first.cost() + TIE);
        if is_close && !best.iter().any(|kept| say_the_same(kept, &candidate)) {
            best.push(candidate);
        }
    }
    let sky = |candidate: Candidate| Sky { hypothesis: candidate.hypothesis, trouble: None };
    best.into_iter().take(MOST_ANSWERS).map(sky).collect()
}

impl Stage for SkyStage<'_> {
    type Proposal = (usize, Hypothesis);
    type Outcome = Vec<Scored>;
    const MOST_ROUNDS: usize = 3;

    fn propose(&self, rounds: &[Vec<Scored>]) -> Vec<(usize, Hypothesis)> {
        let Some(last) = rounds.last() else {
            return (0..self.outlines.len()).flat_map(|outline| self.tones(outline)).collect();
        };
        let mut beam: Vec<&Scored> =
            last.iter().filter(|(_, candidate)| !candidate.hypothesis.scales_to_255()).collect();
        sort_by_score(&mut beam, |one| one.1.misfit());
        if rounds.len() > 1 {
            // Parameters can imitate one another, so the first of two faults has none.
            let is_loose = |f: &Fault| f.is_fitted() && f.definition.evidence == Evidence::Sky;
            beam.retain(|(_, candidate)| !candidate.hypothesis.faults.iter().any(is_loose));
            beam.truncate(BEAM_WIDTH);
        }
        let grow = |(outline, candidate): &Scored| {
            std::iter::repeat(*outline).zip(with_each_fault(&candidate.hypothesis))
        };
        beam.into_iter().flat_map(grow).collect()
    }

    fn score(&self, round: usize, proposals: Vec<(usize, Hypothesis)>) -> Vec<Scored> {
        in_parallel(proposals, &|(outline, proposal): (usize, Hypothesis)| {
            let misfit = |program: &Program| self.compare(outline, program).misfit;
            // In the first round, the newest fault is one that the outline has fitted.
            let hypothesis =
                if round > 0 { proposal.fitted(FAULT_STARTS, &misfit) } else { proposal };
            let comparison = self.compare(outline, &hypothesis.program());
            (outline, Candidate { hypothesis, comparison })
        })
    }

    fn is_finished(&self, rounds: &[Vec<Scored>]) -> bool {
        let is_cheap = |one: &Candidate| one.cost() < self.least_penalty + LESS_THAN_A_FAULT;
        let mut matching = rounds.iter().flatten().filter(|(_, candidate)| candidate.matches());
        matching.any(|(_, candidate)| rounds.len() > 1 || is_cheap(candidate))
    }
}

impl SkyStage<'_> {
    /// The outline under each correct tone. A sky alone has had no outline to show a crop.
    fn tones(&self, outline: usize) -> Vec<(usize, Hypothesis)> {
        let mut proposals = Vec::new();
        for toned in Choice::GAMMAS.map(|gamma| self.outlines[outline].0.choosing(gamma)) {
            if toned.layout == Layout::Sky && self.grid.format != Format::Ppm {
                proposals.push(toned.cropped(CROP_STARTS, &|p| self.compare(outline, p).misfit));
            }
            proposals.extend([toned.choosing(Choice::ScaleTo255), toned]);
        }
        proposals.into_iter().map(|proposal| (outline, proposal)).collect()
    }

    fn compare(&self, outline: usize, program: &Program) -> Comparison {
        let tiles = &self.outlines[outline].1;
        let estimate = |tile: &Tile| {
            let direction = program.view.sharp_ray(tile.middle.0, tile.middle.1).direction;
            Estimate { light: program.sky(direction), variance: Color::BLACK }
        };
        let estimates: Vec<_> = tiles.iter().map(estimate).collect();
        compare(self.grid, &program.tone, tiles, &estimates, LEEWAY)
    }

    /// The first of these that has no fault in its sky.
    fn nearest(&self, all: Vec<Scored>) -> Option<Sky> {
        let (outline, Candidate { hypothesis, comparison }) =
            all.into_iter().find(|(outline, candidate)| {
                candidate.hypothesis.faults.len() == self.outlines[*outline].0.faults.len()
            })?;
        let layer = layer_to_blame(&self.outlines[outline].1, &comparison.departure);
        Some(Sky { hypothesis, trouble: Some((layer, comparison.departure)) })
    }
}

/// Whether two differ only in the last bit of their scale or their view.
fn say_the_same(a: &Candidate, b: &Candidate) -> bool {
    let [a, b] = [a, b].map(|Candidate { hypothesis, .. }| {
        let mistakes = hypothesis.faults.iter().map(|fault| fault.definition.mistake);
        (hypothesis.correct.tone.gamma, mistakes.collect::<Vec<_>>())
    });
    a == b
}

fn with_each_fault(hypothesis: &Hypothesis) -> Vec<Hypothesis> {
    // With nothing else in the picture, the sky is also the only witness to the camera.
    let of_camera = (hypothesis.layout == Layout::Sky).then_some(Evidence::Outline);
    let evidence = of_camera.into_iter().chain([Evidence::Sky]);
    // A rare gamma beside a fault that could make up for it is one coincidence too many.
    let is_rigid = |fault: &Fault| !fault.is_fitted() && fault.definition.layer != Layer::Tone;
    (evidence.flat_map(|evidence| hypothesis.with_each_fault(evidence)))
        .filter(|faulty| faulty.has_usual_gamma() || faulty.faults.iter().all(is_rigid))
        .collect()
}

fn sky_tiles(grid: &Grid, skylines: &Skylines, outline: &Hypothesis) -> Vec<Tile> {
    let is_above = |edges: &[Edge], u: f64, depth: f64| {
        let column = (u * edges.len() as f64) as usize;
        let mut nearby = edges.iter().skip(column.saturating_sub(1)).take(3);
        !edges.is_empty() && nearby.all(|edge| depth < edge.depth + grid.cell_size[1] / 2.0)
    };
    let is_open = |&(u, v): &(f64, f64)| {
        is_above(&skylines.from_top, u, v) || is_above(&skylines.from_bottom, u, 1.0 - v)
    };
    let mut tiles = tiles::cut(grid, Some(&outline.program()), tiles::FINE);
    tiles.retain(|tile| {
        let is_high_enough = outline.layout != Layout::Final || tile.middle.1 < SKY_OF_FINAL_SCENE;
        tile.sphere.is_none() && is_high_enough && tile.corners.iter().all(is_open)
    });
    tiles
}

/// Both ends of the blend have full blue, so no mistake in the blend can change the blue.
fn layer_to_blame(tiles: &[Tile], departure: &Departure) -> Layer {
    let blues = tiles.iter().map(|tile| tile.mean[2]);
    let (least, most) = (blues.clone().fold(f64::INFINITY, f64::min), blues.fold(0.0, f64::max));
    if departure.share < LOCAL_SHARE {
        Layer::Geometry
    } else if most - least < EVEN_BLUE.0 + EVEN_BLUE.1 * most && !FULL_BLUE.contains(&most) {
        Layer::Tone
    } else {
        Layer::Sky
    }
}
