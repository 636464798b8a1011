//! `raysteps check`, on pictures from the real step binaries.

mod common;

use std::io::{Cursor, Write};
use std::process::{Output, Stdio};

use common::{command, path, render, scratch, snapshot, stderr, stdout};
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use jzon::JsonValue;
use raysteps::internal::{STEPS, write};

fn run(flags: &str, file: &[u8]) -> Output {
    let mut command = command(&format!("raysteps check {flags} -"));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A refusal may come before the file has been read.
    let _ = child.stdin.take().unwrap().write_all(file);
    child.wait_with_output().unwrap()
}

fn check(flags: &str, file: &[u8]) -> JsonValue {
    let output = run(&format!("--json {flags}"), file);
    let answer = jzon::parse(&String::from_utf8_lossy(&output.stdout))
        .unwrap_or_else(|_| panic!("{}", stderr(&output)));
    assert_eq!(output.status.code(), Some(i32::from(answer["verdict"] != "ok")));
    answer
}

fn blamed(answer: &JsonValue) -> Vec<&str> {
    let mistakes = answer["findings"].members().filter(|finding| finding["severity"] == "mistake");
    mistakes.map(|finding| finding["id"].as_str().unwrap()).collect()
}

fn ppm(line: &str) -> Vec<u8> {
    stdout(command(line).arg("--fast"))
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn every_step_passes_as_itself_at_several_sizes_and_seeds() {
    for step in STEPS {
        let (name, samples) = (step.name, |flags| if step.folder < "07" { "" } else { flags });
        let small = ppm(&format!("{name} --width 200 {}", samples("--samples 30 --seed 2")));
        let large = ppm(&format!("{name} --width 720 {}", samples("--samples 4 --seed 3")));
        for file in [small, large] {
            let answer = check(&format!("--step {name}"), &file);
            assert!(answer["verdict"] == "ok", "{name}: {answer:#}");
        }
    }
}

#[test]
fn a_snapshot_is_recognised_with_no_hint() {
    // The others are told apart by the test above: `--step` fails on another scene.
    for name in [
        "ch03_sphere",
        "ch06_world",
        "ch07_antialiasing",
        "ch09_acne_fix",
        "ch09_unit_vector",
        "ch09_hemisphere",
        "ch14_final_scene",
    ] {
        let answer = check("", &encoded(snapshot(name), ImageFormat::Png));
        assert!(answer["verdict"] == "ok" && answer["step"] == name, "{name}: {answer:#}");
    }
}

#[test]
fn article_09s_question_is_answered() {
    let (file, folder) =
        (path("snapshots/ch09_hemisphere_as_published.snap.png"), scratch("report"));
    let output = command("raysteps check --report report.png")
        .arg(&file)
        .current_dir(&folder)
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    for words in [
        "This is ch09_hemisphere,",
        "normal is being added",
        "let target = hit.point + random_in_hemisphere",
        "Depth 2",
        "chapters/09-ideal-scattering/README.md",
    ] {
        assert!(text.contains(words), "{text}");
    }
    assert_eq!(output.status.code(), Some(1));

    // Under the sphere: theirs is black, the expected one is not, and the difference is blue.
    let report = image::open(folder.join("report.png")).unwrap().into_rgb8();
    let [theirs, expected, difference] =
        [0, 1, 2].map(|panel| report[(10 + 410 * panel + 200, 32 + 178)].0);
    assert!(theirs[2] < 10 && expected[2] > 60 && difference == [0, 0, 255]);
}

#[test]
fn step_turns_other_choices_into_mistakes() {
    for (picture, wanted, id) in [
        ("ch08_diffuse", "ch08_gamma", "step_gamma"),
        ("ch09_acne_fix", "ch08_gamma", "step_acne"),
        ("ch09_acne_fix", "ch09_unit_vector", "step_scatter"),
        ("ch09_hemisphere", "ch09_hemisphere_as_published", "step_scatter"),
        ("ch06_world", "ch07_antialiasing", "step_antialiasing"),
        ("ch10_metal", "ch10_fuzz", "other_step"),
        ("ch02_sky", "ch03_sphere", "other_step"),
    ] {
        assert_eq!(
            blamed(&check(&format!("--step {wanted}"), &ppm(&format!("{picture} --width 200")))),
            [id]
        );
    }
}

/// The picture in a window with a blue title bar and a grey surround.
fn in_window(picture: &RgbImage) -> RgbImage {
    let color = |_, y| Rgb(if y < 30 { [0, 90, 200] } else { [236; 3] });
    let mut window = RgbImage::from_fn(picture.width() + 150, picture.height() + 110, color);
    write(&mut window, (8, 7), 1, "image.ppm - Viewer");
    imageops::replace(&mut window, picture, 60, 70);
    window
}

#[test]
fn screenshots_get_the_clean_files_verdict() {
    let clean = render("ch09_unit_vector --width 320 --depth 50 --fast");
    let enlarged = imageops::resize(&clean, 731, 411, FilterType::Triangle);
    let cropped = imageops::crop_imm(&clean, 40, 10, 250, 160).to_image();
    for (form, file) in [
        ("RGBA", encoded(DynamicImage::from(clean.clone()).into_rgba8(), ImageFormat::Png)),
        ("16 bits", encoded(DynamicImage::from(clean.clone()).into_rgb16(), ImageFormat::Png)),
        ("JPEG", encoded(clean.clone(), ImageFormat::Jpeg)),
        ("cropped", encoded(cropped, ImageFormat::Png)),
        ("window", encoded(in_window(&clean), ImageFormat::Png)),
        ("enlarged window", encoded(in_window(&enlarged), ImageFormat::Png)),
        ("enlarged window as JPEG", encoded(in_window(&enlarged), ImageFormat::Jpeg)),
    ] {
        let answer = check("", &file);
        assert!(
            answer["verdict"] == "ok" && answer["step"] == "ch09_unit_vector",
            "{form}: {answer:#}"
        );
    }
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
fn a_picture_of_something_else_is_not_judged() {
    let pattern = RgbImage::from_fn(300, 200, |x, y| {
        Rgb([(x * y % 251) as u8, (x ^ y) as u8, (3 * x) as u8])
    });
    let answer = check("", &encoded(pattern, ImageFormat::Png));
    assert!(answer["step"].is_null() && answer["verdict"] == "unexplained");
    assert_eq!(blamed(&answer), ["unrecognised"]);
}

#[test]
fn bad_usage_and_no_picture_exit_with_2() {
    let failures = [
        (run("", b"Compiling tracer"), "line 1"),
        (run("", b"P3 9000 9000 255"), "limit"),
        (run("--step ch99", b""), "ch99"),
        (run("--report report.gif", b""), ".png"),
        (run("--report missing/report.png", b""), "cannot write"),
        (command("raysteps check").output().unwrap(), "needs a picture"),
        (command("raysteps check missing.ppm").output().unwrap(), "missing.ppm"),
    ];
    for (output, words) in failures {
        assert!(
            output.status.code() == Some(2)
                && output.stdout.is_empty()
                && stderr(&output).contains(words),
            "{}",
            stderr(&output)
        );
    }
}

#[test]
fn the_report_never_overwrites_the_picture() {
    let folder = scratch("overwrite");
    std::fs::write(folder.join("mine.png"), encoded(snapshot("ch02_sky"), ImageFormat::Png))
        .unwrap();
    let output = command("raysteps check mine.png --report ./mine.png")
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(image::open(folder.join("mine.png")).unwrap().into_rgb8() == snapshot("ch02_sky"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_a_preview_of_the_report() {
    let screen = common::on_terminal(&scratch("check-terminal"), "ch04_normals | raysteps check -");
    assert!(
        screen.contains('▀')
            && screen.contains("yours | expected")
            && screen.contains("ch04_normals")
    );
}
