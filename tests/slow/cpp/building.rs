//! Finding the program and its files, and what is said when it cannot be built.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{FOURTH, OWN_WAY, project};
use crate::common::project::{Edits, Project};
use crate::common::{for_each_row, stderr};

/// What the tool says as it gives up, with status 2.
fn refusal(project: &Project, variables: &[(&str, &str)]) -> String {
    let output = project.command("test").envs(variables.iter().copied()).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    stderr(&output)
}

#[test]
fn several_programs_are_listed_unless_one_is_called_main() {
    let project = project(OWN_WAY, &[]);
    assert!(refusal(&project, &[]).contains("have a `main`: hello, render"));
    assert_eq!(project.test("--no-picture --bin hello").1["tested"].len(), 0);

    fs::rename(project.folder.join("src/render.cpp"), project.folder.join("src/main.cpp")).unwrap();
    let said = String::from_utf8(project.raysteps("test --no-picture").stdout).unwrap();
    assert!(said.contains("--bin with one of: hello") && said.contains("Trace"), "{said}");
}

#[test]
fn files_that_clash_and_headers_that_are_elsewhere_are_built() {
    let variants: [Edits; 3] = [
        &[(
            "using namespace rt;\nstd::",
            "static const double Tiny = 0;\nusing namespace rt;\nstd::",
        )],
        &[("#include \"Scene.hpp\"", "#include <Scene.hpp>")],
        &[("#include \"Maths.hpp\"", "#include \"maths.HPP\"")],
    ];
    for_each_row(variants, |edits| {
        let (status, answer) = project(OWN_WAY, edits).test("--no-picture --bin render");
        assert!(status == 0 && answer["tested"].contains("ray_color"), "{answer:#}");
    });
}

#[test]
fn a_folder_of_any_name_is_tested_from_its_sources() {
    let text =
        OWN_WAY.replace("=== src/", "=== 光 线/src/").replace("=== include/", "=== 光 线/include/");
    let project = project(&text, &[("x * o.x + y", "x * o.y + y")]);
    for compiler in super::COMPILERS {
        let mut command = project.command("test --bin render --lang zh");
        let output = command
            .current_dir(project.folder.join("光 线/src"))
            .env("CXX", compiler)
            .output()
            .unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(
            said.contains("`Vector3::Dot`（Maths.cpp:8）有错") && said.contains("第 3 节"),
            "{said}"
        );
    }
}

#[test]
fn an_error_of_their_own_is_shown_at_its_place() {
    let errors = [
        (("rec.t = t;", "rec.t = tt;"), Some("shapes.h:36"), "tt"),
        (("\"shapes.h\"", "\"shape.h\""), Some("materials.h:2"), "shape.h"),
        (("<dielectric>(1.5)", "<dielectric>()"), Some("main.cc:8"), "main.cc:8"),
        (("{ return start + heading * t; }", ";"), None, "ray::at"),
    ];
    for_each_row(errors, |(edit, place, words)| {
        let (status, answer) = project(FOURTH, &[edit]).test("");
        assert!(status == 1 && answer["problem"] == "build", "{answer:#}");
        let message = answer["message"].to_string();
        assert!(answer["place"].as_str() == place && message.contains(words), "{answer:#}");
        assert!(!message.contains("raysteps_driver"), "{message}");
    });
}

#[test]
fn what_cannot_be_built_here_is_sent_to_its_own_command() {
    let with_library = project(FOURTH, &[("#include <vector>", "#include <no_such/library.h>")]);
    let said = refusal(&with_library, &[]);
    assert!(said.contains("no_such/library.h") && said.contains("test -- COMMAND"), "{said}");
    for variables in [[("CXX", "no-such-compiler")], [("PATH", "")]] {
        let said = refusal(&with_library, &variables);
        assert!(said.contains("no C++ compiler") && said.contains("test -- COMMAND"), "{said}");
    }
}

#[test]
fn a_source_in_utf_16_is_named() {
    let project = project(FOURTH, &[]);
    let text = format!("\u{feff}{}", project.read("main.cc"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(project.folder.join("main.cc"), bytes).unwrap();
    assert!(refusal(&project, &[]).contains("\"main.cc\" is saved as UTF-16"));
}

#[test]
fn watch_names_the_function_after_a_save() {
    let project = project(FOURTH, &[]);
    let mut watch = project.command("watch --no-picture").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut round =
        || lines.by_ref().take_while(|line| !line.starts_with("Waiting for")).collect::<String>();
    let first = round();
    project.edit("vec3.h", "a.z() * b.z(); }", "a.z() * b.y(); }");
    let second = round();
    watch.kill().and_then(|()| watch.wait()).unwrap();
    assert!(first.contains("No function was found to be wrong"), "{first}");
    assert!(second.contains("`dot` at vec3.h:24 is wrong"), "{second}");
}
