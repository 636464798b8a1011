//! `raysteps init`: puts the function tests into the learner's own `cargo test`.

mod journal;
mod probe_copy;
mod tests_file;
mod wiring;

use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use raysteps::runner::arguments::language_help;
use raysteps::runner::failure::{Failure, print};
use raysteps::say;
use raysteps::series::{self, Chapter};

use crate::copy::ProjectCopy;
use crate::plan::DriverBuild;
use crate::rust::driver;
use crate::rust::package::Package;
use crate::system::process::Stop;
use crate::system::terminal::printable;

fn help() -> String {
    let language = language_help();
    say!(
        "\
raysteps init: put the function tests into your own `cargo test`

Usage: raysteps init [CHAPTER]    in your project; again whenever you have written more

  --bin NAME         the program to test, if the project has several
{language}  --help             print this

`raysteps watch` and `raysteps test` do not need this. It writes src/raysteps_tests.rs, with a line
for each function that it finds, and a copy of the tests in .raysteps/, and adds a few lines to
Cargo.toml and main.rs. You can connect a function by hand in that file: your edits are kept, and
`raysteps test` uses them. CHAPTER, 01 to 14, only says what you will read next.
",
        "\
raysteps init：把函数测试接进你自己的 `cargo test`

用法：raysteps init [CHAPTER]    在你的项目里运行；写了新函数之后再运行一次

  --bin NAME         项目里有多个程序时，要测试哪一个
{language}  --help             显示本帮助

`raysteps watch` 和 `raysteps test` 不需要这一步。它会写出 src/raysteps_tests.rs（找到的每个函数
各占一条），把测试复制到 .raysteps/，再往 Cargo.toml 和 main.rs 里加几行。你可以在那个文件里
手动接入函数：你的修改会保留，`raysteps test` 也会用上。CHAPTER（01 到 14）只表示接下来读哪一章。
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
    let mut lines = install(&Package::find(bin.as_deref())?).map_err(|failure| match failure {
        Failure::Run(why) => {
            Failure::Run(say!("{why}; your project is as it was", "{why}；你的项目没有任何改动"))
        }
        other => other,
    })?;
    lines.push(say!("\n`cargo test` now runs them.", "\n现在 `cargo test` 就会运行它们。"));
    lines.extend(chapter.map(|Chapter { number, .. }| {
        say!("To read on: `raysteps read {number:02}`", "继续阅读：`raysteps read {number:02}`")
    }));
    print(&printable(&(lines.join("\n") + "\n"))).map(|()| ExitCode::SUCCESS)
}

/// Says what it has done.
fn install(package: &Package) -> Result<Vec<String>, Failure> {
    wiring::check_rust_version(package)?;
    // Their own `cargo test` sees only what is public, so the compiler is asked about that.
    let (mut script, contents) = driver::read(package, false)?;
    let copy = ProjectCopy::open(&package.folder, &package.target_folder, contents)?;
    match driver::build(package, &copy, &mut script, false, &|| false) {
        Ok(DriverBuild::Ready(_)) => {}
        Ok(DriverBuild::TheirError(_)) => {
            return Err(Failure::Run(say!(
                "your program must build first: see `cargo build`",
                "程序要先能编译通过，请看 `cargo build` 的输出"
            )));
        }
        Ok(DriverBuild::OurError(said)) => {
            return Err(Failure::Run(say!(
                "your program builds, but raysteps' tests do not build with it ({})",
                "你的程序能编译，但 raysteps 的测试没法和它一起编译（{}）",
                said.lines().next().unwrap_or_default()
            )));
        }
        Err(Stop::Trouble(failure)) => return Err(failure),
        Err(Stop::Cancelled) => return Err(Failure::Run(say!("interrupted", "已中断"))),
    }
    let file = tests_file::compose(package, &script);
    let mut lines = wiring::install(package, &copy, &file)?;
    if lines.is_empty() {
        lines.push(say!("Nothing needed changing.", "没有需要改动的地方。"));
    }
    if !file.kept.is_empty() {
        lines.push(say!(
            "Kept your own lines for: {}.",
            "保留了你自己写的：{}。",
            file.kept.join(", ")
        ));
    }
    if !file.left_out.is_empty() {
        lines.push(say!(
            "Left out, since `cargo test` cannot reach them: {}. `raysteps test` also reaches what is private or only prints.",
            "`cargo test` 够不着这些函数，所以没有写入：{}。私有的、只往屏幕打印的函数，`raysteps test` 也能测。",
            file.left_out.join(", ")
        ));
    }
    Ok(lines)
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
