//! What plain `cargo test` runs. It is one program, so that it is built once and reports once.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

#[path = "../../src/tools/cli/tests/quick/check.rs"]
mod check;
mod command_line;
#[path = "../../src/tools/check/tests/quick/compare.rs"]
mod compare;
#[path = "../../src/tools/cli/tests/quick/diff.rs"]
mod diff;
mod fast;
#[path = "../../src/tools/cli/tests/quick/language.rs"]
mod language;
mod layout;
#[path = "../../src/tools/cli/tests/quick/learner.rs"]
mod learner;
#[path = "../../src/tools/check/tests/quick/odd_pictures.rs"]
mod odd_pictures;
mod pages;
mod physics;
#[path = "../../src/tools/probe/tests/statistics.rs"]
mod probe;
#[path = "../../src/tools/check/tests/quick/reading.rs"]
mod reading;
mod snapshots;
mod steps;
