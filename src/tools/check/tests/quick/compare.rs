//! Whether two pictures are the same but for noise.

use common::for_each_case;
use common::{encoded, ppm, render};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use raysteps::{
    Camera, Color, Hittable, HittableList, Material, Random, Ray, Sphere, Vec3, gamma_2, sky,
};
use raysteps_check::{Difference, Render};

fn difference(first: &[u8], second: &[u8]) -> Option<Difference> {
    Render::read(first).unwrap().compare(&Render::read(second).unwrap()).difference
}

fn noise_is_no_difference(step: &str, samples: [u32; 2]) {
    let [a, b] =
        [0, 1].map(|n| ppm(&format!("{step} --width 200 --samples {} --seed {n}", samples[n])));
    assert_eq!(difference(&a, &b), None);
}

for_each_case! { noise_is_no_difference:
    equal_counts("ch09_unit_vector", [50, 50]),
    one_sample_against_many("ch09_hemisphere", [1, 200]),
    with_no_gamma("ch08_diffuse", [200, 2]),
    through_glass_and_a_lens("ch13_defocus", [3, 60]),
}

fn bounce_rules_differ_under_the_sphere(steps: [&str; 2]) {
    let [a, b] = [0, 1]
        .map(|n| ppm(&format!("{} --width 200 --samples 50 --depth 50 --seed {n}", steps[n])));
    let Some(Difference::Pixels { worst, .. }) = difference(&a, &b) else {
        panic!("no difference")
    };
    assert!(
        worst.columns.start < 130 && worst.columns.end > 70 && worst.rows.end > 25,
        "{worst:?}"
    );
}

for_each_case! { bounce_rules_differ_under_the_sphere:
    in_sphere_and_unit_vector(["ch09_acne_fix", "ch09_unit_vector"]),
    unit_vector_and_hemisphere(["ch09_unit_vector", "ch09_hemisphere"]),
    hemisphere_and_in_sphere(["ch09_hemisphere", "ch09_acne_fix"]),
}

fn noisy(samples: u32, seed: u32) -> RgbImage {
    render(&format!("ch09_unit_vector --width 320 --samples {samples} --seed {seed} --fast"))
}

fn with_black_pixels(mut picture: RgbImage, count: usize) -> RgbImage {
    let mut rng = Random::new(1);
    for _ in 0..count {
        let [x, y] = [picture.width(), picture.height()].map(|size| rng.between(0.0, size.into()));
        picture[(x as u32, y as u32)] = Rgb([0; 3]);
    }
    picture
}

fn checkerboard(side: u32, phase: u32) -> RgbImage {
    RgbImage::from_fn(96, 64, |x, y| Rgb([255 * ((x / side + y / side + phase) % 2) as u8; 3]))
}

fn ray_color(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Random) -> Color {
    if depth == 0 {
        return Color::BLACK;
    }
    let Some(hit) = world.hit(ray, 0.001, f64::INFINITY) else { return sky(ray) };
    let onward = hit.material.scatter(ray, &hit, rng);
    onward.map_or(Color::BLACK, |(ray, kept)| kept * ray_color(&ray, world, depth - 1, rng))
}

/// Chapter 10's scene at 20 samples, with this fuzz on its left sphere alone.
fn with_fuzz(fuzz: f64, seed: u64) -> RgbImage {
    let (mut world, mut rng) = (HittableList::new(), Random::new(seed));
    for (x, y, radius, material) in [
        (0.0, -100.5, 100.0, Material::lambertian(Color::new(0.8, 0.8, 0.0))),
        (0.0, 0.0, 0.5, Material::lambertian(Color::new(0.7, 0.3, 0.3))),
        (-1.0, 0.0, 0.5, Material::metal(Color::new(0.8, 0.8, 0.8), fuzz)),
    ] {
        world.add(Sphere::new(Vec3::new(x, y, -1.0), radius).made_of(material));
    }
    let world: &dyn Hittable = &world;
    RgbImage::from_fn(240, 135, |x, y| {
        let mut sum = Color::BLACK;
        for _ in 0..20 {
            let (u, v) = (f64::from(x) + rng.fraction(), f64::from(134 - y) + rng.fraction());
            sum += ray_color(&Camera::new().get_ray(u / 239.0, v / 134.0), world, 50, &mut rng);
        }
        Rgb(gamma_2(sum / 20.0).to_array().map(|level| (256.0 * level) as u8))
    })
}

fn a_change_that_block_means_hide_is_found(before: RgbImage, after: RgbImage) {
    let [a, b] = [before, after].map(|picture| encoded(picture, ImageFormat::Png));
    assert!(matches!(difference(&a, &b), Some(Difference::Pixels { .. })));
    assert!(matches!(difference(&b, &a), Some(Difference::Pixels { .. })));
}

for_each_case! { a_change_that_block_means_hide_is_found:
    blur(noisy(20, 1), imageops::blur(&noisy(20, 2), 2.0)),
    slight_blur_of_a_clean_picture(render("ch06_world"), imageops::blur(&render("ch06_world"), 0.7)),
    antialiasing(render("ch06_world"), render("ch07_antialiasing --fast")),
    antialiasing_in_a_small_picture(render("ch06_world --width 100"), render("ch07_antialiasing --width 100")),
    black_pixels(noisy(4, 1), with_black_pixels(noisy(4, 2), 292)),
    fuzz(with_fuzz(0.0, 1), with_fuzz(0.1, 2)),
    checkerboard_of_one(checkerboard(1, 0), checkerboard(1, 1)),
    checkerboard_of_two(checkerboard(2, 0), checkerboard(2, 1)),
    checkerboard_of_four(checkerboard(4, 0), checkerboard(4, 1)),
}

#[test]
fn rounding_and_compression_are_no_difference() {
    let picture = render("ch07_antialiasing --fast");
    let mut rescaled = picture.clone();
    // One level less, in stripes.
    rescaled
        .pixels_mut()
        .step_by(3)
        .for_each(|pixel| pixel.0 = pixel.0.map(|c| c.saturating_sub(1)));
    let [exact, rescaled] = [picture.clone(), rescaled].map(|one| encoded(one, ImageFormat::Png));
    assert_eq!(difference(&exact, &rescaled), None);
    assert_eq!(difference(&exact, &encoded(picture, ImageFormat::Jpeg)), None);
}

#[test]
fn a_file_with_nan_is_never_the_same() {
    let [clean, broken] =
        ["0", "nan"].map(|red| format!("P3 2 1 255 {red} 0 0 9 9 9").into_bytes());
    assert_eq!(difference(&clean, &broken), Some(Difference::NotANumber));
    assert_eq!(difference(&broken, &broken), Some(Difference::NotANumber));
}

#[test]
fn a_small_patch_is_found_where_it_is() {
    let (before, mut after) = (common::snapshot("ch02_sky"), common::snapshot("ch02_sky"));
    (40..56).for_each(|y| (304..320).for_each(|x| after[(x, y)][1] -= 5));
    let [a, b] =
        [before, after].map(|picture| [b"P6 400 225 255\n".to_vec(), picture.into_raw()].concat());
    let Some(Difference::Pixels { within, .. }) = difference(&a, &b) else {
        panic!("no difference")
    };
    assert_eq!((within.columns, within.rows), (304..320, 40..56));
}
