//! Checks that bounces follow one of chapter 09's three rules, by their cosines with the normal. N
//! is the normal, s a random point in the unit ball, and h is s turned to the normal's side.

use crate::language::pick;
use crate::probe::bench::{Bench, Outcome};
use crate::probe::statistics::{is_plausible, percent, share};
use crate::say;
use crate::section;

/// The chance of a cosine up to μ is μ to this power, for N + s, N + unit(s) and the hemisphere.
const POWERS: [i32; 3] = [4, 2, 1];
const LIMITS: [f64; 4] = [0.25, 0.5, 0.75, 0.9];
/// How far below 0 rounding may put a cosine, where the random point nearly cancels the normal.
const SLACK: f64 = 0.01;

pub fn check(bench: &Bench, cosines: &[f64]) -> Outcome {
    let why = pick(
        "A bounce is the normal plus a random point of the unit ball (25% lean over 45°) or of its \
        surface (50%), or is any direction on the normal's side (71%).",
        "反弹方向可以是法线加上单位球内的随机点（25% 偏离法线超过 45°），也可以是法线加上单位球面上的随机点（50%），或者是法线那一侧的任意方向（71%）。",
    );
    let got = pick("N% of the bounces go into the surface", "有 N% 的反弹光线射进了物体内部");
    bench.share(cosines, |cosine| *cosine < -SLACK, 0.0, got, why)?;

    let below = |limit: f64| share(cosines, |cosine| *cosine <= limit);
    let fits =
        |power| LIMITS.iter().all(|&mu| is_plausible(below(mu), mu.powi(power), cosines.len()));
    if POWERS.into_iter().any(fits) {
        return Ok(());
    }
    let got = say!(
        "{} of the bounces lean over 45° from the normal",
        "有 {} 的反弹光线偏离法线超过 45°",
        percent(below(0.7))
    );
    let expected = pick(
        "25%, 50% or 71%, and the other angles to match",
        "这个比例应该接近 25%、50% 或 71%，其他角度的比例也要与之相符",
    );
    let failure = bench.failure(&got, expected, why);
    // The chance of a cosine up to μ for N + h, with h from the half ball or from its surface.
    let in_half_ball = |mu: f64| 2.0 * mu.powi(4) + 0.5 / (mu * mu) - 1.5;
    let on_its_surface = |mu: f64| 2.0 * mu * mu - 1.0;
    let fits_extra_normal = [in_half_ball, on_its_surface].iter().any(|chance| {
        [0.8, 0.9, 0.95].iter().all(|&mu| is_plausible(below(mu), chance(mu), cosines.len()))
    });
    Err(if below(1.0 - SLACK) == 0.0 {
        failure.with_symptom(Some(say!(
            "Every bounce runs along the normal: nothing random is added.",
            "每次反弹都正好沿着法线，说明没有加上随机向量。"
        )))
    } else if below(0.7) == 0.0 && fits_extra_normal {
        let symptom = pick(
            "That is what adding the normal to the hemisphere vector does, as article 09's \
            code has it. Drop `+ normal` from the target.",
            "如果像文章 09 的代码那样，给半球向量再加上法线，就会得到这样的结果。请去掉目标点里的 `+ normal`。",
        );
        failure.with_symptom(Some(symptom.into())).in_section(section::HEMISPHERE)
    } else {
        failure
    })
}
