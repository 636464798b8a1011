//! A paired test of two pictures, on blocks of every size.
//!
//! Subtracting pixel from pixel cancels the scene. If only noise is left, the differences in a block
//! sum to about the root of the sum of their squares, whatever each picture's number of samples.

use std::ops::Range;

use super::measure::picture::{Picture, ROUNDING_BLUR};

/// Only means of light agree across sample counts, and the gamma is not known. The pictures are the
/// same if they are so with one of these undone.
const GAMMAS: [f64; 3] = [2.0, 1.0, 2.2];
/// The side of the smallest block. It has just enough pixels to pass the two limits below.
const SMALLEST: usize = 8;
/// Noise passes this many deviations in about one block in two million.
const DEVIATIONS: f64 = 5.0;
/// A picture of few samples may lack this many rare, large pixels that it should have had, with
/// about the same chance. "Large" is the size that one pixel in `RARE` reaches.
const MISSING_EVENTS: f64 = 14.0;
const RARE: usize = 1000;
/// Rounding to whole levels can lean one way by this much of a level.
const ROUNDING: f64 = 0.5;

/// A rectangle of pixels, counted from 0 at the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// Its columns.
    pub columns: Range<usize>,
    /// Its rows.
    pub rows: Range<usize>,
}

impl Region {
    pub(super) fn union(&self, other: &Region) -> Region {
        let join = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Region { columns: join(&self.columns, &other.columns), rows: join(&self.rows, &other.rows) }
    }
}

/// A block that differs.
pub struct Block {
    pub region: Region,
    /// Its difference over the most that noise allows.
    pub excess: f64,
    pub colors: [[f64; 3]; 2],
}

/// One channel of a block.
#[derive(Clone, Copy, Default)]
struct Sums {
    difference: f64,
    squares: f64,
    /// How much of the difference rounding and compression may have made.
    slack: f64,
    levels: [f64; 2],
}

/// The smallest blocks that differ, in two whole pictures of one size.
pub fn differing_blocks(both: [&Picture; 2]) -> Vec<Block> {
    let mut found = GAMMAS.into_iter().map(|gamma| with_gamma_undone(both, gamma));
    let first = found.next().unwrap_or_default();
    if first.is_empty() || found.any(|blocks| blocks.is_empty()) { Vec::new() } else { first }
}

fn with_gamma_undone(both: [&Picture; 2], gamma: f64) -> Vec<Block> {
    let Picture { width, height, .. } = *both[0];
    let (mut blocks, event) = smallest_blocks(both, gamma);
    let mut side = SMALLEST;
    loop {
        let across = width.div_ceil(side);
        let differing = blocks.iter().enumerate().filter_map(|(number, sums)| {
            let (left, top) = (number % across * side, number / across * side);
            let (columns, rows) = (left..width.min(left + side), top..height.min(top + side));
            let count = (columns.len() * rows.len()) as f64;
            let colors = [0, 1].map(|picture| sums.map(|channel| channel.levels[picture] / count));
            let excess = sums.iter().map(|channel| channel.excess(event)).fold(0.0, f64::max);
            (excess > 1.0).then_some(Block { region: Region { columns, rows }, excess, colors })
        });
        let differing: Vec<Block> = differing.collect();
        if !differing.is_empty() || blocks.len() == 1 {
            return differing;
        }
        side *= 2;
        let mut larger = vec![[Sums::default(); 3]; width.div_ceil(side) * height.div_ceil(side)];
        for (number, sums) in blocks.into_iter().enumerate() {
            let into = &mut larger[number / across / 2 * across.div_ceil(2) + number % across / 2];
            (0..3).for_each(|c| into[c].add(sums[c]));
        }
        blocks = larger;
    }
}

/// Their sums, and the size of a rare, large difference.
fn smallest_blocks(both: [&Picture; 2], gamma: f64) -> (Vec<[Sums; 3]>, f64) {
    let Picture { width, height, .. } = *both[0];
    let across = width.div_ceil(SMALLEST);
    let mut blocks = vec![[Sums::default(); 3]; across * height.div_ceil(SMALLEST)];
    let blur = ROUNDING + both.iter().map(|picture| picture.blur - ROUNDING_BLUR).sum::<f64>();
    let light = |level: f64| libm::pow((level + 0.5) / 256.0, gamma);
    // Sizes of difference are counted in steps of this share of full light.
    let (mut counts, step) = (vec![0; 4097], 1.0 / 4096.0);
    for (number, (a, b)) in both[0].levels.iter().zip(&both[1].levels).enumerate() {
        let block = &mut blocks[number / width / SMALLEST * across + number % width / SMALLEST];
        let mut largest: f64 = 0.0;
        for c in 0..3 {
            // `max` also turns NaN into 0, as a viewer would.
            let levels = [a[c], b[c]].map(|level| f64::from(level).max(0.0)).map(|l| l.min(255.0));
            let mut sums = Sums { levels, ..Sums::default() };
            if levels[0] != levels[1] {
                sums.difference = light(levels[0]) - light(levels[1]);
                sums.squares = sums.difference * sums.difference;
                sums.slack = blur * (sums.difference / (levels[0] - levels[1])).abs();
            }
            largest = largest.max(sums.difference.abs());
            block[c].add(sums);
        }
        counts[(largest / step).ceil() as usize] += 1;
    }
    let mut larger = 0;
    let event = counts.iter().rposition(|count| {
        larger += count;
        larger > width * height / RARE
    });
    (blocks, step * event.unwrap_or(0) as f64)
}

impl Sums {
    fn add(&mut self, other: Sums) {
        self.difference += other.difference;
        self.squares += other.squares;
        self.slack += other.slack;
        self.levels = [0, 1].map(|picture| self.levels[picture] + other.levels[picture]);
    }

    /// NaN where the pictures are equal.
    fn excess(&self, event: f64) -> f64 {
        self.difference.abs()
            / (DEVIATIONS * self.squares.sqrt() + MISSING_EVENTS * event + self.slack)
    }
}
