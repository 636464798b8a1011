//! What the waves leave behind, from which the colours are worked out afterwards.
//!
//! Recursion gives `first * (second * sky)`. Multiplying on the way out would give
//! `(first * second) * sky`, which can round differently, so the trail is walked backward.

use fearless_simd::prelude::*;

use super::lanes::{Choice, Floats, LANES, Mask, pass};
use super::vectors::{Columns, Vectors};
use crate::vec3::Color;

/// The record of one batch. Its lists run wave after wave, group after group.
#[derive(Default)]
pub struct Trail {
    /// How many rays each wave had, and how many of them hit.
    pub waves: Vec<(usize, usize)>,
    /// Which lanes hit.
    pub hit_bits: Vec<u8>,
    /// The y of each unit direction, for groups in which some lane reached the sky.
    pub heights: Vec<[f64; LANES]>,
    /// The attenuation of each bounce, if the recipe has materials; otherwise it is 0.5.
    pub attenuations: Vec<[[f64; LANES]; 3]>,
}

impl Trail {
    /// Turns the colours of the last wave's hits into those of the camera rays, and empties itself.
    #[inline(never)]
    pub fn unwind<S: Simd>(&mut self, simd: S, colors: &mut Columns) {
        pass!(simd, {
            let mut share = Floats::splat(simd, 0.5);
            let mut is_last_wave = true;
            while let Some((ray_count, mut hit_count)) = self.waves.pop() {
                // Hits in the last wave of all have no bounce, and so no attenuation.
                if !self.attenuations.is_empty() && !is_last_wave {
                    share = Floats::splat(simd, 1.0);
                    let first = self.attenuations.len() - hit_count.div_ceil(LANES);
                    for (group, attenuation) in self.attenuations[first..].iter().enumerate() {
                        let at = LANES * group;
                        colors.store(
                            at,
                            Vectors::from_arrays(simd, *attenuation) * colors.load(simd, at),
                        );
                    }
                    self.attenuations.truncate(first);
                }
                is_last_wave = false;
                // From the back, so that spreading the colours out overwrites none still needed.
                for group in (0..ray_count.div_ceil(LANES)).rev() {
                    let bits = self.hit_bits.pop().unwrap_or(0);
                    let hit = Choice::new(simd, bits.into());
                    hit_count -= hit.count();
                    let color = match bits {
                        u8::MAX => colors.load(simd, hit_count) * share,
                        0 => self.next_sky(simd),
                        _ => (colors.unpack(simd, hit_count, hit) * share)
                            .where_else(Mask::from_bitmask(simd, hit.bits), self.next_sky(simd)),
                    };
                    colors.store(LANES * group, color);
                }
            }
        })
    }

    /// `sky`.
    #[inline(always)]
    fn next_sky<S: Simd>(&mut self, simd: S) -> Vectors<S> {
        let t = (Floats::load_array(simd, self.heights.pop().unwrap_or_default()) + 1.0) * 0.5;
        let white = Floats::splat(simd, 1.0) - t;
        Vectors { x: white, y: white, z: white }
            + Vectors::splat(simd, Color::new(0.5, 0.7, 1.0)) * t
    }
}
