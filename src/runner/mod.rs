//! Everything around `ray_color`: flags, the pixel loop, threads, files and the terminal.

pub mod arguments;
pub mod bands;
pub mod failure;
pub mod flags;
mod image_file;
pub mod interrupt;
pub mod output;
pub mod preview;
pub mod progress;
pub mod safe_file;
pub mod step;
