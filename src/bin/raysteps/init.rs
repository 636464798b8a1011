//! `raysteps init`: wires a chapter's function tests into the learner's project.

use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use raysteps::internal::{Failure, language_help, print, spoken};
use raysteps::say;
use raysteps::series::{self, Chapter};

use crate::project::adapters::{self, Change};
use crate::project::package::Package;
use crate::project::{text, wiring};

fn help() -> String {
    let language = language_help();
    say!(
        "\
raysteps init: wire a chapter's function tests into your own Cargo project

Usage: raysteps init CHAPTER    01 to 14; run it in your project, once a chapter

  --bin NAME         the program to test, if the project has several
{language}  --help             print this

It writes src/raysteps_tests.rs, which is yours to edit, and a copy of the tests in .raysteps/,
and adds a few lines to Cargo.toml and main.rs. Your edits are kept from chapter to chapter.
",
        "\
raysteps init：把某一章的函数测试接进你自己的 Cargo 项目

用法：raysteps init CHAPTER    01 到 14；在你的项目里运行，每章一次

  --bin NAME         项目里有多个程序时，要测试哪一个
{language}  --help             显示本帮助

它会写出 src/raysteps_tests.rs（你可以随意修改），把测试复制到 .raysteps/，
再往 Cargo.toml 和 main.rs 里加几行。换章时会保留你的修改。
"
    )
}

pub fn run(mut parser: lexopt::Parser) -> Result<ExitCode, Failure> {
    let (mut chapter, mut bin) = (None, None);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("bin") => bin = Some(parser.value()?.to_string_lossy().into_owned()),
            Short('h') | Long("help") => return print(&help()).map(|()| ExitCode::SUCCESS),
            Value(number) if chapter.is_none() => chapter = Some(parse(&number.to_string_lossy())?),
            other => return Err(other.unexpected().into()),
        }
    }
    let chapter = chapter.ok_or(Failure::Usage(say!(
        "init needs a chapter, such as 09; see --help",
        "init 需要一个章节号，比如 09；请看 --help"
    )))?;
    let package = Package::find(bin.as_deref())?;
    let merged = adapters::for_chapter(&package, chapter.number)?;
    let mut lines = wiring::install(&package, &merged)?;
    if lines.is_empty() {
        lines.push(say!("Nothing needed changing.", "没有需要改动的地方。"));
    }
    lines.extend(merged.changes.iter().filter_map(|change| match change {
        Change::Kept { line } => Some(say!("Kept your version of {}:{line}. This chapter's is in a comment below it.", "保留了你在 {}:{line} 的写法，本章的写法放在它下面的注释里。",
            adapters::FILE
        )),
        Change::Obsolete { line } => Some(say!("Kept your {}:{line}, which this chapter has no use for. Delete it if it stops compiling.", "保留了你在 {}:{line} 的写法，但本章用不到它；如果它编译不过，删掉即可。",
            adapters::FILE
        )),
        Change::TurnedOn(_) => None,
    }));
    if !merged.turned_off.is_empty() {
        let names = merged.turned_off.join(", ");
        lines.push(say!(
            "Left out, as private or not written yet: {names}.",
            "以下函数是私有的或者还没写，暂不测试：{names}。"
        ));
    }
    let number = chapter.number;
    lines.push(say!("\nNow start `raysteps watch`, and read along. Run `raysteps read {number:02}`, or in a checkout open {}\n", "\n现在运行 `raysteps watch`，一边读一边写。阅读本章：运行 `raysteps read {number:02}`，或在仓库里打开 {}\n", chapter.page_in(spoken())));
    print(&text::printable(&lines.join("\n"))).map(|()| ExitCode::SUCCESS)
}

fn parse(number: &str) -> Result<Chapter, Failure> {
    let chapter = number.parse().ok().and_then(series::chapter);
    chapter.ok_or_else(|| {
        Failure::Usage(say!(
            "the chapters are 01 to 14, not '{number}'",
            "章节号是 01 到 14，而不是 '{number}'"
        ))
    })
}
