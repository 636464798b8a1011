//! `raysteps init`: wires a chapter's function tests into the learner's project.

use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use raysteps::internal::{Failure, print};
use raysteps::series::{self, Chapter};

use crate::project::adapters::{self, Change};
use crate::project::package::Package;
use crate::project::{text, wiring};

const HELP: &str = "\
raysteps init: wire a chapter's function tests into your own Cargo project

Usage: raysteps init CHAPTER    01 to 14; run it in your project, once a chapter

  --bin NAME  the program to test, if the project has several
  --help      print this

It writes src/raysteps_tests.rs, which is yours to edit, and a copy of the tests in .raysteps/,
and adds a few lines to Cargo.toml and main.rs. Your edits are kept from chapter to chapter.
";

pub fn run(mut parser: lexopt::Parser) -> Result<ExitCode, Failure> {
    let (mut chapter, mut bin) = (None, None);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("bin") => bin = Some(parser.value()?.to_string_lossy().into_owned()),
            Short('h') | Long("help") => return print(HELP).map(|()| ExitCode::SUCCESS),
            Value(number) if chapter.is_none() => chapter = Some(parse(&number.to_string_lossy())?),
            other => return Err(other.unexpected().into()),
        }
    }
    let chapter =
        chapter.ok_or(Failure::Usage("init needs a chapter, such as 09; see --help".into()))?;
    let package = Package::find(bin.as_deref())?;
    let merged = adapters::for_chapter(&package, chapter.number)?;
    let mut lines = wiring::install(&package, &merged)?;
    if lines.is_empty() {
        lines.push("Nothing needed changing.".into());
    }
    lines.extend(merged.changes.iter().filter_map(|change| match change {
        Change::Kept { line } => Some(format!(
            "Kept your version of {}:{line}. This chapter's is in a comment below it.",
            adapters::FILE
        )),
        Change::Obsolete { line } => Some(format!(
            "Kept your {}:{line}, which this chapter has no use for. Delete it if it stops compiling.",
            adapters::FILE
        )),
        Change::TurnedOn(_) => None,
    }));
    if !merged.turned_off.is_empty() {
        let names = merged.turned_off.join(", ");
        lines.push(format!("Left out, as private or not written yet: {names}."));
    }
    lines.push(format!("\nNow read {} with `raysteps watch` running.\n", chapter.page()));
    print(&text::printable(&lines.join("\n"))).map(|()| ExitCode::SUCCESS)
}

fn parse(number: &str) -> Result<Chapter, Failure> {
    let chapter = number.parse().ok().and_then(series::chapter);
    chapter.ok_or_else(|| Failure::Usage(format!("the chapters are 01 to 14, not '{number}'")))
}
