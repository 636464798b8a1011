//! Finding the program and its files, and what is said when it cannot be built.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{FOURTH, OWN_WAY, project, test_with};
use common::project::{Edits, Project};
use common::watch::Watch;
use common::{for_each_row, stderr};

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
    assert!(stderr(&project.raysteps("test --bin hello")).contains("no sign"));

    fs::rename(project.folder.join("src/render.cpp"), project.folder.join("src/main.cpp")).unwrap();
    let said = String::from_utf8(project.raysteps("test --no-picture").stdout).unwrap();
    assert!(said.contains("--bin with one of: hello") && said.contains("Trace"), "{said}");
}

#[test]
fn files_that_clash_and_headers_that_are_elsewhere_are_built() {
    let variants: [Edits; 2] = [
        &[(
            "using namespace rt;\nstd::",
            "static const double Tiny = 0;\nusing namespace rt;\nstd::",
        )],
        &[("#include \"Scene.hpp\"", "#include <Scene.hpp>")],
    ];
    for_each_row(variants, |edits| {
        let (status, answer) = project(OWN_WAY, edits).test("--no-picture --bin render");
        assert!(status == 0 && answer["tested"].contains("ray_color"), "{answer:#}");
    });
}

#[test]
fn a_folder_of_any_name_is_tested_from_its_sources() {
    let text = OWN_WAY
        .replace("=== src/", "=== 光 \"线/src/")
        .replace("=== include/", "=== 光 \"线/include/");
    let project = project(&text, &[("x * o.x + y", "x * o.y + y")]);
    for compiler in super::COMPILERS {
        let mut command = project.command("test --bin render --lang zh");
        let output = command
            .current_dir(project.folder.join("光 \"线/src"))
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
    let mut watch = Watch::start(&project, "--no-picture");
    let first = watch.round();
    project.edit("vec3.h", "a.z() * b.z(); }", "a.z() * b.y(); }");
    let second = watch.round();
    assert!(first.contains("No function was found to be wrong"), "{first}");
    assert!(second.contains("`dot` at vec3.h:24 is wrong"), "{second}");
}

#[test]
fn a_mistyped_header_gets_the_near_name() {
    let names = ["maths.HPP", "../include/maths.hpp", "../include/Mahts.hpp", "../inc/Maths.hpp"];
    for_each_row(
        names.into_iter().zip(super::COMPILERS.into_iter().cycle()),
        |(name, compiler)| {
            let project = project(OWN_WAY, &[]);
            project.edit("include/Scene.hpp", "Maths.hpp", name);
            let (status, answer) = test_with(compiler, &project, "--bin render");
            let says = |words| answer["message"].to_string().contains(words);
            assert!(status == 1 && answer["place"] == "include/Scene.hpp:5", "{answer:#}");
            assert!(says(name) && says("Did you mean include/Maths.hpp?"), "{answer:#}");
        },
    );
}

#[test]
fn their_error_is_not_hidden_by_one_that_only_another_standard_has() {
    let lerp = "#include <cmath>\nusing namespace std;\n\
        double lerp(double a, double b, double t) { return a + t * (b - a); }\ndouble half = lerp(0.0, 1.0, 0.5);";
    for start in [lerp, "#include <numbers>\ndouble whole = std::numbers::pi;"] {
        let edits = [("int main() {", &*format!("{start}\nint main() {{ misspelt();"))];
        let (status, answer) = project(FOURTH, &edits).test("--no-picture");
        let message = answer["message"].to_string();
        assert!(status == 1 && message.lines().nth(2).unwrap().contains("misspelt"), "{message}");
    }
}

#[test]
fn their_compiler_and_their_flags_decide_what_builds() {
    let own_clamp =
        "#include <algorithm>\nusing namespace std;\nint clamp = 1;\nint main() { clamp++;";
    let rows = [
        ("g++", "int main() { int* lost = 1;", 1),
        ("g++ -fpermissive", "int main() { int* lost = 1;", 0),
        ("g++", "int main() { camera().rows = 1;", 1),
        ("g++ -Werror=unused-variable", "int main() { int unused;", 1),
        ("g++ -std=c++14", own_clamp, 0),
        ("./compile -I../elsewhere", "#include <extra.h>\nint main() { EXTRA", 0),
    ];
    for_each_row(rows, |(compiler, start, expected)| {
        let project = project(FOURTH, &[("int main() {", start)]);
        project.write("../elsewhere/extra.h", "#define EXTRA\n");
        project.write("compile", "#!/bin/sh\nexec g++ \"$@\"\n");
        fs::set_permissions(project.folder.join("compile"), fs::Permissions::from_mode(0o755))
            .unwrap();
        let (status, answer) = test_with(compiler, &project, "--no-picture");
        let is_tested = answer["tested"].contains("ray_color");
        assert!(status == expected && is_tested == (expected == 0), "{compiler}: {answer:#}");
    });
    let project = project(FOURTH, &[("int main() {", own_clamp)]);
    project.write("CMakeLists.txt", "set(CMAKE_CXX_STANDARD 14)\n");
    assert_eq!(project.test("--no-picture").0, 0);

    project.edit("main.cc", "clamp++;", "int* lost = 1;");
    project.write("tracer.vcxproj", "");
    assert_eq!(test_with("g++", &project, "--no-picture").0, 0);
}

#[test]
fn bin_takes_each_name_that_it_lists() {
    let project = project(FOURTH, &[]);
    project.write("tests/main.cc", "#include <cstdio>\nint main() { puts(\"P3\"); }\n");
    let said = String::from_utf8(project.raysteps("test --no-picture").stdout).unwrap();
    assert!(said.contains("one of: tests/main.cc") && said.contains("ray_color"), "{said}");
    assert!(project.test("--no-picture --bin tests/main.cc").1["tested"].is_empty());
    assert!(project.test("--no-picture --bin main.cc").1["tested"].contains("ray_color"));
}

#[test]
fn a_long_file_of_their_own_is_no_library() {
    let project = project(FOURTH, &[("rec.t = t;", "rec.t = -t;")]);
    for file in ["main.cc", "shapes.h"] {
        project.write(file, &(project.read(file) + &"// A note to myself.\n".repeat(5000)));
    }
    assert_eq!(project.test("--no-picture").1["function"], "Sphere::hit");
}

#[test]
fn a_driver_that_cannot_be_built_or_started_passes_nothing() {
    let rows = [
        ("int raysteps_driver;\nint main() {", "do not build with it"),
        ("int early = (std::exit(0), 0);\nint main() {", "stopped as it started"),
    ];
    for_each_row(rows, |(start, words)| {
        let (status, answer) = project(FOURTH, &[("int main() {", start)]).test("--no-picture");
        assert!(status == 2 && answer["problem"] == "untested", "{answer:#}");
        assert!(answer["message"].to_string().contains(words), "{answer:#}");
    });
}
