//! What happens inside the outlines: first the learner's choices, then one mistake, then two.

use super::choices::{climb, with_own_colors};
use super::diffuse;
use super::hypothesis::Theory;
use super::scorer::{Court, SETTLED, Trial, in_parallel};
use crate::check::answer::Layer;
use crate::check::measure::grid::Grid;
use crate::check::mistakes::Evidence;
use crate::check::model::scenes::{CENTER, Layout, ROW_STEPS};
use crate::check::model::{Scatter, Shading};

const RULES: [Scatter; 3] = [Scatter::InSphere, Scatter::UnitVector, Scatter::Hemisphere];

/// The best account of the surfaces, and the theories that came close to it.
pub fn fit(grid: &Grid, start: Theory, may_accuse: bool) -> (Trial, Vec<Theory>) {
    let court = Court::over_surfaces(grid, &start);
    let mut suspects = starts(&start);
    let mut trials = court.contest(suspects.clone());

    if start.layout == Layout::TwoSpheres && !is_settled(&trials[0]) {
        let is_smooth =
            court.tiles.iter().filter(|tile| tile.noise[2] > 0.4).count() < court.tiles.len() / 20;
        if start.correct.tone.gamma == 1.0 && is_smooth && trials[0].comparison.misfit > 20.0 {
            // No grain, no gamma and nothing like a matte surface: these are meant to be normals.
            suspects.retain(|theory| theory.correct.shading == Shading::Normals);
            trials = court.contest(suspects.clone());
        } else if diffuse::may_have_acne(&court, &start) {
            let with_acne =
                court.contest(suspects.iter().flat_map(diffuse::with_each_acne).collect());
            // A wrong bounce hides which rule and which acne it came with, so keep several in play.
            suspects.extend(
                RULES.map(|rule| with_acne[0].theory.with(|program| program.scatter = rule)),
            );
            suspects.push(start.with(|p| {
                (p.t_min, p.turns_normals, p.scatter) =
                    (f64::MIN_POSITIVE, false, Scatter::InSphere)
            }));
            trials.extend(with_acne);
            trials.sort_by(Trial::order);
        }
    }
    let mut best = climb(&court, trials[0].clone());
    let has_materials = best.theory.correct.shading == Shading::Materials;
    if has_materials {
        suspects.retain(|theory| theory.layout == Layout::ThreeInARow);
        suspects.push(best.theory.clone());
    }
    if may_accuse && !is_settled(&best) {
        best = accuse(&court, &start, suspects, best, &mut trials);
    }
    if has_materials && !best.comparison.matches() {
        let recolored = court.full_trial(with_own_colors(&court, best.theory.clone()));
        let recolored =
            if recolored.comparison.misfit < 6.0 { climb(&court, recolored) } else { recolored };
        best = if recolored.comparison.matches() { recolored } else { best };
    }
    let is_rival = |trial: &Trial| {
        trial.comparison.matches()
            && trial.total() < best.total() + 8.0 / court.tiles.len().max(1) as f64
    };
    let rivals = trials.into_iter().filter(is_rival).map(|trial| trial.theory).collect();
    (best, rivals)
}

/// A rare depth or a fitted acne can stand in for a mistake, so those are looked into further.
fn is_settled(trial: &Trial) -> bool {
    let Theory { correct, has_fitted_acne, has_own_colors, .. } = &trial.theory;
    let is_doubtful = *has_fitted_acne || *has_own_colors || (3..10).contains(&correct.depth);
    let limit = if correct.has_acne() { 0.6 * SETTLED } else { SETTLED };
    trial.comparison.matches() && trial.comparison.misfit < limit && !is_doubtful
}

/// One of the suspects with one or two mistakes, if that reproduces the picture and beats the
/// `innocent` account. All that were tried in full are added to `trials`.
fn accuse(
    court: &Court,
    start: &Theory,
    mut suspects: Vec<Theory>,
    innocent: Trial,
    trials: &mut Vec<Trial>,
) -> Trial {
    for _ in 0..2 {
        let tried =
            court.contest(suspects.iter().flat_map(|theory| faulty(court, theory)).collect());
        let Some(first) = tried.first().map(|first| climb(court, first.clone())) else { break };
        trials.extend(tried.iter().cloned());
        if is_convincing(&first, start) && first.total() < innocent.total() {
            return first;
        }
        if innocent.comparison.matches()
            || first.comparison.misfit > 0.9 * innocent.comparison.misfit
        {
            break;
        }
        // The first mistake helped. Whatever else was fitted may only have stood in for a second.
        suspects = vec![first.theory.clone()];
        if first.theory.correct.shading == Shading::Diffuse {
            let faults = &first.theory.faults;
            suspects.extend(RULES.map(|rule| Theory {
                faults: faults.clone(),
                ..start.with(|program| program.scatter = rule)
            }));
        }
    }
    innocent
}

/// An accusation must fit better than an acquittal has to, and enough faults and free numbers
/// together could fit anything.
fn is_convincing(trial: &Trial, start: &Theory) -> bool {
    let added = trial.theory.price() - start.price();
    let limit = if added < 2.0 { 1.4 } else { 1.0 };
    trial.comparison.matches()
        && trial.comparison.misfit < limit
        && added < 2.55
        && !trial.theory.has_own_colors
}

/// The steps that share this layout.
pub fn starts(theory: &Theory) -> Vec<Theory> {
    let shaded = |shading: Shading| theory.with(|program| program.shading = shading);
    match theory.layout {
        Layout::Gradient => {
            let editions =
                [(true, 0.25), (true, 0.2), (false, 0.0), (false, 0.25), (false, 0.2), (true, 0.0)];
            editions
                .map(|(green_rises, blue)| shaded(Shading::Gradient { green_rises, blue }))
                .to_vec()
        }
        Layout::OneSphere => vec![shaded(Shading::Normals), shaded(Shading::Red)],
        Layout::TwoSpheres => {
            let diffuse = RULES.map(|rule| theory.with(|program| program.scatter = rule));
            diffuse.into_iter().chain([shaded(Shading::Normals)]).collect()
        }
        Layout::ThreeInARow => ROW_STEPS.map(|(_, step)| theory.with(step)).to_vec(),
        Layout::Zoom | Layout::ZoomedDefocus => {
            // These differ only in the lens, and editions in how far back the blue sphere is.
            let through = |layout: Layout, z: f64| {
                let lens = layout.program(1.0).view;
                let theory = theory.with(|p| {
                    (p.view.lens_radius, p.view.focus_distance, p.spheres[CENTER].center.z) =
                        (lens.lens_radius, lens.focus_distance, z)
                });
                Theory { layout, ..theory }
            };
            [Layout::Zoom, Layout::ZoomedDefocus]
                .into_iter()
                .flat_map(|layout| [through(layout, -1.0), through(layout, -1.2)])
                .collect()
        }
        _ => vec![theory.clone()],
    }
}

/// The theory with one more mistake of those that show on surfaces.
fn faulty(court: &Court, theory: &Theory) -> Vec<Theory> {
    let mut theories = theory.with_each_fault(Evidence::Surfaces);
    if theory.layout == Layout::OneSphere {
        // Without a ground, the bounce rule has not been chosen yet.
        let rules = [Scatter::InSphere, Scatter::Hemisphere]
            .map(|rule| theory.with(|program| program.scatter = rule));
        theories.extend(rules.iter().flat_map(|theory| theory.with_each_fault(Evidence::Surfaces)));
    }
    if Layout::CLOSED.contains(&theory.layout) {
        let tone = theory.with_each_fault(Evidence::Sky).into_iter();
        theories.extend(tone.filter(|theory| {
            theory
                .faults
                .last()
                .is_some_and(|fault| fault.mistake.layer == Layer::Tone && fault.dials.is_empty())
        }));
    }
    // Which way normals point only matters once a mistake sends rays into a sphere.
    if theory.correct.shading == Shading::Diffuse
        && theory.correct.scatter == Scatter::InSphere
        && !theory.correct.has_acne()
        && theory.faults.is_empty()
    {
        theories.extend(
            theory
                .with(|program| program.turns_normals = false)
                .with_each_fault(Evidence::Surfaces),
        );
    }
    // The only dials here are those of a generator that is stuck, which leaves no grain.
    let (dialled, mut theories): (Vec<_>, Vec<_>) = theories
        .into_iter()
        .partition(|theory| theory.faults.last().is_some_and(|fault| !fault.dials.is_empty()));
    if court.tiles.iter().filter(|tile| tile.noise[0] < 0.25).count() > court.tiles.len() / 2 {
        let at_depths = dialled
            .iter()
            .filter(|theory| theory.correct.turns_normals)
            .flat_map(|theory| [2, 50].map(|depth| theory.with(|program| program.depth = depth)));
        theories.extend(in_parallel(at_depths.collect(), &|theory| {
            theory.tuned(80, &|program| court.compare(program, 12).misfit)
        }));
    }
    theories
}
