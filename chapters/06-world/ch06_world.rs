// Chapter 06: a world of several objects, which answers with the nearest hit.

use std::process::ExitCode;

use raysteps::sky;
use raysteps::{Camera, Color, Hittable, HittableList, Ray, Sphere, Step, Vec3};

fn ray_color(ray: &Ray, world: &dyn Hittable) -> Color {
    if let Some(hit) = world.hit(ray, 0.0, f64::INFINITY) {
        return 0.5 * (hit.normal + Color::WHITE);
    }
    sky(ray)
}

fn main() -> ExitCode {
    let mut world = HittableList::new();
    world.add(Sphere::new(Vec3::new(0.0, 0.0, -1.0), 0.5));
    world.add(Sphere::new(Vec3::new(0.0, -100.5, -1.0), 100.0));

    let camera = Camera::new();
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(400);
    step.paint(|u, v| ray_color(&camera.get_ray(u, v), &world))
}
