//! The figures that are pixels. They hold no text: the page labels them in its own language.

use image::{Rgb, RgbImage, imageops};
use raysteps::canvas::{difference, resized};
use raysteps::{Color, HitRecord, Hittable, HittableList, Random, Ray, RayColor};
use raysteps::{gamma_2, two_spheres};

use super::slips::{SLIPS, side_by_side};
use crate::ray_color_of;
use common::measures::{deepest_change, self_hits, small};
use common::steps::Watched;
use common::{render, snapshot};

pub type Draw = Box<dyn Fn() -> RgbImage>;

/// Each one's path under `chapters/`, and how it is drawn.
pub fn all() -> Vec<(String, Draw)> {
    let mut all: Vec<(String, Draw)> = vec![
        ("07-antialiasing/figures/before.png".into(), Box::new(|| enlarged("ch06_world"))),
        ("07-antialiasing/figures/after.png".into(), Box::new(|| enlarged("ch07_antialiasing"))),
        ("08-diffuse/figures/ramp-linear.png".into(), Box::new(|| ramp(|light| light))),
        ("08-diffuse/figures/ramp-gamma.png".into(), Box::new(|| ramp(gamma_2))),
        ("where-next/figures/lamp.png".into(), Box::new(|| render("next_lamp"))),
    ];
    let mut add = |folder: &str, name: String, draw: Draw| {
        all.push((format!("{folder}/figures/{name}.png"), draw))
    };
    for step in ["ch08_diffuse", "ch08_gamma"] {
        add("08-diffuse", format!("change-{}", &step[5..]), Box::new(|| change(step)));
    }
    let folder = "09-ideal-scattering";
    for step in
        ["ch09_acne_fix", "ch09_unit_vector", "ch09_hemisphere_as_published", "ch09_hemisphere"]
    {
        add(folder, format!("change-{}", &step[5..]), Box::new(|| change(step)));
    }
    for test in ["inclusive", "strict", "cured"] {
        add(folder, format!("self-hits-{test}"), Box::new(|| self_hits(test, ray_color_of).0));
    }
    for step in ["ch09_hemisphere_as_published", "ch09_hemisphere"] {
        let deep = move || resized(&render(&format!("{step} --depth 50 --fast")), 400, 225);
        add(folder, format!("{}-2", &step[5..]), Box::new(|| small(step)));
        add(folder, format!("{}-50", &step[5..]), Box::new(deep));
    }
    let stages = [
        (ray_color_of("ch09_hemisphere"), f64::MIN_POSITIVE),
        (ray_color_of("ch09_hemisphere"), 0.001),
        (ray_color_of("ch09_unit_vector"), 0.001),
    ];
    for (number, (ray_color, t_min)) in (1..).zip(stages) {
        add(
            "fourth-edition",
            format!("stage-{number}"),
            Box::new(move || without_gamma(ray_color, t_min)),
        );
    }
    add(
        "fourth-edition",
        "stage-4".into(),
        Box::new(|| render("ch09_unit_vector --depth 50 --width 256")),
    );
    for (folder, name, draw) in SLIPS {
        add(folder, (*name).into(), Box::new(|| side_by_side(*draw)));
    }
    // The snapshots of these are too small to show them off.
    for (folder, line) in [
        ("24-everything", "ch24_everything --width 300 --samples 200"),
        ("27-next-event", "ch27_next_event --width 400"),
    ] {
        add(folder, "large".into(), Box::new(|| render(line)));
    }
    all
}

/// The two spheres, with this `t_min` in place of the step's.
struct Nearest(HittableList, f64);

impl Hittable for Nearest {
    fn hit(&self, ray: &Ray, _: f64, t_max: f64) -> Option<HitRecord> {
        self.0.hit(ray, self.1, t_max)
    }
}

fn without_gamma(ray_color: RayColor, t_min: f64) -> RgbImage {
    let (world, mut rng) = (Watched::new(Nearest(two_spheres(), t_min), false), Random::new(1));
    RgbImage::from_fn(256, 144, |x, y| {
        let square = [
            [x, x + 1].map(|x| f64::from(x) / 256.0),
            [144 - y, 143 - y].map(|y| f64::from(y) / 144.0),
        ];
        Rgb(world
            .mean_color(ray_color, 50, square, 100, &mut rng)
            .to_array()
            .map(|light| (256.0 * light) as u8))
    })
}

/// A piece of the sphere's outline, with each pixel as a square.
fn enlarged(step: &str) -> RgbImage {
    let piece = imageops::crop_imm(&snapshot(step), 150, 50, 40, 24).to_image();
    imageops::resize(&piece, 320, 192, imageops::FilterType::Nearest)
}

/// Light from 0 to 1 in equal steps, over stripes that mix black and white half and half.
fn ramp(encode: fn(Color) -> Color) -> RgbImage {
    RgbImage::from_fn(324, 64, |x, y| match (x / 36, y) {
        (4, 32..) => Rgb([if y % 4 < 2 { 255 } else { 0 }; 3]),
        (step, _) => Rgb([(255.999 * encode(f64::from(step) / 8.0 * Color::WHITE).x) as u8; 3]),
    })
}

/// What the step does to the picture of the one before it.
fn change(step: &str) -> RgbImage {
    let ([before, after], deepest) = deepest_change(step);
    difference(&before, &after, deepest)
}
