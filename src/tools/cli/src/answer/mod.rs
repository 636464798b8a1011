//! Words what a round has found: in full, for one screen, or as JSON.

pub mod json;
mod progress;
pub mod text;
