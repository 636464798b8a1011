//! What happens inside the outlines: first the learner's choices, then one mistake, then two.

use raysteps::{Color, Material};

use super::grid::Grid;
use super::sky::GAMMAS;
use super::theory::Theory;
use super::tiles;
use super::trial::{Court, Trial, in_parallel};
use crate::check::answer::Layer;
use crate::check::mistakes::Evidence;
use crate::check::model::scenes::{BOUNCE_CHOICES, CENTER, Layout, ROW_CHOICES, ROW_STEPS};
use crate::check::model::{Program, Scatter, Shading};
use crate::check::picture::Format;

/// A misfit that no further search could improve on enough to matter.
const SETTLED: f64 = 1.1;
/// Pictures further than this from a layout, in levels, are of something else.
const RECOGNISABLE: f64 = 35.0;

/// The layout with no open sky that the picture resembles, if any.
pub fn recognise_closed(grid: &Grid) -> Option<Theory> {
    let court = Court { grid, tiles: tiles::cut(grid, None) };
    let distance = |program: &Program| {
        let squares = court.tiles.iter().zip(court.render(program, 6)).map(|(tile, estimate)| {
            let (found, expected) = (tile.mean, program.tone.levels(estimate.light));
            (0..3).map(|c| (found[c] - expected[c]).powi(2)).sum::<f64>()
        });
        (squares.sum::<f64>() / (3 * court.tiles.len()) as f64).sqrt()
    };
    let mut theories = Vec::new();
    for layout in Layout::CLOSED {
        let theory = Theory::new(layout, grid.aspect);
        theories.extend(
            starts(&theory).iter().flat_map(|start| [start.with(GAMMAS[0]), start.with(GAMMAS[1])]),
        );
    }
    let turned = theories.iter().flat_map(|theory| theory.with_each_fault(Evidence::Outline));
    theories.extend(turned.filter(|theory| theory.program().sky_is_below).collect::<Vec<_>>());
    let mut measured = in_parallel(theories, &|theory| {
        (distance(&theory.program()) + 2.0 * theory.price(), theory)
    });
    measured.retain(|(distance, _)| distance.is_finite());
    measured.sort_by(|a, b| a.0.total_cmp(&b.0));

    // A crop or a wrong viewport moves the outlines, which costs much more than noise does.
    let (nearest, theory) =
        measured.into_iter().next().filter(|(distance, _)| *distance < 2.0 * RECOGNISABLE)?;
    let mut moved = theory.with_each_fault(Evidence::Outline);
    moved.retain(|_| nearest > 9.0);
    let mut moved = in_parallel(moved, &|theory| theory.tuned(8, &distance));
    if grid.format != Format::Ppm && nearest > 9.0 {
        moved.push(theory.cropped(40, &distance));
    }
    let moved = moved
        .into_iter()
        .map(|theory| (1.25 * distance(&theory.program()) + theory.price(), theory));
    let (distance, theory) =
        moved.fold((nearest, theory), |best, other| if other.0 < best.0 { other } else { best });
    (distance < RECOGNISABLE).then_some(theory)
}

/// The best account of the surfaces, and the theories that came close to it.
pub fn fit(grid: &Grid, start: Theory, may_accuse: bool) -> (Trial, Vec<Theory>) {
    let is_closed = Layout::CLOSED.contains(&start.layout);
    let mut tiles = tiles::cut(grid, (!is_closed).then(|| start.program()).as_ref());
    // Nobody else's final scene has our small spheres.
    tiles.retain(|tile| tile.sphere.is_some() && start.layout != Layout::Final);
    let court = Court { grid, tiles };

    let starts = if is_closed { vec![start] } else { starts(&start) };
    let mut trials = court.contest(starts.clone());
    let correct = climb(&court, trials[0].clone());
    let is_settled =
        |trial: &Trial| trial.comparison.matches() && trial.comparison.misfit < SETTLED;
    let mut best = correct.clone();
    if may_accuse && (!is_settled(&best) || best.theory.price() > starts[0].price() + 0.5) {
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
            let has_helped = first.comparison.misfit < 0.8 * correct.comparison.misfit;
            suspects = tried.iter().take(2).map(|trial| trial.theory.clone()).collect();
            suspects[0] = first.theory.clone();
            // A mistake is named only when rendering it reproduces the picture.
            if first.comparison.matches() && first.is_better_than(&best) {
                best = first;
            }
            trials.extend(tried);
            if best.comparison.matches() || !has_helped {
                break;
            }
        }
    }
    if !best.comparison.matches() && best.theory.correct.shading == Shading::Materials {
        let recolored =
            climb(&court, court.full_trial(with_own_colors(&court, best.theory.clone())));
        best = if recolored.comparison.matches() { recolored } else { best };
    }
    if std::env::var("DBG").is_ok() {
        for t in trials.iter().chain([&best]) {
            let c = &t.theory.correct;
            eprintln!(
                "{:?} {:?} g{} d{} a{:.3},{:.3} acne{} {:?} misfit {:.2} strays {:.3} total {:.2} n{}",
                c.shading,
                c.scatter,
                c.tone.gamma,
                c.depth,
                c.albedos[0].x,
                c.albedos[1].x,
                t.theory.has_acne,
                t.theory.faults.iter().map(|f| (f.mistake.id, f.effect)).collect::<Vec<_>>(),
                t.comparison.misfit,
                t.comparison.strays,
                t.total(),
                court.tiles.len()
            );
        }
    }
    let is_rival = |trial: &Trial| {
        trial.comparison.matches()
            && trial.total() < best.total() + 8.0 / court.tiles.len().max(1) as f64
    };
    let rivals = trials.into_iter().filter(is_rival).map(|trial| trial.theory).collect();
    (best, rivals)
}

/// The steps that share this layout.
fn starts(theory: &Theory) -> Vec<Theory> {
    let shaded = |shading: Shading| theory.with(|program| program.shading = shading);
    let rules = [Scatter::UnitVector, Scatter::InSphere, Scatter::Hemisphere];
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
            let diffuse = rules.map(|rule| theory.with(|program| program.scatter = rule));
            diffuse.into_iter().chain([shaded(Shading::Normals)]).collect()
        }
        Layout::ThreeInARow => ROW_STEPS.map(|(_, step)| theory.with(step)).to_vec(),
        Layout::Zoom | Layout::ZoomedDefocus => {
            vec![theory.clone(), theory.with(|program| program.spheres[CENTER].center.z = -1.2)]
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
    let mut theory = best.theory.clone();
    for samples in [24, 128] {
        if choices.is_empty() || (best.comparison.matches() && best.comparison.misfit < SETTLED) {
            break;
        }
        // Choices mostly show in different places, so all that help alone are tried in one sweep.
        let misfit = |theory: &Theory| court.compare(&theory.program(), samples).misfit;
        let mut least = misfit(&theory);
        let mut helpful =
            in_parallel(choices.clone(), &|choice| (misfit(&theory.with(choice)), choice));
        helpful.retain(|(misfit, _)| *misfit < least - 0.02);
        helpful.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, choice) in helpful.iter().take(10) {
            let changed = theory.with(choice);
            let misfit = misfit(&changed);
            if misfit < least - 0.02 {
                (theory, least) = (changed, misfit);
            }
        }
        if !helpful.is_empty() {
            let trial = court.full_trial(theory.clone());
            best = if trial.is_better_than(&best) { trial } else { best };
        }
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
        && theory.correct.turns_normals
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
