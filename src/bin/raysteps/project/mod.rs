//! The learner's own project: wiring tests into it, and building, running and judging it.

pub mod adapters;
mod cargo;
pub mod files;
pub mod json;
mod outcome;
pub mod package;
mod probe_copy;
pub mod process;
pub mod request;
pub mod round;
#[allow(dead_code, reason = "the function tests use the rest of it")]
#[path = "../../../probe/source.rs"]
mod source;
pub mod text;
pub mod wiring;
