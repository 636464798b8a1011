//! Slips in `main`, which no function test reaches. The picture's check must not blame what passed.

use super::from_pages::{empty_project, type_in};
use common::project::Edits;
use common::{blamed, for_each_row};

const SMALL: Edits =
    &[("u32 = 400", "u32 = 208"), ("u32 = 225", "u32 = 117"), ("u32 = 100", "u32 = 30")];
const NEW_SUM: &str = "let mut sum = Color::BLACK;";

/// A chapter, the slip, the finding that it gets, and words of the answer.
const SLIPS: [(u32, Edits, &str, &str); 9] = [
    (11, &[("-0.4)", "0.4)")], "bubble_radius_positive", "minus sign"),
    (11, &[("&world, 50", "&world, 5")], "depth_too_small", "depth"),
    (
        7,
        &[(NEW_SUM, ""), ("let world =", "let mut sum = Color::BLACK; let world =")],
        "one_color",
        "set back to 0",
    ),
    (7, &[("f64::from(HEIGHT - 1)", "f64::from(WIDTH - 1)")], "divided_by_other_side", "width"),
    (
        6,
        &[("f64::from(i) / f64::from(WIDTH - 1)", "f64::from(i / (WIDTH - 1))")],
        "unexplained",
        "`main`",
    ),
    (6, &[("-100.5", "100.5")], "ground_overhead", "-100.5"),
    (
        7,
        &[
            ("(f64::from(i) + rng.fraction())", "f64::from(i) + rng.fraction()"),
            ("(f64::from(j) + rng.fraction())", "f64::from(j) + rng.fraction()"),
        ],
        "pixel_not_divided",
        "brackets",
    ),
    (6, &[("(0.0, 0.0, -1.0), 0.5", "(0.0, 0.0, 1.0), 0.5")], "no_sphere", "z = -1"),
    (
        6,
        &[("for i in 0..WIDTH {", "println!(\"{j} rows to go\"); for i in 0..WIDTH {")],
        "stray_text",
        "stderr",
    ),
];

#[test]
fn a_slip_in_main_is_never_laid_on_a_function_that_passed() {
    for_each_row(SLIPS, |(chapter, slip, id, words)| {
        let project = empty_project();
        type_in(&project, chapter, &[SMALL, slip].concat());
        let (status, answer) = project.test("");
        let said = answer.dump();
        assert!(status == 1 && answer["function"].is_null(), "{answer:#}");
        assert!(blamed(&answer) == [id] && said.contains(words), "{answer:#}");
        for cleared in ["raysteps test", "`cross`", "`dot`", "`reflect`", "`get_ray`", "both roots"]
        {
            assert!(!said.contains(cleared), "{answer:#}");
        }
    });
}

#[test]
fn a_ground_in_another_place_is_a_note_that_points_to_main() {
    let project = empty_project();
    type_in(&project, 6, &[SMALL, &[("-100.5", "-100.0")]].concat());
    let (status, answer) = project.test("");
    let note = &answer["findings"][0];
    assert!(status == 0 && note["id"] == "sphere_moved", "{answer:#}");
    assert!(note["fix"].to_string().contains("`main`"), "{answer:#}");
}
