//! The checker on slips that nobody has listed. A name must lie in the function that was mutated.

use std::fs;

use rayon::prelude::*;
use raysteps_check::{Diagnosis, Kind, Options, Part, Render, Severity, Verdict, diagnose};

use super::mutation::Mutation;
use super::program::Program;
use super::tracer::render;
use common::scratch;

/// Between them they run all of the tracer.
const STEPS: [&str; 8] = [
    "ch06_world",
    "ch09_acne_fix",
    "ch09_unit_vector",
    "ch09_hemisphere",
    "ch10_fuzz",
    "ch11_hollow_glass",
    "ch12_zoom",
    "ch13_defocus",
];
const MOST_WRONG_PERCENT: usize = 2;
/// Shares no factor with an operation's number of ways, so that the sample meets them all.
const SAMPLE_EVERY: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rating {
    /// The picture is the sound program's, but for noise.
    Harmless,
    Named,
    Unexplained,
    /// Another correct program draws it, or the checker has missed it.
    Passed,
    Misnamed,
}

#[test]
fn a_sample_of_mutants_gets_no_wrong_name() {
    hold_to_floor(SAMPLE_EVERY);
}

#[test]
#[ignore = "takes a quarter of an hour; it prints the manual's row"]
fn all_mutants_get_next_to_no_wrong_name() {
    hold_to_floor(1);
}

fn hold_to_floor(every: usize) {
    let mutants: Vec<_> = mutants().into_iter().enumerate().step_by(every).collect();
    let folder = scratch(&format!("mutants-{every}"));
    let sound = STEPS.map(program).map(|one| Render::read(&ppm(&one, &render(&one))).unwrap());
    let ratings = mutants.par_iter().map(|(number, (mutation, program))| {
        let file = ppm(program, &mutation.during(|| render(program)));
        let sound = STEPS.iter().position(|step| *step == program.step).map(|step| &sound[step]);
        if Render::read(&file).unwrap().compare(sound.unwrap()).difference.is_none() {
            return Rating::Harmless;
        }
        let name =
            format!("{number}-{}-{}", mutation.function().unwrap_or("vectors"), program.step);
        fs::write(folder.join(name).with_extension("ppm"), &file).unwrap();
        rating(*mutation, &diagnose(&file, &Options::default()).unwrap())
    });
    let ratings: Vec<Rating> = ratings.collect();
    let count = |wanted: Rating| ratings.iter().filter(|rating| **rating == wanted).count();
    let (harmful, wrong) = (ratings.len() - count(Rating::Harmless), count(Rating::Misnamed));
    let [named, unexplained, passed] =
        [Rating::Named, Rating::Unexplained, Rating::Passed].map(count);
    println!(
        "| {harmful} mutants | {named} named, {unexplained} unexplained, {passed} passed, {wrong} misnamed |"
    );
    let misnamed = mutants.iter().zip(&ratings).filter(|(_, rating)| **rating == Rating::Misnamed);
    let misnamed: Vec<_> =
        misnamed.map(|((number, (mutation, _)), _)| (number, mutation)).collect();
    assert!(100 * wrong < MOST_WRONG_PERCENT * harmful, "in {}: {misnamed:#?}", folder.display());
    // Silence gives no wrong name either.
    assert!(
        3 * passed < harmful && 10 * named > harmful,
        "{named} named and {passed} passed of {harmful}"
    );
}

fn program(step: &'static str) -> Program {
    let usual = Program::of(step, 1);
    // Many a mutant follows every path to its full depth, so these are kept small.
    let (samples, depth) = (usual.samples.min(20), usual.depth.min(20));
    Program { width: 160, height: 90, samples, depth, ..usual }
}

/// Each mutation once, in one of the steps that run its code.
fn mutants() -> Vec<(Mutation, Program)> {
    let small = |step| Program { width: 32, height: 18, ..program(step) };
    let of_steps = STEPS.map(|step| Mutation::all_in(|| drop(render(&small(step)))));
    let mut mutants: Vec<(Mutation, Program)> = Vec::new();
    for mutation in of_steps.iter().flatten() {
        if mutants.iter().all(|(known, _)| known != mutation) {
            let steps: Vec<_> =
                STEPS.iter().zip(&of_steps).filter(|(_, own)| own.contains(mutation)).collect();
            mutants.push((*mutation, program(steps[mutants.len() % steps.len()].0)));
        }
    }
    mutants
}

fn ppm(program: &Program, pixels: &[u8]) -> Vec<u8> {
    [format!("P6\n{} {}\n255\n", program.width, program.height).as_bytes(), pixels].concat()
}

/// Each mistake that is named must lie in the mutated function, or else its lookalike must.
fn rating(mutation: Mutation, diagnosis: &Diagnosis) -> Rating {
    let kinds = || diagnosis.findings.iter().map(|finding| &finding.kind);
    let blamed = diagnosis.findings.iter().filter(|finding| finding.severity == Severity::Mistake);
    let mut named = blamed.filter_map(|finding| match finding.kind {
        Kind::Mistake(mistake, _) => Some(mistake),
        _ => None,
    });
    let is_true = |named| {
        let mut causes = kinds().filter_map(|kind| match *kind {
            Kind::Mistake(own, _) if own == named => Some(own),
            Kind::Lookalike(own, other, _) if own == named => Some(other),
            _ => None,
        });
        causes.any(|cause| cause.parts().iter().any(|part| parts(mutation).contains(part)))
    };
    match diagnosis.verdict {
        _ if !named.all(is_true) => Rating::Misnamed,
        Verdict::Ok => Rating::Passed,
        Verdict::Mistake => Rating::Named,
        _ => Rating::Unexplained,
    }
}

fn parts(mutation: Mutation) -> &'static [Part] {
    match mutation.function() {
        None => &[Part::Vectors],
        Some("picture") => &[Part::Main],
        Some("bytes") => &[Part::Output],
        Some("camera") => &[Part::Camera],
        Some("light" | "sky") => &[Part::RayColor],
        Some("contact") => &[Part::Hit],
        Some("in_ball") => &[Part::Random],
        // It also makes the unit vector and the hemisphere's.
        Some("matte") => &[Part::Matte, Part::Random],
        Some("metal") => &[Part::Metal],
        Some("glass") => &[Part::Glass],
        Some(other) => panic!("which part of a program is `{other}`?"),
    }
}
