//! `raysteps compare`: whether two pictures are the same but for noise.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use raysteps::language::spoken;
use raysteps::runner::arguments::language_help;
use raysteps::runner::failure::{Failure, print};
use raysteps::say;
use raysteps_check::Render;

use crate::check::conclude;
use crate::input;
use crate::report::{Report, ReportFile};

fn help() -> String {
    let language = language_help();
    say!(
        "\
raysteps compare: whether two pictures of any scene are the same but for noise

Usage: raysteps compare [FLAGS] A B    two PPM, PNG or JPEG files; one may be - for stdin

  --json             answer with one JSON object
  --report FILE.png  draw the two and their difference
{language}  --help             print this

They may have different numbers of samples.
Exit status: 0 the same; 1 different; 2 bad usage, or no picture in a file.
",
        "\
raysteps compare：任意场景的两张图，除了噪点是否相同

用法：raysteps compare [选项] A B      两个 PPM、PNG 或 JPEG 文件，其中一个可以是 -（stdin）

  --json             用一个 JSON 对象回答
  --report FILE.png  画出两张图和它们的差异
{language}  --help             显示本帮助

两张图的采样数可以不同。
退出码：0 相同；1 不同；2 用法有误，或文件里没有图片。
"
    )
}

pub fn run(mut parser: lexopt::Parser) -> Result<ExitCode, Failure> {
    let (mut files, mut json, mut report_file) = (Vec::new(), false, None);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("json") => json = true,
            Long("report") => report_file = Some(ReportFile::prepare(parser.value()?.as_ref())?),
            Short('h') | Long("help") => return print(&help()).map(|()| ExitCode::SUCCESS),
            Value(name) if files.len() < 2 => files.push(PathBuf::from(name)),
            other => return Err(other.unexpected().into()),
        }
    }
    if files.len() < 2 || files.iter().all(|file| file == Path::new("-")) {
        return Err(Failure::Usage(say!(
            "compare needs two picture files; see --help",
            "compare 需要两个图片文件；请看 --help"
        )));
    }
    let read = |file: &Path| {
        let bytes = input::read(file)?;
        report_file.iter().try_for_each(|report| report.spare(&bytes))?;
        Render::read(&bytes).map_err(|why| input::unreadable(file, why))
    };
    let (first, second) = (read(&files[0])?, read(&files[1])?);
    let (comparison, language) = (first.compare(&second), spoken());

    let text = if json { comparison.to_json(language) } else { comparison.to_text(language) };
    let previews = io::stdout().is_terminal() && !json;
    let preview = Report::deliver(previews, report_file.as_ref(), || first.report(&second))?;
    conclude(&(preview + &text), comparison.difference.is_none())
}
