//! A hierarchy with eight boxes a node, which a whole wave descends level by level.
//!
//! The boxes are `f32`, and padded for it. They only nominate spheres; whether and where a ray
//! hits one is decided in `f64`, by the same arithmetic as always.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::lanes::{BATCH, Column, LANES, Words, pack_words, pass};
use super::wave::Wave;

/// Padding, as a share of the scene's reach: three times the worst rounding error of a box test.
const MARGIN: f64 = 2e-6;

/// Eight boxes, one a lane.
#[derive(Clone)]
#[repr(align(32))]
struct Node {
    middles: [[f32; LANES]; 3],
    half_sizes: [[f32; LANES]; 3],
    /// What each box holds: a node, or on the last level a sphere.
    children: [u32; LANES],
}

/// Every sphere is the same number of levels down.
pub struct Tree {
    nodes: Vec<Node>,
    levels: u32,
    margin: f64,
}

/// A list of pairs of a ray and something that it may hit: a node, or a sphere.
#[derive(Default)]
pub struct Pairs {
    pub rays: Vec<u32>,
    pub targets: Vec<u32>,
    pub count: usize,
}

/// Working memory for a descent.
#[derive(Default)]
pub struct Descent {
    /// A ray crosses the plane at `p` on some axis at t = `p * slope + offset`.
    slopes: [Column<f32>; 3],
    offsets: [Column<f32>; 3],
    pub pairs: Pairs,
    next_pairs: Pairs,
}

impl Tree {
    /// The tree over `members`, for rays that start within `reach` of the origin.
    pub fn new(shapes: &[[f64; 4]], mut members: Vec<u32>, reach: f64) -> Tree {
        let levels = (members.len().max(2) - 1).ilog(LANES) + 1;
        let mut tree = Tree { nodes: Vec::new(), levels, margin: MARGIN * reach };
        tree.add_node(shapes, &mut members, LANES.pow(levels - 1));
        tree
    }

    /// Adds a node whose boxes hold up to `capacity` spheres each, and gives its number.
    fn add_node(&mut self, shapes: &[[f64; 4]], members: &mut [u32], capacity: usize) -> u32 {
        // A box of negative size is never entered.
        let mut node = Node {
            middles: [[0.0; LANES]; 3],
            half_sizes: [[-1e10; LANES]; 3],
            children: [0; LANES],
        };
        let number = self.nodes.len();
        self.nodes.push(node.clone());
        cluster(shapes, members, capacity);
        for (lane, part) in members.chunks_mut(capacity).enumerate() {
            for axis in 0..3 {
                let (low, high) = extent(shapes, part, axis);
                node.middles[axis][lane] = ((low + high) / 2.0) as f32;
                node.half_sizes[axis][lane] = ((high - low) / 2.0 + self.margin) as f32;
            }
            node.children[lane] = match capacity {
                1 => part[0],
                _ => self.add_node(shapes, part, capacity / LANES),
            };
        }
        self.nodes[number] = node;
        number as u32
    }

    /// Leaves in `descent.pairs` every ray of the wave with every sphere whose box it enters.
    #[inline(never)]
    pub fn nominate<S: Simd>(&self, simd: S, wave: &Wave, descent: &mut Descent) {
        pass!(simd, {
            for axis in 0..3 {
                for at in (0..wave.count).step_by(LANES) {
                    let (first, second) = wave.directions.0[axis].load(simd, at).split();
                    let slope =
                        (f32x8::splat(simd, 1.0) / first.narrow(second)).min(1e20).max(-1e20);
                    let (first, second) = wave.origins.0[axis].load(simd, at).split();
                    let offset = -first.narrow(second) * slope;
                    slope.store_slice(&mut descent.slopes[axis].0[at..at + LANES]);
                    offset.store_slice(&mut descent.offsets[axis].0[at..at + LANES]);
                }
            }
            descent.pairs.make_room(wave.count);
            descent.pairs.count = wave.count;
            descent.pairs.targets[..wave.count].fill(0);
            for (number, ray) in descent.pairs.rays[..wave.count].iter_mut().enumerate() {
                *ray = number as u32;
            }
            for _ in 0..self.levels {
                self.descend_one_level(simd, descent);
                std::mem::swap(&mut descent.pairs, &mut descent.next_pairs);
            }
        })
    }

    /// No branch here depends on a ray, so the processor never guesses wrong.
    #[inline(always)]
    fn descend_one_level<S: Simd>(&self, simd: S, descent: &mut Descent) {
        let Descent { slopes, offsets, pairs, next_pairs } = descent;
        next_pairs.make_room(LANES * pairs.count);
        let (nodes, rays, targets) =
            (&self.nodes[..], &mut next_pairs.rays[..], &mut next_pairs.targets[..]);
        let mut count = 0;
        for (&ray, &node) in pairs.rays[..pairs.count].iter().zip(&pairs.targets) {
            let node = &nodes[node as usize];
            let mut enter = f32x8::splat(simd, 0.0);
            let mut leave = enter;
            for axis in 0..3 {
                let slope = f32x8::splat(simd, slopes[axis].0[ray as usize % BATCH]);
                let offset = offsets[axis].0[ray as usize % BATCH];
                let middle = f32x8::load_array(simd, node.middles[axis]).mul_add(slope, offset);
                let half_size = f32x8::load_array(simd, node.half_sizes[axis]);
                let far = half_size.mul_add(slope.abs(), middle);
                enter = enter.max(half_size.mul_add(-slope.abs(), middle));
                leave = if axis == 0 { far } else { leave.min(far) };
            }
            let entered = enter.simd_le(leave);
            pack_words(Words::load_array(simd, node.children), entered, &mut targets[count..]);
            Words::splat(simd, ray).store_slice(&mut rays[count..count + LANES]);
            count += entered.to_bitmask().count_ones() as usize;
        }
        next_pairs.count = count;
    }
}

impl Pairs {
    fn make_room(&mut self, count: usize) {
        if self.rays.len() < count + LANES {
            self.rays.resize(count + LANES, 0);
            self.targets.resize(count + LANES, 0);
        }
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
