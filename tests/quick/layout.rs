//! The shape of the source: what belongs to a step, and which file may import which.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use common::{binary, command, for_each_row, names_in, own_steps, path, rust_files, stdout};
use raysteps::series::{Entry, STEPS, find};

#[test]
fn every_step_is_a_binary_that_says_what_it_teaches() {
    for_each_row(STEPS, is_a_binary_that_says_what_it_teaches);
}

fn is_a_binary_that_says_what_it_teaches(step: &Entry) {
    let (name, source) = (step.name, step.source());
    assert!(path(&source).exists(), "src/series/steps.rs lists {name}, but {source} is missing");
    let entry = format!("[[bin]]\nname = \"{name}\"\npath = \"{source}\"\ntest = false\n");
    let manifest = fs::read_to_string(path("Cargo.toml")).unwrap();
    assert!(manifest.contains(&entry) && binary(name).exists(), "add to Cargo.toml:\n{entry}");
    let help = String::from_utf8(stdout(command(name).arg("--help"))).unwrap();
    assert!(help.contains(step.teaches), "{source} must call Step::new with its own name");
}

#[test]
fn every_snapshot_has_a_step() {
    for file in names_in(&path("snapshots")).iter().filter(|file| !file.starts_with('.')) {
        let name = file.split('.').next().unwrap();
        let has_step = find(name).is_some() || own_steps().iter().any(|own| own == name);
        assert!(
            has_step,
            "snapshots/{file} belongs to no step. If you removed its step, delete it"
        );
    }
}

#[test]
fn the_tutorial_depends_on_no_tool() {
    let manifest = fs::read_to_string(path("Cargo.toml")).unwrap();
    let dependencies = manifest.split("[workspace]").next().unwrap();
    assert!(!dependencies.contains("raysteps-"), "the tutorial must build no tool");
}

#[test]
fn every_program_in_a_chapter_is_a_step() {
    for file in
        rust_files(&path("chapters")).into_iter().filter(|file| !file.ends_with("next_lamp.rs"))
    {
        let is_listed = STEPS.iter().any(|step| path(&step.source()) == file);
        assert!(is_listed, "{} needs a row in src/series/steps.rs", file.display());
    }
}

/// Every Rust file that is ours, and not a step of the reader's own.
fn sources() -> Vec<PathBuf> {
    let all = rust_files(&path("src")).into_iter();
    all.filter(|file| !file.starts_with(path("src/bin"))).collect()
}

/// The compiler never reads such a file, so nothing else would notice it.
#[test]
fn no_source_file_lacks_a_mod_line() {
    let is_root = |name: &str| ["mod.rs", "lib.rs", "main.rs", "build.rs"].contains(&name);
    for file in sources() {
        let name = file.file_name().unwrap().to_str().unwrap();
        let line = format!("mod {};", name.trim_end_matches(".rs"));
        let says_it =
            |other: &str| fs::read_to_string(file.with_file_name(other)).unwrap().contains(&line);
        let beside = names_in(file.parent().unwrap());
        let is_declared = is_root(name)
            || beside.iter().any(|other| is_root(other) && says_it(other))
            || fs::read_to_string(file.parent().unwrap().with_extension("rs"))
                .is_ok_and(|parent| parent.contains(&line));
        assert!(is_declared, "nothing says `{line}` for {}", file.display());
    }
}

/// Each module outside the tests, by its path under `src/`, and those that its `use` lines name.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let name = |file: &Path| {
        let inside = file.strip_prefix(path("src")).unwrap().with_extension("");
        let parts: Vec<_> = inside.iter().map(|part| part.to_str().unwrap()).collect();
        parts.join("::").trim_end_matches("::mod").to_owned()
    };
    let files: BTreeMap<_, _> = sources().into_iter().map(|file| (name(&file), file)).collect();
    let named_by = |module: &str, line: &str| {
        let line = line.strip_prefix("pub ").unwrap_or(line).strip_prefix("use ")?;
        let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
        let full = match (line.split_once("::")?, module.split_once("::src::")) {
            (("crate", rest), Some((tool, _))) => format!("{tool}::src::{rest}"),
            (("crate", rest), None) => rest.to_owned(),
            (("super", rest), _) => format!("{parent}::{rest}"),
            _ => format!("{module}::{line}"),
        };
        let (start, list) = full.split_once('{').unwrap_or(("", &full));
        let paths =
            list.split(',').map(|item| format!("{start}{}::", item.trim_matches([' ', '}', ';'])));
        let holder = |path: String| files.keys().rfind(|key| path.starts_with(&format!("{key}::")));
        Some(paths.filter_map(holder).filter(|key| *key != module).cloned().collect::<Vec<_>>())
    };
    let of_module = |(module, file): (&String, &PathBuf)| {
        let source = fs::read_to_string(file).unwrap();
        let named = source.lines().filter_map(|line| named_by(module, line)).flatten();
        (module.clone(), named.collect())
    };
    files.iter().filter(|(name, _)| !name.contains("tests")).map(of_module).collect()
}

#[test]
fn no_file_imports_itself_in_a_circle() {
    let mut left = imports();
    assert!(left["camera"].contains("ray") && left["fast::render"].contains("fast::scatter"));
    assert!(left["tools::check::src::interpret"].contains("tools::check::src::finding"));
    // A hit holds a material, whose `scatter` takes a hit.
    left.get_mut("hittable").unwrap().retain(|name| name != "material");
    let is_leaf = |left: &BTreeMap<_, BTreeSet<String>>, name: &String| {
        left[name].iter().all(|other| !left.contains_key(other))
    };
    while let Some(leaf) = left.keys().find(|name| is_leaf(&left, name)).cloned() {
        left.remove(&leaf);
    }
    assert!(left.is_empty(), "these are in a circle of imports, or import one: {:#?}", left.keys());
}

#[test]
fn the_lesson_imports_no_machinery() {
    let is_lesson = |module: &str| {
        path(&format!("src/{module}.rs")).exists() || module.starts_with("next_week")
    };
    for (module, named) in imports().iter().filter(|(module, _)| is_lesson(module)) {
        let stray = named.iter().find(|name| !is_lesson(name) && *name != "portable");
        assert_eq!(stray, None, "src/{module}.rs is part of the lesson");
    }
}
