//! Eight values side by side, and the columns of memory that they are loaded from.
//!
//! Eight doubles are one register with AVX-512, two with AVX2, and four with SSE2 or NEON.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, f64x8, mask32x8, mask64x4, mask64x8, u32x8};

/// Rays in a group.
pub const LANES: usize = 8;
/// Paths in a batch: enough to keep lanes full, few enough to stay in the cache.
pub const BATCH: usize = 512;

pub type Floats<S> = f64x8<S>;
pub type Words<S> = u32x8<S>;
pub type Mask<S> = mask64x8<S>;

/// Runs its body as a function of its own, compiled for the instruction set of `simd`.
macro_rules! pass {
    ($simd:expr, $body:block) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use pass;

/// One bit for each lane that holds a ray, when `left` rays remain from this group on.
#[inline(always)]
pub fn live_bits(left: usize) -> u64 {
    (1 << left.min(LANES)) - 1
}

/// Narrower instruction sets have no shuffle that beats moving the lanes one by one.
#[inline(always)]
fn shuffles_well<S: Simd>() -> bool {
    <S::f64s as SimdBase<S>>::LEN >= 4
}

/// Which lanes of a group to keep, in each of the forms that moving them needs.
#[derive(Clone, Copy)]
pub struct Choice<S: Simd> {
    pub bits: u64,
    halves: (mask64x4<S>, mask64x4<S>),
}

impl<S: Simd> Choice<S> {
    #[inline(always)]
    pub fn new(simd: S, bits: u64) -> Self {
        Choice { bits, halves: simd.split_mask64x8(Mask::from_bitmask(simd, bits)) }
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.bits.count_ones() as usize
    }

    #[inline(always)]
    fn count_in_first_half(self) -> usize {
        (self.bits & 15).count_ones() as usize
    }
}

#[inline(always)]
fn pack_one_by_one<T: Copy>(values: [T; LANES], bits: u64, into: &mut [T]) {
    let mut kept = 0;
    for (lane, value) in values.into_iter().enumerate() {
        into[kept] = value;
        kept += (bits >> lane & 1) as usize;
    }
}

/// The groups of a batch that have work left in some lane. Going through such a list takes the
/// place of a branch for each group, which no processor could predict.
pub struct GroupList {
    /// For every group, listed or not, a bit for each lane with work.
    pub lanes: [u8; BATCH / LANES],
    groups: [u8; BATCH / LANES],
    pub count: usize,
}

impl Default for GroupList {
    #[inline(always)]
    fn default() -> Self {
        GroupList { lanes: [0; BATCH / LANES], groups: [0; BATCH / LANES], count: 0 }
    }
}

impl GroupList {
    /// Lists those of these groups that have work.
    #[inline(always)]
    pub fn list(&mut self, groups: Range<usize>) {
        let mut count = 0;
        for (group, &lanes) in groups.clone().zip(&self.lanes[groups]) {
            self.groups[count % (BATCH / LANES)] = group as u8;
            count += usize::from(lanes != 0);
        }
        self.count = count;
    }

    /// Where the listed group at this place starts in a column.
    #[inline(always)]
    pub fn start(&self, place: usize) -> usize {
        LANES * usize::from(self.groups[place]) % BATCH
    }
}

/// One value for each path of a batch, with a spare group so that a load or store may overhang.
#[repr(align(64))]
pub struct Column<T>(pub [T; BATCH + LANES]);

impl<T: Copy + Default> Default for Column<T> {
    fn default() -> Self {
        Column([T::default(); BATCH + LANES])
    }
}

impl Column<u32> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Words<S> {
        Words::from_slice(simd, &self.0[at..at + LANES])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, at: usize, words: Words<S>) {
        words.store_slice(&mut self.0[at..at + LANES]);
    }

    /// Moves the chosen lanes of the group at `from` to consecutive places from `to`.
    #[inline(always)]
    pub fn pack<S: Simd>(&mut self, simd: S, from: usize, to: usize, choice: Choice<S>) {
        let words = self.load(simd, from);
        if shuffles_well::<S>() {
            self.store(to, words.compress(mask32x8::from_bitmask(simd, choice.bits)));
        } else {
            pack_one_by_one(words.to_array(), choice.bits, &mut self.0[to..to + LANES]);
        }
    }
}

impl Column<f64> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Floats<S> {
        Floats::from_slice(simd, &self.0[at..at + LANES])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, at: usize, values: Floats<S>) {
        values.store_slice(&mut self.0[at..at + LANES]);
    }

    /// Stores the chosen lanes in consecutive places from `at`.
    #[inline(always)]
    pub fn pack<S: Simd>(&mut self, at: usize, values: Floats<S>, choice: Choice<S>) {
        let into = &mut self.0[at..at + LANES];
        if shuffles_well::<S>() {
            let (first, second) = values.split();
            first.compress(choice.halves.0).store_slice(&mut into[..4]);
            let rest = &mut into[choice.count_in_first_half()..];
            second.compress(choice.halves.1).store_slice(&mut rest[..4]);
        } else {
            pack_one_by_one(values.to_array(), choice.bits, into);
        }
    }

    /// The reverse of `pack`: consecutive values spread to the chosen lanes, and junk in the rest.
    #[inline(always)]
    pub fn unpack<S: Simd>(&self, simd: S, at: usize, choice: Choice<S>) -> Floats<S> {
        let from = &self.0[at..at + LANES];
        if shuffles_well::<S>() {
            let first = f64x4::from_slice(simd, &from[..4]);
            let second = f64x4::from_slice(simd, &from[choice.count_in_first_half()..][..4]);
            return first.expand(choice.halves.0).combine(second.expand(choice.halves.1));
        }
        let (mut values, mut taken) = ([0.0; LANES], 0);
        for (lane, value) in values.iter_mut().enumerate() {
            *value = from[taken];
            taken += (choice.bits >> lane & 1) as usize;
        }
        Floats::load_array(simd, values)
    }
}
