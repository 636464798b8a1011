//! A reader who has nothing but the pages: types their listings, and does what their prose says.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use raysteps::series;

use common::project::{Edits, MANIFEST, Project};
use common::{by_chapter, path, stderr};

const GLUE: &str = include_str!("../../../../../../tests/common/from_pages.txt");
/// What chapter 06 says to leave out until chapter 10.
const BEFORE_MATERIALS: Edits =
    &[(".made_of(self.material)", ""), ("material: Material::GREY,", "")];
/// What chapter 14 says to do for want of a hierarchy.
const WITHOUT_BVH: Edits = &[
    ("-> Bvh", "-> HittableList"),
    (
        "Bvh::new(spheres)",
        "let mut world = HittableList::new(); for sphere in spheres { world.add(sphere); } world",
    ),
];

fn page(chapter: u32) -> String {
    fs::read_to_string(path(&series::chapter(chapter).unwrap().page())).unwrap()
}

fn listing(chapter: u32, words: &str) -> String {
    let page = page(chapter);
    let mut listings =
        page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("rust\n"));
    let found = listings.find(|listing| listing.contains(words) && !listing.contains("// ↑"));
    found.unwrap_or_else(|| panic!("chapter {chapter} has no listing with `{words}`")).into()
}

pub fn type_in(project: &Project, chapter: u32, slips: Edits) {
    let mut files = BTreeMap::<_, String>::new();
    for line in by_chapter::lines(GLUE, chapter) {
        let words = line.text.trim().strip_prefix("// ↑ ");
        *files.entry(line.file).or_default() +=
            &words.map_or(format!("{}\n", line.text), |words| listing(line.since, words));
    }

    let told = if chapter < 10 { BEFORE_MATERIALS } else { WITHOUT_BVH };
    for (name, text) in files {
        let edited = told.iter().chain(slips).fold(text, |text, (old, new)| text.replace(old, new));
        project.write(&format!("src/{name}"), &edited);
    }
}

pub fn empty_project() -> Project {
    let project = Project::new(1, &[]);
    project.write("Cargo.toml", &format!("{MANIFEST}rand = \"0.10\"\n"));
    project
}

#[test]
fn every_line_of_it_is_on_a_page() {
    for chapter in 1..=14 {
        let read_so_far: String = (1..=chapter).map(page).collect();
        for line in by_chapter::lines(GLUE, chapter).iter().map(|line| line.text.trim()) {
            assert!(
                line.starts_with("// ↑") || read_so_far.contains(line),
                "chapter {chapter} lacks: {line}"
            );
        }
    }
}

#[test]
fn a_tracer_typed_from_the_pages_passes_every_chapter() {
    let project = empty_project();
    for chapter in 1..=14 {
        type_in(&project, chapter, &[]);
        let (status, answer) = project.test(&format!("--step {chapter}"));
        assert!(
            status == 0 && answer["chapter"] == chapter && answer["untested"].is_empty(),
            "chapter {chapter}: {answer:#}"
        );
    }
}

/// A chapter, a text of the project then, its slip, and the function that holds it.
const SLIPS: [(u32, &str, &str, &str); 13] = [
    (2, "origin - horizontal / 2.0", "origin - horizontal", "get_ray"),
    (8, "(max - min) * self", "max * self", "Random::between"),
    (13, "(-half_b + discriminant", "(-half_b - discriminant", "Sphere::first_root"),
    (13, "self.center) / self.radius", "self.center) * self.radius", "Sphere::hit_at"),
    (13, ".made_of(self.material)", "", "Sphere::hit_at"),
    (13, "Ray::new(hit.point, direction)", "Ray::new(ray.origin, direction)", "Material::scatter"),
    (13, "vertical_fov.to_radians() / 2.0", "vertical_fov.to_radians()", "Camera::look_at"),
    (13, "backward.cross(right)", "right.cross(backward)", "Camera::facing"),
    (13, "+ v * self.vertical", "- v * self.vertical", "Camera::viewport_point"),
    (13, "scale * self.horizontal", "self.horizontal", "Camera::with_lens"),
    (13, "aperture / 2.0", "aperture", "Camera::with_lens"),
    (13, "(u, v) - start", "(u, v) - self.origin", "Camera::get_ray_from_lens"),
    (13, "1.0 / index } else { index", "index } else { 1.0 / index", "through_glass"),
];

#[test]
fn its_slips_lead_to_the_function_that_holds_them() {
    let project = empty_project();
    for (chapter, old, new, holder) in SLIPS {
        type_in(&project, chapter, &[(old, new)]);
        let answer = project.test("--no-picture").1;
        let (report, place) = (answer["message"].to_string(), &answer["place"]);
        assert!(report.starts_with(&format!("`{holder}` at {place}")), "{new}: {report}");
        // This project has none of the articles' types, and of these only two are tested alone.
        let foreign = ["Camera::new", "Dielectric", "Lambertian", "Vec3::random"];
        assert!(!foreign.iter().any(|name| report.contains(name)), "{new}: {report}");
        assert!(
            !report.contains("14-final-scene") && !report.contains("calls `facing`"),
            "{report}"
        );
        assert_eq!(
            report.contains("is probably wrong"),
            !["get_ray", "Random::between"].contains(&holder),
            "{new}: {report}"
        );
    }
    let chinese = project.test("--lang zh").1["message"].to_string();
    assert!(chinese.contains("取反了") && chinese.contains("README.zh.md#折射"), "{chinese}");
}

/// What Troubleshooting tells a reader to write, and the text of the project that it goes before
/// or stands in for.
const PASTED: [(&str, &str, &str); 4] = [
    ("eprintln!(\"row {j}\");", "for i in 0..WIDTH {", "LINE for i in 0..WIDTH {"),
    (
        "assert!(!sum.x.is_nan());",
        "}\n            println!(\"{}\", get_color_string(sum",
        "LINE }\nprintln!(\"{}\", get_color_string(sum",
    ),
    ("(255.999 * c) as u8", "(256.0 * c.clamp(0.0, 0.999)) as u8", "LINE"),
    ("min + (max - min) * self.fraction()", "min + (max - min) * self.fraction()", "LINE"),
];

#[test]
fn every_line_that_troubleshooting_gives_compiles_in_it() {
    for name in ["README.md", "README.zh.md"] {
        let page = fs::read_to_string(path(&format!("chapters/troubleshooting/{name}"))).unwrap();
        let code: Vec<&str> = page.split('`').skip(1).step_by(2).collect();
        let is_known = |span: &&str| PASTED.iter().any(|(line, ..)| line == span);
        assert!(
            code.iter().filter(|span| span.ends_with(';')).all(is_known),
            "{name} has a new line"
        );
        assert!(PASTED.iter().all(|(line, ..)| code.contains(line)), "{name} has lost a line");
    }
    let project = empty_project();
    for chapter in [7, 8, 13] {
        type_in(&project, chapter, &[]);
        for (line, old, new) in PASTED {
            let file = if line.starts_with("min") { "src/random.rs" } else { "src/main.rs" };
            project.edit(file, old, &new.replace("LINE", line));
        }
        let built = project.output(Command::new(env!("CARGO")).arg("check"));
        assert!(built.status.success(), "chapter {chapter}: {}", stderr(&built));
    }
}
