//! Reads a C++ project, and builds a driver that calls its functions. Their files stay as they are.

mod call;
mod compiler;
pub mod driver;
mod errors;
pub mod files;
pub mod program;
mod settings;
mod slips;
mod source;
