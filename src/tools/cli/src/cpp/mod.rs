//! Reads a C++ project, and builds a driver that calls its functions. Their files stay as they are.

mod call;
mod cast;
mod compiler;
pub mod driver;
mod errors;
pub mod files;
mod find;
pub mod program;
mod settings;
mod slips;
mod source;
