//! `test` and `watch`, on a learner's project in C++.

mod building;
mod slips;

use std::fs;

use jzon::JsonValue;

use common::for_each_row;
use common::project::{Edits, Project, answer};

pub const FOURTH: &str = include_str!("fourth_edition.txt");
const FIRST: &str = include_str!("first_edition.txt");
pub const OWN_WAY: &str = include_str!("own_way.txt");
const COMPILERS: [&str; 2] = ["g++", "clang++"];

pub fn project(text: &str, edits: Edits) -> Project {
    let project = Project::of(text, edits);
    fs::remove_file(project.folder.join("Cargo.toml")).unwrap();
    project
}

fn test_with(compiler: &str, project: &Project, flags: &str) -> (i32, JsonValue) {
    let mut command = project.command(&format!("test --json {flags}"));
    answer(&command.env("CXX", compiler).output().unwrap())
}

#[test]
fn a_correct_project_passes_with_every_function_tested_and_no_file_changed() {
    let shapes = [
        (FOURTH, "", "ch11_hollow_glass", 30),
        (FIRST, "", "ch09_acne_fix", 12),
        (OWN_WAY, "--bin render", "ch06_world", 11),
    ];
    for_each_row(COMPILERS.map(|compiler| shapes.map(|shape| (compiler, shape))).concat(), |row| {
        let (compiler, (text, flags, step, functions)) = row;
        let project = project(text, &[]);
        let before = project.contents();
        let (status, answer) = test_with(compiler, &project, flags);
        assert!(status == 0 && answer["step"] == step, "{compiler}: {answer:#}");
        assert!(answer["untested"].is_empty(), "{compiler}: {answer:#}");
        assert_eq!(answer["tested"].len(), functions, "{compiler}: {answer:#}");
        assert!(project.contents() == before);
    });
}

#[test]
fn the_final_scene_and_a_dot_product_of_any_name_are_found() {
    let scattered = "for (int n = 0; n < 9; n++) world.add(make_shared<sphere>(vec3(n, 0, random_double()), \
        0.2, make_shared<dielectric>(1.5)));\n    camera cam;";
    let edits = [("camera cam;", scattered), ("dot(", "dianji(")];
    let (status, answer) = project(FOURTH, &edits).test("--no-picture");
    assert!(
        status == 0 && answer["chapter"] == 14 && answer["tested"].contains("Vec3::dot"),
        "{answer:#}"
    );
}

#[test]
fn no_correct_variant_is_accused() {
    let variants: [Edits; 10] = [
        // Names in another language.
        &[
            ("sphere", "kugel"),
            ("hit_record", "treffer"),
            ("hit(", "trifft("),
            ("interval", "spanne"),
            ("scatter(", "streue("),
        ],
        // A world that is a global, and one that the camera holds.
        &[
            ("class camera {", "hittable_list world;\nclass camera {"),
            ("    hittable_list world;\n", ""),
            ("int depth, const hittable& world)", "int depth)"),
            ("depth, world)", "depth)"),
            ("depth - 1, world)", "depth - 1)"),
        ],
        &[
            ("    int rows;", "int rows; const hittable* scene;"),
            ("initialize();\n", "initialize(); scene = &world;\n"),
            ("int depth, const hittable& world)", "int depth)"),
            ("world.hit(", "scene->hit("),
            ("depth, world)", "depth)"),
            ("depth - 1, world)", "depth - 1)"),
        ],
        // A variable may hide a member that nothing reads, and whole numbers may be meant.
        &[
            ("int rows;", "int rows; double lens;"),
            ("color sum;", "color sum; int half = rows / 2;"),
        ],
        // The book's first glass, which has no answer past the critical angle.
        &[
            ("bounces ? reflect(way, rec.normal) : ", ""),
            ("std::fabs(1 - along.length_squared())", "1 - along.length_squared()"),
            ("reflectance", "unused"),
            (
                "vec3 lookfrom, lookat{0, 0, -1}, vup{0, 1, 0};",
                "const vec3 lookfrom, lookat{0, 0, -1}, vup{0, 1, 0};",
            ),
        ],
        &[("radians(vfov)", "vfov"), ("vfov = 90", "vfov = 1.5707963")],
        &[("int main() {", "int greeted = printf(\"1 hello\\n\");\nint main() {")],
        &[("vec3 ahead = center", "std::cout << \"\\xff\\xd6\\xd0\\n\";\nvec3 ahead = center")],
        &[
            ("#include <vector>", "#include <vector>\n#include <numbers>"),
            ("3.141592653589793", "std::numbers::pi"),
        ],
        &[("#pragma once", "\u{feff}#pragma once"), (";\n", "; // 注释\r\n")],
    ];
    for_each_row(variants, |edits| {
        let (status, answer) = project(FOURTH, edits).test("--no-picture");
        let tested = &answer["tested"];
        assert!(status == 0 && tested.contains("ray_color"), "{answer:#}");
        assert!(tested.contains("Dielectric::scatter"), "{answer:#}");
    });
}

#[test]
fn what_cannot_be_set_up_as_main_does_is_left_untested() {
    let rows: [(&str, Edits); 3] = [
        (
            "Camera::get_ray",
            &[
                ("double aspect_ratio = 1,", "double squeeze = 0, aspect_ratio = 1,"),
                ("double high = 2 *", "double high = squeeze *"),
                ("cam.vfov = 90;", "cam.vfov = 90; cam.squeeze = 2;"),
            ],
        ),
        (
            "Lambertian::scatter",
            &[
                ("inline double radians", "static std::mt19937* engine;\ninline double radians"),
                ("    static std::mt19937 engine;\n", ""),
                ("spread(engine)", "spread(*engine)"),
                ("camera cam;", "camera cam; engine = new std::mt19937;"),
            ],
        ),
        ("ray_color", &[("double fuzz)", "double fuzz, char)"), ("0.2), 1.0)", "0.2), 1.0, 'a')")]),
    ];
    for_each_row(rows, |(function, edits)| {
        let (status, answer) = project(FOURTH, edits).test("--no-picture");
        let is_untested = answer["untested"].members().any(|entry| entry["function"] == function);
        assert!(status == 0 && is_untested, "{answer:#}");
    });
}
