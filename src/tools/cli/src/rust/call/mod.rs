//! Writes the Rust that calls a learner's function with plain numbers.
//!
//! One rule makes an argument of any type from what a test has to offer, and one reads a result back.
//! Both follow the type down, so no shape of code needs a template.

mod calls;
mod conversions;
mod language;
mod objects;
mod preludes;
mod state;
mod text;
mod values;

pub use preludes::WRAPPER;
pub use state::Rust;
