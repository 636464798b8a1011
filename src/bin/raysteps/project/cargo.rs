//! Builds the learner's program or its tests, and picks the first error out of what Cargo says.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jzon::JsonValue;

use super::package::{Package, cargo};
use super::process::{self, Stop};

pub struct BuildError {
    /// As the compiler prints it.
    pub rendered: String,
    /// The file and line that it points at.
    pub place: Option<(PathBuf, usize)>,
    /// Whether it says that something does not exist.
    pub is_about_a_name: bool,
}

/// The compiler's codes for an unknown import, module, type, value or method.
const UNKNOWN_NAME: [&str; 6] = ["E0412", "E0425", "E0432", "E0433", "E0583", "E0599"];

/// The executable that `cargo ARGUMENTS` makes. An error outside `last_resort` is preferred to one in it.
pub fn build(
    package: &Package,
    arguments: &[&str],
    last_resort: &Path,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Result<PathBuf, BuildError>, Stop> {
    let mut command = cargo(&package.folder);
    command.args(arguments).arg("--message-format=json");
    let finished = process::run(&mut command, Duration::MAX, is_cancelled)?;
    let said = String::from_utf8_lossy(&finished.stdout);
    let messages: Vec<JsonValue> = said.lines().filter_map(|line| jzon::parse(line).ok()).collect();
    let executable = messages.iter().rev().find_map(|message| message["executable"].as_str());
    if let Some(executable) = executable.filter(|_| finished.succeeded()) {
        return Ok(Ok(executable.into()));
    }
    let errors =
        messages.iter().map(|message| &message["message"]).filter(|m| m["level"] == "error");
    // One with no place only counts the others, or is the linker's.
    let rank = |error: &BuildError| {
        error.place.as_ref().map_or(2, |at| u8::from(at.0.ends_with(last_resort)))
    };
    let from_cargo = BuildError { rendered: finished.stderr, place: None, is_about_a_name: false };
    Ok(Err(errors.map(build_error).min_by_key(rank).unwrap_or(from_cargo)))
}

fn build_error(message: &JsonValue) -> BuildError {
    let span = message["spans"].members().find(|span| span["is_primary"] == true);
    BuildError {
        rendered: message["rendered"].to_string(),
        place: span.and_then(|span| {
            Some((span["file_name"].as_str()?.into(), span["line_start"].as_usize()?))
        }),
        is_about_a_name: UNKNOWN_NAME.iter().any(|code| message["code"]["code"] == *code),
    }
}
