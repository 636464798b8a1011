//! Projects of other shapes than the articles': each passes as it stands, and its slips are traced.

use common::for_each_row;
use common::project::{Edits, Project};

pub const FOURTH_EDITION: &str = include_str!("fourth_edition.txt");
pub const LIBRARY: &str = include_str!("library.txt");
pub const BY_HAND: &str = include_str!("by_hand.txt");
const FIRST_EDITION: &str = include_str!("first_edition.txt");

/// A project, its chapter, and functions that must be among those tested.
#[rustfmt::skip]
const SHAPES: &[(&str, u32, &str)] = &[
    (FOURTH_EDITION, 13, "Vec3::neg get_color_string HitRecord::new Sphere::hit HittableList::hit random_double Lambertian::scatter Metal::scatter Camera::get_ray ray_color"),
    (FIRST_EDITION, 11, "Vec3::length Vec3::unit_vector Ray::at Sphere::hit HittableList::hit Vec3::refract Lambertian::scatter Metal::scatter Dielectric::scatter Camera::get_ray ray_color"),
    (LIBRARY, 12, "Vec3::mul get_color_string Sphere::hit HittableList::hit Vec3::random_in_unit_sphere Lambertian::scatter Metal::scatter Camera::get_ray ray_color"),
    (BY_HAND, 8, "Vec3::add Vec3::dot Vec3::unit_vector Ray::new Sphere::hit ray_color"),
];

#[test]
fn each_passes_as_it_stands_and_is_left_as_it_was() {
    for_each_row(SHAPES, |&(text, chapter, functions)| {
        let project = Project::of(text, &[]);
        let before = project.contents();
        let (status, answer) = project.test("--no-picture");
        assert!(status == 0 && answer["chapter"] == chapter, "{answer:#}");
        for function in functions.split(' ') {
            assert!(
                answer["tested"].members().any(|name| name.to_string().ends_with(function)),
                "{function}: {answer:#}"
            );
        }
        assert!(answer["untested"].members().all(|one| one["place"].is_null()), "{answer:#}");
        assert!(project.contents() == before && !project.folder.join("target/debug").exists());
    });
}

/// A project, a slip, the articles' name for the function, and words of the report.
#[rustfmt::skip]
const SLIPS: &[(&str, Edits, &str, &str)] = &[
    (FOURTH_EDITION, &[("-self.e[1]", "self.e[1]")], "Vec3::neg", "`Vec3::neg` (-v) at src/vec3.rs:13 is wrong"),
    (FOURTH_EDITION, &[("(trial.clone(), trial.t,", "(trial.clone(), ray_t.max,")], "HittableList::hit", "`World::hit` at src/world.rs:54"),
    (FOURTH_EDITION, &[("        any\n", "        rec.mat = trial.mat;\n        any\n")], "HittableList::hit", "with its material"),
    (FOURTH_EDITION, &[("        rec.mat = Some(self.mat.clone());\n", "")], "Sphere::hit", "no material"),
    (FOURTH_EDITION, &[("x < self.max", "x > self.max")], "Sphere::hit", "It calls `Interval::surrounds`"),
    (FOURTH_EDITION, &[("(self.vfov / 2.0).to_radians()", "(self.vfov / 2.0)")], "Camera::new", "`Camera::initialize` at"),
    (FOURTH_EDITION, &[("cross(&u, &w) * (high", "cross(&w, &u) * (high")], "Camera::new", "the next row"),
    (FOURTH_EDITION, &[("- half * 0.5", "- half")], "Camera::new", "the first pixel"),
    (FOURTH_EDITION, &[("j as f64 + random_double() - 0.5", "j as f64 + 9.0 * random_double()")], "Camera::get_ray", "rays spread over"),
    (FOURTH_EDITION, &[("(self.defocus_angle / 2.0)", "self.defocus_angle")], "Camera::new", "#a-lens"),
    (FOURTH_EDITION, &[("* y - orig", "* y - self.center")], "Camera::get_ray", "meet"),
    (FOURTH_EDITION, &[("depth - 1", "depth")], "ray_color", "08-diffuse"),
    (FOURTH_EDITION, &[("color.y(), color.z()", "color.z(), color.y()")], "Vec3::get_color_string", "`write_color` at"),
    (FIRST_EDITION, &[("1.0 / self.lenght()", "self.lenght()")], "Vec3::unit_vector", "`Vec3::hat` at"),
    (FIRST_EDITION, &[("depth + 1", "depth"), (".filter(|both| both.1.b.dot(hit.normal) > 0.0)", "")], "ray_color", "stack overflow"),
    (FIRST_EDITION, &[("n * left.sqrt()", "n * left")], "Vec3::refract", "`refract` at"),
    (FIRST_EDITION, &[("self.horizontal * u", "self.horizontal * v")], "Camera::get_ray", "direction"),
    (LIBRARY, &[("self.g * o.g", "self.g * o.b")], "Vec3::mul", "`Rgb::mul` (a * b) at src/scene.rs:6"),
    (LIBRARY, &[("[-root, root]", "[-root, -root]")], "Sphere::hit", "`Shape::intersect` at"),
    (LIBRARY, &[("(kept * tint, next)", "(tint, next)")], "ray_color", "`follow` at src/scene.rs"),
    (LIBRARY, &[("sum / f64::from(samples)", "sum")], "get_color_string", "`write_pixel` at"),
    (LIBRARY, &[("fov(1.2)", "fov(70.0)")], "Camera::new", "`CameraBuilder::build` at"),
    (BY_HAND, &[("self.z * b.z", "self.z * b.y")], "Vec3::dot", "`V3::dian_ji` at maths/src/lib.rs:6"),
    (BY_HAND, &[(".seen(orbs).scale(0.5)", ".seen(orbs)")], "ray_color", "`Ray::seen` at"),
];

#[test]
fn their_slips_are_traced_by_their_own_names() {
    for_each_row(SLIPS, |&(text, slip, function, words)| {
        let (status, answer) = Project::of(text, slip).test("--no-picture");
        let report = answer["message"].to_string();
        assert!(
            status == 1 && answer["function"] == function && report.contains(words),
            "{slip:?}: {answer:#}"
        );
        assert!(!report.contains("`hit`"), "{report}");
    });
}

/// A project, a change that is no mistake, the function that it leaves untested, and why.
#[rustfmt::skip]
const UNTESTED: &[(&str, Edits, &str, &str)] = &[
    (FOURTH_EDITION, &[("dot(&dir, &rec.normal) > 0.0", "todo!()")], "Metal::scatter", "not written yet"),
    (FOURTH_EDITION, &[("* self.fuzz;", "* self.fuzz * self.fuzz;")], "Metal::scatter", "you may mean it"),
    (FOURTH_EDITION, &[("        self.initialize();\n", ""), ("    pub fn render(&mut self, world: &dyn Hittable) {", "    fn print(&self, world: &dyn Hittable) {"), ("fn initialize(&mut self)", "pub fn render(&mut self, world: &dyn Hittable)"), ("* radius;\n    }", "* radius;\n        self.print(world);\n    }")], "Camera::get_ray", "how to call it"),
    (FOURTH_EDITION, &[("c.sqrt()", "(c / SAMPLES).sqrt()"), ("fn write_color", "const SAMPLES: f64 = 9.0;\nfn write_color")], "Vec3::get_color_string", "you may mean it"),
    (FOURTH_EDITION, &[("if depth <= 0 { return Color::default(); }", ""), ("if !world.hit", "if depth <= 0 || !world.hit")], "ray_color", "you may mean it"),
    (BY_HAND, &[("0.5 * (self.dir.y + 1.0)", "0.5 * (self.dir.y.powi(3) + 1.0)")], "ray_color", "you may mean it"),
    (BY_HAND, &[("orbs: &Vec<Orb>)", "orbs: &Vec<Orb>, log: &std::fs::File)"), ("seen(orbs)", "seen(orbs, log)"), ("0.5 }])", "0.5 }], &std::fs::File::open(\"log\").unwrap())")], "ray_color", "how to call it"),
];

#[test]
fn what_cannot_be_judged_is_listed_and_blocks_nothing() {
    for_each_row(UNTESTED, |&(text, change, function, reason)| {
        let (status, answer) = Project::of(text, change).test("--no-picture");
        let is_listed = answer["untested"]
            .members()
            .any(|one| one["function"] == function && one["reason"].to_string().contains(reason));
        assert!(
            status == 0 && is_listed && answer["tested"].contains("Sphere::hit"),
            "{change:?}: {answer:#}"
        );
    });
}
