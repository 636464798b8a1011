//! Finds the few numbers at which a cost is least.

use crate::Random;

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
    // A simplex can collapse early, so it is restarted: more often where costs are cheap enough
    // for many starts.
    for reach in [0.15, 0.03, 0.1, 0.05, 0.02].into_iter().take(if starts < 100 { 2 } else { 5 }) {
        let mut simplex = vec![best.clone()];
        for axis in 0..size {
            let mut corner = best.1.clone();
            corner[axis] += if corner[axis] < 0.5 { reach } else { -reach };
            simplex.push(costed(corner));
        }
        for _ in 0..14 * size {
            simplex.sort_by(|a, b| a.0.total_cmp(&b.0));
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
