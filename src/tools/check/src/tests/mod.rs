//! Tests that need the checker's insides. `tests/` has those that run the command itself.

mod confusion;
mod gallery;
mod naming;
mod pictures;
mod scenes;
mod unlisted;
