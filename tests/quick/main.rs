//! What plain `cargo test` runs. It is one program, so that it is built once and reports once.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod check;
mod command_line;
mod compare;
mod diff;
mod fast;
mod language;
mod layout;
mod learner;
mod odd_pictures;
mod pages;
mod physics;
mod probe;
mod reading;
mod snapshots;
mod steps;
