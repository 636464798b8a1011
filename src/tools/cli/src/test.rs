//! `raysteps test`: one round on the learner's project, with an exit status.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use raysteps::language::pick;
use raysteps::runner::failure::{Failure, print};
use raysteps::say;

use crate::answer::{json, text};
use crate::check::conclude;
use crate::project::request::{Request, flags};
use crate::project::round::Round;
use crate::report::Report;
use crate::system::process::Stop;

fn usage() -> &'static str {
    pick(
        "\
raysteps test: test your functions, run your program, and check its picture

Usage: raysteps test [FLAGS]               in your own project, in Rust or C++
       raysteps test [FLAGS] -- COMMAND…   the picture alone, for a program in any language
",
        "\
raysteps test：测试你的函数，运行程序，再检查图片

用法：raysteps test [选项]                 在你自己的 Rust 或 C++ 项目里
      raysteps test [选项] -- COMMAND…     只检查图片，程序用什么语言写都行
",
    )
}

fn status() -> &'static str {
    pick(
        "  --json             answer with one JSON object

Exit status: 0 all is well; 1 something is wrong with your program or its picture;
2 bad usage, no picture, or it could not be judged.
",
        "  --json             用一个 JSON 对象回答

退出码：0 一切正常；1 你的程序或图片有问题；
2 用法有误、没有图片，或者没能检查。
",
    )
}

pub fn run(parser: lexopt::Parser) -> Result<ExitCode, Failure> {
    let Some(request) = Request::parse(parser)? else {
        return print(&format!("{}\n{}{}", usage(), flags(), status())).map(|()| ExitCode::SUCCESS);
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
            Err(Stop::Cancelled) => return Err(Failure::Run(say!("interrupted", "已中断"))),
        };
    let previews = io::stdout().is_terminal() && !request.json;
    let preview = Report::deliver(previews, request.report.as_ref(), || outcome.panels())?;
    let answer = if request.json { json::outcome(&outcome) } else { text::outcome(&outcome) };
    conclude(&(preview + &answer), true)?;
    Ok(ExitCode::from(outcome.status()))
}
