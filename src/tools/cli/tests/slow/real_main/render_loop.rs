//! Slips in the render loop, and the other ways in which correct programs write it.

use super::Program::{self, Cpp, OwnScene, SecondBook};
use super::line_at;
use common::for_each_row;
use common::project::Edits;

const NEW_SUM: &str =
    "            let mut sum = Vec3::new(0.0, 0.0, 0.0);\n            for _ in 0..samples";
const U: &str = "(i as f64 + chance()) / (width - 1) as f64";
const V: &str = "(j as f64 + chance()) / (height - 1) as f64";
const LOOPS: &str = "for j in (0..height).rev() {\n        for i in 0..width {";

/// A program, its slip, words of the report, and text of the line that it points to.
#[rustfmt::skip]
const SLIPS: [(Program, Edits, &str, &str); 33] = [
    (OwnScene, &[("sum += ray_color(&camera", "sum = ray_color(&camera")], "`+=`", "sum = ray_color"),
    (OwnScene, &[(NEW_SUM, "for _ in 0..samples"), ("for j in (0..height)", "let mut sum = up * 0.0;\nfor j in (0..height)")], "back to 0", "sum +="),
    (OwnScene, &[("0..samples_per_pixel", "0..=samples_per_pixel")], "takes 21 samples", "0..=samples"),
    (OwnScene, &[("(sum, samples_per_pixel)", "(sum, 1)")], "never divided", "(sum, 1)"),
    (OwnScene, &[("(sum, samples_per_pixel)", "(sum, 50)")], "divided by 50 and not by 20", "(sum, 50)"),
    (OwnScene, &[("(sum, samples_per_pixel)", "(sum / 20.0, samples_per_pixel)")], "twice", "sum / 20.0"),
    (OwnScene, &[("0..width {", "0..=width {")], "72 rows of 129", "0..=width"),
    (OwnScene, &[("width, height);", "height, width);")], "disagree", "\"P3"),
    (OwnScene, &[(LOOPS, "for i in 0..width {\nfor j in (0..height).rev() {")], "disagree", "for "),
    (OwnScene, &[("(0..height).rev()", "0..height")], "upside down", "for j"),
    (OwnScene, &[("in 0..width {", "in (0..width).rev() {")], "mirrored", "for i"),
    (OwnScene, &[("/ (height - 1)", "/ (width - 1)")], "1.78 times as wide", "let v"),
    (OwnScene, &[(U, "i as f64 + chance() / (width - 1) as f64")], "brackets", "let u"),
    (OwnScene, &[(U, "(i / (width - 1)) as f64")], "same ray", "let u"),
    (OwnScene, &[(V, "j as f64 / (height - 1) as f64")], "top to bottom", "let v"),
    (OwnScene, &[(U, "i as f64 / (width - 1) as f64 + chance()")], "many pixels", "let u"),
    (OwnScene, &[("let u = (i as f64 + chance())", "let both = chance(); let u = (i as f64 + both)"), ("j as f64 + chance()", "j as f64 + both")], "diagonal", "let v"),
    (OwnScene, &[("&world, max_depth)", "&world, 1)")], "cannot bounce", "&world, 1)"),
    (OwnScene, &[("sum += ray_color(&camera", "sum += -ray_color(&camera")], "taken away", "-ray_color"),
    (OwnScene, &[("(sum, samples_per_pixel)", "(sum * 20.0, 1)")], "multiplied by the number", "sum * 20.0"),
    (OwnScene, &[("i as f64 + chance()", "i as f64 * chance()")], "many pixels", "let u"),
    (OwnScene, &[(") / (height - 1)", ") * (height - 1)")], "180°", "let v"),
    (OwnScene, &[("sum += ray_color(&camera.get_ray(u, v)", "sum += ray_color(&camera.get_ray(v, u)")], "on its side", "let u"),
    (OwnScene, &[("width, height);", "width, width);")], "header is wrong", "width, width"),
    (SecondBook, &[(".min(0.999)", "")], "Clamp", "256.0"),
    (SecondBook, &[("(256.0 * (light / SAMPLES as f32).sqrt().min(0.999)) as i32", "(light / SAMPLES as f32).sqrt().round() as u8")], "255.999", "round()"),
    (SecondBook, &[("as f32).sqrt().min", "as f32).sqrt().sqrt().min")], "twice", "sqrt"),
    (SecondBook, &[("[sum.x, sum.y, sum.z]", "[sum.x, sum.z, sum.y]")], "mixed up", "256.0"),
    (SecondBook, &[("[0, 1, 2].map(draw)", "[1, 0, 2].map(draw)")], "neighbours", "for "),
    (Cpp, &[("sum = sum + ray_color", "sum = ray_color")], "`+=`", "sum = ray_color"),
    (Cpp, &[("                color sum;\n", "static color sum;\n")], "back to 0", "sum = sum"),
    (Cpp, &[("j < rows; j++", "j < rows; j--")], "still going on", "j--"),
    (Cpp, &[("for (int n = 0; n < samples_per_pixel", "ray r = get_ray(i, j);\nfor (int n = 0; n < samples_per_pixel"), ("ray_color(get_ray(i, j)", "ray_color(r")], "one point", "get_ray(i, j)"),
];

#[test]
fn each_slip_is_explained_and_placed_at_its_line() {
    for_each_row(SLIPS, |(program, slip, words, line)| {
        let project = program.with(slip);
        let (status, answer) = project.test("");
        let is_explained = answer["message"].to_string().contains(words);
        assert!(
            status == 1 && answer["function"] == "main" && is_explained,
            "{slip:?}: {answer:#}"
        );
        assert!(line_at(&project, &answer["place"]).contains(line), "{slip:?}: {answer:#}");
    });
}

#[test]
fn every_usual_way_to_write_the_loop_passes() {
    let in_passes = "let mut sums = vec![up * 0.0; 128 * 72];
        for _ in 0..samples_per_pixel { for (at, sum) in sums.iter_mut().enumerate() {
            let (u, v) = (((at % 128) as f64 + chance()) / 128.0, 1.0 - ((at / 128) as f64 + chance()) / 72.0);
            *sum += ray_color(&camera.get_ray(u, v), &world, max_depth);
        } }
        sums.into_iter().for_each(|sum| print!(\"{}\", color::get_color_string(sum, samples_per_pixel)));
        for j in 0..0 {";
    let on_a_grid: Edits = &[
        ("for _ in 0..samples", "for n in 0..samples"),
        ("i as f64 + chance()", "i as f64 + (n % 4) as f64 / 4.0"),
        ("j as f64 + chance()", "j as f64 + (n / 4) as f64 / 5.0"),
    ];
    let rows: [(Program, Edits); 8] = [
        (OwnScene, &[]),
        (OwnScene, &[("for j in (0..height).rev() {", in_passes)]),
        (OwnScene, on_a_grid),
        (
            OwnScene,
            &[
                ("+ chance())", "+ 2.0 * chance() - 1.0)"),
                ("up, 35.0", "Vec3::new(0.4, 1.0, 0.0), 35.0"),
            ],
        ),
        (SecondBook, &[]),
        (
            SecondBook,
            &[(
                "256.0 * (light / SAMPLES as f32).sqrt().min(0.999)",
                "0.5 + 255.0 * (light / SAMPLES as f32).powf(1.0 / 2.2).min(1.0)",
            )],
        ),
        (
            SecondBook,
            &[(
                "Vec3::new(0.0, 0.0, 9.0), direction",
                "direction * (9.0 / -direction.z) + Vec3::new(0.0, 0.0, 18.0), Vec3::new(0.0, 0.0, -1.0)",
            )],
        ),
        (
            Cpp,
            &[("cam.vfov = 90;", "cam.vfov = 60; cam.defocus_angle = 10; cam.focus_dist = 1.3;")],
        ),
    ];
    for_each_row(rows, |(program, edits)| {
        let project = program.with(edits);
        let before = project.contents();
        let (status, answer) = project.test("");
        let main = &answer["main"];
        assert!(
            status == 0 && main["own_scene"] == true && answer["step"].is_null(),
            "{edits:?}: {answer:#}"
        );
        assert!(main["unchecked"].is_empty() && main["notes"].is_empty(), "{edits:?}: {answer:#}");
        assert!(project.contents() == before);
    });
}

#[test]
fn what_may_be_meant_is_a_note_or_is_left_unchecked() {
    let notes: [(Edits, &str, &str); 2] = [
        (&[("aperture, focus);", "focus, aperture);")], "the focus distance", "focus, aperture"),
        (
            &[(
                "= (128, 72, 20, 10);",
                "= (128, 72, 20, 10);\nlet samples = 100;\nlet samples_per_pixel = u64::min(samples, 2);",
            )],
            "asks for 100 samples a pixel, but the number that it takes is 2",
            "min(samples",
        ),
    ];
    for_each_row(notes, |(edits, words, line)| {
        let project = OwnScene.with(edits);
        let (status, answer) = project.test("");
        assert!(status == 0 && answer["message"].to_string().contains(words), "{answer:#}");
        assert!(
            line_at(&project, &answer["main"]["notes"][0]["place"]).contains(line),
            "{answer:#}"
        );
    });

    let fisheye = "Vec3::new((3.0 * u - 1.5).sin(), (1.1 - 2.2 * v).tan(), -(3.0 * u - 1.5).cos())";
    let unchecked: [(Edits, &str); 2] = [
        (
            &[("(light / SAMPLES as f32).sqrt()", "(light / (light + SAMPLES as f32)).sqrt()")],
            "colors",
        ),
        (&[("Vec3::new(4.0 * (u - 0.5), 3.0 * (0.5 - v), -3.0)", fisheye)], "grid"),
    ];
    for_each_row(unchecked, |(edits, check)| {
        let (status, answer) = SecondBook.with(edits).test("");
        assert!(status == 0 && answer["main"]["unchecked"][0] == check, "{answer:#}");
        assert!(answer["main"]["checked"].contains("world"), "{answer:#}");
    });
}

#[test]
fn a_render_of_hours_gets_its_verdict_and_a_preview() {
    let long = ("SAMPLES: usize = 30", "SAMPLES: usize = 2_000_000");
    let (status, answer) = SecondBook.with(&[long]).test("");
    let main = &answer["main"];
    assert!(status == 0 && main["thinned"] == true && main["unchecked"].is_empty(), "{answer:#}");
    assert!(answer["picture"].is_string(), "{answer:#}");

    // A divisor that is written out again is not lowered with the count, and is no slip.
    let (status, answer) = SecondBook.with(&[long, ("/ SAMPLES as f32", "/ 2e6")]).test("");
    assert!(status == 0 && answer["main"]["unchecked"].contains("colors"), "{answer:#}");

    let (status, answer) = SecondBook
        .with(&[long, ("0.5 - v", "v - 0.5"), ("sum = sum +", "sum =")])
        .test("--lang zh");
    assert!(status == 1 && answer["message"].to_string().contains("只有一次采样"), "{answer:#}");
}

#[test]
fn only_a_program_that_has_stopped_making_progress_times_out() {
    let stuck = OwnScene.with(&[("for i in 0..width {", "while j == 70 {}\nfor i in 0..width {")]);
    let (status, answer) = stuck.test("--timeout 3");
    assert!(status == 1 && answer["problem"] == "timeout", "{answer:#}");

    let nap = "std::thread::sleep(std::time::Duration::from_millis(200));\nfor i in 0..width {";
    let (status, answer) = OwnScene.with(&[("for i in 0..width {", nap)]).test("--timeout 3");
    assert!(status == 2 && answer["problem"] == "slow", "{answer:#}");
}
