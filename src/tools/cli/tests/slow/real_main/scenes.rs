//! When the picture is searched, and what may then be held against it.

use super::Program::OwnScene;
use super::line_at;
use crate::learner::from_pages::{empty_project, type_in};
use common::project::Edits;
use common::{blamed, for_each_row};

const SMALL: Edits =
    &[("u32 = 400", "u32 = 208"), ("u32 = 225", "u32 = 117"), ("u32 = 100", "u32 = 30")];

/// A chapter, the slip, the finding that it gets, and words of the answer.
const SLIPS: [(u32, Edits, &str, &str); 4] = [
    (11, &[("-0.4)", "0.4)")], "bubble_radius_positive", "minus sign"),
    (11, &[("&world, 50", "&world, 5")], "depth_too_small", "depth"),
    (6, &[("-100.5", "100.5")], "ground_overhead", "-100.5"),
    (6, &[("(0.0, 0.0, -1.0), 0.5", "(0.0, 0.0, 1.0), 0.5")], "no_sphere", "z = -1"),
];

#[test]
fn a_slip_in_the_books_scene_is_never_laid_on_a_function_that_passed() {
    for_each_row(SLIPS, |(chapter, slip, id, words)| {
        let project = empty_project();
        type_in(&project, chapter, &[SMALL, slip].concat());
        let (status, answer) = project.test("");
        let said = answer.dump();
        assert!(status == 1 && answer["function"].is_null(), "{answer:#}");
        assert!(blamed(&answer) == [id] && said.contains(words), "{answer:#}");
        for cleared in
            ["raysteps test", "`cross`", "`dot`", "`reflect`", "`get_ray`", "both roots", "closest"]
        {
            assert!(!said.contains(cleared), "{answer:#}");
        }
    });
}

#[test]
fn a_ground_in_another_place_is_a_scene_of_ones_own_unless_a_step_is_asked_for() {
    let project = empty_project();
    type_in(&project, 6, &[SMALL, &[("-100.5", "-100.0")]].concat());
    let (status, answer) = project.test("");
    assert!(
        status == 0 && answer["main"]["own_scene"] == true && answer["findings"].is_empty(),
        "{answer:#}"
    );
    let (status, answer) = project.test("--step 06");
    assert!(status == 1 && blamed(&answer) == ["sphere_moved"], "{answer:#}");
}

#[test]
fn text_among_the_pixels_is_traced_to_its_line() {
    let project = OwnScene
        .with(&[("for i in 0..width {", "println!(\"{j} rows remaining\");\nfor i in 0..width {")]);
    let (status, answer) = project.test("");
    assert!(status == 1 && blamed(&answer) == ["stray_text"], "{answer:#}");
    assert!(line_at(&project, &answer["place"]).contains("remaining"), "{answer:#}");
}

#[test]
fn a_main_that_cannot_be_wrapped_is_said_to_be_untested_and_is_not_faulted() {
    let asks_the_world = "if world.hit(&camera.get_ray(u, v), 0.001, 1e9).is_none() { sum += up; continue; }\nsum += ray_color(&camera";
    let (status, answer) = OwnScene.with(&[("sum += ray_color(&camera", asks_the_world)]).test("");
    let said = answer["message"].to_string();
    assert!(
        status == 0 && said.contains("`main` was not tested") && !said.contains("closest"),
        "{answer:#}"
    );
}
