// Chapter 04: find where the ray hits, and show the normal there as a colour.

use std::process::ExitCode;

use raysteps::sky;
use raysteps::{Camera, Color, Ray, Step, Vec3};

/// The t at which the ray first meets the sphere, or `None` if it never does.
fn hit_sphere(center: Vec3, radius: f64, ray: &Ray) -> Option<f64> {
    let oc = ray.origin - center;
    let a = ray.direction.dot(ray.direction);
    let b = 2.0 * oc.dot(ray.direction);
    let c = oc.dot(oc) - radius * radius;
    let discriminant = b * b - 4.0 * a * c;
    if discriminant < 0.0 {
        return None;
    }
    Some((-b - discriminant.sqrt()) / (2.0 * a))
}

fn ray_color(ray: &Ray) -> Color {
    let center = Vec3::new(0.0, 0.0, -1.0);
    if let Some(t) = hit_sphere(center, 0.5, ray) {
        let normal = (ray.at(t) - center).unit_vector();
        return 0.5 * (normal + Color::WHITE);
    }
    sky(ray)
}

fn main() -> ExitCode {
    let camera = Camera::new();
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400);
    step.paint(|u, v| ray_color(&camera.get_ray(u, v)))
}
