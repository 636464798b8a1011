//! Finds what a learner chose in a scene with materials: edition, depth, colours.

use crate::{Color, Material};

use super::hypothesis::Theory;
use super::scorer::{Court, SETTLED, Trial, in_parallel};
use super::sky::GAMMAS;
use crate::check::model::Shading;
use crate::check::model::scenes::{BOUNCE_CHOICES, Layout, ROW_CHOICES};

/// Changes one choice at a time for as long as that helps. Diffuse trials fit their own.
pub fn climb(court: &Court, mut best: Trial) -> Trial {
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

/// The theory with each sphere's colour scaled to what the picture shows.
pub fn with_own_colors(court: &Court, mut theory: Theory) -> Theory {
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
