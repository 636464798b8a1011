//! `raysteps watch`: a round on every save, showing one problem at a time.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use console::Term;
use raysteps::language::pick;
use raysteps::runner::failure::{Failure, print};
use raysteps::say;

use crate::answer::{screen, text};
use crate::project::outcome::Outcome;
use crate::project::request::{Request, flags};
use crate::project::round::Round;
use crate::project::saves::Saves;
use crate::report::{Report, labelled};
use crate::system::process::Stop;
use crate::system::terminal::printable;

/// Under the answer come an empty line, the line about waiting, and the cursor's line.
const LINES_BELOW: usize = 3;
/// A picture in fewer lines than this shows nothing.
const LEAST_PICTURE_LINES: u16 = 5;

fn usage() -> &'static str {
    pick(
        "\
raysteps watch: on every save, test your functions, run your program, and check its picture

Usage: raysteps watch [FLAGS]               in your own project, in Rust or C++
       raysteps watch [FLAGS] -- COMMAND…   the picture alone, for a program in any language
",
        "\
raysteps watch：每次保存时，测试你的函数，运行程序，再检查图片

用法：raysteps watch [选项]                 在你自己的 Rust 或 C++ 项目里
      raysteps watch [选项] -- COMMAND…     只检查图片，程序用什么语言写都行
",
    )
}

pub fn run(parser: lexopt::Parser) -> Result<ExitCode, Failure> {
    let Some(request) = Request::parse(parser)? else {
        return print(&say!(
            "{}\n{}  --details          the whole answer, with what has passed and what is untested\n\nCtrl-C ends it.\n",
            "{}\n{}  --details          给出完整的回答，列出已通过和未测试的函数\n\n按 Ctrl-C 退出。\n",
            usage(),
            flags()
        ))
        .map(|()| ExitCode::SUCCESS);
    };
    if request.json {
        return Err(Failure::Usage(say!(
            "--json is for `raysteps test`",
            "--json 只能用于 `raysteps test`"
        )));
    }
    let mut saves = Saves::new(&request);
    loop {
        saves.begin_round()?;
        if show_round(&request, &|| saves.is_saved())? {
            saves.wait();
        }
    }
}

/// False if a save cut the round short.
fn show_round(request: &Request, is_saved: &dyn Fn() -> bool) -> Result<bool, Failure> {
    let is_terminal = io::stdout().is_terminal();
    let clear = || drop(is_terminal.then(|| Term::stdout().clear_screen()));
    // A reader that has gone is noticed when the answer is printed.
    let progress = |activity| drop(print(&format!("{}\n", text::activity(activity))));
    clear();
    let answer = match (Round { request, is_cancelled: is_saved, progress: &progress }).run() {
        Ok(outcome) if !request.shows_details => one_screen(&outcome, request)?,
        Ok(outcome) => {
            let preview =
                Report::deliver(is_terminal, request.report.as_ref(), || outcome.panels())?;
            preview + &text::outcome(&outcome)
        }
        Err(Stop::Cancelled) => {
            return print(pick("Saved again: starting over.\n", "又保存了一次，重新开始。\n"))
                .map(|()| false);
        }
        // A half-typed Cargo.toml, say: the next save may mend it.
        Err(Stop::Trouble(Failure::Usage(why) | Failure::Run(why))) => printable(&why) + "\n",
        Err(Stop::Trouble(failure)) => return Err(failure),
    };
    clear();
    print(&say!(
        "{answer}\nWaiting for a save. Ctrl-C ends it.\n",
        "{answer}\n等待下一次保存。按 Ctrl-C 退出。\n"
    ))
    .map(|()| true)
}

/// The answer, made to fit the terminal. The picture gets the lines that the words leave.
fn one_screen(outcome: &Outcome, request: &Request) -> Result<String, Failure> {
    let (progress, words) = screen::outcome(outcome);
    let size = Term::stdout().size_checked();
    let report =
        Report::saved(size.is_some(), request.report.as_ref(), || labelled(outcome.panels()))?;
    let Some((rows, columns)) = size else { return Ok(progress + &words) };

    let room = usize::from(rows).saturating_sub(LINES_BELOW + progress.lines().count());
    let lines = screen::fitted(&words, room, columns.into());
    let left =
        Some(room.saturating_sub(lines.len()) as u16).filter(|it| *it >= LEAST_PICTURE_LINES);
    let picture = left.and_then(|left| report.preview_within(left, outcome.status() != 0));
    Ok(progress + &picture.unwrap_or_default() + &lines.join("\n") + "\n")
}
