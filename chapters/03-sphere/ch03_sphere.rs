// Chapter 03: a ray hits a sphere when a quadratic equation has a solution.

use std::process::ExitCode;

use raysteps::sky;
use raysteps::{Camera, Color, Ray, Step, Vec3};

/// Whether |ray.at(t) - center|² = radius², which is a·t² + b·t + c = 0, holds for some t.
fn hit_sphere(center: Vec3, radius: f64, ray: &Ray) -> bool {
    let oc = ray.origin - center;
    let a = ray.direction.dot(ray.direction);
    let b = 2.0 * oc.dot(ray.direction);
    let c = oc.dot(oc) - radius * radius;
    let discriminant = b * b - 4.0 * a * c;
    discriminant >= 0.0
}

fn ray_color(ray: &Ray) -> Color {
    let center = Vec3::new(0.0, 0.0, -1.0);
    if hit_sphere(center, 0.5, ray) {
        return Color::new(1.0, 0.0, 0.0);
    }
    sky(ray)
}

fn main() -> ExitCode {
    let camera = Camera::new();
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400);
    step.paint(|u, v| ray_color(&camera.get_ray(u, v)))
}
