//! `raysteps check`, on pictures from the real step binaries.

use common::{for_each_case, for_each_step};
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use jzon::JsonValue;
use raysteps::series::Entry;

use crate::check;
use common::{blamed, command, encoded, ppm, render, snapshot, stdout};

/// The first chapter whose steps take `--samples`.
const FIRST_SAMPLED: u32 = 7;

for_each_step!(is_not_faulted);

fn is_not_faulted(step: &Entry) {
    if step.is_of_first_book() {
        return passes_the_checker_as_itself(step);
    }
    let answer = check("", &encoded(snapshot(step.name), ImageFormat::Png));
    // These three have the first book's spheres.
    let looks_earlier = ["ch16_motion_blur", "ch17_bvh", "ch25_weighted_hemisphere"];
    assert_eq!(answer["step"].is_null(), !looks_earlier.contains(&step.name), "{answer:#}");
    assert!(blamed(&answer).is_empty(), "{answer:#}");
}

fn passes_the_checker_as_itself(step: &Entry) {
    // Small and smooth, or large and grainy.
    for (size, sampling) in [("200", "--samples 30 --seed 2"), ("720", "--samples 4 --seed 3")] {
        let sampling = if step.chapter.number >= FIRST_SAMPLED { sampling } else { "" };
        let line = format!("{} --fast --width {size} {sampling}", step.name);
        let answer = check(step.name, &stdout(&mut command(&line)));
        assert!(
            answer["verdict"] == "ok",
            "`{line}` is not what its row in src/series/steps.rs describes: {answer:#}"
        );
    }
}

/// Each step's own test tells the others apart: `--step` fails on another scene.
fn a_snapshot_is_recognised_with_no_hint(name: &str) {
    let answer = check("", &encoded(snapshot(name), ImageFormat::Png));
    assert!(answer["verdict"] == "ok" && answer["step"] == name, "{answer:#}");
}

for_each_case! { a_snapshot_is_recognised_with_no_hint:
    ch03_sphere("ch03_sphere"),
    ch06_world("ch06_world"),
    ch07_antialiasing("ch07_antialiasing"),
    ch09_acne_fix("ch09_acne_fix"),
    ch09_unit_vector("ch09_unit_vector"),
    ch09_hemisphere("ch09_hemisphere"),
    ch14_final_scene("ch14_final_scene"),
}

fn step_blames(picture: &str, wanted: &str, ids: &[&str]) {
    let answer = check(wanted, &ppm(&format!("{picture} --width 200")));
    assert_eq!(blamed(&answer), ids);
}

for_each_case! { step_blames:
    gamma("ch08_diffuse", "ch08_gamma", &["step_gamma"]),
    acne("ch09_acne_fix", "ch08_gamma", &["step_acne"]),
    bounce("ch09_acne_fix", "ch09_unit_vector", &["step_scatter"]),
    no_extra_normal("ch09_hemisphere", "ch09_hemisphere_as_published", &["step_scatter"]),
    jagged_edges("ch06_world", "ch07_antialiasing", &["step_antialiasing"]),
    other_materials("ch10_metal", "ch10_fuzz", &["other_step"]),
    a_scene_that_edits_could_imitate("ch09_hemisphere_as_published", "ch11_refraction", &["other_step", "extra_normal"]),
    other_scene("ch02_sky", "ch03_sphere", &["other_step"]),
    nothing_in_the_chapter("ch09_unit_vector", "09", &[]),
    the_chapter_before("ch08_gamma", "9", &["step_acne"]),
    the_chapters_deliberate_mistake("ch09_hemisphere_as_published", "09", &["extra_normal"]),
}

/// Writes ASCII text from this top left corner, in dark letters 8 wide and 16 high.
fn write(picture: &mut RgbImage, (left, top): (u32, u32), text: &str) {
    for (place, letter) in (0..).zip(text.bytes()) {
        let glyph = font8x8::legacy::BASIC_LEGACY[usize::from(letter)];
        for (x, y) in (0..8).flat_map(|x| (0..16).map(move |y| (x, y))) {
            if glyph[y as usize / 2] >> x & 1 == 1 {
                picture[(left + 8 * place + x, top + y)] = Rgb([30; 3]);
            }
        }
    }
}

/// The picture in a window with a blue title bar and a grey surround.
fn in_window(picture: &RgbImage) -> RgbImage {
    let color = |_, y| Rgb(if y < 30 { [0, 90, 200] } else { [236; 3] });
    let mut window = RgbImage::from_fn(picture.width() + 150, picture.height() + 110, color);
    write(&mut window, (8, 7), "image.ppm - Viewer");
    imageops::replace(&mut window, picture, 60, 70);
    window
}

/// The picture over a soft shadow, as macOS takes a window.
fn over_shadow(picture: &RgbImage) -> RgbImage {
    let outside = |at: u32, size: u32| 40_u32.saturating_sub(at).max(at.saturating_sub(size + 40));
    let grey = |x, y| {
        Rgb([(130 + 3 * outside(x, picture.width()).max(outside(y, picture.height()))) as u8; 3])
    };
    let mut window = RgbImage::from_fn(picture.width() + 80, picture.height() + 80, grey);
    imageops::replace(&mut window, picture, 40, 32);
    window
}

fn enlarged(picture: RgbImage) -> RgbImage {
    imageops::resize(&picture, 731, 411, FilterType::Triangle)
}

fn a_screenshot_gets_the_clean_files_verdict(
    format: ImageFormat,
    take: fn(RgbImage) -> DynamicImage,
) {
    let clean = render("ch09_unit_vector --width 320 --depth 50 --fast");
    let answer = check("", &encoded(take(clean), format));
    assert!(answer["verdict"] == "ok" && answer["step"] == "ch09_unit_vector", "{answer:#}");
}

for_each_case! { a_screenshot_gets_the_clean_files_verdict:
    alpha(ImageFormat::Png, |clean| DynamicImage::from(clean).into_rgba8().into()),
    sixteen_bits(ImageFormat::Png, |clean| DynamicImage::from(clean).into_rgb16().into()),
    jpeg(ImageFormat::Jpeg, DynamicImage::from),
    cropped(ImageFormat::Png, |clean| DynamicImage::from(clean).crop_imm(40, 10, 250, 160)),
    window(ImageFormat::Png, |clean| in_window(&clean).into()),
    shadow(ImageFormat::Png, |clean| over_shadow(&clean).into()),
    enlarged_window(ImageFormat::Png, |clean| in_window(&enlarged(clean)).into()),
    enlarged_window_as_jpeg(ImageFormat::Jpeg, |clean| in_window(&enlarged(clean)).into()),
}

#[test]
fn a_file_cut_short_is_diagnosed_as_far_as_it_goes() {
    let file = ppm("ch09_hemisphere --width 320");
    let answer = check("", &file[..file.len() * 4 / 5]);
    assert_eq!(blamed(&answer), ["cut_short"]);
    assert!(
        answer["fit"]["scatter"] == "hemisphere" && answer["fit"]["gamma"] == 2.0,
        "{answer:#}"
    );
}

#[test]
fn a_file_cut_in_its_upper_half_gets_no_other_word() {
    let file = ppm("ch09_unit_vector --width 200");
    for twentieths in [2, 6, 11] {
        let answer = check("", &file[..file.len() * twentieths / 20]);
        assert!(answer["findings"].len() == 1 && blamed(&answer) == ["cut_short"], "{answer:#}");
    }
}

fn ids(answer: &JsonValue) -> Vec<String> {
    answer["findings"].members().map(|finding| finding["id"].to_string()).collect()
}

#[test]
fn text_in_a_corner_is_left_out_with_a_note() {
    let mut picture = render("ch09_unit_vector --width 400 --depth 50 --fast");
    write(&mut picture, (270, 208), "blog @someone");
    let answer = check("", &encoded(picture, ImageFormat::Png));
    assert!(answer["verdict"] == "ok" && ids(&answer) == ["lettering"], "{answer:#}");
}

#[test]
fn a_tiny_picture_is_never_accused() {
    let answer = check("", &ppm("ch12_zoom --width 32"));
    assert!(blamed(&answer).is_empty(), "{answer:#}");
}

#[test]
fn a_shallow_depth_is_a_note_while_it_leaves_nothing_black() {
    let answer = check("", &ppm("ch10_fuzz --depth 4 --width 300"));
    assert!(answer["verdict"] == "ok" && ids(&answer) == ["shallow_depth"], "{answer:#}");
}

fn glass_that_the_depth_leaves_black_is_a_mistake(line: &str) {
    assert_eq!(blamed(&check("", &ppm(&format!("{line} --width 300")))), ["depth_too_small"]);
}

for_each_case! { glass_that_the_depth_leaves_black_is_a_mistake:
    depth_2("ch11_hollow_glass --depth 2"),
    depth_3_and_no_sky("ch13_defocus --depth 3"),
}

fn a_picture_of_one_colour_is_no_step(levels: [u8; 3], words: &str) {
    let answer = check("", &encoded(RgbImage::from_pixel(200, 112, Rgb(levels)), ImageFormat::Png));
    assert!(answer["step"].is_null() && ids(&answer) == ["one_color"], "{answer:#}");
    assert!(answer["verdict"] != "ok" && answer.dump().contains(words), "{answer:#}");
}

for_each_case! { a_picture_of_one_colour_is_no_step:
    black([0; 3], "all black"),
    white([255; 3], "all white"),
    blue([191, 217, 255], "(191, 217, 255)"),
}

#[test]
fn the_final_scene_is_judged_by_what_everyone_shares() {
    let mut picture = snapshot("ch14_final_scene");
    assert_eq!(
        blamed(&check("", &encoded(imageops::flip_vertical(&picture), ImageFormat::Png))),
        ["upside_down"]
    );
    // The metal sphere's upper half.
    let metal = picture
        .enumerate_pixels_mut()
        .filter(|(x, y, _)| (x.abs_diff(385).pow(2) + y.abs_diff(90).pow(2)) < 2000);
    metal.for_each(|(x, _, pixel)| pixel[1] = x as u8);
    assert_ne!(check("", &encoded(picture, ImageFormat::Png))["verdict"], "ok");
}

/// A red, a green and three grey walls in perspective, and a lamp in the ceiling.
fn room(x: u32, y: u32) -> Rgb<u8> {
    let (across, down) = (x.abs_diff(150), y.abs_diff(150));
    let shade = |rgb: [u32; 3]| Rgb(rgb.map(|level| (level - (x * y + x) % 23) as u8));
    match (across > down && across > 85, x < 150) {
        (true, true) => shade([40, 130, 50]),
        (true, false) => shade([170, 30, 30]),
        _ if across < 30 && (35..50).contains(&y) => Rgb([255; 3]),
        _ => shade([190 - down / 2; 3]),
    }
}

fn a_picture_of_something_else_is_not_judged(pixel: fn(u32, u32) -> Rgb<u8>) {
    let answer = check("", &encoded(RgbImage::from_fn(300, 300, pixel), ImageFormat::Png));
    assert!(answer["step"].is_null() && answer["verdict"] == "unexplained", "{answer:#}");
    assert!(ids(&answer) == ["unrecognised"] && blamed(&answer).is_empty(), "{answer:#}");
}

for_each_case! { a_picture_of_something_else_is_not_judged:
    pattern(|x, y| Rgb([(x * y % 251) as u8, (x ^ y) as u8, (3 * x) as u8])),
    cornell_box(room),
}
