//! Where a program's spheres have their outlines, worked out without rendering.

use std::f64::consts::TAU;

use super::view::View;
use raysteps::{Sphere, Vec3};

/// The fewest and the most points round one sphere. A horizon needs many, as few are in view.
const POINTS: [f64; 2] = [12.0, 500.0];

/// A short, visible piece of an outline.
pub struct OutlinePoint {
    /// The sphere's index in the list.
    pub sphere: usize,
    pub place: [f64; 2],
    /// From one end of the piece to the other.
    pub along: [f64; 2],
}

/// Reports pieces that are about `spacing` of the picture's height long.
pub fn for_each_outline_point(
    view: &View,
    spheres: &[Sphere],
    spacing: f64,
    report: &mut dyn FnMut(OutlinePoint),
) {
    let step = spacing * view.angle();
    for (number, sphere) in spheres.iter().enumerate().filter(|(_, sphere)| sphere.radius > 0.0) {
        // The rays that graze a sphere form a cone, which touches it in a circle.
        let to_center = sphere.center - view.eye;
        let sine = sphere.radius / to_center.length();
        if sine >= 1.0 {
            continue;
        }
        let (middle, radius) = ((1.0 - sine * sine) * to_center, sphere.radius * cosine(sine));
        let first = radius * to_center.cross(Vec3::new(0.6, 0.1, 0.8)).unit_vector();
        let second = to_center.unit_vector().cross(first);
        let count = (TAU * sine / step).clamp(POINTS[0], POINTS[1]).ceil();
        let (turn_sine, turn_cosine) = libm::sincos(TAU / count);
        let (mut x, mut y, mut last) = (1.0, 0.0, view.project(middle + first));
        for _ in 0..count as usize {
            (x, y) = (x * turn_cosine - y * turn_sine, x * turn_sine + y * turn_cosine);
            let direction = middle + x * first + y * second;
            let next = view.project(direction);
            if let (Some(from), Some(to)) = (last, next) {
                let place = [from[0].midpoint(to[0]), from[1].midpoint(to[1])];
                let hides = |(other, sphere)| other != number && hides(sphere, view.eye, direction);
                if place.iter().all(|at| (0.0..1.0).contains(at))
                    && !spheres.iter().enumerate().any(hides)
                {
                    let along = [to[0] - from[0], to[1] - from[1]];
                    report(OutlinePoint { sphere: number, place, along });
                }
            }
            last = next;
        }
    }
}

fn cosine(sine: f64) -> f64 {
    (1.0 - sine * sine).sqrt()
}

/// Whether the sphere lies across the way from the eye to the eye plus `way`.
fn hides(sphere: &Sphere, eye: Vec3, way: Vec3) -> bool {
    let to_center = sphere.center - eye;
    let nearest = (to_center.dot(way) / way.length_squared()).clamp(0.0, 1.0);
    sphere.radius > 0.0 && (nearest * way - to_center).length_squared() < sphere.radius.powi(2)
}

#[cfg(test)]
#[test]
fn a_sphere_ahead_has_a_circle_of_thirty_degrees() {
    use raysteps::series::layouts::Layout;
    let view = View::new(&super::camera::Camera::new(Layout::OneSphere.viewpoint(), 1.0));
    let mut length = 0.0;
    for_each_outline_point(&view, &Layout::OneSphere.spheres(), 0.01, &mut |point| {
        length += libm::hypot(point.along[0], point.along[1]);
    });
    assert!((length - TAU * libm::tan(30_f64.to_radians()) / 2.0).abs() < 1e-3, "{length}");
}
