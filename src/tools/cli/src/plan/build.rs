//! What came of building a program or its driver.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Changes the text of one of the learner's files on its way into the copy.
pub type TextEdit<'a> = &'a dyn Fn(&Path, Vec<u8>) -> Vec<u8>;

/// Why the project does not build.
pub struct BuildError {
    /// As the compiler prints it.
    pub rendered: String,
    /// The file and line that it points at.
    pub place: Option<(PathBuf, usize)>,
}

/// What came of building the driver.
pub enum DriverBuild {
    /// With what starts it.
    Ready(Command),
    /// The learner's own program does not build.
    TheirError(BuildError),
    /// Their program builds, and our code around it does not. This is what the compiler said.
    OurError(String),
}
