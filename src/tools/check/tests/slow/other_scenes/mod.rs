//! The checker claims only what it has fitted, on scenes that it cannot or need not fit.

mod scenes;

use common::for_each_case;
use image::{ImageFormat, RgbImage, imageops};
use jzon::JsonValue;
use raysteps::{Camera, Language, Vec3};
use raysteps_check::{Code, Options, Target, diagnose};

use crate::check;
use common::{blamed, encoded, for_each_row, render};
use scenes::{Scene, cornell_box, final_scene, marble, nineteen_spheres};

const WIDTH: u32 = 240;
const SAMPLES: u32 = 12;

fn ppm(picture: &RgbImage) -> Vec<u8> {
    [format!("P6 {} {} 255\n", picture.width(), picture.height()).as_bytes(), picture].concat()
}

fn ids(answer: &JsonValue) -> Vec<&str> {
    answer["findings"].members().map(|finding| finding["id"].as_str().unwrap()).collect()
}

fn assert_not_judged(answer: &JsonValue) {
    assert!(answer["step"].is_null() && ids(answer) == ["unrecognised"], "{answer:#}");
    assert!(answer["fit"].entries().all(|(_, setting)| setting.is_null()), "{answer:#}");
}

/// By `raysteps check`, and by `raysteps test`, which knows that the code has bounces.
fn is_not_judged(file: Vec<u8>) {
    let mut options = Options::default();
    for code in [None, Some(Code { chapter: 11, passed: Vec::new() })] {
        options.code = code;
        let answer = diagnose(&file, &options).unwrap();
        assert_not_judged(&jzon::parse(&answer.to_json(Language::English)).unwrap());
        let text = answer.to_text(Language::English);
        assert_eq!(text.contains("`raysteps test`"), options.code.is_none(), "{text}");
    }
}

fn file(scene: Scene) -> Vec<u8> {
    ppm(&scene.picture(WIDTH, SAMPLES))
}

for_each_case! { is_not_judged:
    many_spheres_from_the_books_place(file(nineteen_spheres(1, [3.0, 3.0, 2.0], 35.0))),
    many_spheres_from_another(file(nineteen_spheres(4, [4.0, 1.5, 3.0], 30.0))),
    a_flat_background(file(nineteen_spheres(1, [0.0, 1.0, 3.0], 40.0).on_flat_background())),
    marble_spheres(file(marble())),
    a_cornell_box(encoded(cornell_box().picture(WIDTH, 40), ImageFormat::Png)),
    a_lamp_at_night(ppm(&render("next_lamp --width 200 --samples 40"))),
}

#[test]
fn a_step_that_was_asked_for_is_not_called_the_closest() {
    let mut options = Options::default();
    options.target = Target::parse("ch13_defocus");
    let answer = diagnose(&file(nineteen_spheres(0, [3.0, 3.0, 2.0], 20.0)), &options).unwrap();
    let text = answer.to_text(Language::English);
    assert!(text.starts_with("This differs from ch13_defocus"), "{text}");
    // No sky is in view, and nothing else matches.
    assert_eq!(answer.fit.gamma, None);
}

fn every_scattering_passes(reach: i32, radii: [f64; 2]) {
    for_each_row(0..5, |seed| {
        let answer = check("", &file(final_scene(seed, reach, radii)));
        assert!(answer["verdict"] == "ok" && ids(&answer) == ["random_scene"], "{answer:#}");
    });
}

for_each_case! { every_scattering_passes:
    of_a_few_small_spheres(2, [0.2; 2]),
    of_small_spheres_of_any_size(11, [0.1, 0.35]),
}

fn no_scattering_is_judged_from_another_place(reach: i32, eye: Vec3) {
    for_each_row(0..5, |seed| {
        let camera = Camera::look_at(eye, Vec3::ZERO, 30.0);
        let scene = Scene { camera, ..final_scene(seed, reach, [0.2; 2]) };
        assert_not_judged(&check("", &file(scene)));
    });
}

for_each_case! { no_scattering_is_judged_from_another_place:
    of_all_the_small_spheres(11, Vec3::new(8.0, 3.0, 6.0)),
    of_some(4, Vec3::new(9.0, 2.5, 5.0)),
}

#[test]
fn a_camera_for_another_shape_of_picture_gets_both_of_its_causes() {
    // The middle 3:2 of the view, drawn out to 16:9.
    let whole = render("ch11_hollow_glass --width 384 --fast");
    let middle = imageops::crop_imm(&whole, 30, 0, 324, 216).to_image();
    let stretched = imageops::resize(&middle, 256, 144, imageops::FilterType::Triangle);
    let answer = check("", &ppm(&stretched));
    assert_eq!(blamed(&answer), ["viewport_truncated"]);
    let other = &answer["findings"][1];
    assert!(other["cause"] == "aspect_mismatch", "{answer:#}");
    assert!(other["message"].to_string().contains("0.84 times"), "{answer:#}");
}
