//! Slips in the C++ projects, and what must be said of each.

mod designs;

use super::{COMPILERS, FIRST, FOURTH, OWN_WAY, project, test_with};
use common::for_each_row;

/// The text to replace and its replacement, the function's name in the series, text on the line
/// that the answer points to, and words of the report.
type Slip = (&'static str, &'static str, &'static str, &'static str, &'static str);

/// Each compiler shows these in its own way.
#[rustfmt::skip]
const OF_THE_LANGUAGE: [Slip; 13] = [
    ("rec.mat = mat;", "", "Sphere::hit", "bool hit(", "Add `rec.mat = mat;`"),
    (", mat(made_of)", "", "Sphere::hit", "sphere(vec3 center", "Add `mat(made_of)`"),
    ("return any;", "", "HittableList::hit", "bool hit(", "shapes.h:56: `hit` can reach its end without a `return`"),
    ("return t;\n", "\n", "Vec3::get_color_string", "double clamp(", "`clamp` can reach its end"),
    ("top_left = lookfrom", "auto top_left = lookfrom", "Camera::new", "void initialize(", "hides the member `top_left`"),
    ("this->radius = radius;", "radius = radius;", "Sphere::hit", "sphere(vec3 center", "Write `this->radius = radius;`"),
    ("1.0 / 2", "1 / 2", "Vec3::get_color_string", "gamma_of(double", "Write `1.0 / 2`"),
    ("(double(image_width) / rows)", "(image_width / rows)", "Camera::new", "void initialize(", "Write `double(image_width) / rows`"),
    ("std::fabs(x())", "abs(x())", "Vec3::near_zero", "near_zero()", "Write `std::fabs`"),
    ("    std::uniform", "    static std::uniform", "random_double_range", "double random_double(", "keeps the first range"),
    ("ray& onward) const override", "ray& onward)", "Metal::scatter", "ray& onward)", "does not override"),
    ("tried.length_squared() < 1", "tried.length_squared() < 0", "Vec3::random_unit_vector", "random_unit_vector()", "endless loop"),
    ("double k) { return k * a; }", "double k) { return a * k; }", "Vec3::mul", "operator*(vec3 a, double k)", "stack overflow"),
];

#[rustfmt::skip]
const IN_THE_FOURTH: [Slip; 18] = [
    ("rows = int(", "int rows = int(", "Camera::new", "void initialize(", "hides the member `rows`"),
    ("int(256 * shown.clamp(gamma_of(light)))", "256 * int(shown.clamp(gamma_of(light)))", "Vec3::get_color_string", "write_color(", "0 0 0"),
    ("return e[1];", "return e[0];", "Vec3::new", "double y()", "Your y is a copy of your x"),
    ("k * a.z()}", "k * a.y()}", "Vec3::mul", "operator*(double k", "section 3 of Ray Tracing in One Weekend"),
    ("direction() const { return heading;", "direction() const { return start;", "Ray::new", "vec3 direction()", "section 4.1"),
    ("r.direction()) < 0", "r.direction()) > 0", "HitRecord::new", "set_face_normal(", "section 6.4"),
    ("min < t && t < max", "min < t", "Sphere::hit", "bool hit(", "It calls `interval::holds` at basics.h:19"),
    ("span.max = rec.t;", "", "HittableList::hit", "bool hit(", "nearest hit wins"),
    ("for (auto& one : all) {", "for (size_t n = 0; n <= all.size(); n++) { auto one = all[n].get();", "HittableList::hit", "bool hit(", "segmentation fault"),
    ("for (auto& one : all) {", "for (size_t n = 0; n <= all.size(); n++) { auto one = all.at(n);", "HittableList::hit", "bool hit(", "a crash: vector"),
    ("vec3 way = rec.normal +", "vec3 way = rec.p + rec.normal +", "Lambertian::scatter", "bool scatter(", "10.3 (9.3 in the 3rd edition)"),
    ("1 / index : index", "index : 1 / index", "Dielectric::scatter", "bool scatter(", "upside down"),
    ("radians(vfov)", "vfov", "Camera::new", "void initialize(", "`camera::get_ray`"),
    ("interval(0.001,", "interval(0,", "ray_color", "color ray_color(", "9.3 (8.4 in the 3rd edition)"),
    ("depth - 1", "depth + 1", "ray_color", "color ray_color(", "`depth - 1`"),
    ("(unit_vector(r.direction()).y() + 1) / 2", "1/2 * (unit_vector(r.direction()).y() + 1)", "ray_color", "color ray_color(", "Write `1.0 / 2`"),
    ("one->hit(r, span, rec)) { any", "one->hit(r, span, rec)) { rec.mat = nullptr; any", "HittableList::hit", "bool hit(", "material"),
    ("depth - 1", "depth", "ray_color", "color ray_color(", "stack overflow"),
];

#[rustfmt::skip]
const IN_THE_FIRST: [Slip; 4] = [
    ("(1 / std::sqrt(dot(v, v)))", "(1 / dot(v, v))", "Vec3::unit_vector", "{ return (1 / dot", "divided by its length"),
    ("(1.0f / samples)", "(1 / samples)", "get_color_string", "print_color(", "Write `1.0 / samples`"),
    ("depth >= 50", "depth < 1", "ray_color", "vec3 color(", "depth"),
    ("rec.normal + random", "rec.p + rec.normal + random", "ray_color", "vec3 color(", "`color`"),
];

#[rustfmt::skip]
const IN_ITS_OWN_WAY: [Slip; 2] = [
    ("z * o.x - x * o.z", "x * o.z - z * o.x", "Vec3::cross", "Vector3::Cross(", "`Vector3::Cross` at src/Maths.cpp:9"),
    ("best ? best->distance : far", "far", "HittableList::hit", "World::Intersect(", "`World::Intersect`"),
];

fn is_traced(compiler: &str, text: &str, (old, new, function, definition, words): Slip) {
    let project = project(text, &[(old, new)]);
    let flags = if text == OWN_WAY { "--no-picture --bin render" } else { "--no-picture" };
    let (status, answer) = test_with(compiler, &project, flags);
    let report = answer["message"].to_string();
    let is_named = status == 1 && answer["function"] == function;
    assert!(is_named && report.contains(words), "{compiler}: {new}: {answer:#}");
    assert!(!report.contains("raysteps read"), "{report}");

    let place = answer["place"].to_string();
    let (file, line) = place.split_once(':').unwrap();
    let source = project.read(file);
    let found = source.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap();
    assert!(found.contains(definition), "{compiler}: {new}: {report}");
}

#[test]
fn each_slip_of_the_language_is_traced_and_told_under_both_compilers() {
    let rows = COMPILERS.map(|compiler| OF_THE_LANGUAGE.map(|slip| (compiler, slip)));
    for_each_row(rows.concat(), |(compiler, slip)| is_traced(compiler, FOURTH, slip));
}

#[test]
fn each_other_slip_is_traced_to_its_function() {
    for_each_row(IN_THE_FOURTH, |slip| is_traced("g++", FOURTH, slip));
    for_each_row(IN_THE_FIRST, |slip| is_traced("g++", FIRST, slip));
    for_each_row(IN_ITS_OWN_WAY, |slip| is_traced("g++", OWN_WAY, slip));
}

#[test]
fn a_crash_outside_the_functions_is_explained() {
    let (status, answer) = project(FOURTH, &[("make_shared<dielectric>(1.5)", "nullptr")]).test("");
    assert!(status == 1 && answer["problem"] == "crash", "{answer:#}");
    assert!(answer["message"].to_string().contains("segmentation fault"), "{answer:#}");
}

#[test]
fn a_slip_that_no_test_reaches_is_told_if_it_is_certain() {
    let edit = ("sum / samples_per_pixel", "sum * (1 / samples_per_pixel)");
    let (status, answer) = project(FOURTH, &[edit]).test("--no-picture");
    assert!(
        status == 1 && answer["function"].is_null() && answer["place"] == "camera.h:10",
        "{answer:#}"
    );
    assert!(
        answer["message"].to_string().contains("camera.h:17: `1 / samples_per_pixel`"),
        "{answer:#}"
    );
}
