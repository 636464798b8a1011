//! A colour that depends on the place (chapters 18 and 19).

use super::hittable::HitRecord;
use super::perlin::Perlin;
use crate::portable::sin;
use crate::vec3::Color;

/// Anything that gives a hit a colour.
pub trait Texture: Send + Sync {
    /// The colour where this hit is.
    fn color(&self, hit: &HitRecord) -> Color;
}

/// A plain colour is the same everywhere.
impl Texture for Color {
    fn color(&self, _: &HitRecord) -> Color {
        *self
    }
}

/// A closure, such as `|hit: &HitRecord| hit.point.y * Color::WHITE`, is a texture too.
impl<Closure: Fn(&HitRecord) -> Color + Send + Sync> Texture for Closure {
    fn color(&self, hit: &HitRecord) -> Color {
        self(hit)
    }
}

/// All of space, cut into cubes of two colours.
#[derive(Clone, Copy, Debug)]
pub struct Checker {
    /// The length of a cube's edge.
    pub side: f64,
    /// The colour of the cube that starts at the origin.
    pub even: Color,
    /// The colour of its neighbours.
    pub odd: Color,
}

impl Texture for Checker {
    fn color(&self, hit: &HitRecord) -> Color {
        // `floor` rounds down. A cast alone rounds toward 0, and would make the cubes there twice as wide.
        let [x, y, z] = hit.point.to_array().map(|length| (length / self.side).floor());
        if (x + y + z) as i64 % 2 == 0 { self.even } else { self.odd }
    }
}

/// Grey stripes across the z axis, which turbulence bends into veins.
#[derive(Clone, Debug)]
pub struct Marble {
    /// The noise that bends them.
    pub perlin: Perlin,
    /// The stripes repeat after 2π over this.
    pub frequency: f64,
}

impl Texture for Marble {
    fn color(&self, hit: &HitRecord) -> Color {
        let phase = self.frequency * hit.point.z + 10.0 * self.perlin.turbulence(hit.point, 7);
        0.5 * (1.0 + sin(phase)) * Color::WHITE
    }
}
