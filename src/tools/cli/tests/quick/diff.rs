//! `raysteps diff`.

use std::{env, fs};

use raysteps::series::STEPS;

use common::{command, for_each_row, path, scratch, stderr, stdout};

/// What it says, away from the checkout.
fn diff(arguments: &str) -> String {
    let mut line = command(&format!("raysteps diff {arguments}"));
    String::from_utf8(stdout(line.current_dir(env::temp_dir()))).unwrap()
}

/// The lines of code with this sign: each one's number and text.
fn signed(text: &str, sign: &str) -> Vec<(usize, String)> {
    let numbered = |line: &str| {
        let (number, code) = line.strip_prefix(sign)?.split_at_checked(3)?;
        Some((number.trim().parse().ok()?, code.trim().to_owned()))
    };
    text.lines().filter_map(numbered).collect()
}

#[test]
fn one_step_is_held_to_the_one_before() {
    let text = diff("ch09_hemisphere");
    let [gone, come] = ["-", "+"].map(|sign| signed(&text, sign));
    assert!(gone.len() == 1 && gone[0].1.contains("hit.point + hit.normal + random"), "{text}");
    assert!(come.len() == 1 && come[0].1.contains("hit.point + random"), "{text}");
    assert!(text.starts_with("From ch09_hemisphere_as_published to ch09_hemisphere"), "{text}");
    assert!(text.contains("of 202200 pixels change") && text.contains("raysteps read hemisphere"));
    assert_eq!(text, diff("ch09_hemisphere_as_published ch09_hemisphere"));
    assert!(diff("ch09_hemisphere --lang zh").contains("个像素"));
}

#[test]
fn every_line_shown_is_at_its_number_in_its_file() {
    for_each_row(STEPS.windows(2), |pair| {
        let text = diff(pair[1].name);
        assert!(!signed(&text, "+").is_empty() && !text.contains("use raysteps"), "{text}");
        for (step, sign) in pair.iter().zip(["-", "+"]) {
            let source = fs::read_to_string(path(&step.source())).unwrap();
            for (number, code) in signed(&text, sign) {
                assert_eq!(source.lines().nth(number - 1).map(str::trim), Some(&*code), "{text}");
            }
        }
    });
}

#[test]
fn what_is_the_same_is_said_to_be() {
    assert!(diff("ch05_half_b").contains("The picture is the same, pixel for pixel."));
    assert!(diff("ch03_sphere ch03_sphere").contains("The code is the same."));
    assert!(diff("ch08_diffuse").contains("the first is 400x225, and the second 600x337"));
}

#[test]
fn the_report_has_before_then_after_and_red_for_brighter() {
    let file = scratch("diff").join("report.png");
    stdout(command("raysteps diff ch08_gamma --report").arg(&file));
    let report = image::open(file).unwrap().into_rgb8();
    let [before, after, change] = [0, 1, 2].map(|panel| report[(10 + 410 * panel + 40, 230)].0);
    assert!(before[2] < 40 && after[2] > 60 && change == [255, 0, 0], "{before:?} {after:?}");
}

#[test]
fn a_bad_command_line_names_its_cause() {
    for (arguments, words) in [
        ("", "needs a step"),
        ("ch99", "'ch99'"),
        ("ch01_gradient", "first step"),
        ("ch02_sky ch02_sky ch02_sky", "unexpected"),
        ("ch02_sky --report a.gif", ".png"),
    ] {
        let output = command(&format!("raysteps diff {arguments}")).output().unwrap();
        assert!(output.status.code() == Some(2) && stderr(&output).contains(words), "{output:?}");
    }
}
