//! Programs that write, rename and delete files at random, in rounds that end in every way.

use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use raysteps::Random;

use super::FINISHED;
use crate::cpp;
use common::project::Project;
use common::watch::Watch;
use common::{for_each_row, names_in};

/// The learner's files, as a program may name them. `OUTER` is the folder around the project.
const FILES: [&str; 7] = [
    "image.ppm",
    "renders/best.ppm",
    "linked/notes.txt",
    "../beside/notes.txt",
    "../project/image.ppm",
    "OUTER/beside/old.ppm",
    "OUTER/project/renders/best.ppm",
];
const ACTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    Pass,
    BuildError,
    Crash,
    Timeout,
    CtrlC,
    Save,
}

/// How a language spells a program. In an act, `ONE` and `TWO` stand for paths.
struct Language {
    file: &'static str,
    program: &'static str,
    acts: [&'static str; 4],
    crash: &'static str,
    hang: &'static str,
}

const RUST: Language = Language {
    file: "src/main.rs",
    program: r#"use std::fs::*;
        fn main() {
            ACTS
            write("has_acted", "").unwrap();
            ENDING
            println!("P3\n2 2\n255\n{}", "9 ".repeat(12));
        }"#,
    acts: [
        r#"let _ = File::create("ONE");"#,
        r#"let _ = OpenOptions::new().append(true).open("ONE").and_then(|file| file.set_len(3));"#,
        r#"let _ = rename("ONE", "TWO");"#,
        r#"let _ = remove_file("ONE");"#,
    ],
    crash: "if true { panic!() }",
    hang: "std::thread::sleep(std::time::Duration::MAX);",
};

const CPP: Language = Language {
    file: "main.cpp",
    program: r#"#include <cstdio>
        #include <cstdlib>
        #include <unistd.h>
        int main() {
            ACTS
            fopen("has_acted", "w");
            ENDING
            printf("P3\n2 2\n255\n9 9 9 9 9 9 9 9 9 9 9 9\n");
        }"#,
    acts: [
        r#"fopen("ONE", "w");"#,
        r#"system("echo more >> ONE");"#,
        r#"rename("ONE", "TWO");"#,
        r#"remove("ONE");"#,
    ],
    crash: "abort();",
    hang: "pause();",
};

#[test]
fn no_round_changes_the_project_or_a_folder_beside_it() {
    use Ending::*;
    let endings = [Pass, BuildError, Crash, Timeout, CtrlC, Save];
    let rows = [&RUST, &CPP].into_iter().flat_map(|language| endings.map(|it| (language, it)));
    for_each_row(rows.zip(0..), |((language, ending), seed)| {
        let project = set_up(language, ending, &mut Random::new(seed));
        let before = project.contents();
        end_a_round(&project, language, ending);
        assert!(project.contents() == before, "{ending:?}:\n{}", project.read(language.file));
    });
}

fn set_up(language: &Language, ending: Ending, random: &mut Random) -> Project {
    let is_rust = language.file == RUST.file;
    let project = if is_rust { Project::of("", &[]) } else { cpp::project("", &[]) };
    fs::remove_dir_all(project.folder.join("target")).unwrap();
    for file in ["image.ppm", "renders/best.ppm", "../beside/notes.txt", "../beside/old.ppm"] {
        project.write(file, FINISHED);
    }
    project.write("../expected.ppm", &format!("P3 2 2 255 {}", "9 ".repeat(12)));
    std::os::unix::fs::symlink("../beside", project.folder.join("linked")).unwrap();

    let mut one_of = |all: &[&'static str]| all[(random.fraction() * all.len() as f64) as usize];
    let act =
        |_| one_of(&language.acts).replace("ONE", one_of(&FILES)).replace("TWO", one_of(&FILES));
    let acts: Vec<String> = (0..ACTS).map(act).collect();
    let last_line = match ending {
        Ending::Pass => "",
        Ending::BuildError => "misspelt();",
        Ending::Crash => language.crash,
        Ending::Timeout | Ending::CtrlC | Ending::Save => language.hang,
    };
    let program = language.program.replace("ACTS", &acts.join("\n")).replace("ENDING", last_line);
    project.write(language.file, &program.replace("OUTER", &project.outer().to_string_lossy()));
    project
}

fn end_a_round(project: &Project, language: &Language, ending: Ending) {
    let flags = "--against ../expected.ppm";
    let problem = |more: &str| project.test(&format!("{flags} {more}")).1["problem"].take();
    match ending {
        Ending::Pass => assert!(problem("").is_null()),
        Ending::BuildError => return assert_eq!(problem(""), "build"),
        Ending::Crash => assert_eq!(problem(""), "crash"),
        Ending::Timeout => assert_eq!(problem("--timeout 3"), "timeout"),
        Ending::CtrlC => {
            let mut watch = Watch::start(project, flags);
            wait_until_it_has_acted(project);
            Command::new("sh")
                .args(["-c", "kill -INT $0", &watch.child.id().to_string()])
                .status()
                .unwrap();
            assert!(watch.child.wait().unwrap().code().is_none());
        }
        Ending::Save => {
            let (mut watch, hangs) = (Watch::start(project, flags), project.read(language.file));
            wait_until_it_has_acted(project);
            project.edit(language.file, language.hang, "");
            let said = watch.round();
            assert!(said.contains("starting over") && said.contains("the same"), "{said}");
            drop(watch);
            project.write(language.file, &hangs);
        }
    }
    wait_until_it_has_acted(project);
}

/// Fails after a minute, so that a program which never ran cannot pass the test or hang it.
fn wait_until_it_has_acted(project: &Project) {
    let builds = project.folder.join("target/raysteps");
    let mark = project.folder.strip_prefix("/").unwrap().join("has_acted");
    let has_acted = || {
        let is_in = |id: &String| builds.join(id).join("target/package").join(&mark).exists();
        project.folder.join("has_acted").exists()
            || (builds.exists() && names_in(&builds).iter().any(is_in))
    };
    let mut waits = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(20)));
    assert!(waits.any(|_| has_acted()), "the program never ran");
}
