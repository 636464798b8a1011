//! Mathematics that rounds the same way on every system, so that a snapshot is the same on all.

mod series;

pub use series::{acos, atan2, cos, ln, on_circle, sin};

/// The tangent, by Lambert's continued fraction. `f64::tan` is the system's own, and may differ.
pub fn tan(x: f64) -> f64 {
    let mut tail = 0.0;
    for k in (1..=12).rev() {
        tail = x * x / (f64::from(2 * k + 1) - tail);
    }
    x / (1.0 - tail)
}

/// Sebastiano Vigna's SplitMix64: flipping any input bit flips about half of the output bits.
pub fn mix_64(input: u64) -> u64 {
    let x = input.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

/// The multipliers of Chris Wellons's `lowbias32`, which does the same for 32 bits.
pub const MIX_32: [u32; 2] = [0x7feb_352d, 0x846c_a68b];

/// Scrambles 32 bits.
#[inline]
pub fn mix_32(x: u32) -> u32 {
    let x = (x ^ (x >> 16)).wrapping_mul(MIX_32[0]);
    let x = (x ^ (x >> 15)).wrapping_mul(MIX_32[1]);
    x ^ (x >> 16)
}
