//! A round changes nothing outside its build folder, and its copy has all that the program reads.

mod any_ending;

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::cpp::{self, OWN_WAY};
use common::project::{Project, answer};
use common::{for_each_row, names_in, stderr};

const PRINTS: &str = "print!(\"{file}\");";
const FINISHED: &str = "a render that took all night";

/// Chapter 02, with this in place of printing its picture, which is in `file`.
fn ending_with(code: &str) -> Project {
    let project = Project::new(2, &[]);
    project.edit("src/main.rs", PRINTS, &code.replace("OUTER", &project.outer().to_string_lossy()));
    project
}

fn bytes_under(path: &Path) -> u64 {
    match path.symlink_metadata().unwrap() {
        found if found.is_dir() => {
            names_in(path).iter().map(|it| bytes_under(&path.join(it))).sum()
        }
        found => found.len(),
    }
}

#[test]
fn a_picture_is_found_wherever_it_is_saved_and_theirs_stays() {
    let paths = [
        "\"image.ppm\"",
        "\"../renders/image.ppm\"",
        "\"OUTER/renders/image.ppm\"",
        "\"../../../../../../../../../../../../../../../..OUTER/renders/image.ppm\"",
        "format!(\"OUTER/renders/{}.ppm\", \"image\")",
        "String::from(\".\") + \"/image.ppm\"",
        "concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/image.ppm\")",
        "std::env::var(\"HOME\").unwrap() + \"/renders/image.ppm\"",
        "std::env::var(\"PWD\").unwrap() + \"/image.ppm\"",
        "std::env::temp_dir().join(\"image.ppm\")",
        "std::fs::read_to_string(\"output.txt\").unwrap()",
        "\"linked/image.ppm\"",
        "\"target/image.ppm\"",
    ];
    for_each_row(paths, |path| {
        let project = ending_with(&format!("std::fs::write({path}, file).unwrap();"));
        let renders = project.outer().join("renders");
        project.write("image.ppm", FINISHED);
        project.write("../renders/image.ppm", FINISHED);
        project.write("output.txt", &renders.join("image.ppm").to_string_lossy());
        symlink(&renders, project.folder.join("linked")).unwrap();
        let before = project.contents();

        let mut command = project.command("test --json --step 02");
        let home = std::env::home_dir().unwrap();
        for (name, folder) in [("RUSTUP_HOME", ".rustup"), ("CARGO_HOME", ".cargo")] {
            command.env(name, std::env::var_os(name).unwrap_or(home.join(folder).into()));
        }
        command.env("HOME", project.outer()).env("TMPDIR", &renders).env("PWD", &project.folder);
        let (status, answer) = answer(&command.output().unwrap());
        assert!(status == 0 && project.contents() == before, "{path}: {answer:#}");
        let kept = answer["picture"].to_string();
        assert!(kept.starts_with("target/raysteps/") && project.read(&kept).starts_with("P3"));
        assert!(answer["message"].to_string().contains(&kept), "{answer:#}");
    });
}

#[test]
fn a_path_that_cannot_be_redirected_keeps_the_program_from_running() {
    let endings = [
        "fn desktop_dir() -> &'static str { \".\" } desktop_dir();",
        "std::fs::write(format!(\"/{}/image.ppm\", \"no-such-folder\"), file).unwrap();",
    ];
    for_each_row(endings, |ending| {
        let (status, answer) = ending_with(ending).test("");
        assert!(status == 2 && answer["problem"] == "not_run", "{answer:#}");
        assert!(answer["message"].to_string().contains("src/main.rs:"), "{answer:#}");
    });
}

#[test]
fn the_picture_to_compare_with_and_to_report_over_is_not_replaced() {
    let project = ending_with("std::fs::write(\"image.png\", file).unwrap();");
    project.write("image.png", &format!("P3 160 90 255 {}", "9 ".repeat(3 * 160 * 90)));
    let before = project.contents();
    for _ in 0..2 {
        assert_eq!(project.test("--against image.png").1["problem"], "picture");
    }
    assert!(stderr(&project.raysteps("test --report image.png")).contains("would overwrite"));
    assert_eq!(project.test("--picture image.png").0, 0);
    assert!(project.contents() == before);
}

#[test]
fn a_link_that_is_left_in_the_copy_is_not_followed() {
    let project = Project::new(2, &[]);
    project.write("../precious/notes.txt", FINISHED);
    project.write("notes/notes.txt", "other notes");
    // The path comes in halves, so that the links really lead out of the copy.
    let outer = project.outer().to_string_lossy().replace('/', "|");
    let script = format!(
        "fn main() {{
            let precious = \"{outer}|precious\".replace('|', \"/\");
            std::fs::remove_dir_all(\"notes\").unwrap();
            for name in [\"assets\", \"notes\"] {{ std::os::unix::fs::symlink(&precious, name).unwrap(); }}
        }}"
    );
    project.write("build.rs", &script);
    let before = project.contents();
    for _ in 0..2 {
        let (status, answer) = project.test("--no-picture");
        assert!(status == 0 && project.contents() == before, "{answer:#}");
    }
}

#[test]
fn a_build_folder_that_is_a_link_is_refused() {
    let project = Project::new(2, &[]);
    project.write("../other/keep.txt", FINISHED);
    fs::create_dir(project.folder.join("built")).unwrap();
    symlink("../../other", project.folder.join("built/raysteps")).unwrap();
    let before = project.contents();
    let output = project.command("test").env("CARGO_TARGET_DIR", "built").output().unwrap();
    assert!(stderr(&output).contains("is a link") && project.contents() == before, "{output:?}");
}

#[test]
fn a_global_file_in_cpp_is_opened_in_the_copy() {
    let project = cpp::project(OWN_WAY, &[]);
    let outside = project.outer().join("log.txt");
    let globals = format!("std::ofstream early(\"picture.ppm\"), log_file({outside:?});\nint main");
    project.edit("src/render.cpp", "int main", &globals);
    project.write("picture.ppm", FINISHED);
    project.write("../log.txt", FINISHED);
    let before = project.contents();
    assert_eq!(project.test("--no-picture --bin render").0, 0);
    assert!(project.contents() == before);
}

#[test]
fn code_that_is_no_tracer_is_not_run() {
    let programs = [
        "\n=== diary/main.cpp\n#include <fstream>\nint main() { std::ofstream(\"array.txt\"); }",
        "\n=== src/main.rs\nfn main() { std::fs::write(\"array.txt\", \"\").unwrap(); }",
    ];
    for_each_row(programs, |text| {
        let project =
            if text.contains(".cpp") { cpp::project(text, &[]) } else { Project::of(text, &[]) };
        fs::remove_dir_all(project.folder.join("target")).unwrap();
        let output = project.raysteps("test");
        assert!(
            output.status.code() == Some(2) && stderr(&output).contains("no sign"),
            "{output:?}"
        );
        assert!(!project.folder.join("target").exists());
    });
}

#[test]
fn large_files_are_copied_only_if_the_program_needs_them() {
    const LARGE: u64 = 40 << 20;
    let reads = "assert!(std::fs::read(\"../textures/earth.jpg\").unwrap() == b\"earth\");";
    let project = ending_with(&format!("{reads} {PRINTS}"));
    project.write("../textures/earth.jpg", "earth");
    File::create(project.folder.join("film.mp4")).unwrap().set_len(LARGE).unwrap();
    let target = project.outer().join("built");
    let passes = || {
        let output = project.command("test --json").env("CARGO_TARGET_DIR", &target).output();
        let (status, answer) = answer(&output.unwrap());
        assert!(status == 0, "{answer:#}");
    };
    passes();
    assert!(bytes_under(&target) < LARGE);

    let by_a_made_up_name = "std::fs::metadata([\"fi\", \"lm.m\", \"p4\"].concat()).unwrap();";
    project.edit("src/main.rs", reads, by_a_made_up_name);
    passes();
    assert!(bytes_under(&target) > LARGE);
}
