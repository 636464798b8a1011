//! The `raysteps` tool: a file for each command, which only reads, calls the library, and writes.

mod check;
mod compare;
mod init;
mod input;
mod list;
mod patience;
mod project;
mod report;
mod test;
mod watch;

use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use raysteps::internal::{Failure, print};

const HELP: &str = "\
raysteps: a first ray tracer, one runnable step at a time

Usage: raysteps list           the steps in order, and how to run each
       raysteps check FILE     which step your own picture is, and what is wrong with it
       raysteps compare A B    whether two pictures are the same but for noise

In your own project:
       raysteps init CHAPTER   wire that chapter's function tests into it
       raysteps watch          on every save: test your functions, run it, check its picture
       raysteps test           the same once, with an exit status

`raysteps COMMAND --help` says more.
";

fn main() -> ExitCode {
    run().unwrap_or_else(|failure| failure.report("raysteps"))
}

fn run() -> Result<ExitCode, Failure> {
    let mut parser = lexopt::Parser::from_env();
    let text = match parser.next()? {
        Some(Value(command)) if command == "check" => return check::run(parser).map_err(trouble),
        Some(Value(command)) if command == "compare" => {
            return compare::run(parser).map_err(trouble);
        }
        Some(Value(command)) if command == "init" => return init::run(parser).map_err(trouble),
        Some(Value(command)) if command == "test" => return test::run(parser).map_err(trouble),
        Some(Value(command)) if command == "watch" => return watch::run(parser).map_err(trouble),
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
