//! `raysteps check`: which step a picture is, and what is wrong with it.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use raysteps::language::{pick, spoken};
use raysteps::runner::arguments::language_help;
use raysteps::runner::failure::{Failure, print};
use raysteps::{say, series};
use raysteps_check::{Options, Target, Verdict, diagnose};

use crate::input;
use crate::report::{Report, ReportFile};
use crate::system::spinner::with_progress;

fn help() -> String {
    let language = language_help();
    say!(
        "\
raysteps check: which step a picture is, and what is wrong with it

Usage: raysteps check [FLAGS] FILE     a PPM, PNG or JPEG of up to 40 million pixels
       your-program | raysteps check -

  --step NAME        also fail unless the picture is this step (see `raysteps list`),
                     or any step of a chapter such as 09
  --json             answer with one JSON object
  --report FILE.png  draw your picture, the expected one and their difference
{language}  --help             print this

Exit status: 0 a correct program makes this picture; 1 it does not;
2 bad usage, or no picture in the file.
",
        "\
raysteps check：这张图是哪一步，哪里有问题

用法：raysteps check [选项] FILE       PPM、PNG 或 JPEG，最多 4000 万像素
      your-program | raysteps check -

  --step NAME        图片还必须是这一步（见 `raysteps list`），
                     或者是某一章（比如 09）里的任意一步
  --json             用一个 JSON 对象回答
  --report FILE.png  画出你的图、应有的图和两者的差异
{language}  --help             显示本帮助

退出码：0 正确的程序能画出这张图；1 画不出；2 用法有误，或文件里没有图片。
"
    )
}

pub fn run(mut parser: lexopt::Parser) -> Result<ExitCode, Failure> {
    let (mut file, mut options, mut json, mut report_file) =
        (None, Options::default(), false, None);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("json") => json = true,
            Long("step") => options.target = Some(target(parser.value()?)?),
            Long("report") => report_file = Some(ReportFile::prepare(parser.value()?.as_ref())?),
            Short('h') | Long("help") => return print(&help()).map(|()| ExitCode::SUCCESS),
            Value(name) if file.is_none() => file = Some(PathBuf::from(name)),
            other => return Err(other.unexpected().into()),
        }
    }
    let missing = pick(
        "check needs a picture file, or - for stdin; see --help",
        "check 需要一个图片文件，或者用 - 表示 stdin；请看 --help",
    );
    let file = file.ok_or(Failure::Usage(missing.into()))?;
    let bytes = input::read(&file)?;
    report_file.iter().try_for_each(|report| report.spare(&bytes))?;
    let diagnosis = with_progress(|| diagnose(&bytes, &options))
        .map_err(|why| input::unreadable(&file, why))?;

    let language = spoken();
    let text = if json { diagnosis.to_json(language) } else { diagnosis.to_text(language) };
    let previews = io::stdout().is_terminal() && !json;
    let preview = Report::deliver(previews, report_file.as_ref(), || diagnosis.report())?;
    conclude(&(preview + &text), diagnosis.verdict == Verdict::Ok)
}

/// The value of `--step`.
pub fn target(value: OsString) -> Result<Target, Failure> {
    let name = value.to_string_lossy();
    let chapter = name.parse().ok().and_then(series::chapter);
    if (chapter.is_some() || series::find(&name).is_some()) && Target::parse(&name).is_none() {
        return Err(Failure::Usage(say!(
            "the checker does not judge the later books' scenes, such as '{name}'; use `raysteps test` \
             without --step, or `raysteps compare`",
            "检查器不评判后两本书的场景（比如 '{name}'）；请使用不带 --step 的 `raysteps test`，或者 `raysteps compare`"
        )));
    }
    let unknown = say!(
        "no step or chapter is called '{name}'; see `raysteps list`",
        "没有叫 '{name}' 的步骤或章节；请看 `raysteps list`"
    );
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
