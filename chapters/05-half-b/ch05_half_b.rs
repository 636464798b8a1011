// Chapter 05: the same picture, with the factors of 2 cancelled from the quadratic.

use std::process::ExitCode;

use raysteps::sky;
use raysteps::{Camera, Color, Ray, Step, Vec3};

/// The t at which the ray first meets the sphere, or `None` if it never does.
fn hit_sphere(center: Vec3, radius: f64, ray: &Ray) -> Option<f64> {
    let oc = ray.origin - center;
    let a = ray.direction.length_squared();
    let half_b = oc.dot(ray.direction);
    let c = oc.length_squared() - radius * radius;
    let discriminant = half_b * half_b - a * c;
    if discriminant < 0.0 {
        return None;
    }
    Some((-half_b - discriminant.sqrt()) / a)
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
