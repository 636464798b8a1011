//! A camera whose viewport may be any rectangle, so that it also covers crops and wrong shapes.

use crate::series::layouts::Viewpoint;
use crate::{Random, Ray, Vec3, random_in_unit_disk};

/// Places in the picture are `u` from the left and `v` from the top, both 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub eye: Vec3,
    right: Vec3,
    up: Vec3,
    forward: Vec3,
    /// The viewport, at distance 1: its middle, and half its width and height.
    pub middle: [f64; 2],
    pub half: [f64; 2],
    pub lens_radius: f64,
    pub focus_distance: f64,
    /// Whether a ray aimed from a point of the lens also starts there.
    pub starts_on_lens: bool,
}

impl View {
    pub fn new(viewpoint: Viewpoint, aspect: f64) -> View {
        let Viewpoint { from: eye, at, vertical_fov, lens_radius, focus_distance } = viewpoint;
        let forward = (at - eye).unit_vector();
        let right = forward.cross(Vec3::new(0.0, 1.0, 0.0)).unit_vector();
        let half_height = (vertical_fov.to_radians() / 2.0).tan();
        View {
            eye,
            right,
            up: right.cross(forward),
            forward,
            middle: [0.0; 2],
            half: [aspect * half_height, half_height],
            lens_radius,
            focus_distance,
            starts_on_lens: true,
        }
    }

    /// Shifts the viewport by these shares of its size, and grows it by these.
    pub fn nudge(&mut self, shift: [f64; 2], growth: [f64; 2]) {
        for axis in 0..2 {
            self.middle[axis] += 2.0 * shift[axis] * self.half[axis];
            self.half[axis] *= 1.0 + growth[axis];
        }
    }

    /// The ray from the middle of the lens.
    pub fn sharp_ray(&self, u: f64, v: f64) -> Ray {
        let x = self.middle[0] + (2.0 * u - 1.0) * self.half[0];
        let y = self.middle[1] + (1.0 - 2.0 * v) * self.half[1];
        Ray::new(self.eye, self.focus_distance * (self.forward + x * self.right + y * self.up))
    }

    pub fn ray(&self, u: f64, v: f64, rng: &mut Random) -> Ray {
        let sharp = self.sharp_ray(u, v);
        if self.lens_radius == 0.0 {
            return sharp;
        }
        let disk = self.lens_radius * random_in_unit_disk(rng);
        let offset = disk.x * self.right + disk.y * self.up;
        Ray::new(
            if self.starts_on_lens { self.eye + offset } else { self.eye },
            sharp.direction - offset,
        )
    }
}
