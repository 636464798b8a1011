//! Tone and sky, from the part of the picture that has no noise.

use crate::Color;

use super::hypothesis::Theory;
use super::scorer::{Trial, in_parallel};
use crate::check::answer::Layer;
use crate::check::measure::grid::Grid;
use crate::check::measure::picture::Format;
use crate::check::measure::skyline::Skylines;
use crate::check::measure::tiles::{self, Departure, Estimate, Tile};
use crate::check::mistakes::Evidence;
use crate::check::model::Program;
use crate::check::model::scenes::{Choice, Layout};

/// The ways of encoding light that are a matter of choice.
pub const GAMMAS: [Choice; 4] = [
    |p| (p.tone.gamma, p.tone.is_srgb) = (2.0, false),
    |p| (p.tone.gamma, p.tone.is_srgb) = (1.0, false),
    |p| (p.tone.gamma, p.tone.is_srgb) = (2.2, false),
    |p| (p.tone.gamma, p.tone.is_srgb) = (2.2, true),
];

pub struct Sky {
    pub theory: Theory,
    /// `None` if the theory matches.
    pub departure: Option<Departure>,
    /// The layer to blame if it does not.
    pub suspect: Layer,
}

/// The simplest theories that match the sky or, failing that, the nearest. None if no sky shows.
pub fn fit(grid: &Grid, skylines: &Skylines, outlines: &[Theory]) -> Vec<Sky> {
    let mut views: Vec<(&Theory, Vec<Tile>)> =
        outlines.iter().map(|theory| (theory, sky_tiles(grid, skylines, theory))).collect();
    views.retain(|(_, tiles)| !tiles.is_empty());

    // First with no fault in tone or sky, then with one, then with two.
    let mut trials: Vec<(usize, Trial)> = Vec::new();
    let mut round: Vec<(usize, Theory)> = Vec::new();
    for (view, (theory, tiles)) in views.iter().enumerate() {
        for toned in GAMMAS.map(|gamma| theory.with(gamma)) {
            if toned.layout == Layout::Sky && grid.format != Format::Ppm {
                round.push((
                    view,
                    toned.cropped(60, &|program| compare(grid, tiles, program).misfit),
                ));
            }
            round.extend([
                (view, toned.with(|program| program.tone.full_scale = 255.0)),
                (view, toned),
            ]);
        }
    }
    let least_price = outlines.iter().map(Theory::price).fold(f64::INFINITY, f64::min);
    for faults in 0..3 {
        let tried = in_parallel(round, &|(view, theory): (usize, Theory)| {
            let tiles = &views[view].1;
            let theory = if faults == 0 {
                theory
            } else {
                theory.tuned(30, &|program| compare(grid, tiles, program).misfit)
            };
            (view, Trial { comparison: compare(grid, tiles, &theory.program()), theory })
        });
        let mut seeds: Vec<&(usize, Trial)> = tried
            .iter()
            .filter(|(_, trial)| trial.theory.correct.tone.full_scale == 256.0)
            .collect();
        seeds.sort_by(|a, b| a.1.comparison.misfit.total_cmp(&b.1.comparison.misfit));
        if faults > 0 {
            // Dials can imitate one another, so the first of two faults has none.
            seeds.retain(|(_, trial)| {
                trial
                    .theory
                    .faults
                    .iter()
                    .all(|fault| fault.dials.is_empty() || fault.mistake.evidence != Evidence::Sky)
            });
            seeds.truncate(6);
        }
        round = seeds
            .into_iter()
            .flat_map(|(view, trial)| {
                faulty(&trial.theory).into_iter().map(|theory| (*view, theory))
            })
            .collect();
        trials.extend(tried);
        // A match with no fault ends the search only if it costs less than a fault would.
        let is_enough = |trial: &Trial| {
            trial.comparison.matches() && (faults > 0 || trial.total() < least_price + 0.95)
        };
        if trials.iter().any(|(_, trial)| is_enough(trial)) {
            break;
        }
    }

    trials.sort_by(|a, b| a.1.total().total_cmp(&b.1.total()));
    let Some(best) =
        trials.iter().find(|(_, trial)| trial.comparison.matches()).map(|(_, trial)| trial.total())
    else {
        let nearest = trials
            .into_iter()
            .find(|(view, trial)| trial.theory.faults.len() == views[*view].0.faults.len());
        let unexplained = |(view, trial): (usize, Trial)| Sky {
            suspect: suspect(&views[view].1, &trial),
            departure: Some(trial.comparison.departure),
            theory: trial.theory,
        };
        return nearest.into_iter().map(unexplained).collect();
    };
    // Theories that differ only in the last bit of their scale or their view would tell the same story.
    let story = |theory: &Theory| {
        (
            theory.correct.tone.gamma,
            theory.faults.iter().map(|fault| fault.mistake.id).collect::<Vec<_>>(),
        )
    };
    let mut skies: Vec<Sky> = Vec::new();
    for (_, Trial { theory, comparison }) in
        trials.into_iter().filter(|(_, trial)| trial.total() < best + 0.35)
    {
        if comparison.matches()
            && skies.len() < 2
            && skies.iter().all(|sky| story(&sky.theory) != story(&theory))
        {
            skies.push(Sky { theory, departure: None, suspect: Layer::Sky });
        }
    }
    skies
}

fn faulty(theory: &Theory) -> Vec<Theory> {
    let is_plain_gamma = [1.0, 2.0].contains(&theory.correct.tone.gamma);
    // With nothing else in the picture, the sky is also the only witness to the camera.
    let mut theories = if theory.layout == Layout::Sky {
        theory.with_each_fault(Evidence::Outline)
    } else {
        Vec::new()
    };
    theories.extend(theory.with_each_fault(Evidence::Sky));
    theories.retain(|theory| {
        is_plain_gamma
            || theory
                .faults
                .iter()
                .all(|fault| fault.dials.is_empty() && fault.mistake.layer != Layer::Tone)
    });
    theories
}

/// The tiles that are sky both in the theory and in the picture.
fn sky_tiles(grid: &Grid, skylines: &Skylines, theory: &Theory) -> Vec<Tile> {
    let program = theory.program();
    let is_open = |&(u, v): &(f64, f64)| {
        [(&skylines.from_top, v), (&skylines.from_bottom, 1.0 - v)].into_iter().any(
            |(edges, depth)| {
                let column = (u * edges.len() as f64) as usize;
                !edges.is_empty()
                    && edges
                        .iter()
                        .skip(column.saturating_sub(1))
                        .take(3)
                        .all(|edge| depth < edge.depth + grid.cell_size[1] / 2.0)
            },
        )
    };
    let mut tiles = tiles::cut(grid, Some(&program), tiles::FINE);
    // The final scene's small spheres and its blur reach a little above the horizon.
    let is_high_enough = |tile: &Tile| theory.layout != Layout::Final || tile.middle.1 < 0.15;
    tiles.retain(|tile| {
        tile.sphere.is_none() && is_high_enough(tile) && tile.corners.iter().all(is_open)
    });
    tiles
}

fn compare(grid: &Grid, tiles: &[Tile], program: &Program) -> tiles::Comparison {
    let estimate = |tile: &Tile| {
        let direction = program.view.sharp_ray(tile.middle.0, tile.middle.1).direction;
        Estimate { light: program.sky(direction), variance: Color::BLACK }
    };
    tiles::compare(
        grid,
        &program.tone,
        tiles,
        &tiles.iter().map(estimate).collect::<Vec<_>>(),
        0.001,
    )
}

/// Both ends of the blend have full blue, so no mistake in the blend can change the blue.
fn suspect(tiles: &[Tile], trial: &Trial) -> Layer {
    let blues = tiles.iter().map(|tile| tile.mean[2]);
    let (least, most) = blues
        .fold((f64::INFINITY, 0.0_f64), |(least, most), blue| (least.min(blue), most.max(blue)));
    if trial.comparison.departure.share < 0.15 {
        Layer::Geometry
    } else if most - least < 2.0 + 0.01 * most && !(253.0..257.0).contains(&most) {
        Layer::Tone
    } else {
        Layer::Sky
    }
}
