//! What an error looks like, where one example makes that clear.

use super::plain::Triple;
use super::triple::{AXES, Show, ZERO, all_close, close, dot, is_finite, scale};

pub const NOT_A_NUMBER: &str = "The result is not a finite number. The usual causes are a division \
    by 0, the square root of a negative number, and the unit vector of (0, 0, 0).";

pub fn of_number(got: f64, expected: f64) -> Option<String> {
    let words = if !got.is_finite() {
        NOT_A_NUMBER
    } else if close(got, -expected) {
        "Your result has the wrong sign."
    } else if close(got, expected * expected) {
        "Your result is the square of the right one."
    } else if close(got * got, expected) {
        "Your result is the square root of the right one."
    } else if close(got, 2.0 * expected) {
        "Your result is twice the right one."
    } else if close(2.0 * got, expected) {
        "Your result is half of the right one."
    } else {
        return None;
    };
    Some(words.into())
}

pub fn of_triple(got: Triple, expected: Triple) -> Option<String> {
    if !is_finite(got) {
        return Some(NOT_A_NUMBER.into());
    }
    let wrong: Vec<usize> = (0..3).filter(|&axis| !close(got[axis], expected[axis])).collect();
    let factor = dot(got, expected) / dot(expected, expected);
    match wrong[..] {
        _ if got == ZERO => None,
        [a] if close(got[a], -expected[a]) => Some(format!("Your {} has the wrong sign.", AXES[a])),
        [a] => Some(match (0..3).find(|&other| other != a && close(got[a], got[other])) {
            Some(other) => format!("Your {} is a copy of your {}.", AXES[a], AXES[other]),
            None => format!("Only your {} is wrong.", AXES[a]),
        }),
        [a, b] if close(got[a], expected[b]) && close(got[b], expected[a]) => {
            Some(format!("Your {} and {} have changed places.", AXES[a], AXES[b]))
        }
        _ if all_close(got, scale(expected, -1.0)) => Some("Yours points the opposite way.".into()),
        _ if all_close(got, scale(expected, factor)) => {
            Some(format!("Yours is {} times the right one.", factor.show()))
        }
        _ => None,
    }
}

/// What all the points have in common that they should not, about these first axes.
pub fn of_cloud(points: &[Triple], axes: usize) -> Option<String> {
    if points.iter().all(|point| *point == points[0]) {
        return Some("Every call gives the same. Is the generator seeded anew each time?".into());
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
    (!facts.is_empty()).then(|| format!("Every point has {}.", facts.join(", ")))
}
