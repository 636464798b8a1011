//! `raysteps check`, as a command. The checker's own tests try many more pictures.

use common::for_each_case;
use image::ImageFormat;
use jzon::JsonValue;

use common::{blamed, command, encoded, path, ppm, run_check, scratch, snapshot, stderr};

/// Its answer, whose verdict must agree with its exit status.
fn check(flags: &str, file: &[u8]) -> JsonValue {
    let output = run_check(&format!("--json {flags} -"), file);
    let answer = jzon::parse(&String::from_utf8_lossy(&output.stdout))
        .unwrap_or_else(|_| panic!("{}", stderr(&output)));
    assert_eq!(output.status.code(), Some(i32::from(answer["verdict"] != "ok")));
    answer
}

#[test]
fn a_step_of_the_later_books_is_said_not_to_be_judged() {
    for step in ["22", "ch27_next_event"] {
        let output = run_check(&format!("--step {step} -"), b"");
        assert_eq!(output.status.code(), Some(2));
        assert!(stderr(&output).contains("does not judge the later books"), "{step}");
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
        "target = hit.point + random_in_hemisphere",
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
fn a_correct_picture_passes_and_another_step_does_not() {
    let file = ppm("ch09_unit_vector --width 200");
    let answer = check("", &file);
    assert!(answer["verdict"] == "ok" && answer["step"] == "ch09_unit_vector", "{answer:#}");
    assert_eq!(blamed(&check("--step ch09_acne_fix", &file)), ["step_scatter"]);
}

fn exits_with_2(arguments: &str, stdin: &[u8], words: &str) {
    let output = run_check(arguments, stdin);
    assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{output:?}");
    assert!(stderr(&output).contains(words), "{}", stderr(&output));
}

for_each_case! { exits_with_2:
    no_picture("-", b"Compiling tracer", "line 1"),
    too_large("-", b"P3 9000 9000 255", "limit"),
    unknown_step("--step ch99 -", b"", "ch99"),
    unknown_chapter("--step 15 -", b"", "15"),
    report_of_another_kind("--report report.gif -", b"", ".png"),
    unwritable_report("--report missing/report.png -", b"", "cannot write"),
    no_file_given("", b"", "needs a picture"),
    missing_file("missing.ppm", b"", "missing.ppm"),
}

fn the_report_never_overwrites_the_picture(input: &str) {
    let folder = scratch(&format!("overwrite{input}"));
    let (file, picture) =
        (folder.join("mine.png"), encoded(snapshot("ch02_sky"), ImageFormat::Png));
    std::fs::write(&file, &picture).unwrap();
    let mut line = command(&format!("raysteps check {input} --report ./mine.png"));
    line.current_dir(&folder).stdin(std::fs::File::open(&file).unwrap());
    assert_eq!(line.output().unwrap().status.code(), Some(2));
    assert!(std::fs::read(&file).unwrap() == picture);
}

for_each_case! { the_report_never_overwrites_the_picture:
    by_name("mine.png"),
    on_stdin("-"),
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
