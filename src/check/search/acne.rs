//! The signs of shadow acne in a picture, and the kinds of it that the model can render.

use std::ops::Range;

use super::hypothesis::Hypothesis;
use super::tiling::Tiling;
use crate::check::measure::comparison::Estimate;
use crate::check::measure::picture::Format;
use crate::check::model::{Program, Shading};
use crate::check::ranking::sort_by_score;
use crate::series::layouts::GROUND;

/// The `t_min` of a hit test that has `t > 0`.
pub const JUST_ABOVE_ZERO: f64 = f64::MIN_POSITIVE;
/// Open ground shows half of the sky's blue, give or take noise. Any acne would lower that.
const BLUE_WITHOUT_ACNE: Range<f64> = 0.48..0.52;
/// Grain cannot be measured on fewer tiles, under more blur, or where shadows have less variance.
const LEAST_TILES: usize = 3;
const MOST_BLUR: f64 = 1.0;
const LEAST_GRAIN: f64 = 0.2;

pub fn is_possible(tiling: &Tiling, hypothesis: &Hypothesis) -> bool {
    let tone = hypothesis.program().tone;
    let ground = tiling.tiles.iter().filter(|tile| tile.sphere == Some(GROUND));
    let mut blues: Vec<f64> =
        ground.map(|tile| (tile.levels(&tone)[2] / 256.0).powf(tone.gamma) / tone.gain).collect();
    sort_by_score(&mut blues, |&value| value);
    // The upper quartile is out of the shadow.
    blues.get(blues.len() * 3 / 4).is_none_or(|blue| !BLUE_WITHOUT_ACNE.contains(blue))
}

/// The hypothesis with t_min 0, in each of the ways that change the look of acne.
pub fn each_kind(hypothesis: &Hypothesis) -> Vec<Hypothesis> {
    // Whether t = 0 counts as a hit, and whether normals are turned against the ray.
    let hit_tests = [(JUST_ABOVE_ZERO, true), (0.0, true), (JUST_ABOVE_ZERO, false)];
    let kinds = hit_tests.into_iter().flat_map(|test| [(test, false), (test, true)]);
    let with_acne = kinds.map(|((t_min, turns), single)| {
        hypothesis
            .with(|p| (p.t_min, p.turns_normals, p.is_single_precision) = (t_min, turns, single))
    });
    with_acne.filter(|hypothesis| hypothesis.correct.shading == Shading::Diffuse).collect()
}

/// The albedos that can stand for more or less of this program's acne. The milder the kind, the
/// less it can be lightened and still be acne.
pub fn plausible_albedos(program: &Program) -> Range<f64> {
    match (program.t_min == 0.0, program.turns_normals) {
        (true, _) => 0.27..0.9,
        (false, true) => 0.27..0.58,
        (false, false) => 0.27..0.53,
    }
}

/// How much more the picture loses light at random, as to acne, than the render does.
///
/// The sky's blue is the same in every direction, so open ground has almost no noise in blue,
/// while the shadow has plenty. Random losses make both noisy. 0 if the picture cannot tell.
pub fn extra_grain(Tiling { grid, tiles }: &Tiling, estimates: &[Estimate]) -> f64 {
    struct Grain {
        rendered: f64,
        seen: f64,
        in_levels: f64,
    }
    // Rounding to whole levels is a noise of its own.
    let rounding = 1.0 / 12.0 / (grid.side * grid.side) as f64;
    let ground = (tiles.iter().zip(estimates))
        .filter(|(tile, estimate)| tile.sphere == Some(GROUND) && estimate.light.z > 0.0);
    let mut grains: Vec<Grain> = ground
        .map(|(tile, estimate)| Grain {
            rendered: estimate.variance.z / estimate.light.z.powi(2),
            seen: (tile.noise[2] - rounding) / tile.mean[2].powi(2),
            in_levels: tile.noise[2],
        })
        .collect();
    sort_by_score(&mut grains, |one| one.rendered);
    let quarter = grains.len() / 4;
    let (open, shaded) = (&grains[..quarter], &grains[grains.len() - quarter..]);
    let mean =
        |part: &[Grain], of: fn(&Grain) -> f64| part.iter().map(of).sum::<f64>() / quarter as f64;
    let is_blurred = grid.format == Format::Jpeg || grid.blur > MOST_BLUR;
    if quarter < LEAST_TILES || is_blurred || mean(shaded, |g| g.in_levels) < LEAST_GRAIN {
        return 0.0;
    }
    let ratio = |of: fn(&Grain) -> f64| mean(open, of) / mean(shaded, of);
    ratio(|grain| grain.seen) - ratio(|grain| grain.rendered)
}
