//! The random numbers of every path, drawn once.
//!
//! All programs meet the same ones (common random numbers), so even few samples rank them well.
//! They are also spread evenly, so a mean settles sooner than it would by chance: each pair of numbers
//! is a Sobol sequence with Owen's scrambling, shuffled apart from the other pairs (Burley, 2020).

use std::f64::consts::TAU;
use std::sync::LazyLock;

use raysteps::{Random, Vec3};

/// The size of the table. A run of samples is evenly spread if its length is a power of two and it
/// starts at a multiple of that length.
pub const SAMPLES: usize = 1 << BITS;
const BITS: u32 = 12;
/// This many bounces have numbers of their own. Later ones borrow another sample's.
const OWN_BOUNCES: usize = 3;

/// The numbers for one bounce, in each shape that a program may ask for.
#[derive(Clone, Copy)]
pub struct BounceNumbers {
    /// A point in the unit ball.
    pub ball: Vec3,
    /// A point in the cube from -1 to 1.
    pub cube: Vec3,
    /// A point in that cube, but outside the ball.
    pub corner: Vec3,
    /// A number from 0 to 1.
    pub chance: f64,
}

/// The random numbers of one path.
pub struct Sample {
    /// Where the sample lies in its area, from 0 to 1 each way.
    pub place: [f64; 2],
    /// A point in the unit disk.
    pub disk: [f64; 2],
    bounces: [BounceNumbers; OWN_BOUNCES],
}

static TABLE: LazyLock<Vec<Sample>> = LazyLock::new(|| (0..SAMPLES).map(Sample::new).collect());

#[inline]
pub fn sample(number: usize) -> &'static Sample {
    &TABLE[number % SAMPLES]
}

/// The numbers for a sample's bounce, counted from 0.
#[inline]
pub fn bounce_numbers(number: usize, bounce: usize) -> &'static BounceNumbers {
    // Squaring breaks the sequence's pattern, so borrowed numbers are independent of the sample's
    // own. The square would overflow WebAssembly's `usize`, which has 32 bits.
    let stride = ((number as u64).pow(2) / 7 % SAMPLES as u64) as usize + 1;
    let other_sample = number + bounce / OWN_BOUNCES * stride;
    &sample(other_sample).bounces[bounce % OWN_BOUNCES]
}

impl Sample {
    fn new(number: usize) -> Sample {
        let mut rng = Random::new(number as u64 / 8);
        let bounce = |bounce: usize| {
            let [[height, turn], [chance, volume]] =
                [2, 3].map(|pair| sobol_pair(number, pair + 2 * bounce));
            let y = 2.0 * height - 1.0;
            let [x, z] = on_circle((1.0 - y * y).sqrt(), turn);
            let mut cubes = std::iter::repeat_with(|| rng.vector(-1.0, 1.0));
            // Eight samples in a row share a corner point, one in each octant.
            let corner = cubes.find(|point| point.length_squared() >= 1.0).expect("it is endless");
            let [right, up, back] = [0, 1, 2].map(|bit| {
                if scrambled(number, 100 + bounce) >> bit & 1 == 1 { 1.0 } else { -1.0 }
            });
            BounceNumbers {
                ball: libm::cbrt(volume) * Vec3::new(x, y, z),
                cube: Vec3::new(2.0 * turn - 1.0, y, 2.0 * volume - 1.0),
                corner: corner * Vec3::new(right, up, back),
                chance,
            }
        };
        let [area, turn] = sobol_pair(number, 1);
        Sample {
            place: sobol_pair(number, 0),
            disk: on_circle(area.sqrt(), turn),
            bounces: std::array::from_fn(bounce),
        }
    }
}

/// A sample's point in the unit square, for one of its pairs of numbers.
fn sobol_pair(number: usize, pair: usize) -> [f64; 2] {
    let index = scrambled(number, 3 * pair);
    let (mut x, mut y, mut column) = (0, 0, SAMPLES / 2);
    for bit in 0..BITS {
        if index >> bit & 1 == 1 {
            (x, y) = (x ^ SAMPLES >> (bit + 1), y ^ column);
        }
        column ^= column >> 1;
    }
    [(x, 1), (y, 2)]
        .map(|(at, axis)| (scrambled(at, 3 * pair + axis) as f64 + 0.5) / SAMPLES as f64)
}

/// Owen's scrambling: flips each bit by a hash of those above it, which keeps the spread even.
fn scrambled(value: usize, seed: usize) -> usize {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let flip = |bit: u32| {
        let key = (((value | SAMPLES) >> (bit + 1)) + 2 * SAMPLES * seed) as u64;
        let mixed = key.wrapping_mul(GOLDEN);
        (((mixed ^ mixed >> 29).wrapping_mul(GOLDEN) >> 63) as usize) << bit
    };
    (0..BITS).fold(value, |scrambled, bit| scrambled ^ flip(bit))
}

fn on_circle(radius: f64, turns: f64) -> [f64; 2] {
    let (sine, cosine) = libm::sincos(TAU * turns);
    [radius * cosine, radius * sine]
}

#[cfg(test)]
#[test]
fn every_bounce_fills_the_ball_evenly_and_apart_from_the_first() {
    for bounce in 0..8 {
        let mean = |of: &dyn Fn(usize) -> f64| (0..SAMPLES).map(of).sum::<f64>() / SAMPLES as f64;
        // In the unit ball, the mean of a coordinate's square is 1/5.
        assert!(
            (mean(&|n| bounce_numbers(n, bounce).ball.x.powi(2)) - 0.2).abs() < 0.015,
            "{bounce}"
        );
        assert!(
            mean(&|n| bounce_numbers(n, bounce + 1).ball.dot(bounce_numbers(n, 0).ball)).abs()
                < 0.025,
            "{bounce}"
        );
    }
}

#[cfg(test)]
#[test]
fn any_aligned_sixteen_places_fall_one_in_each_sixteenth() {
    let square = |number: usize| sample(number).place.map(|at| (4.0 * at) as usize);
    let squares: std::collections::BTreeSet<_> = (1600..1616).map(square).collect();
    assert_eq!(squares.len(), 16);
}
