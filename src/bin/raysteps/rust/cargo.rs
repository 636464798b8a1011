//! Builds with Cargo, apart from the learner's own builds, and picks the errors out of what it says.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use jzon::JsonValue;

use super::package::{Package, Target, cargo};
use crate::project::outcome::BuildError;
use crate::project::process::{self, Stop};

/// The executable, which a library lacks, or at least one error.
pub type Built = Result<PathBuf, Vec<BuildError>>;

/// `cargo VERB` for this program, in the package's folder so that its settings count.
pub fn command(verb: &str, package: &Package, program: &Target) -> Command {
    let mut command = cargo(&package.folder);
    command
        .args([verb, &format!("--{}", program.kind)])
        .args((program.kind != "lib").then_some(&program.name));
    command.arg("--target-dir").arg(package.workshop.join("build"));
    // A build that is cut short can leave its incremental state broken (rust-lang/rust#81280).
    command.env("CARGO_INCREMENTAL", "0");
    command
}

pub fn build(mut command: Command, is_cancelled: &dyn Fn() -> bool) -> Result<Built, Stop> {
    let finished = process::run(command.arg("--message-format=json"), Duration::MAX, is_cancelled)?;
    let said = String::from_utf8_lossy(&finished.stdout);
    let messages: Vec<JsonValue> = said.lines().filter_map(|line| jzon::parse(line).ok()).collect();
    let executable = messages.iter().rev().find_map(|message| message["executable"].as_str());
    if finished.succeeded() {
        return Ok(Ok(executable.unwrap_or_default().into()));
    }
    let errors =
        messages.iter().map(|message| &message["message"]).filter(|m| m["level"] == "error");
    let mut errors: Vec<BuildError> = errors.map(build_error).collect();
    // One with no place only counts the others, or is the linker's.
    errors.sort_by_key(|error| error.place.is_none());
    errors.push(BuildError { rendered: finished.stderr, place: None });
    Ok(Err(errors))
}

/// The stderr of `cargo run`, without the warnings that Cargo repeats before it starts the program.
pub fn programs_words(stderr: &str) -> &str {
    let started = stderr.split_once("     Running `");
    started.and_then(|(_, rest)| rest.split_once('\n')).map_or(stderr, |(_, words)| words)
}

fn build_error(message: &JsonValue) -> BuildError {
    let primary = message["spans"].members().find(|span| span["is_primary"] == true);
    // An error inside a macro lies where the macro is used.
    let spans = std::iter::successors(primary, |span| {
        Some(&span["expansion"]["span"]).filter(|span| span.is_object())
    });
    let place = |span: &JsonValue| {
        Some((Path::new(span["file_name"].as_str()?).into(), span["line_start"].as_usize()?))
    };
    BuildError { rendered: message["rendered"].to_string(), place: spans.last().and_then(place) }
}
