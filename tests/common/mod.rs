//! What the test programs share: the real binaries, and measurements of their pictures.
#![allow(dead_code, unused_macros, reason = "each test program uses its own part of this")]

pub mod by_chapter;
pub mod measures;
pub mod project;
pub mod steps;
pub mod watch;

use std::fs;
use std::io::{Cursor, Write};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use image::{DynamicImage, ImageFormat, RgbImage};
use jzon::JsonValue;
use raysteps::Language;
use raysteps::internal::LANGUAGE_VARIABLE;

/// A rectangle of a 600×337 picture: columns, then rows from the top.
pub type Region = (Range<u32>, Range<u32>);

pub const SHADOW: Region = (285..315, 262..272);
pub const GROUND: Region = (20..140, 280..330);
pub const SPHERE: Region = (270..330, 120..180);
pub const SKY: Region = (0..600, 0..60);

/// Tries every row of a table, so that one failure hides no other. `test` fails by panicking.
#[track_caller]
pub fn for_each_row<Row>(rows: impl IntoIterator<Item = Row>, test: impl Fn(Row)) {
    let outcomes: Vec<_> =
        rows.into_iter().map(|row| catch_unwind(AssertUnwindSafe(|| test(row)))).collect();
    let failures = outcomes.iter().filter(|outcome| outcome.is_err()).count();
    assert!(!outcomes.is_empty(), "the table is empty");
    assert!(failures == 0, "{failures} of {} rows failed", outcomes.len());
}

/// Fails a test that a reader runs: with these words, in their language, and nothing about a panic.
macro_rules! fail {
    ($($words:tt)*) => {{
        println!("{}", raysteps::say_in!(crate::common::readers_language(), $($words)*));
        std::panic::resume_unwind(Box::new(()))
    }};
}

/// The language that a step would speak here.
pub fn readers_language() -> Language {
    let tag = std::env::var(LANGUAGE_VARIABLE).ok().or_else(sys_locale::get_locale);
    tag.and_then(|tag| Language::parse(&tag)).unwrap_or_default()
}

/// A module with one test for each case, which calls the function of the module's name.
macro_rules! for_each_case {
    ($test:ident: $($case:ident($($argument:expr),*),)*) => {
        mod $test {
            #[allow(unused_imports, reason = "only some arguments need it")]
            use super::*;
            $(#[test] fn $case() { super::$test($($argument),*) })*
        }
    };
}

/// A module for each step, with these tests, so that `cargo test ch05_half_b` picks that step's.
/// Each calls the function of its name with the step's row in the table.
macro_rules! for_each_step {
    ($($test:ident),*) => {
        for_each_step!([$($test),*]:
            ch01_gradient ch02_sky ch03_sphere ch04_normals ch05_half_b ch06_world
            ch07_antialiasing ch08_diffuse ch08_gamma ch09_acne_fix ch09_unit_vector
            ch09_hemisphere_as_published ch09_hemisphere ch10_metal ch10_fuzz ch11_refraction
            ch11_total_reflection ch11_hollow_glass ch12_wide_view ch12_distant_view ch12_zoom
            ch13_defocus ch14_final_scene
        );
    };
    ($tests:tt: $($step:ident)*) => {
        $(for_each_step!($step $tests);)*

        #[test]
        fn no_step_is_left_out() {
            let names: Vec<_> = raysteps::series::STEPS.iter().map(|step| step.name).collect();
            assert_eq!(names, [$(stringify!($step)),*], "see `for_each_step` in tests/common/mod.rs");
        }
    };
    ($step:ident [$($test:ident),*]) => {
        mod $step {
            $(#[test] fn $test() { super::$test(raysteps::series::find(stringify!($step)).unwrap()) })*
        }
    };
}

/// A path in the package.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// The built binary of this name.
pub fn binary(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_raysteps"))
        .with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX))
}

/// A command line such as `ch08_gamma --depth 5`, ready to run.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(binary(words.next().unwrap()));
    command.args(words).env_remove("RAYSTEPS_SIMD").env("RAYSTEPS_LANG", "en");
    command
}

/// The stdout of a command that must succeed.
pub fn stdout(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?} failed: {}", stderr(&output));
    output.stdout
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// The picture that a command line writes to stdout.
pub fn render(line: &str) -> RgbImage {
    parse_ppm(&stdout(&mut command(line)))
}

pub fn parse_ppm(plain: &[u8]) -> RgbImage {
    let text = str::from_utf8(plain).unwrap();
    let mut numbers =
        text.split_ascii_whitespace().skip(1).map(|word| word.parse::<u32>().unwrap());
    let (width, height) = (numbers.next().unwrap(), numbers.next().unwrap());
    RgbImage::from_raw(width, height, numbers.skip(1).map(|value| value as u8).collect()).unwrap()
}

/// The PPM that a step's command line writes, drawn with `--fast`.
pub fn ppm(line: &str) -> Vec<u8> {
    stdout(command(line).arg("--fast"))
}

pub fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// What `raysteps check` does with this file on its stdin.
pub fn run_check(arguments: &str, file: &[u8]) -> Output {
    let mut command = command(&format!("raysteps check {arguments}"));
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

/// Its answer, whose verdict must agree with its exit status.
pub fn check(flags: &str, file: &[u8]) -> JsonValue {
    let output = run_check(&format!("--json {flags} -"), file);
    let answer = jzon::parse(&String::from_utf8_lossy(&output.stdout))
        .unwrap_or_else(|_| panic!("{}", stderr(&output)));
    assert_eq!(output.status.code(), Some(i32::from(answer["verdict"] != "ok")));
    answer
}

/// The ids of the mistakes in that answer.
pub fn blamed(answer: &JsonValue) -> Vec<&str> {
    let mistakes = answer["findings"].members().filter(|finding| finding["severity"] == "mistake");
    mistakes.map(|finding| finding["id"].as_str().unwrap()).collect()
}

pub fn snapshot(step: &str) -> RgbImage {
    image::open(path(&format!("snapshots/{step}.snap.png"))).unwrap().into_rgb8()
}

/// The mean of all 8-bit values in the region.
pub fn brightness(picture: &RgbImage, (columns, rows): Region) -> f64 {
    let count = 3 * columns.len() * rows.len();
    let values = rows.flat_map(|y| columns.clone().flat_map(move |x| picture[(x, y)].0));
    values.map(f64::from).sum::<f64>() / count as f64
}

/// An empty folder for one test.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The names in a folder, sorted.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The Rust files in and under a folder.
pub fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let inside = |place: PathBuf| if place.is_dir() { rust_files(&place) } else { vec![place] };
    let files = names_in(folder).into_iter().flat_map(|name| inside(folder.join(name)));
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// What a terminal shows when this shell line runs in `folder`. It needs util-linux's `script`.
#[cfg(target_os = "linux")]
pub fn on_terminal(folder: &Path, line: &str) -> String {
    let mut script = Command::new("script");
    script
        .args(["--quiet", "--command", line, "/dev/null"])
        .current_dir(folder)
        .stdin(Stdio::null());
    let search_path = format!(
        "{}:{}",
        binary("raysteps").parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    script
        .env("PATH", search_path)
        .env("TERM", "xterm")
        .env("RAYSTEPS_LANG", "en")
        .env_remove("NO_COLOR");
    String::from_utf8(stdout(&mut script)).unwrap()
}
