//! What the test programs of the tutorial and of its tools share.

#[cfg(feature = "tools")]
mod answers;
pub mod by_chapter;
mod files;
pub mod measures;
pub mod page;
mod pictures;
mod programs;
#[cfg(feature = "tools")]
pub mod project;
pub mod snapshots;
pub mod steps;
mod tables;
#[cfg(feature = "tools")]
pub mod watch;

#[cfg(feature = "tools")]
pub use answers::{blamed, run_check};
pub use files::{names_in, own_steps, path, rust_files, scratch};
pub use pictures::{GROUND, Region, SHADOW, SKY, SPHERE};
pub use pictures::{brightness, encoded, parse_ppm, ppm, render, snapshot};
#[cfg(target_os = "linux")]
pub use programs::on_terminal;
pub use programs::{binary, command, readers_language, stderr, stdout};
pub use tables::for_each_row;
