//! Ways to aim a bounce, each of which knows how likely its directions are (chapters 25 and 26).

use std::f64::consts::PI;

use super::quad::Quad;
use super::ray::Ray;
use crate::portable::on_circle;
use crate::vec3::Vec3;

/// A probability density over directions, with the rule that draws from it. The book calls it a pdf.
pub trait Density {
    /// Turns two random fractions into a unit vector.
    fn sample(&self, fractions: [f64; 2]) -> Vec3;

    /// The chance of a direction near this unit vector, for each unit of area on the unit sphere.
    fn value(&self, direction: Vec3) -> f64;
}

/// A point on the unit sphere. Slices of equal height have equal areas, so the height is drawn evenly.
#[inline]
fn on_unit_sphere([first, second]: [f64; 2]) -> Vec3 {
    let (y, (x, z)) = (1.0 - 2.0 * first, on_circle(second));
    let radius = (1.0 - y * y).sqrt();
    Vec3::new(radius * x, y, radius * z)
}

/// Every direction on this unit normal's side is equally likely.
#[derive(Clone, Copy, Debug)]
pub struct Hemisphere(pub Vec3);

impl Density for Hemisphere {
    #[inline]
    fn sample(&self, fractions: [f64; 2]) -> Vec3 {
        let direction = on_unit_sphere(fractions);
        if direction.dot(self.0) > 0.0 { direction } else { -direction }
    }

    #[inline]
    fn value(&self, direction: Vec3) -> f64 {
        // Half of the unit sphere has an area of 2π.
        if direction.dot(self.0) >= 0.0 { 1.0 / (2.0 * PI) } else { 0.0 }
    }
}

/// A direction is as likely as its cosine with this unit normal. That is how a matte surface scatters.
#[derive(Clone, Copy, Debug)]
pub struct Cosine(pub Vec3);

impl Density for Cosine {
    #[inline]
    fn sample(&self, fractions: [f64; 2]) -> Vec3 {
        // Chapter 09's rule: the normal plus a unit vector.
        let direction = self.0 + on_unit_sphere(fractions);
        if direction.near_zero() { self.0 } else { direction.unit_vector() }
    }

    #[inline]
    fn value(&self, direction: Vec3) -> f64 {
        direction.dot(self.0).max(0.0) / PI
    }
}

/// Every point of a quad is equally likely to be aimed at.
#[derive(Clone, Copy)]
pub struct TowardLamp<'a> {
    /// The quad.
    pub lamp: &'a Quad,
    /// Where the bounce starts.
    pub from: Vec3,
}

impl Density for TowardLamp<'_> {
    #[inline]
    fn sample(&self, [u, v]: [f64; 2]) -> Vec3 {
        (self.lamp.at(u, v) - self.from).unit_vector()
    }

    #[inline]
    fn value(&self, direction: Vec3) -> f64 {
        let ray = Ray::new(self.from, direction, 0.0);
        let Some((distance, ..)) = self.lamp.crossing(&ray, 0.0, f64::INFINITY) else { return 0.0 };
        // A lamp that is far off, or seen at a slant, packs its whole chance into fewer directions.
        distance * distance / (direction.dot(self.lamp.normal()).abs() * self.lamp.area())
    }
}

/// Some of the samples come from one density, and the rest from another.
#[derive(Clone, Copy, Debug)]
pub struct Mixture<A, B> {
    /// The share that comes from the first, from 0 to 1.
    pub share: f64,
    /// The first density.
    pub first: A,
    /// The other.
    pub second: B,
}

impl<A: Density, B: Density> Density for Mixture<A, B> {
    #[inline]
    fn sample(&self, [a, b]: [f64; 2]) -> Vec3 {
        // One fraction picks the density, and is then stretched to run from 0 to 1 again.
        if a < self.share {
            self.first.sample([a / self.share, b])
        } else {
            self.second.sample([(a - self.share) / (1.0 - self.share), b])
        }
    }

    /// Either could have given the direction, whichever did.
    #[inline]
    fn value(&self, direction: Vec3) -> f64 {
        self.share * self.first.value(direction) + (1.0 - self.share) * self.second.value(direction)
    }
}
