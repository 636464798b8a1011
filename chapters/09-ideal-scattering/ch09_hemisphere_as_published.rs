// Chapter 09: the article's hemisphere. It still adds the normal, which blackens the shadow.

use std::process::ExitCode;

use raysteps::{Camera, Color, Hittable, Random, Ray, Step};
use raysteps::{gamma_2, random_in_hemisphere, sky, two_spheres};

fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Random) -> Color {
    if depth == 0 {
        return Color::BLACK;
    }
    if let Some(hit) = world.hit(ray, 0.001, f64::INFINITY) {
        let target = hit.point + hit.normal + random_in_hemisphere(hit.normal, rng);
        let bounce = Ray::new(hit.point, target - hit.point);
        return 0.5 * ray_color(&bounce, world, depth - 1, rng);
    }
    sky(ray)
}

fn main() -> ExitCode {
    let step = Step::new(env!("CARGO_CRATE_NAME")).depth(2).gamma(gamma_2);
    step.trace(&two_spheres(), &Camera::new(), ray_color)
}
