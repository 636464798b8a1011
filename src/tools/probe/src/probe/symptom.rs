//! What an error looks like, where one example makes that clear.

use super::plain::Triple;
use super::triple::{AXES, Show, ZERO, all_close, close, dot, is_finite, scale};
use crate::language::pick;
use crate::say;

pub fn not_a_number() -> &'static str {
    pick(
        "The result is not a finite number. The usual causes are a division \
    by 0, the square root of a negative number, and the unit vector of (0, 0, 0).",
        "结果里出现了 NaN 或无穷大。常见的原因有：除以 0、对负数开平方、对 (0, 0, 0) 求单位向量。",
    )
}

pub fn of_number(got: f64, expected: f64) -> Option<String> {
    let words = if !got.is_finite() {
        not_a_number()
    } else if close(got, -expected) {
        pick("Your result has the wrong sign.", "你的结果正负号反了。")
    } else if close(got, expected * expected) {
        pick("Your result is the square of the right one.", "你的结果是正确值的平方。")
    } else if close(got * got, expected) {
        pick("Your result is the square root of the right one.", "你的结果是正确值的平方根。")
    } else if close(got, 2.0 * expected) {
        pick("Your result is twice the right one.", "你的结果是正确值的两倍。")
    } else if close(2.0 * got, expected) {
        pick("Your result is half of the right one.", "你的结果是正确值的一半。")
    } else {
        return None;
    };
    Some(words.into())
}

pub fn of_triple(got: Triple, expected: Triple) -> Option<String> {
    if !is_finite(got) {
        return Some(not_a_number().into());
    }
    let wrong: Vec<usize> = (0..3).filter(|&axis| !close(got[axis], expected[axis])).collect();
    let factor = dot(got, expected) / dot(expected, expected);
    match wrong[..] {
        _ if got == ZERO => None,
        [a] if close(got[a], -expected[a]) => {
            Some(say!("Your {} has the wrong sign.", "{} 分量的正负号反了。", AXES[a]))
        }
        [a] => Some(match (0..3).find(|&other| other != a && close(got[a], got[other])) {
            Some(other) => say!(
                "Your {} is a copy of your {}.",
                "你算出的 {} 分量和 {} 分量完全一样。",
                AXES[a],
                AXES[other]
            ),
            None => say!("Only your {} is wrong.", "只有 {} 分量不对。", AXES[a]),
        }),
        [a, b] if close(got[a], expected[b]) && close(got[b], expected[a]) => {
            let (a, b) = (AXES[a], AXES[b]);
            Some(say!("Your {a} and {b} have changed places.", "{a} 分量和 {b} 分量写反了。"))
        }
        _ if all_close(got, scale(expected, -1.0)) => {
            Some(say!("Yours points the opposite way.", "你的结果和正确值方向正好相反。"))
        }
        _ if all_close(got, scale(expected, factor)) => Some(say!(
            "Yours is {} times the right one.",
            "你的结果是正确值的 {} 倍。",
            factor.show()
        )),
        _ => None,
    }
}

/// Says what the points wrongly have in common, on the first `axes` axes.
pub fn of_points(points: &[Triple], axes: usize) -> Option<String> {
    if points.iter().all(|point| *point == points[0]) {
        return Some(say!(
            "Every call gives the same. Is the generator seeded anew each time?",
            "每次调用的结果都一样。是不是每次都用同一个种子重新创建了随机数生成器？"
        ));
    }
    let mut facts = Vec::new();
    for (a, name) in AXES.iter().enumerate().take(axes) {
        let signs = [(0.0, "= 0"), (1.0, "> 0"), (-1.0, "< 0")];
        let has =
            |sign: f64| points.iter().all(|point| point[a] == 0.0 || point[a].signum() == sign);
        facts.extend(
            signs.iter().find(|(sign, _)| has(*sign)).map(|(_, is)| format!("{name} {is}")),
        );
        let twin = (0..a).find(|&b| points.iter().all(|point| point[a] == point[b]));
        facts.extend(twin.map(|b| format!("{name} = {}", AXES[b])));
    }
    (!facts.is_empty())
        .then(|| say!("Every point has {}.", "所有的点都满足 {}。", facts.join(", ")))
}
