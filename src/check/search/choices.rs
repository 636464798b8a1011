//! The third stage: what a learner chose in a scene with materials, by hill climbing.
//!
//! Each round changes the one choice that helps most. Diffuse hypotheses fit their own when scored.

use super::candidate::{Candidate, SETTLED};
use super::hypothesis::Hypothesis;
use super::scorer::Scorer;
use super::stage::Stage;
use super::tiling::Tiling;
use crate::check::model::{Choice, Shading};
use crate::check::parallel::in_parallel;
use crate::check::ranking::sort_by_score;
use crate::series::editions::ROW_VARIANTS;
use crate::{Color, Material};

/// From this misfit up, differences are large enough to show in a quick sweep.
const LARGE_MISFIT: f64 = 4.0;
/// A sweep's samples a tile, the least gain that is not their noise, and the most choices it takes.
const SWEEP_SAMPLES: usize = 24;
const SWEEP_GAIN: f64 = 0.15;
const SWEEP_LENGTH: usize = 10;
/// Small differences are not worth the search while one this large remains.
const BEYOND_CHOICES: f64 = 12.0;
/// A choice must bring the cost down to this share, or it only fits noise.
const LEAST_PROGRESS: f64 = 0.93;
/// Colours settle in this many rescalings, of this many samples a tile.
const RESCALINGS: usize = 4;
const COLOR_SAMPLES: usize = 100;
/// Rescaling could never raise an albedo from 0, so it starts from this.
const FAINTEST_ALBEDO: f64 = 1e-5;

struct ChoiceStage<'a> {
    scorer: &'a Scorer<'a>,
    choices: Vec<Choice>,
    start: Candidate,
}

/// The candidate with whichever choices improve it.
pub fn climb(scorer: &Scorer, start: Candidate) -> Candidate {
    let choices = open_to(&start.hypothesis);
    let mut stage = ChoiceStage { scorer, choices, start };
    if stage.start.misfit() > LARGE_MISFIT && !stage.choices.is_empty() {
        let swept = scorer.score(sweep(&scorer.fine, &stage.start.hypothesis, &stage.choices));
        stage.start = std::cmp::min_by(stage.start, swept, Candidate::order);
    }
    stage.summit(&stage.search()).0.clone()
}

impl Stage for ChoiceStage<'_> {
    type Proposal = Hypothesis;
    type Outcome = Candidate;
    const MOST_ROUNDS: usize = 3;

    fn propose(&self, rounds: &[Candidate]) -> Vec<Hypothesis> {
        let (best, _) = self.summit(rounds);
        if (best.matches() && best.misfit() < SETTLED) || best.misfit() > BEYOND_CHOICES {
            return Vec::new();
        }
        self.choices.iter().map(|&choice| best.hypothesis.choosing(choice)).collect()
    }

    fn score(&self, _: usize, proposals: Vec<Hypothesis>) -> Candidate {
        self.scorer.finalists(proposals).swap_remove(0)
    }

    fn is_finished(&self, rounds: &[Candidate]) -> bool {
        self.summit(rounds).1 < rounds.len()
    }
}

impl ChoiceStage<'_> {
    /// The last candidate that made progress, and how many did.
    fn summit<'a>(&'a self, rounds: &'a [Candidate]) -> (&'a Candidate, usize) {
        rounds.iter().fold((&self.start, 0), |(best, steps), next| {
            if next.cost() > LEAST_PROGRESS * best.cost() {
                (best, steps)
            } else {
                (next, steps + 1)
            }
        })
    }
}

fn open_to(hypothesis: &Hypothesis) -> Vec<Choice> {
    let mut choices = Vec::new();
    if hypothesis.correct.shading == Shading::Materials {
        choices.extend(Choice::of_bounces());
    }
    if hypothesis.layout.has_row() && !hypothesis.has_own_colors {
        choices.extend(ROW_VARIANTS.iter().copied().map(Choice::Edition));
    }
    if hypothesis.layout.is_skyless() {
        choices.extend(Choice::GAMMAS.into_iter().chain([Choice::ScaleTo255]));
    }
    choices
}

/// Large differences show in separate places, so one greedy pass takes all the choices that help.
fn sweep(tiling: &Tiling, start: &Hypothesis, choices: &[Choice]) -> Hypothesis {
    let misfit = |one: &Hypothesis| tiling.compare(&one.program(), SWEEP_SAMPLES).misfit;
    let (mut best, mut least) = (start.clone(), misfit(start));
    let mut helpful =
        in_parallel(choices.to_vec(), &|choice| (misfit(&start.choosing(choice)), choice));
    helpful.retain(|(misfit, _)| *misfit < least - SWEEP_GAIN);
    sort_by_score(&mut helpful, |one| one.0);
    for (_, choice) in helpful.into_iter().take(SWEEP_LENGTH) {
        let changed = best.choosing(choice);
        let misfit = misfit(&changed);
        if misfit < least - SWEEP_GAIN {
            (best, least) = (changed, misfit);
        }
    }
    best
}

/// The hypothesis with each sphere's colour scaled to what the picture shows.
pub fn with_own_colors(tiling: &Tiling, mut hypothesis: Hypothesis) -> Hypothesis {
    hypothesis.has_own_colors = true;
    for _ in 0..RESCALINGS {
        let program = hypothesis.program();
        // Not quite 0, so that a sphere with no tiles keeps its albedo.
        let mut sums = vec![([1e-9; 3], [1e-9; 3]); program.spheres.len()];
        for (tile, estimate) in tiling.tiles.iter().zip(tiling.render(&program, COLOR_SAMPLES)) {
            let ray = program.view.sharp_ray(tile.middle.0, tile.middle.1);
            let Some(hit) = program.hit(&ray) else { continue };
            let (found, expected) =
                (tile.levels(&program.tone), program.tone.levels(estimate.light));
            for c in 0..3 {
                sums[hit.sphere].0[c] += found[c];
                sums[hit.sphere].1[c] += expected[c].max(0.5);
            }
        }
        for (sphere, (found, expected)) in hypothesis.correct.spheres.iter_mut().zip(sums) {
            if let Material::Lambertian { albedo } | Material::Metal { albedo, .. } =
                &mut sphere.material
            {
                let [red, green, blue] = [0, 1, 2].map(|c| {
                    let factor = (found[c] / expected[c]).max(0.0).powf(program.tone.gamma);
                    (albedo.to_array()[c].max(FAINTEST_ALBEDO) * factor).min(1.0)
                });
                *albedo = Color::new(red, green, blue);
            }
        }
    }
    hypothesis
}
