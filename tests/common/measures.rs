//! What a figure shows and its page also quotes as a number.

use image::{Rgb, RgbImage};
use raysteps::canvas::resized;
use raysteps::series::STEPS;
use raysteps::{Random, RayColor, two_spheres};

use super::snapshot;
use super::steps::Watched;

/// The step's picture at the size of a figure.
pub fn small(step: &str) -> RgbImage {
    resized(&snapshot(step), 400, 225)
}

/// The pictures of the step before and of this one, and the change that all but a few values keep within.
pub fn deepest_change(step: &str) -> ([RgbImage; 2], i32) {
    let pair = STEPS.windows(2).find(|pair| pair[1].name == step).unwrap();
    let [before, after] = [pair[0].name, step].map(small);
    let mut changes: Vec<u8> =
        before.iter().zip(after.iter()).map(|(a, b)| a.abs_diff(*b)).collect();
    changes.sort_unstable();
    ([before, after], i32::from(changes[changes.len() * 995 / 1000]))
}

/// Where first bounces hit their own start, from white for none to red for all, and the percentage
/// that do. The test is `inclusive` (t >= 0), `strict` (t > 0) or `cured`.
pub fn self_hits(test: &str, ray_color_of: fn(&str) -> RayColor) -> (RgbImage, u64) {
    let ray_color = ray_color_of(if test == "cured" { "ch09_acne_fix" } else { "ch08_diffuse" });
    let (mut rng, mut bounces, mut self_hits) = (Random::new(1), 0, 0);
    let picture = RgbImage::from_fn(264, 148, |x, y| {
        let world = Watched::new(two_spheres(), test == "strict");
        let square = [
            [x, x + 1].map(|x| f64::from(x) / 264.0),
            [148 - y, 147 - y].map(|y| f64::from(y) / 148.0),
        ];
        world.mean_color(ray_color, 2, square, 32, &mut rng);
        let (bounced, hit_itself) = (world.rays.into_inner() - 32, world.self_hits.into_inner());
        (bounces, self_hits) = (bounces + bounced, self_hits + hit_itself);
        let pale = (255 * hit_itself).checked_div(bounced).map(|red| 255 - red as u8);
        Rgb(pale.map_or([205, 220, 240], |pale| [255, pale, pale]))
    });
    (picture, (100 * self_hits + bounces / 2) / bounces)
}
