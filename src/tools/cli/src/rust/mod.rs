//! Reads a Cargo project, and builds a driver that calls its functions. Their files stay as they are.

pub mod adapters;
pub mod call;
pub mod cargo;
pub mod driver;
pub mod package;
pub mod script;
pub mod source;
