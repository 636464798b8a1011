//! What happens inside the outlines: first the learner's choices, then one mistake, then two.

use raysteps::{Color, Material};

use super::diffuse;
use super::grid::Grid;
use super::sky::GAMMAS;
use super::theory::Theory;
use super::tiles;
use super::trial::{Court, Trial, in_parallel};
use crate::check::answer::Layer;
use crate::check::mistakes::Evidence;
use crate::check::model::scenes::{BOUNCE_CHOICES, CENTER, Layout, ROW_CHOICES, ROW_STEPS};
use crate::check::model::{Scatter, Shading};

const RULES: [Scatter; 3] = [Scatter::InSphere, Scatter::UnitVector, Scatter::Hemisphere];
/// A misfit that no further search could improve on enough to matter.
const SETTLED: f64 = 1.1;

/// The best account of the surfaces, and the theories that came close to it.
pub fn fit(grid: &Grid, start: Theory, may_accuse: bool) -> (Trial, Vec<Theory>) {
    let is_closed = Layout::CLOSED.contains(&start.layout);
    let tiles = |count: f64| {
        let mut tiles = tiles::cut(grid, (!is_closed).then(|| start.program()).as_ref(), count);
        // Nobody else's final scene has our small spheres.
        tiles.retain(|tile| tile.sphere.is_some() && start.layout != Layout::Final);
        tiles
    };
    let coarse = Court { grid, tiles: tiles(tiles::COARSE), coarse: None };
    let court = Court { grid, tiles: tiles(tiles::FINE), coarse: Some(Box::new(coarse)) };
    // A rare depth or a fitted acne can stand in for a mistake, so those are looked into further.
    let is_settled = |trial: &Trial| {
        let program = &trial.theory.correct;
        let is_doubtful = trial.theory.has_fitted_acne
            || trial.theory.has_own_colors
            || (3..10).contains(&program.depth);
        let limit = if program.has_acne() { SETTLED / 2.0 } else { SETTLED };
        trial.comparison.matches() && trial.comparison.misfit < limit && !is_doubtful
    };

    let mut starts = starts(&start);
    let mut trials = court.contest(starts.clone());
    let is_smooth =
        court.tiles.iter().filter(|tile| tile.noise[2] > 0.4).count() < court.tiles.len() / 20;
    if start.layout == Layout::TwoSpheres
        && start.correct.tone.gamma == 1.0
        && is_smooth
        && trials[0].comparison.misfit > 20.0
    {
        // No grain, no gamma and nothing like a matte surface: these are meant to be normals.
        starts.retain(|theory| theory.correct.shading == Shading::Normals);
        trials = court.contest(starts.clone());
    } else if start.layout == Layout::TwoSpheres
        && !is_settled(&trials[0])
        && !trials.iter().any(|trial| trial.theory.correct.depth == 1 && trial.comparison.matches())
    {
        let with_acne = court.contest(starts.iter().flat_map(diffuse::with_each_acne).collect());
        // A wrong bounce hides which rule and which acne it came with, so keep several in play.
        for (trial, rules) in with_acne.iter().zip([3, 1]) {
            starts.extend(
                RULES[..rules]
                    .iter()
                    .map(|&rule| trial.theory.with(|program| program.scatter = rule)),
            );
        }
        starts.push(start.with(|p| {
            (p.t_min, p.turns_normals, p.scatter) = (f64::MIN_POSITIVE, false, Scatter::InSphere)
        }));
        trials.extend(with_acne);
        trials.sort_by(Trial::order);
    }
    let correct = climb(&court, trials[0].clone());
    let mut best = correct.clone();
    if may_accuse && !is_settled(&best) {
        let mut suspects = if starts[0].layout.has_row() { starts.clone() } else { Vec::new() };
        suspects.extend(if starts[0].correct.shading == Shading::Materials {
            vec![correct.theory.clone()]
        } else {
            starts
        });
        for _ in 0..2 {
            let tried =
                court.contest(suspects.iter().flat_map(|theory| faulty(&court, theory)).collect());
            let Some(first) = tried.first() else { break };
            let first = climb(&court, first.clone());
            let has_helped = first.comparison.misfit < 0.9 * correct.comparison.misfit;
            suspects = tried
                .iter()
                .take(if first.theory.correct.shading == Shading::Materials { 1 } else { 3 })
                .map(|trial| trial.theory.clone())
                .collect();
            suspects[0] = first.theory.clone();
            // A mistake is named only when rendering it reproduces the picture.
            if is_convincing(&first, &start) && first.total() < best.total() {
                best = first;
            }
            trials.extend(tried);
            if best.comparison.matches() || !has_helped {
                break;
            }
        }
    }
    if !best.comparison.matches() && best.theory.correct.shading == Shading::Materials {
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

/// Changes one choice at a time for as long as that helps. Diffuse trials fit their own.
fn climb(court: &Court, mut best: Trial) -> Trial {
    let layout = best.theory.layout;
    let mut choices = Vec::new();
    if best.theory.correct.shading == Shading::Materials {
        choices.extend(BOUNCE_CHOICES);
    }
    if layout.has_row() && !best.theory.has_own_colors {
        choices.extend(ROW_CHOICES);
    }
    if Layout::CLOSED.contains(&layout) {
        choices.extend(GAMMAS);
        choices.push(|program| program.tone.full_scale = 255.0);
    }
    let is_done = |best: &Trial| {
        choices.is_empty() || (best.comparison.matches() && best.comparison.misfit < SETTLED)
    };
    if best.comparison.misfit > 4.0 && !is_done(&best) {
        // Large differences show in separate places, so one quick sweep takes all that help.
        let misfit = |theory: &Theory| court.compare(&theory.program(), 24).misfit;
        let (mut theory, mut least) = (best.theory.clone(), misfit(&best.theory));
        let mut helpful =
            in_parallel(choices.clone(), &|choice| (misfit(&theory.with(choice)), choice));
        helpful.retain(|(misfit, _)| *misfit < least - 0.15);
        helpful.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, choice) in helpful.into_iter().take(10) {
            let changed = theory.with(choice);
            let misfit = misfit(&changed);
            if misfit < least - 0.15 {
                (theory, least) = (changed, misfit);
            }
        }
        best = std::cmp::min_by(best, court.full_trial(theory), Trial::order);
    }
    // Small differences are not worth the search while a large one remains.
    for _ in 0..3 {
        if is_done(&best) || best.comparison.misfit > 12.0 {
            break;
        }
        let next = court
            .contest(choices.iter().map(|choice| best.theory.with(choice)).collect())
            .swap_remove(0);
        if next.total() > 0.93 * best.total() {
            break;
        }
        best = next;
    }
    best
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
    let tune = |theory: Theory| {
        let has_dials = theory.faults.last().is_some_and(|fault| !fault.dials.is_empty());
        if has_dials {
            theory.tuned(40, &|program| court.compare(program, 3).misfit)
        } else {
            theory
        }
    };
    in_parallel(theories, &tune)
}

/// The theory with each sphere's colour scaled to what the picture shows.
fn with_own_colors(court: &Court, mut theory: Theory) -> Theory {
    theory.has_own_colors = true;
    for _ in 0..4 {
        let program = theory.program();
        let mut sums = vec![([1e-9; 3], [1e-9; 3]); program.spheres.len()];
        for (tile, estimate) in court.tiles.iter().zip(court.render(&program, 100)) {
            let Some(hit) = program.hit(&program.view.sharp_ray(tile.middle.0, tile.middle.1))
            else {
                continue;
            };
            let (found, expected) =
                (tile.levels(&program.tone), program.tone.levels(estimate.light));
            for c in 0..3 {
                sums[hit.sphere].0[c] += found[c];
                sums[hit.sphere].1[c] += expected[c].max(0.5);
            }
        }
        for (sphere, (found, expected)) in theory.correct.spheres.iter_mut().zip(sums) {
            if let Material::Lambertian { albedo } | Material::Metal { albedo, .. } =
                &mut sphere.material
            {
                let scaled = |c: usize| {
                    (albedo.to_array()[c].max(1e-5)
                        * (found[c] / expected[c]).max(0.0).powf(program.tone.gamma))
                    .min(1.0)
                };
                *albedo = Color::new(scaled(0), scaled(1), scaled(2));
            }
        }
    }
    theory
}
