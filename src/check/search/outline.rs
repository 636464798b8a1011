//! The scene and the camera, from the skyline alone.

use super::hypothesis::Theory;
use super::minimise::minimise;
use super::scorer::in_parallel;
use crate::check::measure::grid::Grid;
use crate::check::measure::picture::Format;
use crate::check::measure::skyline::{Edge, Skylines, predicted};
use crate::check::measure::tiles::{Amount, Departure};
use crate::check::mistakes::Evidence;
use crate::check::model::scenes::{CENTER, Layout};
use crate::check::model::{Program, is_glass, is_ground};

/// The share of columns that may miss: where glass or a pale surface melts into the sky, say.
const ALLOWED_MISSES: f64 = 0.05;

/// The cost of columns that are off by about a third of their doubt.
const CLOSE: f64 = 0.03;

pub struct Outlines {
    /// The simplest theories that fit or, failing that, the nearest.
    pub theories: Vec<Theory>,
    pub departure: Option<Departure>,
    /// Whether enough fits to call this a picture of the series whatever its colours.
    pub is_familiar: bool,
}

struct Fitted {
    theory: Theory,
    cost: f64,
    misses: f64,
}

pub fn fit(grid: &Grid, skylines: &Skylines) -> Outlines {
    let cost = |program: &Program| {
        let mut total = 0.0;
        for_each_miss(program, skylines, &mut |_, miss| {
            total += (1.0 + miss * miss).sqrt().sqrt() - 1.0
        });
        total
    };
    let fitted = |theory: Theory| {
        let mut theory = theory.tuned(200, &cost);
        let loose = slackened(grid, &theory, &cost);
        if !theory.faults.is_empty() || cost(&loose.program()) < cost(&theory.program()) {
            theory = loose;
        }
        let (mut misses, mut excused, mut count) = (0.0, 0.0, 0.0);
        for_each_miss(&theory.program(), skylines, &mut |_, miss| {
            misses += f64::from(miss.abs() > 1.0);
            excused += f64::from(miss == 1.0);
            count += 1.0;
        });
        // A theory may not get by on excuses alone.
        misses += (excused - 0.35 * count).max(0.0);
        Fitted { cost: cost(&theory.program()) / count, misses: misses / count, theory }
    };
    let allowed = ALLOWED_MISSES * if grid.format == Format::Jpeg { 3.0 } else { 1.0 };
    let fits = |fitted: &Fitted| fitted.misses <= allowed;

    let plain: Vec<Theory> =
        Layout::OPEN.into_iter().flat_map(|layout| editions(layout, grid.aspect)).collect();
    let mut all = in_parallel(plain.clone(), &fitted);
    // A lone sphere looks the same upside down, so there the sky and the surfaces must decide.
    let is_lone = |fitted: &Fitted| fitted.theory.layout == Layout::OneSphere;
    if all.iter().filter(|fitted| fits(fitted) && fitted.cost < CLOSE).all(is_lone) {
        let faulty = plain
            .iter()
            .filter(|theory| ![Layout::Sky, Layout::Final].contains(&theory.layout))
            .flat_map(|theory| theory.with_each_fault(Evidence::Outline));
        all.extend(in_parallel(faulty.collect(), &fitted));
        if grid.format != Format::Ppm {
            let layouts =
                Layout::OPEN[1..].iter().flat_map(|&layout| editions(layout, grid.aspect));
            let uncropped = layouts.filter(|theory| {
                theory.correct.view.half == theory.layout.program(grid.aspect).view.half
            });
            all.extend(in_parallel(uncropped.collect(), &|theory| {
                fitted(theory.cropped(300, &cost))
            }));
        }
    }
    all.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    if !all.iter().any(fits) {
        let faulty = all
            .iter()
            .filter(|fitted| matches!(&fitted.theory.faults[..], [fault] if fault.dials.len() < 2));
        let twice =
            faulty.take(3).flat_map(|fitted| fitted.theory.with_each_fault(Evidence::Outline));
        all.extend(in_parallel(
            twice.filter(|theory| theory.faults[1].dials.len() < 2).collect(),
            &fitted,
        ));
    }

    // A blank, a level horizon or some part of some circle can be found in many pictures.
    let is_telling = |fitted: &Fitted| {
        ![Layout::Sky, Layout::Final].contains(&fitted.theory.layout)
            && !fitted.theory.is_cropped
            && fitted.theory.faults.iter().all(|fault| fault.dials.len() < 2)
    };
    // In a small picture a wrong view can just pass, but not beside one that fits far better.
    let closest = all
        .iter()
        .filter(|fitted| fits(fitted))
        .map(|fitted| fitted.cost)
        .fold(f64::INFINITY, f64::min);
    let fits = |fitted: &Fitted| fits(fitted) && fitted.cost < 3.0 * closest + CLOSE;
    let cheapest = all
        .iter()
        .filter(|fitted| fits(fitted))
        .map(|fitted| fitted.theory.price())
        .fold(f64::INFINITY, f64::min);
    if cheapest.is_finite() {
        all.retain(|fitted| {
            fits(fitted)
                && fitted.theory.price() < cheapest + if is_lone(fitted) { 1.1 } else { 0.01 }
        });
        let is_familiar = is_telling(&all[0]);
        return Outlines {
            theories: all.into_iter().take(8).map(|fitted| fitted.theory).collect(),
            departure: None,
            is_familiar,
        };
    }
    let is_familiar = all.iter().any(|fitted| fitted.misses < 0.3 && is_telling(fitted));
    let nearest =
        all.into_iter().find(|fitted| fitted.theory.faults.is_empty() && !fitted.theory.is_cropped);
    let theories: Vec<Theory> = nearest.into_iter().map(|fitted| fitted.theory).collect();
    let departure = theories.first().map(|theory| departure(&theory.program(), skylines));
    Outlines { theories, departure, is_familiar }
}

/// The layout as each edition's camera and scene have it.
fn editions(layout: Layout, aspect: f64) -> Vec<Theory> {
    let mut theories = vec![Theory::new(layout, aspect)];
    // Early printings fix the viewport's width at 4 instead of its height at 2.
    let has_fixed_camera = matches!(
        layout,
        Layout::Sky | Layout::OneSphere | Layout::TwoSpheres | Layout::ThreeInARow
    );
    if has_fixed_camera && (aspect - 2.0).abs() > 0.02 {
        theories.push(theories[0].with(|program| program.view.half = [2.0, 2.0 / aspect]));
    }
    if layout.has_row() {
        theories.push(theories[0].with(|program| program.spheres[CENTER].center.z = -1.2));
    }
    theories
}

/// Programs place their pixels a little differently, so the view may move by one or two of them.
fn slackened(grid: &Grid, theory: &Theory, cost: &dyn Fn(&Program) -> f64) -> Theory {
    if theory.layout == Layout::Sky {
        return theory.clone();
    }
    let [x, y] = grid.cell_size.map(|size| size * grid.pixel_size());
    let nudged = |by: &[f64]| {
        theory.with(|program| program.view.nudge([by[0] * x, by[1] * y], [by[2] * x, by[3] * y]))
    };
    // A slight pull toward no nudge settles what the skyline leaves open.
    let pull = |by: &[f64]| 0.05 * by.iter().map(|by| by * by).sum::<f64>();
    nudged(&minimise(&[[-1.7, 1.7], [-1.7, 1.7], [-1.5, 1.5], [-1.5, 1.5]], 0, &mut |by| {
        cost(&nudged(by).program()) + pull(by)
    }))
}

/// Reports, for each measured edge, how many of its doubts deeper it lies than the program's.
/// An edge that is excused for lying deeper counts as exactly 1.
fn for_each_miss(program: &Program, skylines: &Skylines, report: &mut dyn FnMut(&Edge, f64)) {
    let has_ground = program.spheres.iter().any(is_ground);
    for (edges, from_top) in [(&skylines.from_top, true), (&skylines.from_bottom, false)] {
        if has_ground && from_top == program.sky_is_below {
            continue;
        }
        for edge in edges {
            let (depth, sphere) = predicted(program, edge.u, from_top);
            let miss = (edge.depth - depth.min(skylines.reach)) / edge.doubt;
            // The sky can go on through glass with no edge to be seen.
            let is_clear = sphere.is_some_and(|number| is_glass(&program.spheres[number]));
            // Where the wide view's spheres touch the rim, there is no sky to start from.
            let has_no_sky = !has_ground && program.spheres.len() == 2 && depth < edge.doubt;
            report(edge, if is_clear || has_no_sky { miss.min(1.0) } else { miss });
        }
    }
    if has_ground && program.sky_is_below && skylines.from_bottom.is_empty() {
        skylines.from_top.iter().for_each(|edge| report(edge, 100.0));
    }
}

fn departure(program: &Program, skylines: &Skylines) -> Departure {
    let mut misses = Vec::new();
    for_each_miss(program, skylines, &mut |edge, miss| misses.push((*edge, miss)));
    let share =
        misses.iter().filter(|(_, miss)| miss.abs() > 1.0).count() as f64 / misses.len() as f64;
    let (edge, miss) = misses
        .into_iter()
        .max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
        .expect("a picture has columns");
    let offset = miss * edge.doubt;
    Departure {
        place: (edge.u, edge.depth.min(edge.depth - offset)),
        sphere: None,
        share,
        amount: Amount::Outline(offset),
    }
}
