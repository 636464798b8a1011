//! The function tests of raysteps. [`probe`] has all that a learner's own tests need.
//!
//! `raysteps init` copies this crate into a learner's project, so it may use no other.

#![warn(missing_docs)]

mod language;
pub mod probe;
#[doc(hidden)]
pub mod section;
mod sources;

use language::say;

// The `raysteps` command runs the same cases against a program in another process. These are for it
// alone, and may change at any time.
#[doc(hidden)]
pub use {
    language::speak_chinese,
    probe::bench::Bench,
    probe::death::{Death, MOST_TICKS, OVERFLOWN, TICK},
    probe::function::Function,
    probe::methods::{function_of, parameter_types_of, parameters_of},
    probe::outline::{Definition, Subject, reach},
    probe::runner::{Results, Status, Test, run},
    probe::wire::{Message, Wire},
    sources::{SOURCES, source},
};
