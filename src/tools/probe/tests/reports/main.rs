//! The reports, as they are printed. To read them all, in Chinese:
//! `RAYSTEPS_LANG=zh cargo test -p raysteps-probe --test reports each_slip -- --nocapture`

mod slips;
mod tracer;

use std::env;
use std::process::Command;

use raysteps_probe::probe::Report;
use slips::{SLIPS, Slip};
use tracer::Tracer;

const COLUMNS: usize = 80;
/// `raysteps test` adds up to two lines, for the function's place and the link to its section.
const MOST_LINES: usize = 14;
/// The chapter that brings each idea in, and its name in both languages.
const IDEAS: [(u32, &str, &str); 9] = [
    (7, "random", "随机"),
    (8, "depth", "深度"),
    (8, "gamma", "伽马"),
    (9, "article 09", "文章 09"),
    (10, "fuzz", "模糊度"),
    (11, "glass", "玻璃"),
    (12, "vfov", "视场角"),
    (13, "lens", "镜头"),
    (13, "aperture", "光圈"),
];

/// Ignores the system's language, so that a plain `cargo test` tries both on any machine.
fn is_chinese() -> bool {
    env::var("RAYSTEPS_LANG").is_ok_and(|tag| tag == "zh")
}

fn report(chapter: u32, slip: Option<Slip>) -> Option<Report> {
    raysteps_probe::speak_chinese(is_chinese());
    Tracer::new(chapter, slip).tests().first_failure()
}

/// Fails with every report for which `is_good` does not hold.
fn check_reports(is_good: impl Fn(&(Slip, u32, &str, &str, &str), &Report) -> bool) {
    let mut bad = String::new();
    for row @ &(slip, chapter, ..) in SLIPS {
        let report = report(chapter, Some(slip)).unwrap_or_else(|| panic!("{slip:?} passes"));
        if !is_good(row, &report) {
            bad += &format!("{slip:?}: {report}\n");
        }
    }
    assert!(bad.is_empty(), "{bad}");
}

#[test]
fn the_tracer_passes_without_a_slip() {
    for chapter in [2, 6, 7, 8, 9, 10, 11, 12, 13] {
        assert_eq!(report(chapter, None), None, "chapter {chapter}");
    }
}

#[test]
fn each_slip_is_traced_to_its_function_and_explained() {
    check_reports(|&(slip, _, function, english, chinese), report| {
        println!("--- {slip:?}\n{report}");
        let words = if is_chinese() { chinese } else { english };
        report.function == function && report.text.contains(words)
    });
}

#[test]
fn no_report_speaks_of_what_a_later_chapter_brings() {
    check_reports(|&(_, chapter, ..), report| {
        let text = report.text.to_lowercase();
        let mut later = IDEAS.iter().filter(|idea| idea.0 > chapter);
        !later.any(|(_, english, chinese)| text.contains(english) || text.contains(chinese))
    });
}

#[test]
fn every_report_fits_a_small_screen() {
    let width = |line: &str| line.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum::<usize>();
    check_reports(|_, report| {
        let heights = report.text.lines().map(|line| width(line).div_ceil(COLUMNS).max(1));
        heights.sum::<usize>() <= MOST_LINES
    });
}

/// A process has one language, so this runs the other tests again in a new one.
#[test]
fn all_of_that_holds_in_the_other_language() {
    let output = Command::new(env::current_exe().unwrap())
        .args(["--skip", "other_language"])
        .env("RAYSTEPS_LANG", if is_chinese() { "en" } else { "zh" })
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
