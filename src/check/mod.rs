//! `raysteps check`: which step a picture is, and what is wrong with it.
//!
//! `read` turns a file into pixels. `judge` looks for the simplest program, built from `model` and
//! the entries in `mistakes`, whose render matches them. `explain` puts that program into words.

mod answer;
mod expectation;
mod explain;
mod measure;
mod mistakes;
mod model;
mod read;
mod report;
mod search;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::internal::{Entry, Failure, SafeFile, find, has_extension, preview, print, write_png};
use lexopt::Arg::{Long, Short, Value};

use answer::Verdict;

const HELP: &str = "\
raysteps check: which step a picture is, and what is wrong with it

Usage: raysteps check [FLAGS] FILE     a PPM, PNG or JPEG of up to 40 million pixels
       your-program | raysteps check -

  --step NAME        also fail unless the picture is this step (see `raysteps list`)
  --json             answer with one JSON object
  --report FILE.png  draw your picture, the expected one and their difference
  --help             print this

Exit status: 0 a correct program makes this picture; 1 it does not;
2 bad usage, or no picture in the file.
";

#[derive(Default)]
struct Request {
    file: Option<PathBuf>,
    step: Option<&'static Entry>,
    json: bool,
    report: Option<SafeFile>,
}

/// Runs the command on the rest of the command line.
pub fn run(parser: lexopt::Parser) -> Result<ExitCode, Failure> {
    let outcome = match parse(parser) {
        Ok(Some(request)) => answer(&request),
        Ok(None) => print(HELP).map(|()| ExitCode::SUCCESS),
        Err(failure) => Err(failure),
    };
    // Status 1 means that the picture is wrong, so no other trouble may use it.
    outcome.map_err(|failure| match failure {
        Failure::Run(message) => Failure::Usage(message),
        other => other,
    })
}

/// The request, or `None` for `--help`.
fn parse(mut parser: lexopt::Parser) -> Result<Option<Request>, Failure> {
    let mut request = Request::default();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("json") => request.json = true,
            Long("step") => {
                let name = parser.value()?.to_string_lossy().into_owned();
                let unknown = format!("no step is called '{name}'; see `raysteps list`");
                request.step = Some(find(&name).ok_or(Failure::Usage(unknown))?);
            }
            Long("report") => {
                let path = PathBuf::from(parser.value()?);
                if !has_extension(&path, "png") {
                    return Err(Failure::Usage(format!("'{}' must end in .png", path.display())));
                }
                request.report = Some(SafeFile::prepare(&path)?);
            }
            Short('h') | Long("help") => return Ok(None),
            Value(file) if request.file.is_none() => request.file = Some(file.into()),
            other => return Err(other.unexpected().into()),
        }
    }
    Ok(Some(request))
}

fn answer(request: &Request) -> Result<ExitCode, Failure> {
    let Some(file) = &request.file else {
        return Err(Failure::Usage(
            "check needs a picture file, or - for stdin; see --help".into(),
        ));
    };
    let report_place = request.report.as_ref().and_then(|report| report.name().canonicalize().ok());
    if report_place.is_some() && report_place == file.canonicalize().ok() {
        return Err(Failure::Usage(
            "the report would overwrite the picture; pick another name".into(),
        ));
    }
    let name =
        if file.as_os_str() == "-" { "stdin".into() } else { format!("'{}'", file.display()) };
    let picture = read::open(file).map_err(|why| Failure::Usage(format!("{name}: {why}")))?;

    let diagnosis = search::diagnose(&picture);
    let answer = explain::answer(&picture, &diagnosis, request.step);
    let mut text = if request.json { answer.to_json() } else { answer.to_text() };

    let previews = io::stdout().is_terminal() && !request.json;
    if previews || request.report.is_some() {
        let report = report::Report::new(&picture, &diagnosis, request.step);
        if let Some(file) = &request.report {
            file.save(&|writer| write_png(&report.labelled(), writer))?;
        }
        if previews {
            text = format!("{}{}\n\n{text}", preview(&report.strip()), report.caption());
        }
    }
    match print(&text) {
        // A script that stops reading still wants the verdict.
        Ok(()) | Err(Failure::ClosedPipe) => {
            Ok(ExitCode::from(u8::from(answer.verdict != Verdict::Ok)))
        }
        Err(failure) => Err(failure),
    }
}
