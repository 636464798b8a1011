//! Writes the C++ that calls a learner's function with plain numbers, and sends its results back.

mod given;
mod objects;
mod results;
mod value;
mod writer;

pub use given::{Given, Pool};
pub use objects::Stage;
pub use value::Value;
pub use writer::Writer;
