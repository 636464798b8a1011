//! The model's own programs, right and wrong, and the checker's answer to their pictures.

use image::RgbImage;

use crate::check::mistakes::Definition;
use crate::check::model::Program;
use crate::check::{Diagnosis, Options, Severity, diagnose};
use crate::series::find;

/// A correct step, 16:9.
pub fn step(name: &str) -> Program {
    Program::of_step(find(name).unwrap(), 16.0 / 9.0)
}

pub fn example_values(definition: &Definition) -> Vec<f64> {
    definition.parameters.iter().map(|parameter| parameter.example).collect()
}

/// The program with this variant of the mistake.
pub fn with_mistake(mut program: Program, definition: &Definition, variant: usize) -> Program {
    definition.variants[variant](&mut program, &example_values(definition));
    program
}

pub fn check(image: &RgbImage) -> Diagnosis {
    let header = format!("P6 {} {} 255\n", image.width(), image.height());
    diagnose(&[header.as_bytes(), image].concat(), &Options::default()).unwrap()
}

pub fn blamed(diagnosis: &Diagnosis) -> Vec<&'static str> {
    let mistakes = diagnosis.findings.iter().filter(|found| found.severity == Severity::Mistake);
    mistakes.map(|finding| finding.id()).collect()
}
