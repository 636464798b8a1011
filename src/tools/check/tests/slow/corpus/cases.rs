//! The corpus: seeded programs, correct and faulty, and the files that their authors would bring.

use std::io::Cursor;
use std::ops::Range;

use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};

use super::numbers::Dice;
use super::program::Program;
use super::scenes;
use super::slips::{Expected, SLIPS};
use super::tracer::render;

const STEPS: [&str; 20] = [
    "ch01_gradient",
    "ch02_sky",
    "ch03_sphere",
    "ch04_normals",
    "ch06_world",
    "ch07_antialiasing",
    "ch08_diffuse",
    "ch08_gamma",
    "ch09_acne_fix",
    "ch09_unit_vector",
    "ch09_hemisphere",
    "ch10_metal",
    "ch10_fuzz",
    "ch11_refraction",
    "ch11_total_reflection",
    "ch11_hollow_glass",
    "ch12_wide_view",
    "ch12_distant_view",
    "ch12_zoom",
    "ch13_defocus",
];

const OWN_SCENES: Range<usize> = 0..108;
/// Never tune to these: they show what to expect of scenes that nobody has looked at.
const HELD_OUT_SCENES: Range<usize> = 1000..1216;

#[derive(Clone, Copy)]
pub enum Truth {
    Correct,
    /// Correct, and then scaled, cropped, framed or compressed.
    Screenshot,
    /// Correct, in a scene that its author has changed.
    OwnScene,
    /// The same, and kept out of all tuning.
    HeldOutScene,
    Faulty(&'static Expected),
}

pub struct Case {
    pub name: String,
    pub truth: Truth,
    pub program: Program,
}

pub fn all() -> Vec<Case> {
    let correct = |kind: &str, truth: Truth, number: usize, seed: usize| {
        let (step, seed) = (STEPS[number % STEPS.len()], seed as u64);
        let program = Program::of(step, seed).varied(&mut Dice::new(seed));
        Case { name: format!("{kind}_{number:03}"), truth, program }
    };
    let mut cases: Vec<Case> = (0..200).map(|n| correct("correct", Truth::Correct, n, n)).collect();
    cases.extend((0..40).map(|n| correct("screenshot", Truth::Screenshot, n, 1000 + n)));
    cases.extend(OWN_SCENES.map(own_scene));
    cases.extend(HELD_OUT_SCENES.map(|n| Case { truth: Truth::HeldOutScene, ..own_scene(n) }));
    for expected @ Expected(slip, steps, ..) in SLIPS {
        for (number, step) in (0..).zip(*steps) {
            let mut program = Program { slip: Some(*slip), ..Program::of(step, number) };
            program.edition += number as u32;
            let name = format!("faulty_{slip:?}_{number}");
            cases.push(Case { name, truth: Truth::Faulty(expected), program });
        }
    }
    cases
}

fn own_scene(number: usize) -> Case {
    // Chapters 01 and 02 have next to nothing to change.
    let (step, seed) = (STEPS[2 + number % (STEPS.len() - 2)], 2000 + number as u64);
    let dice = &mut Dice::new(seed);
    let usual = Program { edition: dice.pick(&[1, 3, 4]), ..Program::of(step, seed) };
    let (program, changes) = scenes::own(usual, dice);
    Case { name: format!("own_{number:03}_{changes}"), truth: Truth::OwnScene, program }
}

impl Case {
    /// The bytes of the learner's file.
    pub fn file(&self) -> Vec<u8> {
        let Program { width, height, seed, .. } = self.program;
        let pixels = render(&self.program);
        if matches!(self.truth, Truth::Screenshot) {
            let picture = RgbImage::from_raw(width, height, pixels).unwrap();
            return screenshot(picture, &mut Dice::new(!seed));
        }
        [format!("P6\n{width} {height}\n255\n").into_bytes(), pixels].concat()
    }
}

fn screenshot(picture: RgbImage, dice: &mut Dice) -> Vec<u8> {
    let scale = dice.pick(&[1.0, 1.0, 1.25, 1.5, 2.0]);
    let [width, height] = [picture.width(), picture.height()].map(|n| f64::from(n) * scale);
    let mut shot = imageops::resize(&picture, width as u32, height as u32, FilterType::Triangle);
    if dice.pick(&[true, false, false]) {
        let [left, top] = [width, height].map(|size| (size * dice.within(0.0, 0.08)) as u32);
        let [width, height] = [width, height].map(|size| (size * dice.within(0.8, 0.92)) as u32);
        shot = imageops::crop_imm(&shot, left, top, width, height).to_image();
    }
    if dice.pick(&[true, false]) {
        let desk = Rgb([dice.pick(&[30, 128, 240]); 3]);
        let mut window = RgbImage::from_pixel(shot.width() + 60, shot.height() + 70, desk);
        imageops::replace(&mut window, &shot, 25, 45);
        shot = window;
    }
    let format = dice.pick(&[ImageFormat::Png, ImageFormat::Png, ImageFormat::Jpeg]);
    let mut file = Cursor::new(Vec::new());
    shot.write_to(&mut file, format).unwrap();
    file.into_inner()
}
