//! Words what a round has found: in full, for one screen, or as JSON.

mod build_hints;
pub mod json;
mod progress;
pub mod screen;
mod summary;
pub mod text;
