//! Writes the C++ that calls a learner's function with plain numbers, and sends its results back.

mod calls;
mod language;
mod objects;
mod preludes;
mod results;
mod set_up;
mod state;

pub use state::Cpp;
