//! `raysteps check`: which step a picture is, and what is wrong with it.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use raysteps::Language;
use raysteps::check::{Options, Target, Verdict, diagnose};
use raysteps::internal::{Failure, print};

use crate::input;
use crate::patience::with_progress;
use crate::report::{Report, ReportFile};

const HELP: &str = "\
raysteps check: which step a picture is, and what is wrong with it

Usage: raysteps check [FLAGS] FILE     a PPM, PNG or JPEG of up to 40 million pixels
       your-program | raysteps check -

  --step NAME        also fail unless the picture is this step (see `raysteps list`),
                     or any step of a chapter such as 09
  --json             answer with one JSON object
  --report FILE.png  draw your picture, the expected one and their difference
  --help             print this

Exit status: 0 a correct program makes this picture; 1 it does not;
2 bad usage, or no picture in the file.
";

pub fn run(mut parser: lexopt::Parser) -> Result<ExitCode, Failure> {
    let (mut file, mut options, mut json, mut report_file) =
        (None, Options::default(), false, None);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("json") => json = true,
            Long("step") => options.target = Some(target(parser.value()?)?),
            Long("report") => report_file = Some(ReportFile::prepare(parser.value()?.as_ref())?),
            Short('h') | Long("help") => return print(HELP).map(|()| ExitCode::SUCCESS),
            Value(name) if file.is_none() => file = Some(PathBuf::from(name)),
            other => return Err(other.unexpected().into()),
        }
    }
    let missing = "check needs a picture file, or - for stdin; see --help";
    let file = file.ok_or(Failure::Usage(missing.into()))?;
    let bytes = input::read(&file)?;
    report_file.iter().try_for_each(|report| report.spare(&bytes))?;
    let diagnosis =
        with_progress(|| diagnose(&bytes, &options)).map_err(|why| input::refusal(&file, why))?;

    let language = Language::English;
    let text = if json { diagnosis.to_json(language) } else { diagnosis.to_text(language) };
    let previews = io::stdout().is_terminal() && !json;
    let preview = Report::deliver(previews, report_file.as_ref(), || diagnosis.report())?;
    conclude(&(preview + &text), diagnosis.verdict == Verdict::Ok)
}

/// The value of `--step`.
pub fn target(value: OsString) -> Result<Target, Failure> {
    let name = value.to_string_lossy();
    let unknown = format!("no step or chapter is called '{name}'; see `raysteps list`");
    Target::parse(&name).ok_or(Failure::Usage(unknown))
}

/// Prints the answer, and gives status 0 if all is well and 1 if not.
pub fn conclude(text: &str, is_well: bool) -> Result<ExitCode, Failure> {
    match print(text) {
        // A script that stops reading still wants the verdict.
        Ok(()) | Err(Failure::ClosedPipe) => Ok(ExitCode::from(u8::from(!is_well))),
        Err(failure) => Err(failure),
    }
}
