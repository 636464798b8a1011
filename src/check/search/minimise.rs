//! Finds the few numbers at which a cost is least.

use crate::Random;
use crate::check::ranking::sort_by_score;

/// A simplex can collapse early, so it is restarted, with edges of these shares of each range.
const REACHES: [f64; 5] = [0.15, 0.03, 0.1, 0.05, 0.02];
/// A caller that can afford fewer starts than this gets only the first two of them.
const CHEAP_FROM_STARTS: usize = 100;
/// Enough moves to shrink a simplex to about a hundredth of its size.
const MOVES_A_DIMENSION: usize = 14;

/// The best of `starts` scattered points and the middle, polished by Nelder and Mead's simplex.
pub fn minimise(
    ranges: &[[f64; 2]],
    starts: usize,
    cost: &mut dyn FnMut(&[f64]) -> f64,
) -> Vec<f64> {
    let size = ranges.len();
    if size == 0 {
        return Vec::new();
    }
    // The search runs in the unit cube.
    let values = |point: &[f64]| -> Vec<f64> {
        point.iter().zip(ranges).map(|(x, [low, high])| low + (high - low) * x).collect()
    };
    let mut costed = |point: Vec<f64>| {
        let point: Vec<f64> = point.into_iter().map(|x| x.clamp(0.0, 1.0)).collect();
        (cost(&values(&point)).min(f64::MAX), point)
    };
    let mut rng = Random::new(0);
    let mut best = costed(vec![0.5; size]);
    for _ in 0..starts {
        let other = costed((0..size).map(|_| rng.fraction()).collect());
        if other.0 < best.0 {
            best = other;
        }
    }
    for &reach in if starts < CHEAP_FROM_STARTS { &REACHES[..2] } else { &REACHES } {
        let mut simplex = vec![best.clone()];
        for axis in 0..size {
            let mut corner = best.1.clone();
            corner[axis] += if corner[axis] < 0.5 { reach } else { -reach };
            simplex.push(costed(corner));
        }
        for _ in 0..MOVES_A_DIMENSION * size {
            sort_by_score(&mut simplex, |one| one.0);
            let (worst_cost, worst) = simplex[size].clone();
            let middle = |axis: usize| {
                simplex[..size].iter().map(|corner| corner.1[axis]).sum::<f64>() / size as f64
            };
            let mut beyond = |by: f64| {
                costed(
                    (0..size)
                        .map(|axis| middle(axis) + by * (middle(axis) - worst[axis]))
                        .collect(),
                )
            };
            let mirrored = beyond(1.0);
            let other = beyond(if mirrored.0 < simplex[0].0 { 2.0 } else { -0.5 });
            let next = if other.0 < mirrored.0 { other } else { mirrored };
            if next.0 < worst_cost {
                simplex[size] = next;
                continue;
            }
            for place in 1..=size {
                simplex[place] = costed(
                    (0..size)
                        .map(|axis| simplex[0].1[axis].midpoint(simplex[place].1[axis]))
                        .collect(),
                );
            }
        }
        best = simplex
            .into_iter()
            .fold(best, |best, corner| if corner.0 < best.0 { corner } else { best });
    }
    values(&best.1)
}

#[cfg(test)]
mod tests {
    use super::minimise;

    #[test]
    fn finds_the_deeper_of_two_hollows() {
        let hollow = |x: &[f64], at: f64| (x[0] - at).powi(2) + (x[1] + at).powi(2);
        let mut cost = |x: &[f64]| hollow(x, 3.0).min(hollow(x, -0.5) + 2.0);
        let found = minimise(&[[-4.0, 4.0]; 2], 100, &mut cost);
        assert!(hollow(&found, 3.0) < 1e-6, "{found:?}");
    }

    #[test]
    fn stays_in_range() {
        assert_eq!(minimise(&[[1.0, 2.0]], 0, &mut |x| x[0]), [1.0]);
    }
}
