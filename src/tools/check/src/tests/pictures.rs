//! The model's own programs, right and wrong, and the checker's answer to their pictures.

use image::RgbImage;

use crate::mistakes::Definition;
use crate::model::{Program, render};
use crate::{Diagnosis, Options, Severity, Target, diagnose};
use raysteps::series::find;

/// A correct step, 16:9.
pub fn step(name: &str) -> Program {
    Program::of_step(find(name).unwrap(), 16.0 / 9.0)
}

/// The numbers of the gallery's picture. A wrong sign in `cross` stands for its other typos.
pub fn example_values(definition: &Definition) -> Vec<f64> {
    if definition.cases > 1 { vec![4.0] } else { definition.starts[0].to_vec() }
}

/// The program with this variant of the mistake.
pub fn with_mistake(mut program: Program, definition: &Definition, variant: usize) -> Program {
    definition.variants[variant](&mut program, &example_values(definition));
    program
}

pub fn picture(program: &Program) -> RgbImage {
    render(program, 256, 144, if program.bounces() { 32 } else { 16 })
}

pub fn check(image: &RgbImage) -> Diagnosis {
    check_as(image, "")
}

/// The answer with `--step`, if this names one.
pub fn check_as(image: &RgbImage, target: &str) -> Diagnosis {
    let options = Options { target: Target::parse(target), ..Options::default() };
    diagnose(&ppm(image), &options).unwrap()
}

pub fn ppm(image: &RgbImage) -> Vec<u8> {
    [format!("P6 {} {} 255\n", image.width(), image.height()).as_bytes(), image].concat()
}

pub fn blamed(diagnosis: &Diagnosis) -> Vec<&'static str> {
    let mistakes = diagnosis.findings.iter().filter(|found| found.severity == Severity::Mistake);
    mistakes.map(|finding| finding.id()).collect()
}
