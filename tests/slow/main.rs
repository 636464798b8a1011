//! The tests that take minutes, for those who work on the project itself: `cargo test-slow`.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

#[path = "../../src/tools/check/tests/slow/compare.rs"]
mod compare;
#[path = "../../src/tools/check/tests/slow/corpus/mod.rs"]
mod corpus;
#[cfg(unix)]
#[path = "../../src/tools/cli/tests/slow/cpp/mod.rs"]
mod cpp;
#[path = "../../src/tools/check/tests/slow/diagnoses.rs"]
mod diagnoses;
mod figures;
#[cfg(unix)]
#[path = "../../src/tools/cli/tests/slow/harm/mod.rs"]
mod harm;
#[path = "../../src/tools/cli/tests/slow/learner/mod.rs"]
mod learner;
#[path = "../../src/tools/check/tests/slow/other_scenes/mod.rs"]
mod other_scenes;
