//! Whatever their own Cargo builds is tested, and what keeps us from that is not blamed on them.

use std::fs;

use common::project::{Project, answer};
use common::{for_each_row, stderr};

const WRONG_DOT: (&str, &str) = ("a.z * b.z }", "a.z * b.y }");
const HELPER: &str = "[package]\nname = \"helper\"\nversion = \"1.0.0\"\n[workspace]\n";

fn add_to(project: &Project, file: &str, text: &str) {
    project.write(file, &(project.read(file) + text));
}

fn with_helper(project: &Project, tables: &str) {
    project.write("../helper/Cargo.toml", HELPER);
    project.write("../helper/src/lib.rs", "");
    add_to(project, "Cargo.toml", &tables.replace("OUTER", &project.outer().to_string_lossy()));
}

/// Each is a way to set a project up.
const SET_UPS: [(&str, fn(&Project)); 8] = [
    ("a dev-dependency outside", |it| {
        with_helper(it, "[dev-dependencies]\nhelper.path = '../helper'")
    }),
    ("a dependency by its full path", |it| with_helper(it, "helper.path = 'OUTER/helper'")),
    ("a patch", |it| with_helper(it, "helper = '1'\n[patch.crates-io]\nhelper.path = '../helper'")),
    ("a module outside", |it| {
        fs::rename(it.folder.join("src/vec3.rs"), it.outer().join("vec3.rs")).unwrap();
        it.edit("src/main.rs", "mod vec3;", "#[path = \"../../vec3.rs\"] mod vec3;");
    }),
    ("included files", |it| {
        it.write("../skin.ppm", "P3");
        it.write("mesh.obj", &"v 0 0 0\n".repeat(5 << 20));
        let uses = "const A: &[u8] = include_bytes!(\"../../skin.ppm\");
            const B: usize = include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/mesh.obj\")).len();";
        add_to(it, "src/main.rs", uses);
    }),
    ("lints that are denied for a target", |it| {
        it.write(".cargo/config.toml", "target.'cfg(all())'.rustflags = ['-Funused_mut']");
        it.edit("src/main.rs", "#![allow(warnings)]", "");
    }),
    ("flags as a string, which the code needs", |it| {
        it.write("../.cargo/config.toml", "build.rustflags = '--cfg mine -Funused_mut'");
        it.edit("src/main.rs", "#![allow(warnings)]", "");
        add_to(it, "src/main.rs", "#[cfg(not(mine))] compile_error!(\"no flags\");");
    }),
    ("a build script that writes a source", |it| {
        let script = "fn main() { println!(\"cargo:rerun-if-changed=build.rs\");
            std::fs::write(\"src/made.rs\", \"\").unwrap(); }";
        it.write("build.rs", script);
        add_to(it, "src/main.rs", "mod made;");
        it.test("--no-picture");
    }),
];

#[test]
fn a_wrong_function_is_found_however_the_project_is_set_up() {
    for_each_row(SET_UPS, |(name, set_up)| {
        let project = Project::new(2, &[WRONG_DOT]);
        set_up(&project);
        let before = project.contents();
        let mut command = project.command("test --json --no-picture");
        let (_, answer) = answer(&command.env_remove("RUSTFLAGS").output().unwrap());
        assert!(answer["function"] == "Vec3::dot", "{name}: {answer:#}");
        assert!(project.contents() == before, "{name}");
    });
}

#[test]
fn denied_warnings_after_init_and_a_quote_in_the_path_change_nothing() {
    let project = Project::new(2, &[WRONG_DOT]);
    project.init();
    let folder = project.outer().join("it's \"mine\"");
    fs::rename(&project.folder, &folder).unwrap();
    let mut command = project.command("test --json --no-picture");
    command.current_dir(&folder).env_remove("CARGO_TARGET_DIR").env("RUSTFLAGS", "-D warnings");
    assert_eq!(answer(&command.output().unwrap()).1["function"], "Vec3::dot");
}

#[test]
fn a_driver_that_does_not_build_gives_its_reason() {
    let project = Project::new(2, &[("fn main() {", "mod raysteps_driver {}\nfn main() {")]);
    let (status, answer) = project.test("");
    assert!(status == 2 && answer["problem"] == "untested", "{answer:#}");
    assert!(answer["message"].to_string().contains("defined multiple times"), "{answer:#}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_not_their_mistake() {
    let writes = "std::fs::write(\"/dev/full\", \"data\").unwrap();";
    let project = Project::new(2, &[("print!(\"{file}\");", writes)]);
    for _ in ["as it runs", "as it builds"] {
        let (status, answer) = project.test("");
        assert!(status == 2 && answer["problem"] == "computer", "{answer:#}");
        assert!(answer["message"].to_string().contains("No space left"), "{answer:#}");
        project.write("build.rs", &format!("fn main() {{ {writes} }}"));
    }
}

#[test]
#[cfg(unix)]
fn a_folder_past_the_limit_is_refused() {
    let project = Project::new(2, &[]);
    // Each link to the folder counts its names again, which spares making them all.
    (0..1000).for_each(|number| project.write(&format!("frames/{number}"), ""));
    for number in 0..100 {
        std::os::unix::fs::symlink("frames", project.folder.join(format!("{number}"))).unwrap();
    }
    let output = project.raysteps("test");
    assert!(output.status.code() == Some(2) && stderr(&output).contains("100000"), "{output:?}");
}

/// `.ci/portability` runs this, with the folder of an old Cargo and rustc in the variable.
#[test]
#[ignore = "it needs Rust 1.70"]
fn an_old_rust_builds_the_driver() {
    let path = format!("{}:{}", std::env::var("OLD_RUST").unwrap(), env!("PATH"));
    let older = [
        ("hash::{BuildHasher, RandomState}", "{collections::hash_map::RandomState, hash::*}"),
        ("hash_one(0)", "build_hasher().finish()"),
    ];
    let project = Project::new(13, &older);
    project.edit("Cargo.toml", "edition", "version = \"0.1.0\"\nedition");
    let (status, answer) =
        answer(&project.command("test --json").env("PATH", path).output().unwrap());
    assert!(status == 0 && answer["untested"].is_empty(), "{answer:#}");
    assert!(answer["tested"].contains("ray_color"), "{answer:#}");
    assert!(answer["main"]["samples"].is_number() && answer["main"]["unchecked"].is_empty());
}
