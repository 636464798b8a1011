//! Minimises a cheap cost of a few numbers that has many local minima.

use crate::sort::sort_by_score;
use raysteps::Random;

/// The first edges of a simplex, as shares of each range: for the coarse cost, and for the fine.
const REACHES: [f64; 2] = [0.06, 0.015];
/// Enough moves to shrink a simplex to about a tenth of its size.
const MOVES_PER_DIMENSION: usize = 8;
/// This many more starts are descended from than minima are wanted.
const SPARE: usize = 2;
/// Each number is also tried alone at this many places in its range.
const SCAN: usize = 32;
/// Points this close on every axis, as a share of its range, lead to the same minimum.
const SAME_MINIMUM: f64 = 0.04;

type Cost<'a> = &'a dyn Fn(&[f64]) -> f64;
/// A cost, and the point of the unit cube that has it.
type Vertex = (f64, Vec<f64>);

/// Up to `most` distinct minima, best first. `guess` and the best of `starts` random points descend
/// the first cost, which is coarse and has wide basins, and then the second, which is fine.
pub fn minima(
    ranges: &[[f64; 2]],
    guess: &[f64],
    starts: usize,
    most: usize,
    costs: [Cost; 2],
) -> Vec<Vec<f64>> {
    let values = |point: &[f64]| -> Vec<f64> {
        point.iter().zip(ranges).map(|(x, [low, high])| low + (high - low) * x).collect()
    };
    let costed = |which: usize, point: Vec<f64>| {
        let point: Vec<f64> = point.into_iter().map(|x| x.clamp(0.0, 1.0)).collect();
        (costs[which](&values(&point)).min(f64::MAX), point)
    };
    let mut rng = Random::new(0);
    // The middle of a range is likelier than its ends.
    let mut any = || rng.fraction().midpoint(rng.fraction());
    let scattered = (0..starts).map(|_| costed(0, ranges.iter().map(|_| any()).collect()));
    let mut found = best_distinct(scattered.collect(), most + SPARE);
    found.push(costed(
        0,
        guess.iter().zip(ranges).map(|(x, [low, high])| (x - low) / (high - low)).collect(),
    ));
    for (which, kept) in [(0, most + 1), (1, most)] {
        let descended = found
            .into_iter()
            .map(|(_, point)| descend(point, REACHES[which], &|point| costed(which, point)));
        found = best_distinct(descended.collect(), kept);
    }
    // One number may be stuck at the wrong minimum while the others are right.
    let best = found[0].1.clone();
    let scans = (0..ranges.len() * SCAN).map(|place| {
        let mut point = best.clone();
        point[place / SCAN] = ((place % SCAN) as f64 + 0.5) / SCAN as f64;
        costed(1, point)
    });
    let scanned = best_distinct(scans.collect(), most + 1).into_iter();
    found.extend(scanned.map(|(_, point)| descend(point, REACHES[1], &|point| costed(1, point))));
    best_distinct(found, most).iter().map(|(_, point)| values(point)).collect()
}

fn best_distinct(mut vertices: Vec<Vertex>, most: usize) -> Vec<Vertex> {
    sort_by_score(&mut vertices, |vertex| vertex.0);
    let mut distinct: Vec<Vertex> = Vec::new();
    for vertex in vertices {
        let is_near = |known: &Vertex| {
            known.1.iter().zip(&vertex.1).all(|(a, b)| (a - b).abs() < SAME_MINIMUM)
        };
        if distinct.len() < most && !distinct.iter().any(is_near) {
            distinct.push(vertex);
        }
    }
    distinct
}

/// Nelder and Mead's simplex, from one corner and edges of this length.
fn descend(start: Vec<f64>, reach: f64, costed: &dyn Fn(Vec<f64>) -> Vertex) -> Vertex {
    let size = start.len();
    let mut simplex = vec![costed(start.clone())];
    for axis in 0..size {
        let mut vertex = start.clone();
        vertex[axis] += if vertex[axis] < 0.5 { reach } else { -reach };
        simplex.push(costed(vertex));
    }
    for _ in 0..MOVES_PER_DIMENSION * size {
        sort_by_score(&mut simplex, |vertex| vertex.0);
        let (others, (worst_cost, worst)) = (&simplex[..size], &simplex[size]);
        let middle =
            |axis: usize| others.iter().map(|vertex| vertex.1[axis]).sum::<f64>() / size as f64;
        let beyond = |by: f64| {
            costed((0..size).map(|axis| middle(axis) + by * (middle(axis) - worst[axis])).collect())
        };
        let mirrored = beyond(1.0);
        let other = beyond(if mirrored.0 < simplex[0].0 { 2.0 } else { -0.5 });
        let next = if other.0 < mirrored.0 { other } else { mirrored };
        if next.0 < *worst_cost {
            simplex[size] = next;
            continue;
        }
        for place in 1..=size {
            let halfway = simplex[0].1.iter().zip(&simplex[place].1).map(|(a, b)| a.midpoint(*b));
            simplex[place] = costed(halfway.collect());
        }
    }
    best_distinct(simplex, 1).swap_remove(0)
}

#[cfg(test)]
mod tests {
    use super::minima;

    #[test]
    fn finds_two_minima_and_the_deeper_first() {
        let bowl = |x: &[f64], at: f64| (x[0] - at).powi(2) + (x[1] + at).powi(2);
        let cost = |x: &[f64]| bowl(x, 3.0).min(bowl(x, -0.5) + 2.0);
        let found = minima(&[[-4.0, 4.0]; 2], &[0.0; 2], 100, 2, [&cost, &cost]);
        assert!(bowl(&found[0], 3.0) + bowl(&found[1], -0.5) < 1e-4, "{found:?}");
    }

    #[test]
    fn stays_in_range() {
        assert_eq!(minima(&[[1.0, 2.0]], &[1.5], 5, 1, [&|x| x[0], &|x| x[0]]), [[1.0]]);
    }
}
