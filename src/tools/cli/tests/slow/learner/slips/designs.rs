//! Correct designs that differ from the articles', and the slips that look like them.

use jzon::JsonValue;

use common::for_each_row;
use common::project::{Edits, Project};

const MATTE: &str = "return 0.5 * ray_color(";
const SHINY: &str = "return kept * ray_color(";
const DEPTH: &str = "if depth == 0 { return Vec3::new(0.0, 0.0, 0.0); }";
const DRAW: &str = "(RandomState::new().hash_one(0) >> 40) as f64 / 16777216.0";
const CHANCE: &str = "pub fn chance()";
const MAIN: &str = "fn main() {";
const HIT: &str = "let half_b =";

fn answer(chapter: u32, edits: Edits) -> (i32, JsonValue) {
    Project::new(chapter, edits).test("--no-picture")
}

fn passes((chapter, edits): (u32, Edits)) {
    let (status, answer) = answer(chapter, edits);
    assert!(status == 0 && answer["tested"].contains("ray_color"), "{edits:?}: {answer:#}");
    assert!(answer["untested"].is_empty(), "{edits:?}: {answer:#}");
}

fn is_accused((chapter, edits, function, words): (u32, Edits, &str, &str)) {
    let (status, answer) = answer(chapter, edits);
    let has_words = answer["message"].to_string().contains(words);
    assert!(status == 1 && answer["function"] == function && has_words, "{edits:?}: {answer:#}");
}

fn is_unprovided((chapter, edits, function): (u32, Edits, &str)) {
    let (status, answer) = answer(chapter, edits);
    let is_told = |entry: &JsonValue| {
        entry["function"] == function && entry["reason"].to_string().contains("cannot give")
    };
    assert!(status == 0 && answer["untested"].members().any(is_told), "{edits:?}: {answer:#}");
}

#[test]
fn russian_roulette_passes() {
    #[rustfmt::skip]
    let rows: [(u32, Edits); 9] = [
        (8, &[(MATTE, "if chance() > 0.8 { return Vec3::one() * 0.0; } return 0.5 / 0.8 * ray_color(")]),
        // The chance is the albedo, so the two cancel.
        (9, &[(MATTE, "if chance() > 0.5 { return Vec3::one() * 0.0; } return ray_color(")]),
        (9, &[(MATTE, "if chance() > 0.5 { return Vec3::one() * 0.0; } return 0.25 / 0.5 * ray_color(")]),
        (10, &[(SHINY, "if chance() > 0.8 { return kept * 0.0; } return kept / 0.8 * ray_color(")]),
        (10, &[(SHINY, "let p = if depth < 47 { kept.x.max(kept.y).max(kept.z) } else { 1.0 }; if chance() > p { return kept * 0.0; } return kept / p * ray_color(")]),
        (10, &[("f64", "f32"), (DEPTH, "if depth >= 50 { return Vec3::one() * 0.0; }"), ("depth - 1", "depth + 1"), ("&world, 10", "&world, 0"), (SHINY, "let p = if depth > 3 { 0.8 } else { 1.0 }; if chance() > p { return kept * 0.0; } return kept / p * ray_color(")]),
        // Before anything else, so that even the sky is black at times.
        (10, &[(DEPTH, "if depth == 0 || chance() > 0.9 { return Vec3::one() * 0.0; }"), (SHINY, "return kept / 0.9 * ray_color("), ("(1.0 - t) * Vec3::one() + t * Vec3::new(0.5, 0.7, 1.0)", "((1.0 - t) * Vec3::one() + t * Vec3::new(0.5, 0.7, 1.0)) / 0.9")]),
        // In the material, as the book allows.
        (10, &[("Some((Ray::new(hit.p, if way.near_zero() { hit.normal } else { way }), self.0))", "(chance() < 0.7).then_some((Ray::new(hit.p, way), self.0 / 0.7))")]),
        (10, &[("> 0.0).then_some((Ray::new(hit.p, way), self.0))", "> 0.0 && chance() < 0.7).then_some((Ray::new(hit.p, way), self.0 / 0.7))")]),
    ];
    for_each_row(rows, passes);
}

#[test]
fn a_roulette_hides_no_slip() {
    const FAIR: (&str, &str) =
        (MATTE, "if chance() > 0.8 { return Vec3::one() * 0.0; } return 0.5 / 0.8 * ray_color(");
    #[rustfmt::skip]
    let rows: [(u32, Edits, &str, &str); 7] = [
        (9, &[(MATTE, "if chance() > 0.8 { return Vec3::one() * 0.0; } return 0.5 * ray_color(")], "ray_color", "chance of going on"),
        (10, &[(SHINY, "if chance() > 0.9 { return kept * 0.0; } return kept * ray_color(")], "ray_color", "chance of going on"),
        (10, &[(SHINY, "if chance() < 0.8 { return kept * 0.0; } return kept / 0.8 * ray_color(")], "ray_color", "on average"),
        (10, &[("Some((Ray::new(hit.p, if way.near_zero() { hit.normal } else { way }), self.0))", "(chance() > 0.7).then_some((Ray::new(hit.p, way), self.0 / 0.7))")], "Lambertian::scatter", "about 70%"),
        (10, &[(DEPTH, "if depth >= 50 { return Vec3::one() * 0.0; }"), ("depth - 1", "depth + 1"), ("&world, 10", "&world, 0"), (SHINY, "if depth > 3 && chance() > 0.8 { return kept * 0.0; } return kept * ray_color(")], "ray_color", "chance of going on"),
        (9, &[FAIR, ("ray, 0.001,", "ray, 0.0,")], "ray_color", "#curing-acne"),
        (10, &[(SHINY, "if chance() > 0.8 { return kept * 0.0; } return kept / 0.8 * ray_color("), ("ray, 0.001,", "ray, 0.0,")], "ray_color", "#curing-acne"),
    ];
    for_each_row(rows, is_accused);
}

#[test]
fn a_low_albedo_is_not_taken_for_a_cure_of_acne() {
    const DARK: (&str, &str) = (MATTE, "return 0.1 * ray_color(");
    passes((8, &[DARK]));
    is_accused((9, &[DARK, ("ray, 0.001,", "ray, 0.0,")], "ray_color", "#curing-acne"));
}

#[test]
fn what_needs_a_global_that_main_sets_is_untested() {
    const STEP: &str = "pub fn step(s: u64) -> u64 { let s = s ^ s << 13; let s = s ^ s >> 7; s ^ s << 17 }\nuse std::sync::{*, atomic::{*, Ordering::*}};";
    #[rustfmt::skip]
    let rows = [
        ("pub static mut SEED: u64 = 0;", "unsafe { SEED = 7; }", "unsafe { SEED = step(SEED); SEED }"),
        ("static SEED: AtomicU64 = AtomicU64::new(0); pub fn sow() { SEED.store(7, Relaxed) }", "sow();", "{ SEED.store(step(SEED.load(Relaxed)), Relaxed); SEED.load(Relaxed) }"),
        ("pub static SEED: OnceLock<Mutex<u64>> = OnceLock::new();", "SEED.set(7.into());", "{ let mut s = SEED.get().unwrap().lock().unwrap(); *s = step(*s); *s }"),
        ("thread_local!(pub static SEED: std::cell::Cell<Option<u64>> = None.into());", "SEED.set(Some(7));", "{ SEED.set(SEED.get().map(step)); SEED.get().unwrap() }"),
        ("pub fn state() -> &'static Mutex<Option<u64>> { static S: Mutex<Option<u64>> = Mutex::new(None); &S }", "*state().lock().unwrap() = Some(7);", "{ let mut s = state().lock().unwrap(); *s = s.map(step); s.unwrap() }"),
    ];
    for_each_row(rows, |(declaration, setting, next)| {
        let edits: Edits = &[
            (CHANCE, &format!("{STEP}\n{declaration}\n{CHANCE}")),
            (MAIN, &format!("{MAIN} {setting}")),
            (DRAW, &format!("({next} >> 40) as f64 / 16777216.0")),
        ];
        is_unprovided((10, edits, "Lambertian::scatter"));
    });
}

#[test]
fn a_global_that_works_without_main_hides_no_slip() {
    let edits: Edits = &[
        (CHANCE, "pub static mut SEED: u64 = 1; pub static mut HITS: u64 = 0;\npub fn chance()"),
        (MAIN, "fn main() { unsafe { SEED = 7; HITS = 0; }"),
        (
            DRAW,
            "unsafe { SEED = SEED.wrapping_mul(6364136223846793005).wrapping_add(1); (SEED >> 40) as f64 / 16777216.0 }",
        ),
        (HIT, "unsafe { HITS += 1; } let half_b ="),
        ("let way = hit.normal +", "let way = hit.p + hit.normal +"),
    ];
    is_accused((10, edits, "Lambertian::scatter", "point being used as a direction"));
}

#[test]
fn a_hit_that_asks_a_material_which_cannot_be_made_is_untested() {
    let edits: Edits = &[
        (
            "Sphere(Vec3, f64);",
            "Sphere(Vec3, f64, pub Option<Paint>);\npub struct Paint { pub is_seen: bool }",
        ),
        ("Sphere(center, radius) }", "Sphere(center, radius, None) }"),
        (
            HIT,
            "let (material, _) = (&self.2, 0); if !material.as_ref().unwrap().is_seen { return None; } let half_b =",
        ),
    ];
    is_unprovided((6, edits, "Sphere::hit"));
}

#[test]
fn rays_that_are_made_unit_under_any_name_may_be_relied_on() {
    const RELIES: (&str, &str) = ("ray.direction.length_squared());", "1.0);");
    const AIM: &str = "self.corner + s * self.wide + t * self.high - start";
    #[rustfmt::skip]
    let rows: [(u32, Edits); 2] = [
        (7, &[RELIES, (AIM, &format!("({AIM}).heading()")), ("pub fn one()", "pub fn heading(self) -> Vec3 { (1.0 / self.length()) * self }\npub fn one()")]),
        (9, &[RELIES, ("Ray { origin, direction } }", "Ray { origin, direction: direction / direction.length() } }")]),
    ];
    for_each_row(rows, passes);
    is_accused((7, &[RELIES], "Sphere::hit", "divided by a"));
}

#[test]
fn only_what_the_compiler_builds_is_read() {
    let dead = "pub fn dot(a: Vec3, b: Vec3, unused: u8) -> f64 { 0.0 }";
    let edits: Edits = &[
        (
            "pub fn dot(",
            &format!(
                "#[cfg(any(feature = \"off\", not(feature = \"implied\")))] {dead}\n\
                 #[cfg(all(feature = \"implied\", any(unix, windows)))] pub fn dot("
            ),
        ),
        ("pub z: f64 }", "pub z: f64, #[cfg(feature = \"off\")] pub w: f64 }"),
        ("mod ray;", "#[cfg_attr(feature = \"on\", path = \"line.rs\")] mod ray;"),
        (
            MAIN,
            "#[cfg(target_os = \"none\")] fn ray_color(ray: Ray) -> Vec3 { Vec3::one() }\nfn main() {",
        ),
        ("ray.direction).y", "ray.direction).x"),
    ];
    let project = Project::new(2, edits);
    let features = "[features]\ndefault = ['on']\non = ['implied']\nimplied = []\noff = []\n";
    project.write("Cargo.toml", &(project.read("Cargo.toml") + features));
    project.write("src/line.rs", &project.read("src/ray.rs"));
    project.write("src/ray.rs", "");
    let (status, answer) = project.test("--no-picture");
    let source = project.read("src/main.rs");
    let line = source.lines().position(|line| line.starts_with("fn ray_color")).unwrap() + 1;
    assert!(status == 1 && answer["place"] == *format!("src/main.rs:{line}"), "{answer:#}");
    assert!(
        ["Vec3::dot", "Ray::new"].iter().all(|it| answer["tested"].contains(*it)),
        "{answer:#}"
    );
}

#[test]
fn names_may_be_chinese() {
    #[rustfmt::skip]
    let edits: Edits = &[
        ("Vec3", "向量"), ("HitRecord", "记录"), ("HittableList", "世界"), ("Sphere", "球"), ("Ray", "光线"),
        ("Camera", "相机"), ("Metal", "金属"), ("ray_color", "光线颜色"), ("hit(", "击中("),
        ("random_in_unit_sphere", "单位球内随机点"), ("mod color;", "#[path = \"color.rs\"] mod 输出;"), ("color::", "输出::"),
    ];
    let (_, plain) = answer(10, &[]);
    let (status, answer) = answer(10, edits);
    assert!(status == 0 && answer["tested"] == plain["tested"], "{answer:#}");
}

/// Printing is what takes the time, so this type stops the program if it is ever printed.
#[test]
fn a_debug_print_is_not_made() {
    let edits: Edits = &[
        (
            "pub struct Sphere(",
            "struct Loud;\nimpl std::fmt::Debug for Loud { fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { panic!() } }\npub struct Sphere(",
        ),
        (
            HIT,
            "println!(\"{:?}\", Loud); eprintln!(); dbg!(Loud); match a { _ => eprint!(\"{a} {:?}\", Loud) } let half_b =",
        ),
        // This print is the function's result.
        ("samples: u64) -> String {", "samples: u64) {"),
        ("format!(\"{} {} {}\\n\"", "print!(\"{} {} {}\\n\""),
        ("file += &color::", "color::"),
    ];
    passes((8, edits));
}
