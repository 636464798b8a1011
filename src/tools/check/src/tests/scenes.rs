//! A scene of the learner's own passes, and the notes give the numbers that made it.

use super::pictures::{blamed, check, check_as, picture, step};
use crate::model::Program;
use crate::{Kind, Object, SceneChange, Verdict};
use raysteps::series::layouts::{BUBBLE, CENTER, GROUND, LEFT, RIGHT};
use raysteps::{Color, Material, Sphere, Vec3};

fn changes(program: &Program) -> Vec<SceneChange> {
    let answer = check(&picture(program));
    assert_eq!(answer.verdict, Verdict::Ok, "{answer:#?}");
    let of_scene = answer.findings.iter().filter_map(|finding| match finding.kind {
        Kind::Scene(change) => Some(change),
        _ => None,
    });
    of_scene.collect()
}

fn is_near(found: Vec3, truth: Vec3, within: f64) -> bool {
    (found - truth).length() < within
}

#[test]
fn a_sky_and_a_ground_in_other_colours() {
    let (mut program, top, green) =
        (step("ch10_metal"), Color::new(0.9, 0.5, 0.2), Color::new(0.2, 0.7, 0.4));
    (program.sky_colors[1], program.spheres[GROUND].material) = (top, Material::lambertian(green));
    let found = changes(&program);
    let [SceneChange::Sky([_, above]), SceneChange::Colored(Object::Ground, color)] = found[..]
    else {
        panic!("{found:?}")
    };
    assert!(is_near(color, green, 0.02) && is_near(above, top, 0.02), "{found:?}");
}

#[test]
fn another_sphere_on_the_ground() {
    let (mut program, center) = (step("ch09_unit_vector"), Vec3::new(1.1, -0.3, -1.0));
    program.depth = 50;
    program
        .spheres
        .push(Sphere::new(center, 0.2).made_of(Material::lambertian(Color::new(0.8, 0.2, 0.2))));
    let found = changes(&program);
    let [SceneChange::Added(place, radius, _)] = found[..] else { panic!("{found:?}") };
    assert!(is_near(place, center, 0.15) && (radius - 0.2).abs() < 0.03, "{found:?}");
}

#[test]
fn a_camera_somewhere_else() {
    let (mut program, eye) = (step("ch12_zoom"), Vec3::new(1.5, 1.5, 2.5));
    (program.camera.viewpoint.from, program.camera.viewpoint.vertical_fov) = (eye, 30.0);
    let found = changes(&program);
    let [SceneChange::View(from, _, degrees)] = found[..] else { panic!("{found:?}") };
    // A step closer with a wider view looks nearly alike, so the direction and the framing are held.
    let at = program.camera.viewpoint.at;
    let framing = |eye: Vec3, fov: f64| (eye - at).length() * libm::tan((fov / 2.0).to_radians());
    assert!(is_near((from - at).unit_vector(), (eye - at).unit_vector(), 0.03), "{found:?}");
    assert!((framing(from, degrees) / framing(eye, 30.0) - 1.0).abs() < 0.03, "{found:?}");
}

#[test]
fn a_missing_sphere_is_a_note_unless_the_step_is_given() {
    let mut program = step("ch10_metal");
    program.spheres[RIGHT].radius = 0.0;
    assert_eq!(changes(&program), [SceneChange::Missing(Object::Right)]);
    assert_eq!(blamed(&check_as(&picture(&program), "ch10_metal")), ["sphere_missing"]);
}

#[test]
fn a_smaller_sphere_on_the_ground() {
    for name in ["ch09_unit_vector", "ch09_hemisphere"] {
        let (mut program, center) = (step(name), Vec3::new(0.0, -0.3, -1.0));
        (program.spheres[CENTER].center, program.spheres[CENTER].radius) = (center, 0.2);
        let found = changes(&program);
        let [SceneChange::Moved(_, place, radius)] = found[..] else { panic!("{found:?}") };
        assert!(is_near(place, center, 0.1) && (radius - 0.2).abs() < 0.03, "{found:?}");
    }
}

#[test]
fn two_smaller_spheres() {
    let mut program = step("ch12_wide_view");
    program.spheres.iter_mut().for_each(|sphere| sphere.radius = 0.3);
    let found = changes(&program);
    assert!(matches!(found[..], [SceneChange::Moved(..), SceneChange::Moved(..)]), "{found:?}");
}

#[test]
fn denser_glass() {
    let mut program = step("ch12_zoom");
    for number in [LEFT, BUBBLE] {
        program.spheres[number].material = Material::glass(2.0);
    }
    let found = changes(&program);
    let [SceneChange::MadeOf(Object::Left, Material::Glass { index })] = found[..] else {
        panic!("{found:?}")
    };
    assert!((index - 2.0).abs() < 0.1, "{found:?}");
}
