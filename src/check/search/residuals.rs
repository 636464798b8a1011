//! How far a picture's skyline lies from a program's.

use crate::check::finding::Amount;
use crate::check::measure::comparison::Departure;
use crate::check::measure::skyline::{Edge, Skylines};
use crate::check::model::{Program, is_glass, is_ground};

/// The residual of an edge that lies deeper for a good reason: just not a miss.
const EXCUSED: f64 = 1.0;
/// A program may not get by on excuses: past this share of the columns they count as misses.
const MOST_EXCUSED: f64 = 0.35;
/// The residual of an edge that cannot be there at all.
const IMPOSSIBLE: f64 = 100.0;

/// The sum of the residuals' losses. It grows as their root, so a few wild edges weigh little.
pub fn loss(program: &Program, skylines: &Skylines) -> f64 {
    let mut total = 0.0;
    for_each(program, skylines, &mut |_, residual| {
        total += (1.0 + residual * residual).sqrt().sqrt() - 1.0;
    });
    total
}

/// The mean loss, and the share of edges that miss.
pub fn loss_and_misses(program: &Program, skylines: &Skylines) -> (f64, f64) {
    let (mut misses, mut excused, mut count) = (0.0, 0.0, 0.0);
    for_each(program, skylines, &mut |_, residual| {
        misses += f64::from(residual.abs() > 1.0);
        excused += f64::from(residual == EXCUSED);
        count += 1.0;
    });
    misses += (excused - MOST_EXCUSED * count).max(0.0);
    (loss(program, skylines) / count, misses / count)
}

pub fn departure(program: &Program, skylines: &Skylines) -> Departure {
    let mut all = Vec::new();
    for_each(program, skylines, &mut |edge, residual| all.push((*edge, residual)));
    let misses = all.iter().filter(|(_, residual)| residual.abs() > 1.0).count();
    let worst = all.iter().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
    let (edge, residual) = worst.expect("a picture has columns");
    let offset = residual * edge.uncertainty;
    Departure {
        place: (edge.u, edge.depth.min(edge.depth - offset)),
        sphere: None,
        share: misses as f64 / all.len() as f64,
        amount: Amount::Outline(offset),
    }
}

/// Reports how many of its uncertainties deeper than the program's each measured edge lies.
fn for_each(program: &Program, skylines: &Skylines, report: &mut dyn FnMut(&Edge, f64)) {
    let has_ground = program.spheres.iter().any(is_ground);
    for (edges, from_top) in [(&skylines.from_top, true), (&skylines.from_bottom, false)] {
        if has_ground && from_top == program.sky_is_below {
            continue;
        }
        for edge in edges {
            let (depth, sphere) = program.sky_depth(edge.u, from_top);
            let residual = (edge.depth - depth.min(skylines.reach)) / edge.uncertainty;
            // The sky can go on through glass with no edge to be seen.
            let is_clear = sphere.is_some_and(|number| is_glass(&program.spheres[number]));
            // Where the wide view's spheres touch the rim, there is no sky to start from.
            let has_no_sky = !has_ground && program.spheres.len() == 2 && depth < edge.uncertainty;
            report(edge, if is_clear || has_no_sky { residual.min(EXCUSED) } else { residual });
        }
    }
    if has_ground && program.sky_is_below && skylines.from_bottom.is_empty() {
        skylines.from_top.iter().for_each(|edge| report(edge, IMPOSSIBLE));
    }
}
