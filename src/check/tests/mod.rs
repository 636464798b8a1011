//! Tests that need the checker's insides. `tests/quick/check.rs` runs the command itself.

mod confusion;
mod gallery;
mod naming;
mod pictures;
mod reading;
mod scenes;
