//! Builds the copy with Cargo, and picks the errors out of what it says.

use std::env;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, Message};

use super::package::Target;
use crate::copy::ProjectCopy;
use crate::plan::BuildError;
use crate::system::process::{self, Stop};

/// Set when Cargo is to start this tool in place of rustc.
const AS_RUSTC: &str = "RAYSTEPS_AS_RUSTC";
const BAD_LOCK_SIGN: &str = "failed to parse lock file";

/// The executable, which a library lacks, or at least one error.
pub type Built = Result<PathBuf, Vec<BuildError>>;

/// `cargo VERB` for this program, in the copy.
pub fn command(verb: &str, copy: &ProjectCopy, program: &Target) -> Command {
    let mut command = copy.tool("cargo");
    command
        .args([verb, &format!("--{}", program.kind)])
        .args((program.kind != "lib").then_some(&program.name));
    // Cargo gives these to the build and to the program, and does not heed them itself.
    for (name, path) in copy.variables() {
        let (name, path) = (jzon::stringify(name), jzon::stringify(&*path.to_string_lossy()));
        command.args(["--config", &format!("env.{name}.value={path}")]);
        command.args(["--config", &format!("env.{name}.force=true")]);
    }
    command.env("CARGO_TARGET_DIR", copy.cargo_target());
    command.env("CARGO_BUILD_BUILD_DIR", copy.cargo_target());
    command.env("CARGO_TERM_COLOR", "never").env("CARGO_TERM_PROGRESS_WHEN", "never");
    // A build that is cut short can leave its incremental state broken (rust-lang/rust#81280).
    command.env("CARGO_INCREMENTAL", "0");
    command
}

/// Keeps every lint from stopping this build. Cargo takes its `rustflags` from just one of four
/// places, so a flag of ours there would be ignored, or would push the learner's own aside.
pub fn allow_lints(command: &mut Command) {
    if let Ok(this_tool) = env::current_exe() {
        command.env("RUSTC_WRAPPER", this_tool).env(AS_RUSTC, "1");
    }
}

/// If Cargo has started this tool for [`allow_lints`], runs rustc and gives its status.
pub fn stand_in_for_rustc() -> Option<ExitCode> {
    env::var_os(AS_RUSTC)?;
    let mut arguments = env::args_os().skip(1);
    let status = Command::new(arguments.next()?).args(arguments).arg("--cap-lints=allow").status();
    Some(ExitCode::from(u8::from(!status.is_ok_and(|status| status.success()))))
}

/// Runs a `cargo build`. The errors have the learner's own paths.
pub fn build(
    mut command: Command,
    copy: &ProjectCopy,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Built, Stop> {
    let mut finished = process::run(command.arg("--message-format=json"), is_cancelled)?;
    // The lock file may be one that another version of Cargo made in the copy.
    if finished.stderr.contains(BAD_LOCK_SIGN) {
        copy.forget_lock_files()?;
        finished = process::run(&mut command, is_cancelled)?;
    }
    let (mut executable, mut errors) = (PathBuf::new(), Vec::new());
    for message in Message::parse_stream(&finished.stdout[..]).flatten() {
        match message {
            Message::CompilerArtifact(Artifact { executable: Some(file), .. }) => {
                executable = file.into()
            }
            Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                errors.push(build_error(said.message))
            }
            _ => {}
        }
    }
    if finished.succeeded() {
        return Ok(Ok(executable));
    }
    // One with no place only counts the others, or is the linker's.
    errors.sort_by_key(|error| error.place.is_none());
    errors.push(BuildError { rendered: finished.stderr, place: None });
    for BuildError { rendered, place } in &mut errors {
        *rendered = copy.with_own_paths(rendered);
        place.iter_mut().for_each(|(file, _)| *file = copy.original(file));
    }
    Ok(Err(errors))
}

/// The stderr of `cargo run`, without the warnings that Cargo repeats before it starts the program.
pub fn programs_words(stderr: &str) -> &str {
    let started = stderr.split_once("     Running `");
    started.and_then(|(_, rest)| rest.split_once('\n')).map_or(stderr, |(_, words)| words)
}

fn build_error(Diagnostic { spans, rendered, .. }: Diagnostic) -> BuildError {
    // An error inside a macro lies where the macro is used.
    let primary = spans.iter().find(|span| span.is_primary);
    let outermost =
        std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span)).last();
    let place = outermost.map(|span| (span.file_name.clone().into(), span.line_start));
    BuildError { rendered: rendered.unwrap_or_default(), place }
}
