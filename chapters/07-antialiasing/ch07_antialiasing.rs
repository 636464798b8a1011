// Chapter 07: average many rays through random places in each pixel.

use std::process::ExitCode;

use raysteps::{Camera, Color, Hittable, Pixel, Ray, Step};
use raysteps::{sky, two_spheres};

fn ray_color(ray: &Ray, world: &dyn Hittable) -> Color {
    if let Some(hit) = world.hit(ray, 0.0, f64::INFINITY) {
        return 0.5 * (hit.normal + Color::WHITE);
    }
    sky(ray)
}

fn pixel_color(pixel: &Pixel, world: &dyn Hittable, camera: &Camera) -> Color {
    let mut sum = Color::BLACK;
    // Each sample brings its own random numbers.
    for mut rng in pixel.samples() {
        let u = (pixel.i + rng.fraction()) / (pixel.width - 1.0);
        let v = (pixel.j + rng.fraction()) / (pixel.height - 1.0);
        sum += ray_color(&camera.get_ray(u, v), world);
    }
    sum / pixel.sample_count
}

fn main() -> ExitCode {
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400);
    step.sample(&two_spheres(), &Camera::new(), pixel_color)
}
