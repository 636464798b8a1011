//! What the checker calls a picture whose cause is known. `confusion` has every mistake.

use super::pictures::{blamed, check, check_as, picture, step, with_mistake};
use crate::model::{Choice, Program, render};
use crate::{BounceRule, Fit, Kind, Layer, Mistake, Object, Panel, Suspect, Verdict};
use raysteps::series::editions::FOURTH_EDITION;
use raysteps::{Color, Language, Material, Vec3, refract};

fn with(program: Program, mistakes: &[Mistake]) -> Program {
    mistakes.iter().fold(program, |program, mistake| with_mistake(program, mistake.definition(), 0))
}

fn are_named(program: Program, mistakes: &[Mistake]) {
    let answer = check(&picture(&with(program, mistakes)));
    let ids: Vec<_> = mistakes.iter().map(|mistake| mistake.id()).collect();
    assert_eq!((answer.verdict, blamed(&answer)), (Verdict::Mistake, ids));
}

#[test]
fn two_mistakes_in_sky_and_shading() {
    are_named(step("ch09_unit_vector"), &[Mistake::SkyWrongAxis, Mistake::PositiveRandomVector]);
}

#[test]
fn two_mistakes_in_tone_and_geometry() {
    are_named(step("ch09_unit_vector"), &[Mistake::ChannelsSwapped, Mistake::UpsideDown]);
}

#[test]
fn a_mistake_of_the_camera_in_the_fourth_editions_scene() {
    let mut program = step("ch12_zoom");
    FOURTH_EDITION.into_iter().for_each(|variant| Choice::Edition(variant).apply(&mut program));
    are_named(program, &[Mistake::AngleNotHalved]);
}

#[test]
fn schlick_is_missed_only_after_the_step_that_adds_it() {
    are_named(step("ch12_zoom"), &[Mistake::SchlickMissing]);
    assert_eq!(check(&picture(&step("ch11_total_reflection"))).verdict, Verdict::Ok);
}

#[test]
fn black_surfaces_are_a_mistake() {
    let black = picture(&with(step("ch09_unit_vector"), &[Mistake::SurfacesBlack]));
    assert_eq!(blamed(&check_as(&black, "ch09_unit_vector")), ["surfaces_black"]);
}

#[test]
fn black_glass_gets_both_of_its_causes_and_a_report_with_clear_glass() {
    let mut program = step("ch11_hollow_glass");
    program.refract = |incoming, normal, ratio| refract(incoming, normal, ratio) * f64::NAN;
    let answer = check_as(&picture(&program), "ch11_hollow_glass");
    assert_eq!(blamed(&answer), ["glass_never_scatters"]);
    let (panel, expected) = &answer.report()[1];
    // The upper half of the left sphere shows the sky.
    assert!(*panel == Panel::Expected && expected.rgb[3 * (400 * 90 + 60) + 2] > 200);
}

/// The layer and the objects that are blamed for a mistake that is not listed.
fn unlisted(name: &str, change: fn(&mut Program)) -> (Layer, Vec<(Object, Suspect)>, String) {
    let mut program = step(name);
    change(&mut program);
    let answer = check(&picture(&program));
    assert_eq!((answer.verdict, blamed(&answer)), (Verdict::Unexplained, vec!["unexplained"]));
    let Kind::Unexplained(layer, mismatch) = &answer.findings[0].kind else { unreachable!() };
    (*layer, mismatch.objects.clone(), answer.findings[0].fix(Language::English))
}

#[test]
fn an_unlisted_mistake_in_glass_is_laid_on_the_glass_alone() {
    let (layer, objects, fix) = unlisted("ch11_hollow_glass", |p| {
        p.refract =
            |incoming, normal, ratio| refract(incoming, normal, ratio) * Vec3::new(1.0, -1.0, 0.3);
    });
    assert_eq!((layer, objects), (Layer::Shading, vec![(Object::Left, Suspect::Glass)]));
    assert!(fix.contains("`refract`") && !fix.contains("fuzz"), "{fix}");
}

#[test]
fn an_unlisted_mistake_in_the_normals() {
    let (layer, _, fix) = unlisted("ch06_world", |p| p.normal_color = |normal| normal * normal);
    assert!(
        layer == Layer::Shading && fix.contains("the normal") && !fix.contains("bounce"),
        "{fix}"
    );
}

#[test]
fn an_unlisted_mistake_in_the_sky() {
    let (layer, ..) = unlisted("ch06_world", |p| p.sky_t = |way| libm::sin(3.0 * way.x).abs());
    assert_eq!(layer, Layer::Sky);
}

#[test]
fn choices_are_measured_and_are_no_mistakes() {
    let mut program = step("ch09_hemisphere");
    program
        .spheres
        .iter_mut()
        .for_each(|sphere| sphere.material = Material::lambertian(0.7 * Color::WHITE));
    (program.depth, program.tone.gamma) = (3, 1.0);
    Choice::FixedWidth.apply(&mut program);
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
