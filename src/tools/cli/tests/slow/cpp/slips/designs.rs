//! Correct designs that differ from the book's, and the slips that look like them.

use jzon::JsonValue;

use crate::cpp::{FIRST, FOURTH, project};
use common::for_each_row;
use common::project::Edits;

const MATTE: &str = "return 0.5f * color(";
const SHINY: &str = "? kept * ray_color(onward, depth - 1, world) : color();";
const HIT: &str = "vec3 ahead = center";

fn passes((text, edits): (&str, Edits)) {
    let (status, answer) = project(text, edits).test("--no-picture");
    assert!(status == 0 && answer["tested"].contains("ray_color"), "{edits:?}: {answer:#}");
    assert!(answer["untested"].is_empty(), "{edits:?}: {answer:#}");
}

fn is_unprovided((text, edits, function): (&str, Edits, &str)) {
    let (status, answer) = project(text, edits).test("--no-picture");
    let is_told = |entry: &JsonValue| {
        entry["function"] == function && entry["reason"].to_string().contains("cannot give")
    };
    assert!(status == 0 && answer["untested"].members().any(is_told), "{edits:?}: {answer:#}");
}

#[test]
fn russian_roulette_passes_only_if_it_is_divided_by_its_chance() {
    #[rustfmt::skip]
    let rows = [
        (FIRST, MATTE, "if (chance() > 0.8f) return {0, 0, 0}; return (0.5f / 0.8f) * color(", " / 0.8f"),
        (FOURTH, SHINY, "&& random_double() < kept.x() ? kept * ray_color(onward, depth - 1, world) / kept.x() : color();", " / kept.x()"),
    ];
    for_each_row(rows, |(text, old, new, division)| {
        passes((text, &[(old, new)]));
        let (status, answer) = project(text, &[(old, new), (division, "")]).test("--no-picture");
        let is_told = answer["message"].to_string().contains("chance of going on");
        assert!(status == 1 && answer["function"] == "ray_color" && is_told, "{answer:#}");
    });
}

#[test]
fn what_needs_a_global_that_main_sets_is_untested() {
    const STEP: &str = "float chance() { STATE ^= STATE << 13; STATE ^= STATE >> 17; STATE ^= STATE << 5; return STATE / 4294967808.0; }";
    let rows = [
        ("unsigned seed = 0; void sow(unsigned n) { seed = n; }", "sow(7);", "seed"),
        ("struct dice { inline static unsigned seed; };", "dice::seed = 7;", "dice::seed"),
    ];
    for_each_row(rows, |(declaration, setting, state)| {
        let generator = format!("{declaration}\n{}", STEP.replace("STATE", state));
        let edits: Edits = &[
            ("float chance() { return rand() / (RAND_MAX + 1.0); }", &generator),
            ("camera cam;", &format!("camera cam; {setting}")),
        ];
        is_unprovided((FIRST, edits, "Vec3::random_in_unit_sphere"));
    });
}

#[test]
fn a_hit_that_asks_its_material_is_given_one_or_is_untested() {
    const ASKS: (&str, &str) = (HIT, "if (!mat->is_seen()) return false;\nvec3 ahead = center");
    const ANSWERS: (&str, &str) = (
        "class material;",
        "struct hit_record;\nstruct material { virtual bool is_seen() const { return true; }\n\
         virtual bool scatter(const ray&, const hit_record&, color&, ray&) const = 0; };",
    );
    const MOVED: (&str, &str) = ("class material {", "class unused {");
    // Each material takes a `char`, which no test can give it.
    let cannot_be_made = [
        ("(color albedo", "(char, color albedo"),
        ("(double index)", "(char, double index)"),
        ("ian>(", "ian>('a', "),
        ("metal>(", "metal>('a', "),
        ("ric>(", "ric>('a', "),
    ];
    is_unprovided((
        FOURTH,
        &[&[ASKS, ANSWERS, MOVED], &cannot_be_made[..]].concat(),
        "Sphere::hit",
    ));
    let setter = (
        "    sphere(vec3 center, double radius, std::shared_ptr<material> made_of) : center(center), mat(made_of) {",
        "void paint(std::shared_ptr<material> made_of) { mat = made_of; }\n\
         sphere(vec3 center, double radius) : center(center) {",
    );
    let scene = [
        ("make_shared<sphere>(", "painted("),
        (
            "int main() {",
            "auto painted(vec3 at, double size, std::shared_ptr<material> stuff) {\n\
             auto one = std::make_shared<sphere>(at, size); one->paint(stuff); return one; }\nint main() {",
        ),
    ];
    passes((FOURTH, &[ASKS, ANSWERS, MOVED, setter, scene[0], scene[1]]));
}

#[test]
fn rays_that_are_made_unit_by_a_division_may_be_relied_on() {
    let edits: Edits = &[
        ("heading(direction) {}", "heading(direction / direction.length()) {}"),
        ("a = r.direction().length_squared()", "a = 1"),
    ];
    passes((FOURTH, edits));
}

#[test]
fn names_may_be_chinese() {
    passes((FOURTH, &[("hit_record", "记录"), ("hittable_list", "世界"), ("sphere", "球")]));
}

/// Printing is what takes the time, so the program stops if any stream takes a print.
#[test]
fn a_debug_print_is_not_made() {
    let print = "if (std::cout << 1 || std::cerr << 2 || std::clog << 3) std::abort();\nvec3 ahead = center";
    passes((FOURTH, &[(HIT, print)]));
}
