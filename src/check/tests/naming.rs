//! What the checker calls a picture whose cause is known.

use super::pictures::{blamed, check, step, with_mistake};
use crate::check::mistakes::names::with_mistakes;
use crate::check::model::{Program, render};
use crate::check::{BounceRule, Fit, Layer, Mistake, Verdict};
use crate::{Color, Language, Sphere, Vec3};

fn is_named_in_every_variant(mistake: Mistake) {
    let definition = mistake.definition();
    for variant in 0..definition.variants.len() {
        // Two spheres look the same whichever hit is kept, if the small one is the last.
        let needs_more = (mistake, variant) == (Mistake::NearestHitLost, 1);
        let correct = step(if needs_more { "ch11_hollow_glass" } else { definition.example });
        let program = with_mistake(correct, definition, variant);
        let answer = check(&render(&program, 192, 108, if program.bounces() { 48 } else { 16 }));
        let found = (answer.verdict, blamed(&answer));
        assert_eq!(found, (Verdict::Mistake, vec![mistake.id()]), "variant {variant}");
    }
}

macro_rules! a_test_for_each {
    ($($variant:ident $id:ident,)*) => {
        $(#[test] fn $id() { is_named_in_every_variant(Mistake::$variant) })*
    };
}

with_mistakes!(a_test_for_each);

fn both_are_named(pair: [Mistake; 2]) {
    let add = |program, mistake: Mistake| with_mistake(program, mistake.definition(), 0);
    let program = pair.into_iter().fold(step("ch09_unit_vector"), add);
    assert_eq!(blamed(&check(&render(&program, 192, 108, 32))), pair.map(Mistake::id));
}

#[test]
fn two_mistakes_in_sky_and_shading() {
    both_are_named([Mistake::SkyWrongAxis, Mistake::PositiveRandomVector]);
}

#[test]
fn two_mistakes_in_shading() {
    both_are_named([Mistake::NoAbsorption, Mistake::PositiveRandomVector]);
}

#[test]
fn two_mistakes_in_tone_and_geometry() {
    both_are_named([Mistake::ChannelsSwapped, Mistake::UpsideDown]);
}

fn is_placed_but_not_named(layer: Layer, change: fn(&mut Program)) {
    let mut program = step("ch09_unit_vector");
    change(&mut program);
    let answer = check(&render(&program, 192, 108, 32));
    assert_eq!((answer.verdict, blamed(&answer)), (Verdict::Unexplained, vec!["unexplained"]));
    assert_eq!(answer.findings[0].layer(), layer);
    assert!(answer.findings[0].message(Language::English).contains("near column"));
}

#[test]
fn an_unlisted_mistake_in_shading() {
    is_placed_but_not_named(Layer::Shading, |p| {
        p.aim = |_, normal, random| normal + Vec3::new(random.x, random.y, random.x);
    });
}

#[test]
fn an_unlisted_mistake_in_the_sky() {
    is_placed_but_not_named(Layer::Sky, |p| p.sky_t = |way| way.unit_vector().y.powi(2));
}

#[test]
fn an_unlisted_mistake_in_geometry() {
    is_placed_but_not_named(Layer::Geometry, |p| {
        p.spheres[1] = Sphere::new(Vec3::new(0.0, -10.5, -1.0), 10.0);
    });
}

#[test]
fn choices_are_measured_and_are_no_mistakes() {
    let mut program = step("ch09_hemisphere");
    (program.albedos, program.depth, program.tone.gamma) = ([0.7 * Color::WHITE; 2], 3, 1.0);
    program.view.half = [2.0, 1.125];
    let answer = check(&render(&program, 384, 216, 32));
    let expected = Fit {
        scatter: Some(BounceRule::Hemisphere),
        gamma: Some(1.0),
        acne: Some(false),
        albedo: Some(0.7),
        depth: Some(3),
    };
    assert_eq!((answer.verdict, answer.fit), (Verdict::Ok, expected));
}
