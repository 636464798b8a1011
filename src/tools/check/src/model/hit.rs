//! A [`Program`]'s hit test.

use super::program::{FarRoot, KeptHit, Program, ROUNDING_ERROR, is_ground};
use raysteps::{Ray, Sphere, Vec3};

/// A hit, with the index of its sphere.
pub struct Hit {
    pub sphere: usize,
    pub point: Vec3,
    pub outward: Vec3,
    pub normal: Vec3,
    pub front_face: bool,
}

fn rounded(vector: Vec3, round: impl Fn(f64) -> f64) -> Vec3 {
    Vec3::new(round(vector.x), round(vector.y), round(vector.z))
}

impl Program {
    #[inline]
    pub fn hit(&self, ray: &Ray) -> Option<Hit> {
        if self.is_single_precision {
            // Rounding each `f64` result this way gives exactly what `f32` arithmetic would.
            self.hit_rounding(ray, |x| f64::from(x as f32))
        } else {
            self.hit_rounding(ray, |x| x)
        }
    }

    /// The book's hit test, with `round` after each operation.
    #[inline(always)]
    fn hit_rounding(&self, ray: &Ray, round: impl Fn(f64) -> f64 + Copy) -> Option<Hit> {
        let dot =
            |p: Vec3, q: Vec3| round(round(round(p.x * q.x) + round(p.y * q.y)) + round(p.z * q.z));
        let direction = rounded(ray.direction, round);
        let a = dot(direction, direction);
        let quadratic = |sphere: &Sphere| {
            let oc = rounded(ray.origin - sphere.center, round);
            let (half_b, c) =
                (dot(oc, direction), round(dot(oc, oc) - sphere.radius * sphere.radius));
            (half_b, c, round(round(half_b * half_b) - round(a * c)))
        };
        // Most spheres are missed, and a first pass with no branch finds those faster.
        let mut hit_mask = 0_u32;
        for (number, sphere) in self.spheres.iter().enumerate() {
            let (half_b, c, discriminant) = quadratic(sphere);
            let is_behind = (half_b > 0.0) & (c > -ROUNDING_ERROR) & !self.has_acne();
            hit_mask |=
                u32::from((discriminant >= 0.0) & !is_behind & (sphere.radius != 0.0)) << number;
        }
        let mut found: Option<(usize, f64)> = None;
        while hit_mask != 0 {
            let number = hit_mask.trailing_zeros() as usize;
            hit_mask &= hit_mask - 1;
            let sphere = &self.spheres[number];
            let (half_b, _, discriminant) = quadratic(sphere);
            let t_max = match (self.kept_hit, found) {
                (KeptHit::Nearest, Some((_, nearest))) => nearest,
                (KeptHit::LastButGround, Some(_)) if is_ground(sphere) => continue,
                _ => self.t_max,
            };
            if let Some(t) = self.root(half_b, round(discriminant.sqrt()), a, t_max) {
                found = Some((number, round(t)));
            }
        }
        let (sphere, t) = found?;
        let point = rounded(ray.origin + rounded(t * direction, round), round);
        let outward = (self.outward)(point, &self.spheres[sphere]);
        let (front_face, turns) = (self.facing)(ray.direction.dot(outward) < 0.0);
        let normal = if turns { -outward } else { outward };
        Some(Hit { sphere, point, outward, normal, front_face })
    }

    #[inline]
    fn root(&self, half_b: f64, root: f64, a: f64, t_max: f64) -> Option<f64> {
        let in_range = |t: f64| (self.t_min..=t_max).contains(&t);
        let near = self.roots[0](half_b, -root, a);
        if in_range(near) {
            return Some(near);
        }
        let far = self.roots[1](half_b, root, a);
        match self.far_root {
            FarRoot::Taken => in_range(far).then_some(far),
            FarRoot::Skipped => None,
            FarRoot::NearStored => in_range(far).then_some(near),
        }
    }
}
