//! Writes the C++ that calls a learner's function with plain numbers, and sends its results back.

mod given;
mod objects;
mod results;
mod writer;

pub use given::{Given, Pool};
pub use objects::Stage;
pub use results::Value;
pub use writer::Writer;
