//! What `cargo test ch05_half_b` runs: that step's snapshot, its physics, and `--fast`.

use common::for_each_step;
use std::fs;

use raysteps::series::{Entry, STEPS};

use crate::{fast::fast, physics::physics, snapshots::snapshot};
use common::{binary, command, for_each_row, path, stdout};

for_each_step!(snapshot, physics, fast);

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
