//! Runs the tests in a process of their own, since a stack overflow ends a process and an endless
//! loop cannot be stopped without ending one.
//!
//! The test program starts itself again as the worker. Before each new input, the worker writes to
//! its stderr what should be reported if it dies there.

use std::io::{self, Write};
use std::panic::Location;
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::sync::atomic::Ordering;
use std::{env, thread};

use super::bench::Bench;
use super::death::{Death, MOST_TICKS, OVERFLOWN, TICK};
use super::report::Report;
use super::runner::{self, Test};
use super::suspects::Suspects;
use crate::language::pick;

/// The environment variable that tells a worker which call of `run` it is for.
const WORKER: &str = "RAYSTEPS_PROBE_WORKER";

// A record is one line: a tag and a report's two fields. These separate fields and replace `\n`.
const FIELD: &str = "\x1f";
const LINE: &str = "\x1e";
const PASSED: &str = "raysteps-passed";
const FAILED: &str = "raysteps-failed";
const IF_OVERFLOWN: &str = "raysteps-if-overflown";
const IF_ENDED: &str = "raysteps-if-ended";

/// Whether this process is a worker, and if so whether it is the one for this call.
pub fn is_worker_for(caller: &Location) -> Option<bool> {
    env::var(WORKER).ok().map(|wanted| wanted == caller.to_string())
}

/// Runs the tests, writes their result, and ends the process.
pub fn work(chapter: u32, tests: &[Test]) -> ! {
    let record = |tag: &str, Report { function, text, .. }: Report| {
        write_line(&[tag, &function, &text.replace('\n', LINE)].join(FIELD));
    };
    let report_of = |death: Death, bench: &Bench| {
        let failure = death.failure(bench);
        Report::new(&failure, &Suspects::without_outline(&failure))
    };
    let announce = |bench: &Bench| {
        record(IF_OVERFLOWN, report_of(Death::Overflow, bench));
        record(IF_ENDED, report_of(Death::Exit, bench));
    };
    let bench = Bench::new(chapter, &announce);
    thread::scope(|scope| {
        scope.spawn(|| {
            wait_for_a_hang(&bench);
            record(FAILED, report_of(Death::Hang, &bench));
            process::exit(0)
        });
        match runner::run(tests, &bench, &[]).report {
            Some(report) => record(FAILED, report),
            None => write_line(PASSED),
        }
        process::exit(0)
    })
}

/// Starts the worker for this call, and waits for its report.
pub fn supervise(caller: &Location) -> io::Result<Option<Report>> {
    // A test's name starts with its module's, which is its file's.
    let own_name = thread::current().name().filter(|name| *name != "main").map(String::from);
    let module = Path::new(caller.file()).file_stem().unwrap_or_default();
    let output = Command::new(env::current_exe()?)
        .args([own_name.as_ref().map_or(module, AsRef::as_ref), "--include-ignored".as_ref()])
        .env(WORKER, caller.to_string())
        .stdout(Stdio::null())
        .output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    let last = |tag: &str| {
        let mut fields = said.lines().rfind(|line| line.starts_with(tag))?.split(FIELD).skip(1);
        let (function, text) = (fields.next()?.into(), fields.next()?.replace(LINE, "\n"));
        Some(Report { function, place: None, text })
    };
    if said.lines().any(|line| line == PASSED) {
        return Ok(None);
    }
    let death = if said.contains(OVERFLOWN) { IF_OVERFLOWN } else { IF_ENDED };
    let report = last(FAILED).or_else(|| last(death));
    report.map(Some).ok_or_else(|| {
        io::Error::other(pick(
            "`run` must be called from a #[test] function",
            "`run` 必须在 #[test] 函数里调用",
        ))
    })
}

/// `eprintln!` would be captured by the test harness.
fn write_line(line: &str) {
    let _ = io::stderr().write_all(format!("\n{line}\n").as_bytes());
}

fn wait_for_a_hang(bench: &Bench) {
    let (mut calls, mut ticks) = (0, 0);
    while ticks < MOST_TICKS {
        thread::sleep(TICK);
        let now = bench.calls.load(Ordering::Relaxed);
        (calls, ticks) = (now, if now == calls { ticks + 1 } else { 0 });
    }
}
