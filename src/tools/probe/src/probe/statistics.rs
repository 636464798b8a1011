//! Decides whether a count from random draws is too far off to be chance.
//!
//! Every statistical test here is one such count. By Chernoff's bound, correct code fails one with
//! a chance under `RISK`, and a whole run has fewer than 1,000: under one run in a million.

/// The draws per test: enough to show a share that is off by 0.03, 99 times in 100.
pub const DRAWS: usize = 25_000;
const RISK: f64 = 1e-9;

/// The share of the items for which `holds`.
pub fn share<T>(items: &[T], holds: impl Fn(&T) -> bool) -> f64 {
    items.iter().filter(|item| holds(item)).count() as f64 / items.len() as f64
}

/// Whether `draws` tries with this `chance` can give the share that was `seen`.
pub fn is_plausible(seen: f64, chance: f64, draws: usize) -> bool {
    // Rounding can put a rare draw on the wrong side of a limit, so nothing is quite certain.
    let chance = chance.clamp(1e-4, 1.0 - 1e-4);
    let term = |p: f64, q: f64| if p == 0.0 { 0.0 } else { p * (p / q).ln() };
    let divergence = term(seen, chance) + term(1.0 - seen, 1.0 - chance);
    draws as f64 * divergence <= (2.0 / RISK).ln()
}

pub fn percent(share: f64) -> String {
    format!("{}%", (1000.0 * share).round() / 10.0)
}

#[cfg(test)]
mod tests {
    use super::{DRAWS, is_plausible};

    /// The exact chance that so many draws give a count that is refused, as too far from `expected`.
    fn chance_of_refusal(chance: f64, expected: f64, draws: usize) -> f64 {
        let (mut log_chance, mut refused) = (draws as f64 * (1.0 - chance).ln(), 0.0);
        for count in 0..=draws {
            if !is_plausible(count as f64 / draws as f64, expected, draws) {
                refused += log_chance.exp();
            }
            log_chance +=
                ((draws - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance)).ln();
        }
        refused
    }

    #[test]
    fn correct_code_fails_a_count_less_than_once_in_a_billion() {
        for (chance, draws) in
            [(0.5, DRAWS), (0.0039, DRAWS), (0.857, DRAWS), (0.04, 2000), (0.002, 2000)]
        {
            let risk = chance_of_refusal(chance, chance, draws);
            assert!(0.0 < risk && risk < 1e-9, "{chance} of {draws}: {risk:e}");
        }
    }

    #[test]
    fn a_share_that_is_off_by_three_hundredths_is_refused_99_times_in_100() {
        // A half is the hardest case: its counts vary most.
        for (chance, expected) in [(0.53, 0.5), (0.47, 0.5), (0.07, 0.04), (0.83, 0.86)] {
            let power = chance_of_refusal(chance, expected, DRAWS);
            assert!(power > 0.99, "{chance} against {expected}: {power}");
        }
        assert!(!is_plausible(0.0, 0.04, 2000));
    }
}
