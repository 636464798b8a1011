//! `init`, `test` and `watch`, on a learner's project.

#[cfg(target_os = "linux")]
mod any_language;
pub mod from_pages;
mod init;
mod present_code;
mod rounds;
#[cfg(target_os = "linux")]
mod screen;
mod shapes;
mod slips;
mod unusual_builds;

use common::project::{Edits, Project};
use common::{for_each_row, path};
use slips::{SLIPS, Slip, VARIANTS};

#[test]
fn each_slip_is_traced_to_its_function() {
    for_each_row(SLIPS, is_traced);
}

#[test]
fn no_correct_variant_is_accused() {
    for_each_row(VARIANTS, passes);
}

fn is_traced(&(chapter, old, new, function, words): &Slip) {
    let project = Project::new(chapter, &[(old, new)]);
    let (status, answer) = project.test("--no-picture");
    let report = answer["message"].to_string();
    assert!(
        status == 1 && answer["function"] == function && report.contains(words),
        "{new}:\n{report}"
    );

    let place = answer["place"].to_string();
    let (file, line) = place.split_once(':').expect("the function is found");
    let source = project.read(file);
    let definition = source.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap();
    assert!(
        definition.contains(&format!("fn {}(", function.rsplit("::").next().unwrap())),
        "{place}"
    );
    let page = report.rsplit(' ').next().unwrap().split('#').next().unwrap();
    assert!(path(page).exists(), "{report}");
}

fn passes(&(name, chapter, edits): &(&str, u32, Edits)) {
    let (status, answer) = Project::new(chapter, edits).test("--no-picture");
    assert!(status == 0 && answer["tested"].contains("ray_color"), "{name}: {answer:#}");
    assert!(answer["untested"].is_empty(), "{name}: {answer:#}");
}
