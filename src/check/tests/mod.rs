//! Tests that need the checker's insides. `tests/check.rs` runs the command itself.

mod gallery;
mod reading;

use crate::internal::find;
use image::RgbImage;

use super::answer::{Answer, Verdict};
use super::expectation::Expectation;
use super::mistakes::{self, Mistake};
use super::model::Program;
use super::model::scenes::Choice;
use super::{explain, report, search};
use crate::check::measure::picture::{Format, Picture};

/// A correct step, 16:9.
fn step(name: &str) -> Program {
    Expectation::of(find(name).unwrap(), 16.0 / 9.0).program
}

fn mistake(id: &str) -> &'static Mistake {
    mistakes::all().find(|mistake| mistake.id == id).unwrap()
}

fn make(mistake: &Mistake, program: &mut Program) {
    mistake.effects[0](program, &mistake.dials.iter().map(|dial| dial.example).collect::<Vec<_>>());
}

fn example(mistake: &Mistake, width: u32, samples: u32) -> RgbImage {
    let mut program = step(mistake.example);
    make(mistake, &mut program);
    report::render(&program, width, width * 9 / 16, samples)
}

fn check(image: &RgbImage) -> Answer {
    let levels = image.pixels().map(|pixel| pixel.0.map(f32::from)).collect();
    let picture =
        Picture::new(image.width() as usize, image.height() as usize, levels, Format::Ppm);
    explain::answer(&picture, &search::diagnose(&picture), None)
}

fn blamed(answer: &Answer) -> Vec<&'static str> {
    answer.findings.iter().filter(|finding| finding.is_mistake).map(|finding| finding.id).collect()
}

#[test]
fn every_listed_mistake_is_named_and_no_other() {
    let outcomes = mistakes::all().map(|mistake| (mistake.id, check(&example(mistake, 192, 64))));
    let wrong = outcomes
        .filter(|(id, answer)| answer.verdict != Verdict::Mistake || blamed(answer) != [*id]);
    let wrong: Vec<_> = wrong
        .map(|(id, answer)| format!("{id}: {:?} {:?}", answer.verdict, blamed(&answer)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn two_mistakes_at_once_are_both_named() {
    for ids in [
        ["sky_wrong_axis", "positive_random_vector"],
        ["no_absorption", "positive_random_vector"],
        ["channels_swapped", "upside_down"],
    ] {
        let mut program = step("ch09_unit_vector");
        ids.iter().for_each(|id| make(mistake(id), &mut program));
        let mut found = blamed(&check(&report::render(&program, 192, 108, 32)));
        found.sort_by_key(|id| ids.iter().position(|wanted| wanted == id));
        assert_eq!(found, ids);
    }
}

#[test]
fn an_unlisted_mistake_is_placed_but_not_named() {
    let unlisted: [(&str, Choice); 3] = [
        ("shading", |p| {
            p.aim = |_, normal, random| normal + crate::Vec3::new(random.x, random.y, random.x)
        }),
        ("sky", |p| p.sky_t = |direction| direction.unit_vector().y.powi(2)),
        ("geometry", |p| {
            p.spheres[1] = crate::Sphere::new(crate::Vec3::new(0.0, -10.5, -1.0), 10.0)
        }),
    ];
    for (layer, change) in unlisted {
        let mut program = step("ch09_unit_vector");
        change(&mut program);
        let answer = check(&report::render(&program, 192, 108, 32));
        assert_eq!(
            (answer.verdict, blamed(&answer)),
            (Verdict::Unexplained, vec!["unexplained"]),
            "{layer}"
        );
        assert_eq!(answer.findings[0].layer.name(), layer);
        assert!(answer.findings[0].message.contains("near column"));
    }
}

#[test]
fn choices_are_measured_and_are_no_mistakes() {
    let mut program = step("ch09_hemisphere");
    (program.albedos, program.depth, program.tone.gamma) = ([0.7 * crate::Color::WHITE; 2], 3, 1.0);
    program.view.half = [2.0, 1.125];
    let answer = check(&report::render(&program, 384, 216, 32));
    let expected = super::answer::Fit {
        scatter: Some("hemisphere"),
        gamma: Some(1.0),
        acne: Some(false),
        albedo: Some(0.7),
        depth: Some(3),
    };
    assert_eq!((answer.verdict, answer.fit), (Verdict::Ok, expected));
}
