//! Ken Perlin's gradient noise: random from afar, and smooth close up (chapter 19).

use crate::portable::mix_32;
use crate::random::{Random, random_unit_vector};
use crate::vec3::Vec3;

/// So many random directions are enough for no pattern to show.
const GRADIENTS: usize = 256;

/// A random slope at each point of space whose coordinates are whole numbers.
#[derive(Clone, Debug)]
pub struct Perlin {
    gradients: Vec<Vec3>,
}

impl Perlin {
    /// The noise that these random numbers give.
    pub fn new(rng: &mut Random) -> Perlin {
        Perlin { gradients: (0..GRADIENTS).map(|_| random_unit_vector(rng)).collect() }
    }

    /// A number between -1 and 1, which rises and falls about once in a unit of length.
    pub fn noise(&self, point: Vec3) -> f64 {
        let cell = Vec3::new(point.x.floor(), point.y.floor(), point.z.floor());
        let inside = point - cell;
        let fades = inside.to_array().map(|t| t * t * (3.0 - 2.0 * t));
        let mut sum = 0.0;
        for x in [0.0, 1.0] {
            for y in [0.0, 1.0] {
                for z in [0.0, 1.0] {
                    // A corner counts fully at itself, and not at all at the far side of the cell.
                    let corner = Vec3::new(x, y, z);
                    let share = |axis: usize| (1.0 - corner[axis] - fades[axis]).abs();
                    let height = self.gradient(cell + corner).dot(inside - corner);
                    sum += share(0) * share(1) * share(2) * height;
                }
            }
        }
        sum
    }

    /// So many layers of noise, each twice as fine and half as strong as the last, without the sign.
    pub fn turbulence(&self, mut point: Vec3, octaves: u32) -> f64 {
        let (mut sum, mut weight) = (0.0, 1.0);
        for _ in 0..octaves {
            sum += weight * self.noise(point);
            weight /= 2.0;
            point *= 2.0;
        }
        sum.abs()
    }

    /// The same corner always gets the same slope, and its neighbours get unrelated ones.
    #[inline]
    fn gradient(&self, corner: Vec3) -> Vec3 {
        let [x, y, z] = corner.to_array().map(|whole| whole as i32 as u32);
        self.gradients[mix_32(x ^ mix_32(y ^ mix_32(z))) as usize % GRADIENTS]
    }
}
