//! Draws the chapters' figures from the project's own code, and fails when a stored one is stale.

mod bounces;
#[path = "../common/mod.rs"]
mod common;
mod geometry;
mod optics;
mod pictures;
mod svg;
mod views;

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use common::{case, names_in, path, run_cases};
use libtest_mimic::Trial;
use raysteps::Language;
use svg::Diagram;

type Draw = fn(Language) -> Diagram;

const DIAGRAMS: &[(&str, &str, Draw)] = &[
    ("01-first-picture", "pixels", geometry::pixels),
    ("02-rays-and-sky", "vectors", geometry::vectors),
    ("02-rays-and-sky", "viewport", geometry::viewport),
    ("03-sphere", "quadratic", geometry::quadratic),
    ("04-normals", "normals", geometry::normals),
    ("05-half-b", "half-chord", geometry::half_chord),
    ("06-world", "faces", geometry::faces),
    ("06-world", "nearest", geometry::nearest),
    ("07-antialiasing", "samples", geometry::samples),
    ("08-diffuse", "tangent-ball", bounces::tangent_ball),
    ("08-diffuse", "rounded-point", bounces::rounded_point),
    ("09-ideal-scattering", "targets", bounces::targets),
    ("09-ideal-scattering", "cone", bounces::cone),
    ("09-ideal-scattering", "cosine-law", bounces::cosine_law),
    ("09-ideal-scattering", "lobes", bounces::lobes),
    ("10-metal", "reflection", optics::reflection),
    ("10-metal", "fuzz", optics::fuzz),
    ("11-glass", "snell", optics::snell),
    ("11-glass", "critical-angle", optics::critical_angle),
    ("11-glass", "shell", optics::shell),
    ("12-camera", "field-of-view", views::field_of_view),
    ("12-camera", "basis", views::basis),
    ("13-defocus", "lens", views::lens),
    ("14-final-scene", "boxes", views::boxes),
    ("15-fast", "lanes", views::lanes),
];

fn main() -> std::process::ExitCode {
    let (mut cases, mut files) = (Vec::new(), Vec::new());
    for &(folder, name, draw) in DIAGRAMS {
        for (ending, language) in [("svg", Language::English), ("zh.svg", Language::Chinese)] {
            let file = format!("{folder}/figures/{name}.{ending}");
            cases.extend(check_and_redraw(
                &file,
                move |stored| {
                    fs::read_to_string(stored).is_ok_and(|text| text == draw(language).finish())
                },
                move |stored| fs::write(stored, draw(language).finish()).unwrap(),
            ));
            files.push(file);
        }
    }
    for (file, draw) in pictures::all() {
        let draw = Arc::new(draw);
        let fresh = Arc::clone(&draw);
        cases.extend(check_and_redraw(
            &file,
            move |stored| image::open(stored).is_ok_and(|picture| picture.into_rgb8() == fresh()),
            move |stored| draw().save(stored).unwrap(),
        ));
        files.push(file);
    }
    cases.push(case("every_stored_figure_is_drawn_here_and_shown", move || none_is_stray(&files)));
    run_cases(cases)
}

fn check_and_redraw(
    file: &str,
    is_fresh: impl Fn(PathBuf) -> bool + Send + 'static,
    redraw: impl Fn(PathBuf) + Send + 'static,
) -> [Trial; 2] {
    let [stored, new] = [(); 2].map(|()| path("chapters").join(file));
    let advice = format!("{file} is stale: cargo test redraw -- --ignored");
    let redraw = move || {
        fs::create_dir_all(new.parent().unwrap()).unwrap();
        redraw(new);
    };
    [
        case(format!("{file}::is_not_stale"), move || assert!(is_fresh(stored), "{advice}")),
        case(format!("{file}::redraw"), redraw).with_ignored_flag(true),
    ]
}

fn none_is_stray(drawn: &[String]) {
    let figures = |folder: &String| path(&format!("chapters/{folder}/figures"));
    for folder in names_in(&path("chapters")).iter().filter(|folder| figures(folder).exists()) {
        for name in names_in(&figures(folder)) {
            assert!(
                drawn.contains(&format!("{folder}/figures/{name}")),
                "nothing draws {folder}/{name}"
            );
            let page = if name.contains(".zh.") { "README.zh.md" } else { "README.md" };
            let page = fs::read_to_string(figures(folder).with_file_name(page)).unwrap();
            assert!(page.contains(&format!("(figures/{name})")), "{folder} does not show {name}");
        }
    }
}
