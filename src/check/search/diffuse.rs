//! Scores a hypothesis of chapters 08 and 09, at the depth and the albedos that suit it best.

use super::acne;
use super::candidate::Candidate;
use super::hypothesis::Hypothesis;
use super::tally::Tally;
use super::tiling::Tiling;
use crate::check::measure::comparison::compare;
use crate::check::model::{FULL_DEPTH, Program};
use crate::series::layouts::GROUND;
use crate::vec3::Color;

/// Those between the last few look alike.
const DEPTHS: [usize; 8] = [FULL_DEPTH, 1, 2, 3, 4, 5, 7, 10];
/// How far off the light may be, as a share of it: without acne, with the model's own, and with
/// fitted rates. Acne changes with every detail of a program's arithmetic.
const LEEWAYS: [f64; 3] = [0.003, 0.012, 0.035];
/// The albedo of the series.
const USUAL: f64 = 0.5;
/// A grey this close to the usual one is the usual one, and one this bright absorbs nothing.
const SAME_GREY: f64 = 0.008;
const BRIGHTEST_GREY: f64 = 0.96;
/// Channels this far apart are a colour, not noise.
const LEAST_TINT: f64 = 0.08;
/// With more extra grain than this the light was lost to acne; with less than this, it was not.
const GRAIN_OF_ACNE: f64 = 0.15;
const GRAIN_OF_NO_ACNE: f64 = -0.35;
/// Light is nearly proportional to the first sphere's albedo, so this many rescalings settle it.
/// Each goes only this share of the way, since later bounces raise the power.
const RESCALINGS: usize = 4;
const DAMPING: f64 = 0.9;

/// The ways in which the two spheres may absorb light.
#[derive(Clone, Copy, PartialEq)]
enum Absorption {
    Usual,
    OtherGrey,
    /// A self-hit wastes a bounce or traps the ray, so more or fewer of them look like a change in
    /// each sphere's albedo.
    FittedAcne,
    OwnColors,
}

pub fn score(tiling: &Tiling, hypothesis: &Hypothesis, samples: usize) -> Candidate {
    let tally = Tally::new(tiling, hypothesis.program(), samples);
    let absorptions: &[Absorption] = match (tally.program.albedo_is_known, tally.program.has_acne())
    {
        (true, _) => &[Absorption::Usual],
        (false, true) => &[Absorption::Usual, Absorption::FittedAcne],
        (false, false) => &[Absorption::Usual, Absorption::OtherGrey, Absorption::OwnColors],
    };
    let mut candidates = Vec::new();
    for depth in DEPTHS {
        // With no bounce, there is no albedo to fit.
        for &absorption in if depth > 1 { absorptions } else { &[Absorption::Usual] } {
            candidates.extend(score_one(tiling, &tally, hypothesis, depth, absorption));
        }
    }
    candidates.into_iter().min_by(Candidate::order).expect("the usual albedo is always possible")
}

/// `None` if the fitted albedos no longer mean what they were fitted for.
fn score_one(
    tiling: &Tiling,
    tally: &Tally,
    hypothesis: &Hypothesis,
    depth: usize,
    absorption: Absorption,
) -> Option<Candidate> {
    let (program, fitted) = (&tally.program, fit_albedos(tiling, tally, absorption, depth));
    let estimates =
        tally.estimates(if program.albedo_is_known { program.albedos } else { fitted }, depth);
    if !is_plausible(absorption, fitted, program, || acne::extra_grain(tiling, &estimates)) {
        return None;
    }
    let hypothesis = Hypothesis {
        has_fitted_acne: absorption == Absorption::FittedAcne,
        has_own_colors: absorption == Absorption::OwnColors,
        ..hypothesis.with(|correct| (correct.depth, correct.albedos) = (depth, fitted))
    };
    let leeway = LEEWAYS[usize::from(program.has_acne()) + usize::from(hypothesis.has_fitted_acne)];
    let comparison = compare(tiling.grid, &program.tone, &tiling.tiles, &estimates, leeway);
    Some(Candidate { hypothesis, comparison })
}

fn is_plausible(
    absorption: Absorption,
    [small, ground]: [Color; 2],
    program: &Program,
    extra_grain: impl Fn() -> f64,
) -> bool {
    let is_colored =
        |albedo: Color| (albedo.x - albedo.y).abs().max((albedo.y - albedo.z).abs()) > LEAST_TINT;
    match absorption {
        Absorption::Usual => true,
        Absorption::OtherGrey => {
            let is_other = small.x < BRIGHTEST_GREY && (small.x - USUAL).abs() > SAME_GREY;
            is_other && extra_grain() < GRAIN_OF_ACNE
        }
        Absorption::OwnColors => {
            (is_colored(small) || is_colored(ground)) && extra_grain() < GRAIN_OF_ACNE
        }
        Absorption::FittedAcne => {
            let range = acne::plausible_albedos(program);
            range.contains(&small.x)
                && range.contains(&ground.x)
                && extra_grain() > GRAIN_OF_NO_ACNE
        }
    }
}

/// The albedos of the small sphere and the ground, by fixed-point iteration.
fn fit_albedos(tiling: &Tiling, tally: &Tally, absorption: Absorption, depth: usize) -> [Color; 2] {
    let tone = &tally.program.tone;
    // Albedos that must be equal share one sum.
    let sum_of = |sphere: usize, channel: usize| match absorption {
        Absorption::OwnColors => 3 * sphere + channel,
        Absorption::FittedAcne => 3 * sphere,
        _ => 0,
    };
    let mut albedos = [USUAL * Color::WHITE; 2];
    for _ in 0..if absorption == Absorption::Usual { 0 } else { RESCALINGS } {
        // Not quite 0, so that a sphere with no tiles keeps its albedo.
        let (mut found, mut expected) = ([1e-9; 6], [1e-9; 6]);
        for (tile, estimate) in tiling.tiles.iter().zip(tally.estimates(albedos, depth)) {
            let (seen, rendered) = (tile.levels(tone), tone.levels(estimate.light));
            for c in 0..3 {
                let sum = sum_of(usize::from(tile.sphere == Some(GROUND)), tone.channels[c]);
                found[sum] += seen[c];
                expected[sum] += rendered[c];
            }
        }
        albedos = [0, 1].map(|sphere| {
            let [red, green, blue] = [0, 1, 2].map(|channel| {
                let ratio = found[sum_of(sphere, channel)] / expected[sum_of(sphere, channel)];
                let albedo = albedos[sphere].to_array()[channel];
                (albedo * ratio.max(0.0).powf(DAMPING * tone.gamma)).min(1.0)
            });
            Color::new(red, green, blue)
        });
    }
    albedos
}
