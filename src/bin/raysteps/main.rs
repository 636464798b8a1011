//! The `raysteps` tool: a file for each command, which only reads, calls the library, and writes.

mod check;
mod input;
mod list;
mod report;

use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use raysteps::internal::{Failure, print};

const HELP: &str = "\
raysteps: a first ray tracer, one runnable step at a time

Usage: raysteps list          the steps in order, and how to run each
       raysteps check FILE    which step your own picture is, and what is wrong with it

`raysteps check --help` says more. From a checkout, write `cargo run --` for `raysteps`.
";

fn main() -> ExitCode {
    run().unwrap_or_else(|failure| failure.report("raysteps"))
}

fn run() -> Result<ExitCode, Failure> {
    let mut parser = lexopt::Parser::from_env();
    let text = match parser.next()? {
        Some(Value(command)) if command == "check" => return check::run(parser).map_err(trouble),
        Some(Value(command)) if command == "list" => list::text(),
        None => list::text(),
        Some(Short('h') | Long("help")) => HELP.into(),
        Some(Short('V') | Long("version")) => format!("raysteps {}\n", env!("CARGO_PKG_VERSION")),
        Some(other) => return Err(other.unexpected().into()),
    };
    match parser.next()? {
        None => print(&text)?,
        Some(Short('h') | Long("help")) => print(HELP)?,
        Some(other) => return Err(other.unexpected().into()),
    }
    Ok(ExitCode::SUCCESS)
}

/// Status 1 means that the learner's work is wrong, so no other trouble may use it.
fn trouble(failure: Failure) -> Failure {
    match failure {
        Failure::Run(message) => Failure::Usage(message),
        other => other,
    }
}
