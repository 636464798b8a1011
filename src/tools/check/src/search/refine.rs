//! Fits a hypothesis's free numbers by Levenberg and Marquardt's damped least squares.

use super::candidate::Candidate;
use super::change::Change;
use super::hypothesis::Hypothesis;
use super::scorer::Scorer;
use crate::measure::residual::Residual;
use crate::parallel::in_parallel;

/// Slopes need only be roughly right, so they get one sample in so many, but this many at least.
const SLOPE_ONE_IN: usize = 8;
const LEAST_SLOPE_SAMPLES: usize = 16;
/// The damping of a first try at an update, and of a second try if the first made things worse.
const DAMPINGS: [f64; 2] = [0.002, 0.7];
/// A number that hardly matters is held back as if a step of it cost this much loss.
const LEAST_DAMPING: f64 = 0.02;
/// Slopes hold for about this many steps of a number that moves paths.
const TRUST_RADIUS: f64 = 8.0;
/// An iteration that gains less than this much loss is the last.
const LEAST_GAIN: f64 = 2.0;
/// Noisy slopes make updates too short, so one that gains this much is tried at a greater length.
const GAIN_FOR_LONGER_UPDATE: f64 = 10.0;
const LONGER_UPDATE: f64 = 2.2;
/// Colours need no new render, so they get this many iterations, or fewer with few samples.
const COLOR_ITERATIONS: usize = 6;

/// The index of a change in the hypothesis, and the index of one of its values.
type ValueIndex = (usize, usize);

impl Scorer<'_> {
    /// The candidate with its colours fitted, and the changes that are `free` in so many iterations.
    pub fn refine(
        &self,
        candidate: Candidate,
        free: &dyn Fn(&Change) -> bool,
        iterations: usize,
    ) -> Candidate {
        let colors = numbers(&candidate.hypothesis, &Change::is_color_only);
        let all = numbers(&candidate.hypothesis, &|change| change.is_color_only() || free(change));
        let colored = self.descend(candidate, &colors, COLOR_ITERATIONS.min(self.samples / 3));
        if all.len() > colors.len() { self.descend(colored, &all, iterations) } else { colored }
    }

    fn descend(&self, mut best: Candidate, numbers: &[ValueIndex], iterations: usize) -> Candidate {
        for iteration in 0..if numbers.is_empty() { 0 } else { iterations } {
            // Differences are taken forward and backward in turn, so that neither biases the fit.
            let slopes = self.slopes(&best, numbers, if iteration % 2 == 0 { 1.0 } else { -1.0 });
            let equations = normal_equations(&best.residuals, &slopes);
            let go = |steps: &[f64], times: f64| {
                self.score_reusing(moved(&best.hypothesis, numbers, steps, times), &best)
            };
            let mut tries = DAMPINGS.iter().map(|damping| {
                let steps = solve(equations.clone(), *damping);
                (go(&steps, 1.0), steps)
            });
            let Some((mut next, steps)) = tries.find(|(next, _)| next.loss < best.loss) else {
                break;
            };
            if best.loss - next.loss > GAIN_FOR_LONGER_UPDATE {
                next = std::cmp::min_by(next, go(&steps, LONGER_UPDATE), |a, b| {
                    a.loss.total_cmp(&b.loss)
                });
            }
            let gain = best.loss - next.loss;
            best = next;
            if gain < LEAST_GAIN * best.dispersion() {
                break;
            }
        }
        best
    }

    /// For each number, how much a step of it raises the expected levels in each cell.
    fn slopes(&self, from: &Candidate, numbers: &[ValueIndex], way: f64) -> Vec<Vec<[f64; 3]>> {
        let samples = (self.samples / SLOPE_ONE_IN).max(LEAST_SLOPE_SAMPLES).min(self.samples);
        let (rough, hypothesis) = (Scorer { samples, ..*self }, &from.hypothesis);
        let render = if rough.samples < self.samples {
            rough.render(hypothesis)
        } else {
            from.render.clone()
        };
        let base = rough.residuals(hypothesis, &render);
        in_parallel(numbers.to_vec(), &|(place, value): ValueIndex| {
            let mut next = hypothesis.clone();
            let change = &mut next.changes[place];
            let (parameter, old) = (change.parameters()[value], change.values[value]);
            let ahead = old + way * parameter.step_size;
            let way = if parameter.clamp(ahead) == ahead { way } else { -way };
            change.values[value] = old + way * parameter.step_size;
            let paths = if change.is_color_only() { render.clone() } else { rough.render(&next) };
            let slope = |(before, after): (&Residual, Residual)| {
                [0, 1, 2].map(|c| way * (before.difference[c] - after.difference[c]))
            };
            base.iter().zip(rough.residuals(&next, &paths)).map(slope).collect()
        })
    }
}

fn numbers(hypothesis: &Hypothesis, is_free: &dyn Fn(&Change) -> bool) -> Vec<ValueIndex> {
    let free = hypothesis.changes.iter().enumerate().filter(|(_, change)| is_free(change));
    free.flat_map(|(place, change)| (0..change.parameters().len()).map(move |value| (place, value)))
        .collect()
}

/// The hypothesis with each number moved by so many steps, so many times.
fn moved(hypothesis: &Hypothesis, numbers: &[ValueIndex], steps: &[f64], times: f64) -> Hypothesis {
    let mut next = hypothesis.clone();
    let of_paths =
        numbers.iter().zip(steps).filter(|(number, _)| !next.changes[number.0].is_color_only());
    let excess = of_paths.map(|(_, steps)| steps.abs() / TRUST_RADIUS).fold(1.0, f64::max);
    for (&(place, value), steps) in numbers.iter().zip(steps).filter(|(_, steps)| steps.is_finite())
    {
        let change = &mut next.changes[place];
        let parameter = change.parameters()[value];
        change.values[value] =
            parameter.clamp(change.values[value] + times * steps / excess * parameter.step_size);
    }
    next
}

/// A row for each number: its products with every number's slopes, and then with the residuals.
fn normal_equations(residuals: &[Residual], slopes: &[Vec<[f64; 3]>]) -> Vec<Vec<f64>> {
    let weights: Vec<f64> =
        residuals.iter().flat_map(|one| [0, 1, 2].map(|c| one.weight(c))).collect();
    let differences: Vec<[f64; 3]> = residuals.iter().map(|residual| residual.difference).collect();
    let row = |own: &Vec<[f64; 3]>| {
        let weighted: Vec<f64> =
            own.as_flattened().iter().zip(&weights).map(|(a, b)| a * b).collect();
        let product = |other: &Vec<[f64; 3]>| {
            weighted.iter().zip(other.as_flattened()).map(|(a, b)| a * b).sum()
        };
        slopes.iter().chain([&differences]).map(product).collect()
    };
    slopes.iter().map(row).collect()
}

/// Gauss and Jordan's elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut rows: Vec<Vec<f64>>, damping: f64) -> Vec<f64> {
    for (place, row) in rows.iter_mut().enumerate() {
        row[place] += damping * row[place] + LEAST_DAMPING;
    }
    for place in 0..rows.len() {
        let pivot: Vec<f64> = rows[place].iter().map(|entry| entry / rows[place][place]).collect();
        for row in &mut rows {
            let factor = row[place];
            row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= factor * above);
        }
        rows[place] = pivot;
    }
    rows.iter().map(|row| row[row.len() - 1]).collect()
}

#[cfg(test)]
#[test]
fn equations_are_solved_and_damping_shortens_the_update() {
    let rows = vec![vec![400.0, 100.0, 600.0], vec![100.0, 300.0, 700.0]];
    let (free, damped) = (solve(rows.clone(), 0.0), solve(rows, 1.0));
    assert!((free[0] - 1.0).abs() + (free[1] - 2.0).abs() < 1e-3, "{free:?}");
    assert!(damped[0] < 0.7 && damped[1] < 1.4, "{damped:?}");
}
