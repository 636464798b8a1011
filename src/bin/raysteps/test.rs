//! `raysteps test`: one round on the learner's project, with an exit status.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use raysteps::internal::{Failure, print};

use crate::check::conclude;
use crate::project::process::Stop;
use crate::project::request::{FLAGS, Request};
use crate::project::round::Round;
use crate::project::{json, text};
use crate::report::Report;

const HELP: &str = "\
raysteps test: test your functions, run your program, and check its picture

Usage: raysteps test [FLAGS]               in your own Cargo project
       raysteps test [FLAGS] -- COMMAND…   the picture alone, for a program in any language
";
const STATUS: &str = "  --json             answer with one JSON object

Exit status: 0 all is well; 1 something is wrong with your program or its picture;
2 bad usage, no picture, or function tests that do not compile.
";

pub fn run(parser: lexopt::Parser) -> Result<ExitCode, Failure> {
    let Some(request) = Request::parse(parser)? else {
        return print(&format!("{HELP}\n{FLAGS}{STATUS}")).map(|()| ExitCode::SUCCESS);
    };
    let shows_progress = io::stderr().is_terminal() && !request.json;
    let progress = |activity| {
        if shows_progress {
            eprintln!("{}", text::activity(activity));
        }
    };
    let outcome =
        match (Round { request: &request, is_cancelled: &|| false, progress: &progress }).run() {
            Ok(outcome) => outcome,
            Err(Stop::Trouble(failure)) => return Err(failure),
            Err(Stop::Cancelled) => return Err(Failure::Run("interrupted".into())),
        };
    let previews = io::stdout().is_terminal() && !request.json;
    let preview = Report::deliver(previews, request.report.as_ref(), || outcome.panels())?;
    let answer = if request.json { json::outcome(&outcome) } else { text::outcome(&outcome) };
    conclude(&(preview + &answer), true)?;
    Ok(ExitCode::from(outcome.status()))
}
