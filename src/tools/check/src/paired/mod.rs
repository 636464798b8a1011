//! A paired test of two pictures, on blocks of every size.
//!
//! Subtracting pixel from pixel cancels the scene. If only noise is left, the differences in a block
//! sum to about the root of the sum of their squares, whatever each picture's number of samples.
//! That stays true when each is weighted by what came before it, and the weights decide what kind
//! of change stands out.

mod differences;

use std::ops::Range;

use super::measure::picture::{Picture, ROUNDING_BLUR};
use differences::{Differences, ROUNDING, Weighting};

/// Means agree across sample counts only in linear light, and the gamma is not known. The pictures
/// are the same if they match with any one of these gammas undone.
const GAMMAS: [f64; 3] = [2.0, 1.0, 2.2];
/// The side of the smallest block. It has just enough pixels to pass the two limits below.
const SMALLEST: usize = 8;
/// Noise passes this many deviations in about one block in two million.
const DEVIATIONS: f64 = 5.0;
/// A picture of few samples may lack this many rare, large pixels that it should have had, with
/// about the same chance.
const MISSING_EVENTS: f64 = 14.0;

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
    /// Whether the difference lies in the block's pattern, so that its mean colour may be the same.
    pub is_in_detail: bool,
}

/// The weighted differences in one channel of a block.
#[derive(Clone, Copy, Default)]
struct BlockSums {
    total: f64,
    squares: f64,
    /// How much of the total rounding and compression may have made.
    slack: f64,
    sizes: f64,
    sizes_times_weights: f64,
}

/// The smallest blocks that differ, in two whole pictures of one size.
pub fn differing_blocks(both: [&Picture; 2]) -> Vec<Block> {
    let mut found = GAMMAS.into_iter().map(|gamma| with_gamma_undone(both, gamma));
    let first = found.next().unwrap_or_default();
    if first.is_empty() || found.any(|blocks| blocks.is_empty()) { Vec::new() } else { first }
}

fn with_gamma_undone(both: [&Picture; 2], gamma: f64) -> Vec<Block> {
    let channels = [0, 1, 2].map(|channel| Differences::new(both, channel, gamma));
    // Compression smears each pixel over its neighbours, which is a pattern in itself.
    let is_exact = both.iter().all(|picture| picture.blur <= ROUNDING_BLUR);
    let weightings = if is_exact { Weighting::ALL } else { &[Weighting::Even] };
    let mut found = weightings.iter().map(|&weighting| smallest_that_differ(&channels, weighting));
    found.find(|blocks| !blocks.is_empty()).unwrap_or_default()
}

fn smallest_that_differ(channels: &[Differences; 3], weighting: Weighting) -> Vec<Block> {
    let Differences { width, height, .. } = channels[0];
    let (mut blocks, mut side) = (smallest_blocks(channels, weighting), SMALLEST);
    loop {
        let across = width.div_ceil(side);
        let differing = blocks.iter().enumerate().filter_map(|(number, sums)| {
            let (left, top) = (number % across * side, number / across * side);
            let (columns, rows) = (left..width.min(left + side), top..height.min(top + side));
            let excess = (0..3).map(|c| sums[c].excess(channels[c].rare_size)).fold(0.0, f64::max);
            let is_in_detail = weighting != Weighting::Even;
            (excess > 1.0).then_some(Block {
                region: Region { columns, rows },
                excess,
                is_in_detail,
            })
        });
        let differing: Vec<Block> = differing.collect();
        if !differing.is_empty() || blocks.len() == 1 {
            return differing;
        }
        side *= 2;
        let mut larger =
            vec![[BlockSums::default(); 3]; width.div_ceil(side) * height.div_ceil(side)];
        for (number, sums) in blocks.into_iter().enumerate() {
            let into = &mut larger[number / across / 2 * across.div_ceil(2) + number % across / 2];
            (0..3).for_each(|c| into[c].add(sums[c]));
        }
        blocks = larger;
    }
}

fn smallest_blocks(channels: &[Differences; 3], weighting: Weighting) -> Vec<[BlockSums; 3]> {
    let Differences { width, height, .. } = channels[0];
    let across = width.div_ceil(SMALLEST);
    let mut blocks = vec![[BlockSums::default(); 3]; across * height.div_ceil(SMALLEST)];
    for (c, channel) in channels.iter().enumerate() {
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (difference, slack) = channel.at(x, y);
            let slack = match weighting {
                Weighting::Even => slack,
                // Equal pixels get the largest weights, and their slack would hide every speck. So
                // all the slack for rounding goes to the pixels that differ.
                _ if difference == 0.0 => continue,
                _ => slack / ROUNDING,
            };
            let sums = BlockSums::of(difference, slack, channel.weight(weighting, x, y));
            blocks[y / SMALLEST * across + x / SMALLEST][c].add(sums);
        }
    }
    blocks
}

impl BlockSums {
    fn of(difference: f64, slack: f64, weight: f64) -> BlockSums {
        let total = weight * difference;
        BlockSums {
            total,
            squares: total * total,
            slack: weight * slack,
            sizes: total.abs(),
            sizes_times_weights: (total * weight).abs(),
        }
    }

    fn add(&mut self, other: BlockSums) {
        self.total += other.total;
        self.squares += other.squares;
        self.slack += other.slack;
        self.sizes += other.sizes;
        self.sizes_times_weights += other.sizes_times_weights;
    }

    /// The total over the most that noise allows. NaN where the pictures are equal.
    fn excess(&self, rare_size: f64) -> f64 {
        let usual_weight = self.sizes_times_weights / self.sizes;
        let missing = MISSING_EVENTS * rare_size * usual_weight;
        self.total.abs() / (DEVIATIONS * self.squares.sqrt() + missing + self.slack.abs())
    }
}
