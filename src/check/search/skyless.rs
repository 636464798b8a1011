//! Recognises the layouts that have no skyline, by their colours.

use super::hypothesis::Theory;
use super::scorer::{Court, in_parallel};
use super::sky::GAMMAS;
use super::surfaces::starts;
use crate::check::measure::grid::Grid;
use crate::check::measure::picture::Format;
use crate::check::measure::tiles;
use crate::check::mistakes::Evidence;
use crate::check::model::Program;
use crate::check::model::scenes::Layout;

/// Pictures further than this from every layout, in levels, are of something else.
const RECOGNISABLE: f64 = 35.0;
/// Noise and choices stay below this. An outline in the wrong place does not.
const ALIGNED: f64 = 9.0;

/// The layout that the picture resembles, with the view that suits it.
pub fn recognise(grid: &Grid) -> Option<Theory> {
    let court = Court { grid, tiles: tiles::cut(grid, None, tiles::FINE), coarse: None };
    let distance = |program: &Program| {
        let squares = court.tiles.iter().zip(court.render(program, 6)).map(|(tile, estimate)| {
            let (found, expected) = (tile.mean, program.tone.levels(estimate.light));
            (0..3).map(|c| (found[c] - expected[c]).powi(2)).sum::<f64>()
        });
        (squares.sum::<f64>() / (3 * court.tiles.len()) as f64).sqrt()
    };
    let mut theories = Vec::new();
    for layout in Layout::CLOSED {
        let editions = starts(&Theory::new(layout, grid.aspect));
        theories.extend(
            editions.iter().flat_map(|theory| [theory.with(GAMMAS[0]), theory.with(GAMMAS[1])]),
        );
    }
    // These mistakes change a picture too much for it to be recognised without them.
    let turned = theories.iter().flat_map(|theory| theory.with_each_fault(Evidence::Outline));
    theories.extend(turned.filter(|theory| theory.program().sky_is_below).collect::<Vec<_>>());
    let swapped = theories
        .iter()
        .filter(|theory| theory.faults.is_empty() && theory.layout != Layout::Gradient)
        .flat_map(|theory| theory.with_each_fault(Evidence::Sky));
    theories.extend(
        swapped.filter(|theory| theory.program().tone.channels == [2, 1, 0]).collect::<Vec<_>>(),
    );
    let blurred = theories
        .iter()
        .filter(|theory| theory.faults.is_empty())
        .flat_map(|theory| theory.with_each_fault(Evidence::Surfaces));
    theories
        .extend(blurred.filter(|theory| !theory.program().view.starts_on_lens).collect::<Vec<_>>());
    let measured = in_parallel(theories, &|theory| {
        (distance(&theory.program()) + 2.0 * theory.price(), theory)
    });
    let near = measured.into_iter().filter(|(distance, _)| *distance < 2.0 * RECOGNISABLE);
    let mut best = near.min_by(|a, b| a.0.total_cmp(&b.0))?;

    if best.0 > ALIGNED && best.1.program().view.starts_on_lens {
        let mut moved = in_parallel(best.1.with_each_fault(Evidence::Outline), &|theory| {
            theory.tuned(8, &distance)
        });
        if grid.format != Format::Ppm {
            moved.push(best.1.cropped(40, &distance));
        }
        for theory in moved {
            let handicapped = 1.25 * distance(&theory.program()) + theory.price();
            best = if handicapped < best.0 { (handicapped, theory) } else { best };
        }
    }
    (best.0 < RECOGNISABLE).then_some(best.1)
}
