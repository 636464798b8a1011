//! What `test` and `watch` make of a Cargo project, beyond its functions.

use super::shapes::BY_HAND;
use common::project::{MANIFEST, Project};
use common::watch::Watch;

#[test]
fn every_chapter_is_told_from_its_code() {
    let project = Project::new(1, &[]);
    for chapter in 1..=13 {
        project.type_in(chapter, &[]);
        let (_, answer) = project.test("");
        // This project has chapter 04's `hit_sphere` from 03 to 05.
        let expected = if (3..=5).contains(&chapter) { 4 } else { chapter };
        assert!(
            answer["chapter"] == expected && answer["untested"].is_empty(),
            "{chapter}: {answer:#}"
        );
        assert!(
            answer["functions_passed"].is_number() && answer["step"].is_string(),
            "{chapter}: {answer:#}"
        );
    }
}

#[test]
fn progress_is_shown_in_both_languages() {
    let project = Project::new(8, &[]);
    let text = |flags: &str| String::from_utf8(project.raysteps(flags).stdout).unwrap();
    let said = text("test --no-picture");
    for words in
        ["chapter 08", "a + b", "HittableList::hit", "Next to write: `Vec3::random_unit_vector`"]
    {
        assert!(said.contains(words), "{said}");
    }
    assert!(text("test --no-picture --lang zh").contains("第 08 章"));
    assert_eq!(project.raysteps("test --no-picture --step 08").status.code(), Some(2));
}

#[test]
fn a_compile_error_is_shown_as_their_own_build_shows_it() {
    for (old, new, place) in [
        ("t * self.direction", "t", "src/ray.rs:8"),
        ("let camera =", "let camera: u8 =", "src/main.rs:"),
        ("fn main() {", "fn main() {{", "src/main.rs:"),
    ] {
        let (status, answer) = Project::new(2, &[(old, new)]).test("--no-picture");
        assert!(
            status == 1
                && answer["problem"] == "build"
                && answer["place"].to_string().starts_with(place),
            "{answer:#}"
        );
        assert!(
            !["raysteps", "their_main"]
                .iter()
                .any(|ours| answer["message"].to_string().contains(ours)),
            "{answer:#}"
        );
    }
}

#[test]
fn a_library_alone_is_tested() {
    let manifest = MANIFEST.replace("[workspace]", "autobins = false\n[workspace]");
    let project = Project::of(&BY_HAND.replace("maths/src/lib.rs", "src/lib.rs"), &[]);
    project.write("Cargo.toml", &manifest);
    std::fs::remove_file(project.folder.join("src/main.rs")).unwrap();
    assert!(project.test("--no-picture").1["tested"].contains("Vec3::dot"));
}

#[test]
fn the_program_runs_as_under_cargo_run() {
    let saves = "println!(\"Writing a P3 file\");
        std::fs::write([\"CARGO_MANIFEST_DIR\", \"NAME\"].map(|name| std::env::var(name).unwrap()).join(\"/\"), file).unwrap();";
    let project = Project::new(2, &[("print!(\"{file}\");", saves)]);
    project.write(".cargo/config.toml", "[env]\nNAME = \"sky.ppm\"\n");
    let (status, answer) = project.test("--step 02");
    assert!(status == 0 && answer["message"].to_string().contains("wrote sky.ppm"), "{answer:#}");
}

#[test]
fn the_compilers_warnings_are_not_a_programs_last_words() {
    let fails = "let unused = file; eprintln!(\"oh no\"); std::process::exit(3);";
    let edits = [("print!(\"{file}\");", fails), ("#![allow(warnings)]", "")];
    let (status, answer) = Project::new(2, &edits).test("");
    let said = answer["message"].to_string();
    assert!(status == 1 && said.ends_with("last words:\n\n  oh no"), "{answer:#}");
}

#[test]
fn a_file_as_people_save_it_gives_the_same_answer() {
    let project = Project::new(2, &[("a.z * b.z }", "a.z * b.y }")]);
    let clean = project.test("--no-picture").1;
    let odd =
        project.read("src/vec3.rs").replace('\n', "\r\n").replace("fn dot", "/* 点积 */ fn dot");
    project.write("src/vec3.rs", &format!("\u{feff}{odd}"));
    assert!(clean["place"] == "src/vec3.rs:14" && project.test("--no-picture").1 == clean);
}

#[test]
#[cfg(unix)]
fn watch_sees_a_save_behind_a_link_and_beside_the_package() {
    let project = Project::of(&BY_HAND.replace("=== src/", "=== .elsewhere/"), &[]);
    std::os::unix::fs::symlink(".elsewhere", project.folder.join("src")).unwrap();
    let mut watch = Watch::start(&project, "--no-picture");
    assert!(watch.round().contains("No function was found to be wrong"));
    project.edit("src/main.rs", ".seen(orbs).scale(0.5)", ".seen(orbs)");
    assert!(watch.round().contains("`Ray::seen` at src/main.rs"));
    project.edit("maths/src/lib.rs", "self.x + b.x", "self.x - b.x");
    assert!(watch.round().contains("`V3::plus`"));
}

#[test]
fn what_the_program_writes_starts_no_round() {
    let logs = "std::fs::write(\"last_run.toml\", &file).unwrap(); std::thread::sleep(std::time::Duration::from_millis(500)); print!";
    let project = Project::new(2, &[("    print!", logs)]);
    let mut watch = Watch::start(&project, "");
    assert_eq!(watch.rounds_until_it_waits(), 1);
}

#[test]
fn a_target_folder_of_another_name_starts_no_round() {
    let project = Project::new(2, &[]);
    project.write(".cargo/config.toml", "build.target-dir = \"built\"\n");
    let mut watch = Watch::of(project.command("watch").env_remove("CARGO_TARGET_DIR"));
    assert_eq!(watch.rounds_until_it_waits(), 1);
    assert!(project.folder.join("built/raysteps").exists());
}

#[test]
fn a_program_that_waits_for_input_is_told_how_to_get_it() {
    let asks = "fn main() {\nlet size: u32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();";
    let project = Project::new(2, &[("fn main() {", asks)]);
    let (status, answer) = project.test("");
    assert!(status == 2 && answer["problem"] == "input", "{answer:#}");
    assert!(answer["message"].to_string().contains("--input"), "{answer:#}");
    assert_eq!(project.test("--input 160 --step 02").0, 0);
    assert_eq!(project.test("--input wide").1["problem"], "crash");

    let waits_at_the_end = "print!(\"{file}\"); std::io::stdin().lines().next();";
    project.type_in(2, &[("print!(\"{file}\");", waits_at_the_end)]);
    assert_eq!(project.test("--step 02").0, 0);

    let needs_an_argument = "fn main() {\nstd::env::args().nth(1).expect(\"a size\");";
    project.type_in(2, &[("fn main() {", needs_an_argument)]);
    let (status, answer) = project.test("");
    assert!(status == 2 && answer["message"].to_string().contains("a size"), "{answer:#}");
}

#[test]
fn a_project_with_no_function_yet_is_told_just_that() {
    let gradient = "\n=== src/main.rs\nfn main() { println!(\"P3\\n1 1\\n255\\n0 0 0\"); }";
    let (status, answer) = Project::of(gradient, &[]).test("--no-picture");
    assert!(status == 0 && answer["message"] == "There is no function to test yet.", "{answer:#}");
}
