//! A hierarchy with eight boxes a node, which a whole wave descends level by level.
//!
//! The boxes are `f32`, and padded for it. They only nominate spheres; whether and where a ray
//! hits one is decided in `f64`, by the same arithmetic as always.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::lanes::{BATCH, Column, LANES, Words, pass};
use super::wave::Wave;

/// Padding, as a share of the scene's reach: three times the worst rounding error of a box test.
const MARGIN: f64 = 2e-6;

/// A pair is a ray and a box that it enters, in one word: `box * BATCH + ray`.
pub const MOST_SPHERES: usize = u32::MAX as usize / BATCH;

/// For each set of entered lanes, those lanes in a row, ready to be added to a pair.
static ENTERED: [[u32; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut place = 0;
    while place < 256 * LANES {
        let (bits, lane) = (place / LANES, place % LANES);
        table[bits][(bits % (1 << lane)).count_ones() as usize] = (lane * BATCH) as u32;
        place += 1;
    }
    table
};

/// Eight boxes, one a lane.
#[repr(align(64))]
struct Node {
    middles: [[f32; LANES]; 3],
    half_sizes: [[f32; LANES]; 3],
}

/// Every sphere is the same number of levels down. Box `n` of one level holds node `n` of the next,
/// or on the last level sphere `members[n]`.
pub struct Tree {
    levels: Vec<Vec<Node>>,
    pub members: Vec<u32>,
}

/// Working memory for a descent.
#[derive(Default)]
pub struct Descent {
    /// A ray crosses the plane at `p` on some axis at t = `p * slope + offset`.
    slopes: [Column<f32>; 3],
    offsets: [Column<f32>; 3],
    pairs: Vec<u32>,
    next_pairs: Vec<u32>,
    entered: Vec<u8>,
}

impl Tree {
    /// The tree over `members`, for rays that start within `reach` of the origin.
    pub fn new(shapes: &[[f64; 4]], mut members: Vec<u32>, reach: f64) -> Tree {
        let level_count = (members.len().max(2) - 1).ilog(LANES) + 1;
        let level = |below: u32| {
            let capacity = LANES.pow(below);
            let node = |members: &mut [u32]| Node::new(shapes, members, capacity, MARGIN * reach);
            members.chunks_mut(LANES * capacity).map(node).collect()
        };
        Tree { levels: (0..level_count).rev().map(level).collect(), members }
    }

    /// Pairs every ray of the wave with every sphere whose box it enters.
    #[inline(never)]
    pub fn nominate<'a, S: Simd>(
        &self,
        simd: S,
        wave: &Wave,
        descent: &'a mut Descent,
    ) -> &'a [u32] {
        let mut count = wave.count;
        pass!(simd, {
            for axis in 0..3 {
                for at in (0..count).step_by(LANES) {
                    let (first, second) = wave.directions.0[axis].load(simd, at).split();
                    let slope =
                        (f32x8::splat(simd, 1.0) / first.narrow(second)).min(1e20).max(-1e20);
                    let (first, second) = wave.origins.0[axis].load(simd, at).split();
                    let offset = -first.narrow(second) * slope;
                    slope.store_slice(&mut descent.slopes[axis].0[at..at + LANES]);
                    offset.store_slice(&mut descent.offsets[axis].0[at..at + LANES]);
                }
            }
            for (pair, ray) in room(&mut descent.pairs, count).iter_mut().zip(0..) {
                *pair = ray;
            }
            for nodes in &self.levels {
                count = descent.one_level(simd, nodes, count);
            }
        });
        &descent.pairs[..count]
    }
}

impl Descent {
    /// Replaces the `count` pairs by those of the next level, and counts them. No branch here
    /// depends on a ray, so the processor never guesses wrong.
    #[inline(always)]
    fn one_level<S: Simd>(&mut self, simd: S, nodes: &[Node], count: usize) -> usize {
        let (pairs, entered) = (&self.pairs[..count], room(&mut self.entered, count));
        for (&pair, entered) in pairs.iter().zip(entered.iter_mut()) {
            let (node, ray) = (&nodes[pair as usize / BATCH], pair as usize % BATCH);
            let mut enter = f32x8::splat(simd, 0.0);
            let mut leave = enter;
            for axis in 0..3 {
                let slope = f32x8::splat(simd, self.slopes[axis].0[ray]);
                let middle = f32x8::load_array(simd, node.middles[axis]);
                let middle = middle.mul_add(slope, self.offsets[axis].0[ray]);
                let half_size = f32x8::load_array(simd, node.half_sizes[axis]);
                let far = half_size.mul_add(slope.abs(), middle);
                enter = enter.max(half_size.mul_add(-slope.abs(), middle));
                leave = if axis == 0 { far } else { leave.min(far) };
            }
            *entered = enter.simd_le(leave).to_bitmask() as u8;
        }
        let next_pairs = room(&mut self.next_pairs, LANES * count);
        let mut next_count = 0;
        for (&pair, &entered) in pairs.iter().zip(entered.iter()) {
            let ray = pair % BATCH as u32;
            let children = Words::load_array(simd, ENTERED[usize::from(entered)])
                + ((pair - ray) * LANES as u32 + ray);
            children.store_slice(&mut next_pairs[next_count..next_count + LANES]);
            next_count += entered.count_ones() as usize;
        }
        std::mem::swap(&mut self.pairs, &mut self.next_pairs);
        next_count
    }
}

/// The first `count` places of a list that only ever grows.
#[inline(always)]
fn room<T: Copy + Default>(list: &mut Vec<T>, count: usize) -> &mut [T] {
    if list.len() < count {
        list.resize(count, T::default());
    }
    &mut list[..count]
}

impl Node {
    /// Shares `members` among boxes of up to `capacity` spheres each.
    fn new(shapes: &[[f64; 4]], members: &mut [u32], capacity: usize, margin: f64) -> Node {
        // A box of negative size is never entered.
        let mut node =
            Node { middles: [[0.0; LANES]; 3], half_sizes: [[f32::NEG_INFINITY; LANES]; 3] };
        cluster(shapes, members, capacity);
        for (lane, part) in members.chunks(capacity).enumerate() {
            for axis in 0..3 {
                let (low, high) = extent(shapes, part, axis);
                node.middles[axis][lane] = ((low + high) / 2.0) as f32;
                node.half_sizes[axis][lane] = ((high - low) / 2.0 + margin) as f32;
            }
        }
        node
    }
}

/// Orders spheres so that each run of `capacity` lies close together, by halving along the
/// longest side.
fn cluster(shapes: &[[f64; 4]], members: &mut [u32], capacity: usize) {
    if members.len() <= capacity {
        return;
    }
    let sides = [0, 1, 2].map(|axis| extent(shapes, members, axis)).map(|(low, high)| high - low);
    let axis = (0..3).max_by(|&a, &b| sides[a].total_cmp(&sides[b])).unwrap_or(0);
    let cut = members.len().div_ceil(capacity) / 2 * capacity;
    let place = |number: &u32| shapes[*number as usize][axis];
    members.select_nth_unstable_by(cut, |a, b| place(a).total_cmp(&place(b)));
    let (first, second) = members.split_at_mut(cut);
    cluster(shapes, first, capacity);
    cluster(shapes, second, capacity);
}

fn extent(shapes: &[[f64; 4]], members: &[u32], axis: usize) -> (f64, f64) {
    members.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &number| {
        let shape = shapes[number as usize];
        (low.min(shape[axis] - shape[3].abs()), high.max(shape[axis] + shape[3].abs()))
    })
}
