//! The tests that take minutes, for those who work on the project itself: `cargo test-slow`.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod compare;
mod corpus;
#[cfg(unix)]
mod cpp;
mod diagnoses;
mod figures;
#[cfg(unix)]
mod harm;
mod learner;
mod other_scenes;
