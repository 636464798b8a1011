//! Tells the three bounce rules from everything else, by the cosine between bounce and normal.

use crate::language::pick;
use crate::probe::bench::{Bench, Outcome};
use crate::probe::statistics::{is_plausible, percent, share};
use crate::say;
use crate::section;

/// The chance of a cosine up to μ is μ to this power, for N + s, N + unit(s) and the hemisphere.
const POWERS: [i32; 3] = [4, 2, 1];
const LIMITS: [f64; 4] = [0.25, 0.5, 0.75, 0.9];
/// A bounce that is all but cancelled has a direction that rounding decides.
const SLACK: f64 = 0.01;

pub fn check(bench: &Bench, cosines: &[f64]) -> Outcome {
    let why = pick(
        "A bounce is the normal plus a random point of the ball or its surface, or is anywhere \
        in the normal's hemisphere.",
        "反弹方向是法线加上单位球内（或球面上）的随机点，或者是法线所在半球里的任意方向。",
    );
    bench.share(
        cosines,
        (pick("bounces go into the surface", "的反弹钻进了表面"), 0.0),
        |cosine| *cosine < -SLACK,
        why,
    )?;

    let below = |limit: f64| share(cosines, |cosine| *cosine <= limit);
    let fits =
        |power| LIMITS.iter().all(|&mu| is_plausible(below(mu), mu.powi(power), cosines.len()));
    if POWERS.into_iter().any(fits) {
        return Ok(());
    }
    let got = say!(
        "{} of the bounces lean over 45° from the normal",
        "有 {} 的反弹偏离法线超过 45°",
        percent(below(0.7))
    );
    let failure = bench.failure(
        &got,
        pick(
            "25%, 50% or 71%, spread as one of the three rules has them",
            "25%、50% 或 71%，分布符合三种写法之一",
        ),
        why,
    );
    Err(if below(1.0 - SLACK) == 0.0 {
        failure.looking(Some(say!(
            "Every bounce runs along the normal: nothing random is added.",
            "每次反弹都正好沿着法线：没有加上随机的部分。"
        )))
    } else if below(0.7) == 0.0 {
        let symptom = pick(
            "That is what adding the normal to the hemisphere vector does, as article 09's \
            code has it. Drop `+ normal` from the target.",
            "像文章 09 的代码那样在半球向量上再加法线，就会是这个结果。把目标点里的 `+ normal` 去掉。",
        );
        failure.looking(Some(symptom.into())).read(section::HEMISPHERE)
    } else {
        failure
    })
}
