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
use std::time::Duration;
use std::{env, thread};

use super::bench::{Bench, Failure};
use super::function::Function;
use super::report::Report;
use super::runner::{Test, first_failure};
use super::source::Definition;
use crate::language::pick;

/// Holds the place of the `run` call that is to be the worker.
const WORKER: &str = "RAYSTEPS_PROBE_WORKER";
/// A call takes microseconds. One that lasts this many ticks is not going to end; ticks are counted,
/// and not the time, so that a suspended computer accuses nobody.
const TICK: Duration = Duration::from_millis(10);
const MOST_TICKS: usize = 120;

// A record is one line: its tag, then a report's three fields, with these for tab and line end.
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
pub fn work(chapter: u32, tests: &[Test], definitions: &[Definition]) -> ! {
    let tested: Vec<Function> = tests.iter().map(|test| test.0).collect();
    let record = |tag: &str, failure: &_| {
        let Report { function, place, text } = Report::new(failure, &tested, definitions);
        let fields = [tag, &function, &place.unwrap_or_default(), &text.replace('\n', LINE)];
        write_line(&fields.join(FIELD));
    };
    let announce = |bench: &Bench| {
        record(IF_OVERFLOWN, &overflow(bench));
        let why = pick(
            "It calls `process::exit`, or runs out of memory.",
            "它调用了 `process::exit`，或者耗尽了内存。",
        );
        record(
            IF_ENDED,
            &bench.failure(
                pick("the end of the whole program", "整个程序退出了"),
                pick("an answer", "正常返回"),
                why,
            ),
        );
    };
    let bench = Bench::new(chapter, tested.clone(), &announce);
    thread::scope(|scope| {
        scope.spawn(|| {
            wait_for_a_hang(&bench);
            record(FAILED, &hang(&bench));
            process::exit(0)
        });
        match first_failure(tests, &bench, definitions) {
            Some(failure) => record(FAILED, &failure),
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
        let (function, place) = (fields.next()?.into(), fields.next().filter(|at| !at.is_empty()));
        Some(Report {
            function,
            place: place.map(String::from),
            text: fields.next()?.replace(LINE, "\n"),
        })
    };
    if said.lines().any(|line| line == PASSED) {
        return Ok(None);
    }
    let death = if said.contains("has overflowed its stack") { IF_OVERFLOWN } else { IF_ENDED };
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

fn hang(bench: &Bench) -> Box<Failure> {
    let mut failure = bench.failure(
        pick("no answer: it is in an endless loop", "没有返回：陷入了死循环"),
        pick("an answer", "正常返回"),
        "",
    );
    failure.why = match failure.function {
        Function::InUnitSphere | Function::RandomUnitVector | Function::InUnitDisk => {
            pick("The usual causes are a point that is drawn once, before the loop, and a test that no \
             point can pass, as when the range is not -1 to 1.", "常见的原因有：随机点只在循环之前取了一次；或者没有哪个点能通过判断，比如范围不是 -1 到 1。")
        }
        Function::RayColor => pick("The usual cause is a depth that never goes down.", "常见的原因是深度一直没有减小。"),
        _ => pick("The usual cause is a loop whose condition never changes.", "常见的原因是循环的条件永远不变。"),
    }
    .into();
    failure
}

fn overflow(bench: &Bench) -> Box<Failure> {
    let mut failure = bench.failure(
        pick("a stack overflow: it calls itself without end", "栈溢出：它没完没了地调用自己"),
        pick("an answer", "正常返回"),
        "",
    );
    failure.why = match failure.function {
        Function::RayColor => pick(
            "The usual causes are a missing test for depth 0, and passing on `depth` instead of \
             `depth - 1`.",
            "常见的原因有：没有判断深度是否为 0；递归时传的是 `depth` 而不是 `depth - 1`。",
        ),
        function if function.is_operator() => pick(
            "An operator that uses itself, or two that use each other, never reach x, y and z.",
            "运算符用到了它自己，或者两个运算符互相调用，就永远算不到 x、y、z。",
        ),
        _ => pick(
            "The usual cause is a call to itself where another function was meant.",
            "常见的原因是本想调用别的函数，却调用了自己。",
        ),
    }
    .into();
    failure
}
