// Chapter 02: send a ray through each pixel, and colour it by how far up it points.

use std::process::ExitCode;

use raysteps::{Color, Ray, Step, Vec3};

/// The ray from the eye through a window, the viewport, that stands 1 in front of it.
fn get_ray(u: f64, v: f64) -> Ray {
    let origin = Vec3::ZERO;
    let horizontal = Vec3::new(2.0 * 16.0 / 9.0, 0.0, 0.0);
    let vertical = Vec3::new(0.0, 2.0, 0.0);
    let lower_left_corner = origin - horizontal / 2.0 - vertical / 2.0 - Vec3::new(0.0, 0.0, 1.0);
    Ray::new(origin, lower_left_corner + u * horizontal + v * vertical - origin)
}

fn ray_color(ray: &Ray) -> Color {
    // A unit vector's y runs from -1 to 1, so t runs from 0 to 1.
    let t = 0.5 * (ray.direction.unit_vector().y + 1.0);
    (1.0 - t) * Color::WHITE + t * Color::new(0.5, 0.7, 1.0)
}

fn main() -> ExitCode {
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400);
    step.paint(|u, v| ray_color(&get_ray(u, v)))
}
