//! Draws the chapters' figures from the project's own code, and fails when a stored one is stale.

mod bounces;
mod geometry;
mod next_week;
mod optics;
mod pictures;
mod sampling;
mod slips;
mod svg;
mod views;

use std::fs;
use std::path::PathBuf;

use common::{for_each_row, names_in, path};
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
    ("16-motion-blur", "shutter", next_week::shutter),
    ("17-hierarchy", "slabs", next_week::slabs),
    ("18-textures", "cells", next_week::cells),
    ("18-textures", "angles", next_week::angles),
    ("19-noise", "slopes", next_week::slopes),
    ("19-noise", "octaves", next_week::octaves),
    ("20-quads", "quad", next_week::quad),
    ("21-lights", "paths", next_week::paths),
    ("22-instances", "moved-ray", next_week::moved_ray),
    ("23-fog", "free-paths", next_week::free_paths),
    ("24-everything", "nesting", next_week::nesting),
    ("25-densities", "weights", sampling::weights),
    ("26-mixture", "lamp-seen", sampling::lamp_seen),
    ("27-next-event", "two-rays", sampling::two_rays),
    ("27-next-event", "spread", sampling::spread),
];

const ADVICE: &str = "is stale: cargo test-slow redraw -- --ignored";

/// Each diagram's path under `chapters/`, and its text.
fn diagrams() -> impl Iterator<Item = (String, String)> {
    DIAGRAMS.iter().flat_map(|(folder, name, draw)| {
        [("svg", Language::English), ("zh.svg", Language::Chinese)].map(|(ending, language)| {
            (format!("{folder}/figures/{name}.{ending}"), draw(language).finish())
        })
    })
}

fn stored(file: &str) -> PathBuf {
    path("chapters").join(file)
}

#[test]
fn no_diagram_is_stale() {
    for_each_row(diagrams(), |(file, fresh)| {
        assert!(fs::read_to_string(stored(&file)).is_ok_and(|old| old == fresh), "{file} {ADVICE}");
    });
}

#[test]
fn no_picture_is_stale() {
    for_each_row(pictures::all(), |(file, draw)| {
        let is_fresh = image::open(stored(&file)).is_ok_and(|old| old.into_rgb8() == draw());
        assert!(is_fresh, "{file} {ADVICE}");
    });
}

#[test]
#[ignore = "writes into chapters/"]
fn redraw() {
    let place = |file: &str| {
        fs::create_dir_all(stored(file).parent().unwrap()).unwrap();
        stored(file)
    };
    for (file, text) in diagrams() {
        fs::write(place(&file), text).unwrap();
    }
    for (file, draw) in pictures::all() {
        draw().save(place(&file)).unwrap();
    }
}

#[test]
fn every_stored_figure_is_drawn_here_and_shown() {
    let pictures = pictures::all().into_iter().map(|(file, _)| file);
    let drawn: Vec<String> = diagrams().map(|(file, _)| file).chain(pictures).collect();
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
