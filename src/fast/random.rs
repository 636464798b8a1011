//! Eight of `Random`'s streams at once, drawing the very same numbers.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use super::lanes::{Column, Floats, GroupList, LANES, Words, live_bits, pass};
use super::vectors::Vectors;
use crate::portable::MIX_32;

/// The generator of every path in a batch.
pub type States = [Column<u32>; 4];

/// Blackman and Vigna's xoshiro128++, one generator a lane.
#[derive(Clone, Copy)]
pub struct Streams<S: Simd>([Words<S>; 4]);

impl<S: Simd> Streams<S> {
    /// What `Pixel::samples` gives for this sample of eight pixels.
    #[inline(always)]
    pub fn for_sample(simd: S, keys: &[[u32; LANES]; 4], sample: u32) -> Self {
        let mut state = [Words::splat(simd, sample); 4];
        for (word, key) in state.iter_mut().zip(keys) {
            let x = *word + Words::load_array(simd, *key);
            let x = (x ^ (x >> 16)) * MIX_32[0];
            let x = (x ^ (x >> 15)) * MIX_32[1];
            *word = x ^ (x >> 16);
        }
        Streams(state)
    }

    #[inline(always)]
    pub fn load(simd: S, [a, b, c, d]: &States, at: usize) -> Self {
        Streams([a.load(simd, at), b.load(simd, at), c.load(simd, at), d.load(simd, at)])
    }

    #[inline(always)]
    pub fn store(self, states: &mut States, at: usize) {
        for (column, word) in states.iter_mut().zip(self.0) {
            column.store(at, word);
        }
    }

    /// Takes over the advanced state, but only in the lanes that really drew.
    #[inline(always)]
    pub fn follow(&mut self, advanced: Self, drew: mask32x8<S>) {
        for (word, advanced) in self.0.iter_mut().zip(advanced.0) {
            *word = drew.select(advanced, *word);
        }
    }

    #[inline(always)]
    fn next(&mut self) -> Words<S> {
        let [a, b, c, d] = self.0;
        let (c, d) = (c ^ a, d ^ b);
        let sum = a + self.0[3];
        self.0 = [a ^ d, b ^ c, c ^ (b << 9), (d << 11) | (d >> 21)];
        ((sum << 7) | (sum >> 25)) + a
    }

    /// `Random::fraction`.
    #[inline(always)]
    pub fn fraction(&mut self) -> Floats<S> {
        in_last_bits(self.next(), TWO_TO_20) - TWO_TO_20
    }
}

const TWO_TO_20: f64 = (1 << 20) as f64;

/// Converts without a conversion instruction: the last bit of 2²⁰ is worth 2⁻³², so a word laid
/// over the last 32 bits adds exactly word / 2³².
#[inline(always)]
fn in_last_bits<S: Simd>(words: Words<S>, power_of_two: f64) -> Floats<S> {
    let (first, second) = words.widen();
    Floats::from_bits(first.combine(second) | power_of_two.to_bits())
}

/// `Random::between(-1.0, 1.0)`, from the word that it drew.
#[inline(always)]
fn coordinate<S: Simd>(words: Words<S>) -> Floats<S> {
    in_last_bits(words, 2.0 * TWO_TO_20) - (2.0 * TWO_TO_20 + 1.0)
}

/// Random points of the unit ball (`AXES` = 3) or disk (2), one for each path of a batch.
#[derive(Default)]
pub struct Points {
    words: [Column<u32>; 3],
    /// For each group, a bit for every lane that wants no point.
    pub excused: Vec<u8>,
}

impl Points {
    /// Draws by rejection for the first `count` paths.
    #[inline(never)]
    pub fn draw<S: Simd, const AXES: usize>(&mut self, simd: S, states: &mut States, count: usize) {
        pass!(simd, {
            let (mut wanting, groups) = (GroupList::default(), count.div_ceil(LANES));
            for (group, lanes) in wanting.lanes[..groups].iter_mut().enumerate() {
                let excused = self.excused.get(group).copied().unwrap_or(0);
                *lanes = live_bits(count - LANES * group) as u8 & !excused;
            }
            wanting.list(0..groups);
            while wanting.count > 0 {
                for place in 0..wanting.count {
                    let at = wanting.start(place);
                    let lanes = &mut wanting.lanes[at / LANES];
                    *lanes &= !self.try_once::<S, AXES>(simd, states, at, *lanes);
                }
                wanting.list(0..groups);
            }
            self.excused.clear();
        })
    }

    /// Gives each wanting lane a point of the cube, and tells which of them lie inside.
    #[inline(always)]
    fn try_once<S: Simd, const AXES: usize>(
        &mut self,
        simd: S,
        states: &mut States,
        at: usize,
        wanting: u8,
    ) -> u8 {
        let wanting = mask32x8::from_bitmask(simd, wanting.into());
        let mut streams = Streams::load(simd, states, at);
        let mut advanced = streams;
        let mut rough_square = f32x8::splat(simd, 0.0);
        for column in &mut self.words[..AXES] {
            let words = wanting.select(advanced.next(), column.load(simd, at));
            column.store(at, words);
            let rough: f32x8<S> = (words ^ (1 << 31)).cast_signed().to_float();
            rough_square = rough.mul_add(rough, rough_square);
        }
        streams.follow(advanced, wanting);
        streams.store(states, at);

        // Single precision settles all but one point in 100,000, and the real test the rest.
        let surface = (1_u64 << 62) as f32;
        let inside = rough_square.simd_lt(surface * 0.999_999).to_bitmask();
        if inside == rough_square.simd_lt(surface * 1.000_001).to_bitmask() {
            return inside as u8;
        }
        let point = self.get::<S, AXES>(simd, at);
        point.dot(point).simd_lt(1.0).to_bitmask() as u8
    }

    /// The points of the group at `at`.
    #[inline(always)]
    pub fn get<S: Simd, const AXES: usize>(&self, simd: S, at: usize) -> Vectors<S> {
        let [x, y, z] = &self.words;
        let z = if AXES == 3 { coordinate(z.load(simd, at)) } else { Floats::splat(simd, 0.0) };
        Vectors { x: coordinate(x.load(simd, at)), y: coordinate(y.load(simd, at)), z }
    }
}
