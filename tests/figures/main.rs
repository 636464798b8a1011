//! Draws the chapters' figures from the steps' own code, and fails when a stored one is stale.

#[path = "../common/mod.rs"]
mod common;
mod lobes;

use common::steps::{ACNE_FIX, DIFFUSE, Watched};
use common::{SHADOW, brightness, case, path, render, run_cases, snapshot};
use image::{Rgb, RgbImage};
use raysteps::internal::{difference, panels, resized};
use raysteps::{Color, Random, RayColor, gamma_2, two_spheres};

const WIDTH: u32 = 400;
const HEIGHT: u32 = 225;

type Draw = fn() -> RgbImage;

const FIGURES: [(&str, Draw); 6] = [
    ("08-diffuse/ramp.png", ramp),
    ("08-diffuse/changes.png", || changes(&["ch07_antialiasing", "ch08_diffuse", "ch08_gamma"])),
    ("09-ideal-scattering/self-hits.png", self_hits),
    ("09-ideal-scattering/lobes.png", lobes::figure),
    ("09-ideal-scattering/hemisphere.png", hemisphere),
    ("09-ideal-scattering/changes.png", || {
        let hemispheres = ["ch09_hemisphere_as_published", "ch09_hemisphere"];
        changes(&[&["ch08_gamma", "ch09_acne_fix", "ch09_unit_vector"], &hemispheres[..]].concat())
    }),
];

fn main() -> std::process::ExitCode {
    let cases = FIGURES.into_iter().flat_map(|(file, draw)| {
        let is_fresh = move || {
            let stored = image::open(path("chapters").join(file)).map(|stored| stored.into_rgb8());
            let is_fresh = stored.is_ok_and(|stored| stored == draw());
            assert!(is_fresh, "{file} is stale: cargo test redraw -- --ignored");
        };
        let redraw = move || draw().save(path("chapters").join(file)).unwrap();
        [
            case(format!("{file}::is_not_stale"), is_fresh),
            case(format!("{file}::redraw"), redraw).with_ignored_flag(true),
        ]
    });
    run_cases(cases.collect())
}

fn sheet(columns: u32, labelled: &[(String, RgbImage)]) -> RgbImage {
    panels(
        columns,
        &labelled.iter().map(|(label, picture)| (label.as_str(), picture)).collect::<Vec<_>>(),
    )
}

/// Light from 0 to 1 in equal steps, over stripes that mix black and white half and half.
fn ramp() -> RgbImage {
    let ramp = |encode: fn(Color) -> Color| {
        RgbImage::from_fn(810, 72, |x, y| match (x / 90, y) {
            (4, 40..) => Rgb([if y % 4 < 2 { 255 } else { 0 }; 3]),
            (step, _) => Rgb([(255.999 * encode(f64::from(step) / 8.0 * Color::WHITE).x) as u8; 3]),
        })
    };
    panels(
        1,
        &[
            ("linear: light 0, 1/8 ... 1 stored as it is", &ramp(|light| light)),
            ("gamma 2: its square root stored", &ramp(gamma_2)),
        ],
    )
}

/// What each step does to the picture of the one before it.
fn changes(steps: &[&str]) -> RgbImage {
    let small = |step: &str| resized(&snapshot(step), WIDTH, HEIGHT);
    let panel = |pair: &[&str]| {
        let (before, after) = (small(pair[0]), small(pair[1]));
        let mut changes: Vec<u8> =
            before.iter().zip(after.iter()).map(|(a, b)| a.abs_diff(*b)).collect();
        changes.sort_unstable();
        let full_scale = i32::from(changes[changes.len() * 995 / 1000]);
        (format!("{} (deepest: {full_scale})", pair[1]), difference(&before, &after, full_scale))
    };
    sheet(2, &steps.windows(2).map(panel).collect::<Vec<_>>())
}

/// The share of first bounces that hit their own start: white for none, red for all.
fn self_hits() -> RgbImage {
    let panel = |(test, ray_color, is_strict): (&str, RayColor, bool)| {
        let (mut rng, mut bounces, mut self_hits) = (Random::new(1), 0, 0);
        let picture = RgbImage::from_fn(264, 148, |x, y| {
            let world = Watched::new(two_spheres(), is_strict);
            let square = [
                [x, x + 1].map(|x| f64::from(x) / 264.0),
                [148 - y, 147 - y].map(|y| f64::from(y) / 148.0),
            ];
            world.mean_color(ray_color, 2, square, 32, &mut rng);
            let (bounced, hit_itself) =
                (world.rays.into_inner() - 32, world.self_hits.into_inner());
            (bounces, self_hits) = (bounces + bounced, self_hits + hit_itself);
            let pale = (255 * hit_itself).checked_div(bounced).map(|red| 255 - red as u8);
            Rgb(pale.map_or([205, 220, 240], |pale| [255, pale, pale]))
        });
        (format!("{test}: {}%", (100 * self_hits + bounces / 2) / bounces), picture)
    };
    sheet(
        3,
        &[("t >= 0", DIFFUSE, false), ("t > 0", DIFFUSE, true), ("t >= 0.001", ACNE_FIX, false)]
            .map(panel),
    )
}

fn hemisphere() -> RgbImage {
    let panel = |(rule, step, depth): (&str, &str, u32)| {
        let picture = render(&format!("{step} --depth {depth} --fast"));
        (
            format!("{rule}, depth {depth}: {:.0}", brightness(&picture, SHADOW)),
            resized(&picture, WIDTH, HEIGHT),
        )
    };
    let (published, corrected) = ("ch09_hemisphere_as_published", "ch09_hemisphere");
    sheet(
        2,
        &[
            ("N + h", published, 2),
            ("N + h", published, 50),
            ("h", corrected, 2),
            ("h", corrected, 50),
        ]
        .map(panel),
    )
}
