//! The `raysteps` tool: a file for each command, which only reads, calls the library, and writes.

mod answer;
mod check;
mod compare;
mod copy;
mod cpp;
mod diff;
mod find;
mod functions;
mod init;
mod input;
mod list;
mod main_test;
mod model;
mod plan;
mod project;
mod read;
mod report;
mod rust;
mod sheet;
mod system;
mod test;
mod watch;

use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use raysteps::language::spoken;
use raysteps::runner::arguments::{arguments, language_help};
use raysteps::runner::failure::{Failure, print};
use raysteps::{Language, say};

fn help() -> String {
    let language = language_help();
    say!(
        "\
raysteps: a first ray tracer, one runnable step at a time

Usage: raysteps list           the steps in order, and how to run each
       raysteps read TOPIC     a chapter or a section, here in the terminal
       raysteps diff STEP      what a step changed, in the code and in the picture
       raysteps check FILE     which step your own picture is, and what is wrong with it
       raysteps compare A B    whether two pictures are the same but for noise

In your own project:
       raysteps watch          on every save: test your functions, run it, check its picture
       raysteps test           the same once, with an exit status
       raysteps init           optional: put the function tests into your own `cargo test`

{language}
`raysteps COMMAND --help` says more.
",
        "\
raysteps：一步一步写出第一个光线追踪器，每一步都能运行

用法：raysteps list           按顺序列出各个步骤，以及怎样运行
      raysteps read TOPIC     在终端里阅读一章或一节
      raysteps diff STEP      某一步改了什么：代码和图片
      raysteps check FILE     你自己的图是哪一步，哪里有问题
      raysteps compare A B    两张图除了噪点是否相同

在你自己的项目里：
      raysteps watch          每次保存时：测试函数、运行程序、检查图片
      raysteps test           同上，只做一次，并给出退出码
      raysteps init           可选：把函数测试接进你自己的 `cargo test`

{language}
运行 `raysteps COMMAND --help` 可以看到更多说明。
"
    )
}

fn main() -> ExitCode {
    if let Some(status) = rust::cargo::stand_in_for_rustc() {
        return status;
    }
    run().unwrap_or_else(|failure| failure.report("raysteps"))
}

fn run() -> Result<ExitCode, Failure> {
    let mut parser = arguments()?;
    raysteps_probe::speak_chinese(spoken() == Language::Chinese);
    let text = match parser.next()? {
        Some(Value(command)) if command == "check" => return check::run(parser).map_err(trouble),
        Some(Value(command)) if command == "compare" => {
            return compare::run(parser).map_err(trouble);
        }
        Some(Value(command)) if command == "init" => return init::run(parser).map_err(trouble),
        Some(Value(command)) if command == "test" => return test::run(parser).map_err(trouble),
        Some(Value(command)) if command == "watch" => return watch::run(parser).map_err(trouble),
        Some(Value(command)) if command == "read" => return read::run(parser),
        Some(Value(command)) if command == "diff" => return diff::run(parser),
        Some(Value(command)) if command == "list" => list::text(),
        None => list::text(),
        Some(Short('h') | Long("help")) => help(),
        Some(Short('V') | Long("version")) => format!("raysteps {}\n", env!("CARGO_PKG_VERSION")),
        Some(other) => return Err(other.unexpected().into()),
    };
    match parser.next()? {
        None => print(&text)?,
        Some(Short('h') | Long("help")) => print(&help())?,
        Some(other) => return Err(other.unexpected().into()),
    }
    Ok(ExitCode::SUCCESS)
}

/// Status 1 means that the learner's work is wrong, so no other trouble may use it.
fn trouble(failure: Failure) -> Failure {
    match failure {
        Failure::Run(message) => Failure::Usage(message),
        other => other,
    }
}
