//! Each step's own tests beside its snapshot, named so that `cargo test ch05_half_b` picks them.

use std::fs;

use crate::common::{binary, check, command, path, render, snapshot, stderr, stdout};
use raysteps::series::Entry;

/// The first chapter whose steps take `--samples`, and the first whose steps take `--depth`.
const FIRST_SAMPLED: u32 = 7;
const FIRST_TRACED: u32 = 8;

for_each_step!(is_a_binary_that_says_what_it_teaches, passes_the_checker_as_itself, fast);

fn fast(step: &Entry) {
    if step.chapter.number >= FIRST_SAMPLED {
        is_the_same_with_fast(step);
    } else {
        accepts_fast_and_has_no_use_for_it(step);
    }
}

/// One of each recipe, at a size that fills whole batches and tiles.
#[test]
fn fast_draws_the_snapshots() {
    let final_scene = "ch14_final_scene --width 600 --samples 24";
    for line in ["ch08_diffuse", "ch09_hemisphere", "ch11_hollow_glass", final_scene] {
        let name = line.split(' ').next().unwrap();
        assert!(render(&format!("{line} --fast")) == snapshot(name), "{line} --fast differs");
    }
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

fn passes_the_checker_as_itself(step: &Entry) {
    // Small and smooth, or large and grainy.
    for (size, sampling) in [("200", "--samples 30 --seed 2"), ("720", "--samples 4 --seed 3")] {
        let sampling = if step.chapter.number >= FIRST_SAMPLED { sampling } else { "" };
        let line = format!("{} --fast --width {size} {sampling}", step.name);
        let answer = check(&format!("--step {}", step.name), &stdout(&mut command(&line)));
        assert!(
            answer["verdict"] == "ok",
            "`{line}` is not what its row in src/series/steps.rs describes: {answer:#}"
        );
    }
}

/// The engine's refusal of an instruction set, which shows that the engine was reached.
fn refusal(step: &Entry) -> String {
    let mut line = command(&format!("{} --width 8 --fast", step.name));
    stderr(&line.env("RAYSTEPS_SIMD", "mmx").output().unwrap())
}

fn is_the_same_with_fast(step: &Entry) {
    let refusal = refusal(step);
    let (_, offered) = refusal.trim().split_once("offers ").expect("--fast must reach the engine");
    // Sizes and counts that fill no group of lanes evenly.
    let variations: &[&str] = if step.chapter.number < FIRST_TRACED {
        &["--width 77 --samples 11"]
    } else {
        &[
            "--width 77 --samples 11 --seed 5 --depth 50",
            "--width 5 --samples 700 --depth 3",
            "--width 40 --samples 1 --depth 1",
        ]
    };
    for line in variations.iter().map(|flags| format!("{} {flags}", step.name)) {
        let readable = stdout(&mut command(&line));
        for set in offered.split(", ") {
            let fast = stdout(command(&line).arg("--fast").env("RAYSTEPS_SIMD", set));
            assert!(fast == readable, "{line} differs with {set}: see src/fast/recipe.rs");
        }
    }
}

fn accepts_fast_and_has_no_use_for_it(step: &Entry) {
    assert_eq!(refusal(step), "", "{} must neither refuse --fast nor reach the engine", step.name);
}
