//! The function tests' statistics, which use nothing else and so are compiled in as they are.
#![allow(dead_code, reason = "only a part is tested here")]

#[path = "../src/probe/statistics.rs"]
mod statistics;

use statistics::{DRAWS, is_plausible};

/// The exact chance that so many draws give a count that is refused, as too far from `expected`.
fn chance_of_refusal(chance: f64, expected: f64, draws: usize) -> f64 {
    let (mut log_chance, mut refused) = (draws as f64 * (1.0 - chance).ln(), 0.0);
    for count in 0..=draws {
        if !is_plausible(count as f64 / draws as f64, expected, draws) {
            refused += log_chance.exp();
        }
        log_chance += ((draws - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance)).ln();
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
