//! Reads a Cargo project, and builds a driver that calls its functions. Their files stay as they are.

pub mod adapters;
mod call;
pub mod cargo;
mod cast;
pub mod driver;
mod find;
pub mod package;
pub mod script;
mod source;
