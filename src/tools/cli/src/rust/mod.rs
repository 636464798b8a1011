//! Reads a Cargo project, and builds a driver that calls its functions. Their files stay as they are.

pub mod adapters;
mod call;
pub mod cargo;
pub mod driver;
mod metadata;
pub mod package;
pub mod script;
mod source;
mod spelling;
pub mod wrapped;
