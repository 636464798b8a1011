//! When a count from random draws is beyond chance.
//!
//! Every statistical test here is one such count. By Chernoff's bound, correct code fails one with
//! a chance under `RISK`, and a whole run has fewer than 1,000: under one run in a million.

/// Draws a test: enough to show a share that is off by three hundredths, 99 times in 100.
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
