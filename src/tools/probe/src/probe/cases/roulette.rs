//! Russian roulette: some paths are ended at random, and the others are brightened to make up for
//! them. One colour then shows nothing, so the mean of many is judged.

use crate::language::pick;
use crate::probe::bench::{Bench, Outcome, Quantity::*};
use crate::probe::design::Design;
use crate::probe::plain::Triple;
use crate::probe::statistics::{is_plausible, percent, share};
use crate::probe::triple::{Show, TOLERANCE, ZERO, add, all_close, is_finite, scale};
use crate::say;

/// Enough calls to see an outcome whose chance is 1%, in all but two runs in a billion.
pub const CALLS: usize = 2000;
/// A roulette may let as few as one path in this many go on.
const MAX_CALLS_PER_PATH: usize = 20;

/// Why the paths that go on must be brighter.
pub fn why() -> &'static str {
    pick(
        "A path that is ended at random brings no light, so the others must make up for it: \
        divide their colour by the chance of going on.",
        "被随机终止的路径不带回任何光，少掉的光要由其余的路径补上，所以要把它们的颜色除以继续追踪的概率。",
    )
}

/// How many calls it takes for about this many paths to go on.
pub fn calls_for(bench: &Bench, paths: usize) -> usize {
    if bench.has(Design::Roulette) { MAX_CALLS_PER_PATH * paths } else { paths }
}

/// The first result that is not `None`, if there is one in `CALLS` calls.
pub fn first_some<T>(bench: &Bench, call: impl Fn() -> Option<T>) -> Option<T> {
    (0..CALLS).find_map(|_| bench.repeat(1, &call).pop().flatten())
}

/// The colour of a path that goes on, or black if none does.
pub fn first_lit(bench: &Bench, call: impl Fn() -> Triple) -> Triple {
    first_some(bench, || Some(call()).filter(|color| *color != ZERO)).unwrap_or(ZERO)
}

/// The chance that `plain` was divided by to give `brightened`, if it was divided by one.
pub fn divisor(brightened: Triple, plain: Triple) -> Option<f64> {
    let chance = plain[0] / brightened[0];
    let is_chance = 0.0 < chance && chance < 1.0 - TOLERANCE;
    (is_chance && all_close(scale(brightened, chance), plain)).then_some(chance)
}

/// Checks a colour: exactly if every call gives the same, and otherwise by its mean.
pub fn check_mean(
    bench: &Bench,
    call: impl Fn() -> Triple,
    expected: Triple,
    why: &str,
) -> Outcome {
    if bench.repeat(CALLS, &call).iter().all(|color| all_close(*color, expected)) {
        return Ok(());
    }
    let colors = bench.draw(call);
    let is_steady = colors.iter().all(|color| all_close(*color, colors[0]));
    if let Some(color) = colors.iter().find(|color| is_steady || !is_finite(**color)) {
        return bench.triple(Whole, *color, expected, why);
    }
    let mean = scale(colors.iter().copied().fold(ZERO, add), 1.0 / colors.len() as f64);
    // Chernoff's bound holds for the mean of any numbers from 0 to 1, as it does for a share.
    let most = colors.as_flattened().iter().copied().fold(0.0, f64::max);
    if (0..3).all(|c| is_plausible(mean[c] / most, expected[c] / most, colors.len())) {
        return Ok(());
    }
    let black = share(&colors, |color| *color == ZERO);
    let got = say!(
        "{} on average, and black in {} of the calls",
        "多次调用的平均值是 {}，其中有 {} 的调用返回了黑色",
        mean.show(),
        percent(black)
    );
    let failure = bench.failure(&got, &expected.show(), why);
    // Without a roulette, colours that vary are due to a random bounce.
    let mut lit = colors.iter().filter(|color| **color != ZERO);
    let is_all_or_nothing = lit.next().is_some_and(|first| lit.all(|it| all_close(*it, *first)));
    let is_roulette = black > 0.0 && (is_all_or_nothing || bench.has(Design::Roulette));
    Err(failure.with_symptom(is_roulette.then(|| self::why().into())))
}
