//! `raysteps init`, and what `raysteps test` makes of a Cargo project.

use std::fs;
use std::process::Command;

use crate::common::project::{ADAPTERS, MANIFEST, Project};
use crate::common::{names_in, scratch, stderr};

/// Each chapter's file grows from the one before, and must come out as a fresh one would.
#[test]
fn every_chapter_passes_in_turn() {
    let project = Project::new(1, &[]);
    for chapter in 1..=14 {
        project.type_in(chapter, &[]);
        project.init(chapter);
        let lines = |file| {
            project
                .read(file)
                .lines()
                .filter(|line| !line.is_empty())
                .map(String::from)
                .collect::<Vec<_>>()
        };
        assert_eq!(lines(ADAPTERS), lines(".raysteps/as-written.txt"));
        let (_, answer) = project.test("");
        assert!(
            answer["functions_passed"].is_number() && answer["step"].is_string(),
            "chapter {chapter}: {answer:#}"
        );
    }
}

#[test]
fn edits_are_carried_on() {
    let project = Project::new(6, &[]);
    project.init(6);
    project.edit(ADAPTERS, "tests.length(|a|", "tests.length(|a: Triple|");
    project.edit(ADAPTERS, "    tests.cross(|a, b| plain(&Vec3::cross(v(a), v(b))));\n", "");
    project.edit(ADAPTERS, "(r(line), &world(balls))", "(ray(line), &world(balls))");
    project.type_in(12, &[]);
    let (said, now) = (project.init(12), project.read(ADAPTERS));
    assert!(
        now.contains("tests.length(|a: Triple|")
            && !now.contains("tests.cross")
            && now.contains("tests.metal")
    );
    assert!(now.contains("(ray(line), &world(balls))") && now.contains("// (new) tests.ray_color"));
    assert_eq!(said.matches("Kept").count(), 1, "{said}");
}

#[test]
fn line_ends_and_tables_are_respected() {
    let project = Project::new(2, &[]);
    project.write("Cargo.toml", &format!("{MANIFEST}\n[dev-dependencies]").replace('\n', "\r\n"));
    project.init(2);
    let manifest = project.read("Cargo.toml");
    assert!(
        manifest.ends_with("\r\n[dev-dependencies]\r\nraysteps = { path = \".raysteps\" }\r\n"),
        "{manifest:?}"
    );
}

#[test]
fn a_failed_init_leaves_the_project_as_it_was() {
    let (project, folder) = (Project::new(2, &[]), scratch("failed-init"));
    // An inline table cannot be added to, which only shows once everything else is written.
    let manifest = format!("dev-dependencies = {{}}\n{MANIFEST}");
    fs::create_dir(folder.join("src")).unwrap();
    fs::write(folder.join("src/main.rs"), project.read("src/main.rs")).unwrap();
    fs::write(folder.join("Cargo.toml"), &manifest).unwrap();
    let output = crate::common::command("raysteps init 02").current_dir(&folder).output().unwrap();
    assert!(output.status.code() == Some(2) && stderr(&output).contains("as it was"), "{output:?}");
    assert_eq!(
        [names_in(&folder), names_in(&folder.join("src"))].concat(),
        ["Cargo.toml", "src", "main.rs"]
    );
    assert_eq!(fs::read_to_string(folder.join("Cargo.toml")).unwrap(), manifest);
}

#[test]
fn a_compile_error_is_laid_at_the_right_door() {
    let project = Project::new(2, &[("fn length(", "fn size("), (".length()", ".size()")]);
    project.init(2);
    let (status, answer) = project.test("");
    let message = answer["message"].to_string();
    assert!(
        status == 2
            && answer["problem"] == "adapters"
            && message.contains("no mistake in your program"),
        "{answer:#}"
    );

    project.edit("src/ray.rs", "t * self.direction", "t");
    let (status, answer) = project.test("");
    assert!(
        status == 1
            && answer["problem"] == "build"
            && answer["place"].to_string().contains("ray.rs:8"),
        "{answer:#}"
    );
}

#[test]
fn plain_cargo_test_gives_the_same_report() {
    let project = Project::new(9, &[("depth - 1", "depth")]);
    project.init(9);
    for threads in ["1", "2"] {
        let output =
            project.output(Command::new("cargo").args(["test", "--", "--test-threads", threads]));
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(
            !output.status.success()
                && said.contains("`ray_color` at src/main.rs")
                && said.contains("`depth - 1`"),
            "{output:?}"
        );
    }
}

#[test]
fn tests_that_have_come_loose_or_are_due_are_pointed_out() {
    let project = Project::new(8, &[]);
    project.init(8);
    project.type_in(9, &[]);
    assert_eq!(project.test("").1["problem"], "adapters");

    project.write(
        "src/main.rs",
        &(project.read("src/main.rs") + "#[cfg(test)]\nmod raysteps_tests;\n"),
    );
    let said = String::from_utf8(project.raysteps("test").stdout).unwrap();
    assert!(said.contains("Not tested yet: random_unit_vector, random_in_hemisphere"), "{said}");
}
