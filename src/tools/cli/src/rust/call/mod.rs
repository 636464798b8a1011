//! Writes the Rust that calls a learner's function with plain numbers.
//!
//! One rule makes an argument of any type from what a test has to give, and one reads a result back.
//! Both follow the type down, so no shape of code needs a template.

mod conversions;
mod objects;
mod results;
mod values;
mod writer;

pub use crate::find::arguments::{Given, Pool, Stuff};
pub use conversions::COMPONENTS;
pub use writer::{Conversions, Value, Writer};
