//! The `raysteps` tool: `list` shows the steps, and `check` diagnoses a picture.

use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use raysteps::internal::{Failure, STEPS, check, print};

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
        Some(Value(command)) if command == "check" => return check(parser),
        Some(Value(command)) if command == "list" => list(),
        None => list(),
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

fn list() -> String {
    let mut text = String::new();
    for chapter in STEPS.chunk_by(|a, b| a.folder == b.folder) {
        text += &format!("{}\n", chapter[0].page());
        for step in chapter {
            text += &format!("  cargo run --bin {}\n      {}\n", step.name, step.teaches);
        }
    }
    text + "\nTo have a picture of your own diagnosed: cargo run -- check my_picture.ppm\n"
}
