//! Where a program's spheres end its sky, worked out without rendering.

use super::program::Program;
use crate::vec3::Vec3;

/// A column is scanned in this many steps, then bisected this often: to within a third of a pixel.
const SCAN_STEPS: i32 = 24;
const BISECTIONS: i32 = 5;

impl Program {
    /// How far the sky reaches at `u`, as a share of the height, and which sphere ends it.
    pub fn sky_depth(&self, u: f64, from_top: bool) -> (f64, Option<usize>) {
        let [start, end] = if from_top { [0.0, 1.0] } else { [1.0, 0.0] };
        if self.t_max.is_finite() {
            // No formula covers spheres that are cut off.
            let ray = |depth: f64| self.view.sharp_ray(u, start + depth * (end - start));
            return (first_depth(|depth| self.hit(&ray(depth)).is_some()), None);
        }
        let first = self.view.sharp_ray(u, start).direction;
        let change = self.view.sharp_ray(u, end).direction - first;
        let mut nearest = (1.0, None);
        for (number, sphere) in self.spheres.iter().enumerate() {
            // The hit test's discriminant is itself a quadratic in the depth.
            let to_center = sphere.center - self.view.eye;
            let outside = to_center.length_squared() - sphere.radius * sphere.radius;
            let term = |p: Vec3, q: Vec3| to_center.dot(p) * to_center.dot(q) - outside * p.dot(q);
            let (a, half_b, c) = (term(change, change), term(first, change), term(first, first));
            let entry = if c >= 0.0 && to_center.dot(first) > 0.0 {
                0.0
            } else {
                ((half_b * half_b - a * c).sqrt() - half_b) / a
            };
            if (0.0..nearest.0).contains(&entry) && to_center.dot(first + entry * change) > 0.0 {
                nearest = (entry, Some(number));
            }
        }
        nearest
    }
}

/// The least depth from 0 to 1 at which something is hit, or 1.
fn first_depth(is_hit: impl Fn(f64) -> bool) -> f64 {
    let steps = f64::from(SCAN_STEPS);
    let mut scan = (0..=SCAN_STEPS).map(|step| f64::from(step) / steps);
    let Some(found) = scan.find(|&depth| is_hit(depth)) else { return 1.0 };
    let bisect = |depth: f64, halving: i32| {
        let nearer = depth - 0.5_f64.powi(halving) / steps;
        if is_hit(nearer) { nearer } else { depth }
    };
    (1..=BISECTIONS).fold(found, bisect).max(0.0)
}
