//! Locks the pictures of the steps that a reader has put in `src/bin/`, and refuses a name that is
//! no step's. It takes the flags of Rust's own test programs that pick tests, and ignores the rest.

use std::process::ExitCode;
use std::{env, panic};

use common::snapshots::assert_snapshot;
use common::{own_steps, path, readers_language};
use lexopt::Arg::{Long, Short, Value};
use lexopt::ValueExt;
use raysteps::say_in;
use raysteps::series::STEPS;

/// Which tests the command line asks for.
#[derive(Default)]
struct Request {
    filters: Vec<String>,
    skipped: Vec<String>,
    is_exact: bool,
    wants_list: bool,
    wants_ignored: bool,
}

impl Request {
    fn read() -> Result<Request, lexopt::Error> {
        let (mut parser, mut request) = (lexopt::Parser::from_env(), Request::default());
        while let Some(argument) = parser.next()? {
            match argument {
                Value(filter) => request.filters.push(filter.string()?),
                Long("skip") => request.skipped.push(parser.value()?.string()?),
                Long("exact") => request.is_exact = true,
                Long("list") => request.wants_list = true,
                Long("ignored") => request.wants_ignored = true,
                Long("format" | "color" | "logfile" | "test-threads") | Short('Z') => {
                    drop(parser.value()?)
                }
                _ => drop(parser.optional_value()),
            }
        }
        Ok(request)
    }

    fn picks(&self, step: &str) -> bool {
        let test = test_of(step);
        let matches =
            |part: &String| if self.is_exact { test == *part } else { test.contains(part) };
        let is_wanted = self.filters.is_empty() || self.filters.iter().any(matches);
        is_wanted && !self.wants_ignored && !self.skipped.iter().any(matches)
    }

    fn names(&self, step: &str) -> bool {
        self.filters.iter().any(|filter| filter == step || *filter == test_of(step))
    }
}

fn test_of(step: &str) -> String {
    format!("{step}::snapshot")
}

/// Whether `cargo accept` or `cargo insta test` is running, and so a new snapshot is wanted.
fn is_updating() -> bool {
    env::var_os("INSTA_UPDATE").is_some_and(|when| when != "no")
}

/// Whether it was meant for a step, and there is no such step. To `cargo test`, a word that does not
/// look like a step's name may be that of any other test.
fn is_unknown(filter: &str, own: &[String]) -> bool {
    let name = filter.split("::").next().unwrap_or_default();
    let is_numbered =
        name.strip_prefix("ch").is_some_and(|rest| rest.starts_with(char::is_numeric));
    let is_accepting = env::var_os("INSTA_UPDATE").is_some_and(|when| when == "always");
    let is_for_a_step = is_accepting || is_numbered || name.starts_with("my_");
    let mut steps = STEPS.iter().map(|step| step.name).chain(own.iter().map(String::as_str));
    is_for_a_step && !steps.any(|step| test_of(step).contains(name))
}

/// Runs the step's test, and says whether it passed.
fn passes(step: &str, request: &Request) -> bool {
    let is_locked = path(&format!("snapshots/{step}.snap.png")).exists();
    // A program that was never locked may be unfinished, so it is run only when it is named.
    let is_being_locked = is_updating() && request.names(step);
    if !is_locked && !is_being_locked {
        let why = say_in!(
            readers_language(),
            "it has no snapshot yet. To lock its picture: cargo accept {step}",
            "它还没有快照。要锁定它的图，请运行：cargo accept {step}"
        );
        println!("test {} ... ignored, {why}", test_of(step));
        return true;
    }
    let has_passed = panic::catch_unwind(|| assert_snapshot(step)).is_ok();
    println!("test {} ... {}", test_of(step), if has_passed { "ok" } else { "FAILED" });
    has_passed
}

fn main() -> Result<ExitCode, lexopt::Error> {
    let (request, own) = (Request::read()?, own_steps());
    let mut picked: Vec<_> = own.iter().filter(|step| request.picks(step)).collect();
    if request.wants_list {
        picked.iter().for_each(|step| println!("{}: test", test_of(step)));
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(name) = request.filters.iter().find(|filter| is_unknown(filter, &own)) {
        let message = say_in!(
            readers_language(),
            "No step is called {name:?}. The series' steps are in chapters/README.md, and yours go in src/bin/.",
            "没有叫 {name:?} 的步骤。本系列的步骤见 chapters/README.zh.md，你自己的步骤请放在 src/bin/ 里。"
        );
        eprintln!("{message}");
        return Ok(ExitCode::FAILURE);
    }
    // Accepting `my_step` must not also accept a change to `my_step_2`.
    if picked.iter().any(|step| request.names(step)) {
        picked.retain(|step| request.names(step));
    }
    let failures = picked.iter().filter(|step| !passes(step, &request)).count();
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
