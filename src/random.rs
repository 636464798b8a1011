//! Random numbers that are the same on every run and every computer, and the shapes made of them.

use rand::rngs::Xoshiro128PlusPlus;
use rand::{Rng, SeedableRng};

use crate::vec3::Vec3;

/// A stream of random numbers. It wraps one of the generators whose output `rand` promises to keep.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro128PlusPlus);

impl Random {
    /// The stream that this seed always gives.
    pub fn new(seed: u64) -> Random {
        Random(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    /// The stream that starts from exactly this state.
    #[inline]
    pub(crate) fn from_state(words: [u32; 4]) -> Random {
        let mut bytes = [0; 16];
        for (chunk, word) in bytes.chunks_exact_mut(4).zip(words) {
            chunk.copy_from_slice(&word.to_le_bytes());
        }
        Random(Xoshiro128PlusPlus::from_seed(bytes))
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    /// A number from `min` up to `max`.
    #[inline]
    pub fn between(&mut self, min: f64, max: f64) -> f64 {
        min + (max - min) * self.fraction()
    }

    /// A vector, or a colour, with each component from `min` up to `max`.
    #[inline]
    pub fn vector(&mut self, min: f64, max: f64) -> Vec3 {
        Vec3::new(self.between(min, max), self.between(min, max), self.between(min, max))
    }
}

/// A point inside the ball of radius 1, every place as likely as any other.
#[inline]
pub fn random_in_unit_sphere(rng: &mut Random) -> Vec3 {
    loop {
        // Try the cube around the ball, and reject the corners.
        let point = rng.vector(-1.0, 1.0);
        if point.length_squared() < 1.0 {
            return point;
        }
    }
}

/// A point on the surface of that ball: a random direction of length 1.
#[inline]
pub fn random_unit_vector(rng: &mut Random) -> Vec3 {
    random_in_unit_sphere(rng).unit_vector()
}

/// A point in the half of the ball that `normal` points into.
#[inline]
pub fn random_in_hemisphere(normal: Vec3, rng: &mut Random) -> Vec3 {
    let point = random_in_unit_sphere(rng);
    if point.dot(normal) > 0.0 { point } else { -point }
}

/// A point inside the circle of radius 1, with z = 0.
#[inline]
pub fn random_in_unit_disk(rng: &mut Random) -> Vec3 {
    loop {
        let point = Vec3::new(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0), 0.0);
        if point.length_squared() < 1.0 {
            return point;
        }
    }
}
