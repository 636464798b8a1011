//! Tests that need the checker's private items. `tests/` has those that use only its API.

mod confusion;
mod gallery;
mod naming;
mod pictures;
mod scenes;
mod unlisted;
