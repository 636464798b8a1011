//! Seeded pictures of odd sizes and contents, each of which must get a sound answer.

use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};
use raysteps::series::{Entry, first_book};
use raysteps::{Camera, Color, Language, Random, Vec3, sky};
use raysteps_check::{Diagnosis, Difference, Options, Render, Target, Verdict, diagnose};

use common::{encoded, for_each_row, snapshot};

/// On both sides of each least size that the checker has.
const SIDES: [u32; 12] = [1, 2, 3, 7, 15, 16, 17, 24, 47, 48, 64, 161];
/// Drawing a report takes longer than most answers do.
const REPORT_EVERY: u64 = 20;

fn any<T: Copy>(items: &[T], rng: &mut Random) -> T {
    items[rng.between(0.0, items.len() as f64) as usize]
}

fn any_step(rng: &mut Random) -> &'static Entry {
    any(&Vec::from_iter(first_book().iter()), rng)
}

fn shown(color: Color) -> Rgb<u8> {
    Rgb(color.to_array().map(|share| (256.0 * share) as u8))
}

/// Chapter 03 with some slip in its discriminant, which leaves a conic section in red.
fn red_conic([width, height]: [u32; 2], [constant, linear, square]: [f64; 3]) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let [u, down] = [(x, width), (y, height)].map(|(at, all)| f64::from(at) / f64::from(all));
        let ray = Camera::new().get_ray(u, 1.0 - down);
        let Vec3 { x, y, .. } = ray.direction;
        let is_hit = x * x < constant + linear * y + square * y * y;
        shown(if is_hit { Color::new(1.0, 0.0, 0.0) } else { sky(&ray) })
    })
}

fn odd_picture([width, height]: [u32; 2], rng: &mut Random) -> RgbImage {
    let colors = [0; 2].map(|_| shown(rng.vector(-0.3, 1.3)));
    let (period, slant) = (any(&[1, 2, 5, 19], rng), any(&[0, 1, 3], rng));
    let drawn =
        |pixel: &mut dyn FnMut(u32, u32) -> Rgb<u8>| RgbImage::from_fn(width, height, pixel);
    match any(&[0, 1, 2, 3, 4, 5], rng) {
        0 => drawn(&mut |_, _| colors[0]),
        1 => drawn(&mut |_, _| shown(rng.vector(0.0, 1.0))),
        2 => drawn(&mut |x, y| colors[((y + slant * x) / period % 2) as usize]),
        3 => drawn(&mut |x, y| colors[((x / period + y / period) % 2) as usize]),
        4 => red_conic([width, height], rng.vector(-2.5, 2.5).to_array()),
        _ => imageops::resize(&snapshot(any_step(rng).name), width, height, FilterType::Nearest),
    }
}

fn binary_ppm(picture: &RgbImage) -> Vec<u8> {
    [format!("P6 {} {} 255\n", picture.width(), picture.height()).as_bytes(), picture].concat()
}

/// Such a picture in any format, and now and then cut short.
fn odd_file(size: [u32; 2], rng: &mut Random) -> Vec<u8> {
    let picture = odd_picture(size, rng);
    let mut file = match any(&[None, None, Some(ImageFormat::Png), Some(ImageFormat::Jpeg)], rng) {
        Some(format) => encoded(picture, format),
        None => binary_ppm(&picture),
    };
    file.truncate((rng.between(0.4, 2.5) * file.len() as f64) as usize);
    file
}

fn assert_is_sound(answer: &Diagnosis) {
    for language in [Language::English, Language::Chinese] {
        let text = answer.to_text(language);
        assert!(!text.contains("(NaN") && !text.contains("(inf"), "{text}");
        assert!(jzon::parse(&answer.to_json(language)).unwrap()["verdict"] == answer.verdict.id());
    }
    if answer.findings.iter().any(|finding| finding.id() == "unrecognised") {
        assert!(answer.step.is_none() && answer.fit == Default::default(), "{answer:?}");
    }
    assert!(answer.verdict != Verdict::Ok || answer.step.is_some(), "{answer:?}");
}

fn is_checked_and_compared(seed: u64, size: [u32; 2]) {
    println!("seed {seed}, size {size:?}");
    let mut rng = Random::new(seed);
    let [file, other] = [0; 2].map(|_| odd_file(size, &mut rng));
    let mut options = Options::default();
    options.target = any(&[None, Some(Target::Step(any_step(&mut rng)))], &mut rng);
    let (answer, is_drawn) = (diagnose(&file, &options), seed.is_multiple_of(REPORT_EVERY));
    assert_eq!(answer.is_ok(), Render::read(&file).is_ok());
    if let Ok(answer) = answer {
        assert_is_sound(&answer);
        assert!(!is_drawn || !answer.report().is_empty());
    }
    if let [Ok(first), Ok(second)] = [&file, &other].map(|file| Render::read(file)) {
        assert!(matches!(first.compare(&first).difference, None | Some(Difference::CutShort)));
        let [there, back] = [first.compare(&second), second.compare(&first)];
        assert_eq!(there.difference.is_some(), back.difference.is_some());
        assert!(!is_drawn || first.report(&second).len() == 3);
    }
}

#[test]
fn small_ones_are_checked_and_compared() {
    let mut rng = Random::new(0);
    let sizes = (0..40).map(|seed| (seed, [0; 2].map(|_| any(&SIDES, &mut rng))));
    for_each_row(sizes, |(seed, size)| is_checked_and_compared(seed, size));
}

fn ids(file: &[u8]) -> Vec<&'static str> {
    let answer = diagnose(file, &Options::default()).unwrap();
    assert_is_sound(&answer);
    answer.findings.iter().map(|finding| finding.id()).collect()
}

/// Here the search leaves a row of spheres for a scene of one, with changes to the row still in hand.
#[test]
fn a_search_that_changes_scene_gives_an_answer() {
    assert_eq!(ids(&binary_ppm(&red_conic([320, 180], [1.9, -2.0, 0.5]))).len(), 1);
}

#[test]
fn a_tiny_picture_is_told_of_no_change_of_scene() {
    // A red sphere that is larger than the book's.
    assert_eq!(ids(&binary_ppm(&red_conic([64, 36], [0.8, 0.0, -1.0]))), ["unrecognised"]);
}

#[test]
fn a_strip_is_not_judged() {
    for_each_row([(16, 2403), (2403, 48)], |(width, height)| {
        let squares = |x: u32, y: u32| Rgb([((x / 5 * 37 + y / 5 * 101) % 256) as u8; 3]);
        assert_eq!(ids(&binary_ppm(&RgbImage::from_fn(width, height, squares))), ["unrecognised"]);
    });
}

#[test]
fn loops_that_are_swapped_get_no_false_cause() {
    let columns = imageops::rotate270(&imageops::flip_horizontal(&snapshot("ch02_sky")));
    let stripes = RgbImage::from_raw(columns.height(), columns.width(), columns.to_vec()).unwrap();
    assert_eq!(ids(&binary_ppm(&stripes)), ["wrong_size"]);
    assert_eq!(ids(&encoded(stripes, ImageFormat::Png)), ["unrecognised"]);
}

#[test]
fn noise_is_not_one_colour() {
    let mut rng = Random::new(0);
    let noise = RgbImage::from_fn(200, 112, |_, _| shown(rng.vector(0.0, 1.0)));
    assert_eq!(ids(&binary_ppm(&noise)), ["unrecognised"]);
}
