//! `raysteps init`, and projects that it has wired, now or in version 1.

use std::fs;
use std::process::{Command, Output};

use super::shapes::{FOURTH_EDITION, LIBRARY};
use common::project::{ADAPTERS, MANIFEST, Project};
use common::{command, for_each_row, stderr};

const AS_WRITTEN: &str = ".raysteps/as-written.txt";
/// What `raysteps init 09` wrote for the articles' project, in version 1.
const VERSION_1: &str = include_str!("version_1.txt");

fn cargo_test(project: &Project, arguments: &str) -> Output {
    project.output(Command::new("cargo").arg("test").args(arguments.split_whitespace()))
}

fn passes_cargo_test(project: &Project, arguments: &str) {
    let output = cargo_test(project, arguments);
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && said.contains("my_functions ... ok"),
        "{said}{}",
        stderr(&output)
    );
}

#[test]
fn cargo_test_then_gives_the_report_and_a_second_init_changes_nothing() {
    let project =
        Project::new(9, &[("depth - 1", "depth"), ("\"P3\\n160", "\"frames/*.ppm P3\\n160")]);
    let said = project.init();
    assert!([ADAPTERS, "Cargo.toml", "main.rs"].iter().all(|file| said.contains(file)), "{said}");
    let before = project.contents();
    assert!(project.init().starts_with("Nothing needed changing") && project.contents() == before);
    for threads in ["1", "2"] {
        let output = cargo_test(&project, &format!("-- --test-threads {threads}"));
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(said.contains("`ray_color`") && said.contains("`depth - 1`"), "{output:?}");
    }
}

#[test]
fn it_writes_only_what_their_own_tests_can_reach() {
    let project = Project::of(FOURTH_EDITION, &[]);
    assert!(project.init().contains("Camera::get_ray"));
    passes_cargo_test(&project, "");
    assert!(project.test("--no-picture").1["tested"].contains("Camera::get_ray"));
    drop(project);

    let project = Project::of(LIBRARY, &[]);
    project.init();
    assert!(project.read(ADAPTERS).contains("sphere_hit("));
    passes_cargo_test(&project, "--bin rt");
}

#[test]
fn edits_are_kept_and_followed() {
    let project = Project::new(6, &[]);
    project.init();
    let file = project.read(ADAPTERS);
    let cross = &file
        [file.find("    tests.cross(").unwrap()..file.find("    tests.length_squared(").unwrap()];
    project.edit(ADAPTERS, cross, "    // Mine.\n    tests.zero(|| [0.0, 0.0, 1.0]); // Too.\n");
    project.edit(ADAPTERS, "    tests.dot(", "    // Noted.\n    tests.dot(");
    project.type_in(12, &[]);
    assert_eq!(project.test("--no-picture").1["function"], "Vec3::zero");

    project.edit(ADAPTERS, "[0.0, 0.0, 1.0]", "[0.0; 3]");
    assert!(project.init().contains("Kept your own lines for: dot, zero"));
    let now = project.read(ADAPTERS);
    assert!(
        now.contains("// Mine.\n    tests.zero(|| [0.0; 3]); // Too.")
            && !now.contains("tests.cross")
            && now.contains("tests.metal")
            && now.contains("// Noted."),
        "{now}"
    );
    passes_cargo_test(&project, "");
    let untested = &project.test("--no-picture").1["untested"];
    assert!(untested.len() == 1 && untested[0]["function"] == "Vec3::cross", "{untested:#}");
}

/// The reader cannot know that `ray_color` takes its depth as text.
#[test]
fn a_project_from_version_1_keeps_its_edits() {
    let by_text = [
        (
            "depth: u32) -> Vec3 {",
            "depth: String) -> Vec3 { let depth: u32 = depth.parse().unwrap();",
        ),
        ("depth - 1)", "(depth - 1).to_string())"),
        ("&world, 10)", "&world, 10.to_string())"),
    ];
    let project = Project::new(9, &by_text);
    project.write(
        "Cargo.toml",
        &format!("{MANIFEST}[dev-dependencies]\nraysteps = {{ path = \".raysteps\" }}\n"),
    );
    project.write(".raysteps/Cargo.toml", "[package]\nname = \"raysteps\"\nedition = \"2024\"\n");
    project.write(".raysteps/src/lib.rs", "");
    project.write(
        "src/main.rs",
        &(project.read("src/main.rs") + "#[cfg(test)]\nmod raysteps_tests;\n"),
    );
    project.write(AS_WRITTEN, VERSION_1);
    project.write(ADAPTERS, VERSION_1);
    assert!(!project.test("--no-picture").1["tested"].contains("ray_color"));

    project.write(
        ADAPTERS,
        &VERSION_1.replace("depth as _", "depth.to_string()").replace('\n', "\r\n"),
    );
    assert!(project.test("--no-picture").1["tested"].contains("ray_color"));
    project.edit("src/main.rs", "return 0.5 *", "return");
    assert_eq!(project.test("--no-picture").1["place"], "src/main.rs:12");

    project.edit("src/main.rs", "return ray_color", "return 0.5 * ray_color");
    project.init();
    assert!(project.read(ADAPTERS).contains("depth.to_string())));\r\n"));
    passes_cargo_test(&project, "");

    project.type_in(10, &[]);
    let (status, answer) = project.test("--no-picture");
    assert!(status == 0 && answer["tested"].contains("ray_color"), "{answer:#}");
    assert!(
        answer["untested"][0]["reason"].to_string().contains("no longer compiles"),
        "{answer:#}"
    );
}

#[test]
fn the_manifest_is_edited_as_cargo_would() {
    let tables =
        ["[dev-dependencies]\nold.path = \"old\"", "[\"dev-dependencies\".old]\npath = \"old\""];
    let inline = format!("dev-dependencies = {{ old = {{ path = \"old\" }} }}\n{MANIFEST}");
    let manifests = [
        format!("{MANIFEST}{}", tables[0]),
        format!("{MANIFEST}{}", tables[1]).replace('\n', "\r\n"),
        inline,
    ];
    for_each_row(&manifests, |manifest| {
        let project =
            Project::new(2, &[("fn main() {", "#[test] fn own() { old::here() }\nfn main() {")]);
        project.write("old/Cargo.toml", "[package]\nname = \"old\"\n");
        project.write("old/src/lib.rs", "pub fn here() {}");
        project.write("Cargo.toml", manifest);
        project.init();
        passes_cargo_test(&project, "");
        assert_eq!(project.read("Cargo.toml").contains("}\r\n"), manifest.contains('\r'));
    });
}

#[test]
fn two_members_of_a_workspace_can_both_have_it() {
    let project = Project::of("", &[]);
    project.write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"a\", \"b\"]\n");
    for member in ["a", "b"] {
        project.write(
            &format!("{member}/Cargo.toml"),
            &format!("[package]\nname = \"{member}\"\nedition = \"2021\"\n"),
        );
        project.write(&format!("{member}/src/bin/rt/main.rs"), "fn main() {}\n");
    }
    for member in ["a", "b"] {
        let output = command("raysteps init")
            .current_dir(project.folder.join(member))
            .env_remove("CARGO_TARGET_DIR")
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
    }
    passes_cargo_test(&project, "");
}

#[test]
fn a_project_that_uses_the_tutorials_library_gets_the_tests_under_another_name() {
    let project = Project::new(2, &[("fn main() {", "fn main() { raysteps::here();")]);
    project.write("tutorial/Cargo.toml", "[package]\nname = \"raysteps\"\n");
    project.write("tutorial/src/lib.rs", "pub fn here() {}");
    project.write("Cargo.toml", &format!("{MANIFEST}raysteps.path = \"tutorial\"\n"));
    project.init();
    passes_cargo_test(&project, "");
    assert!(project.init().starts_with("Nothing needed changing"));
    assert_eq!(project.test("--no-picture").0, 0);
}

#[test]
fn a_failed_init_leaves_the_project_as_it_was() {
    let project = Project::new(2, &[]);
    // Cargo will not edit this, which only shows once other files have been written.
    project.write("Cargo.toml", &format!("{MANIFEST}[dev_dependencies]\n"));
    let (before, output) = (project.contents(), project.raysteps("init"));
    let says_why =
        ["dev_dependencies", "as it was"].iter().all(|words| stderr(&output).contains(words));
    assert!(output.status.code() == Some(2) && says_why, "{output:?}");
    assert!(project.contents() == before && !project.folder.join(".raysteps").exists());
}

#[test]
#[cfg(unix)]
fn an_old_rust_is_refused_and_owners_stay() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let project = Project::new(2, &[]);
    project.write("old/rustc", "#!/bin/sh\necho rustc 1.84.0\n");
    fs::set_permissions(project.folder.join("old/rustc"), fs::Permissions::from_mode(0o755))
        .unwrap();
    let (before, path) =
        (project.contents(), format!("{}/old:{}", project.folder.display(), env!("PATH")));
    let output = project.output(command("raysteps init").env("PATH", path));
    assert!(stderr(&output).contains("1.89") && project.contents() == before, "{output:?}");

    // Only root can give a file away. For anyone else, the owner is the same throughout.
    let owner = |file: &str| project.folder.join(file).metadata().unwrap().uid();
    let _ = ["src", "src/main.rs"].map(|file| chown(project.folder.join(file), Some(1234), None));
    let theirs = owner("src");
    project.init();
    assert_eq!([owner("src/main.rs"), owner(ADAPTERS)], [theirs; 2]);
}
