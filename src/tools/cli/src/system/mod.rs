//! Files, other programs and the terminal, with no knowledge of ray tracers.

pub mod files;
pub mod process;
pub mod spinner;
pub mod terminal;
