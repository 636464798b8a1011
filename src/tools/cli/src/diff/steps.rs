//! The steps' code and snapshots, carried inside the tool so that it needs no checkout.

use raysteps::check::Render;
use raysteps::series::Entry;

/// A step's name, its source, and its snapshot as a PNG.
type Carried = (&'static str, &'static str, &'static [u8]);

macro_rules! carried {
    ($($folder:literal: $($step:ident)*,)*) => {
        &[$($((
            stringify!($step),
            include_str!(concat!("../../../../../chapters/", $folder, "/", stringify!($step), ".rs")),
            include_bytes!(concat!("../../../../../snapshots/", stringify!($step), ".snap.png")),
        ),)*)*]
    };
}

const CARRIED: &[Carried] = carried![
    "01-first-picture": ch01_gradient,
    "02-rays-and-sky": ch02_sky,
    "03-sphere": ch03_sphere,
    "04-normals": ch04_normals,
    "05-half-b": ch05_half_b,
    "06-world": ch06_world,
    "07-antialiasing": ch07_antialiasing,
    "08-diffuse": ch08_diffuse ch08_gamma,
    "09-ideal-scattering": ch09_acne_fix ch09_unit_vector ch09_hemisphere_as_published ch09_hemisphere,
    "10-metal": ch10_metal ch10_fuzz,
    "11-glass": ch11_refraction ch11_total_reflection ch11_hollow_glass,
    "12-camera": ch12_wide_view ch12_distant_view ch12_zoom,
    "13-defocus": ch13_defocus,
    "14-final-scene": ch14_final_scene,
];

fn carried(step: &Entry) -> &'static Carried {
    CARRIED.iter().find(|(name, ..)| *name == step.name).expect("every step is listed here")
}

pub fn source(step: &Entry) -> &'static str {
    carried(step).1
}

pub fn picture(step: &Entry) -> Render {
    Render::read(carried(step).2).expect("a snapshot is a PNG")
}
