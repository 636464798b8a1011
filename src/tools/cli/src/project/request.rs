//! The command line that `test` and `watch` share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use lexopt::Arg::{Long, Short};
use raysteps::runner::arguments::language_help;
use raysteps::runner::failure::Failure;
use raysteps::say;
use raysteps_check::{Options, Render};

use crate::report::ReportFile;
use crate::{check, input};

/// Several times what the articles' own program takes for any picture but the final scene.
const USUAL_TIMEOUT: Duration = Duration::from_secs(120);

pub fn flags() -> String {
    let language = language_help();
    say!(
        "  --step NAME        also fail unless the picture is this step (see `raysteps list`),
                     or any step of a chapter such as 09
  --against FILE     hold the picture to this one instead, for a scene of your own
  --timeout SECONDS  how long the program may run [120]
  --input TEXT       a line to type into your program, if it asks; give it again for more
  --picture FILE     the file that it writes, if that is not found by itself
  --no-picture       stop after the functions
  --bin NAME         the program, if the project has several
  --report FILE.png  draw your picture, the expected one and their difference
{language}  --help             print this
",
        "  --step NAME        图片还必须是这一步（见 `raysteps list`），
                     或者是某一章（比如 09）里的任意一步
  --against FILE     改为和这张图比较，适合你自己的场景
  --timeout SECONDS  程序最多运行多少秒 [120]
  --input TEXT       程序要求输入时，替你输入这一行；多行就写多次
  --picture FILE     程序写出的图片文件，自动找不到时使用
  --no-picture       只测试函数，不运行程序
  --bin NAME         项目里有多个程序时，运行哪一个
  --report FILE.png  画出你的图、应有的图和两者的差异
{language}  --help             显示本帮助
"
    )
}

pub struct Request {
    /// Empty for the project that we are in.
    pub command: Vec<OsString>,
    pub bin: Option<String>,
    pub options: Options,
    pub against: Option<Render>,
    pub timeout: Duration,
    /// The lines for the program's stdin.
    pub input: Vec<String>,
    pub picture: Option<PathBuf>,
    pub report: Option<ReportFile>,
    pub skips_picture: bool,
    pub json: bool,
    /// Whether `watch` gives the whole answer, as `test` always does.
    pub shows_details: bool,
}

impl Request {
    /// `None` for `--help`.
    pub fn parse(mut parser: lexopt::Parser) -> Result<Option<Request>, Failure> {
        let mut request = Request {
            command: Vec::new(),
            bin: None,
            options: Options::default(),
            against: None,
            timeout: USUAL_TIMEOUT,
            input: Vec::new(),
            picture: None,
            report: None,
            skips_picture: false,
            json: false,
            shows_details: false,
        };
        let mut against = None;
        loop {
            if let Some(mut rest) = parser.try_raw_args()
                && rest.next_if(|argument| argument == "--").is_some()
            {
                request.command = rest.collect();
                if request.command.is_empty() {
                    return Err(Failure::Usage(say!(
                        "a command must follow --",
                        "-- 后面必须跟一条命令"
                    )));
                }
            }
            match parser.next()? {
                None => break,
                Some(Long("json")) => request.json = true,
                Some(Long("details")) => request.shows_details = true,
                Some(Long("no-picture")) => request.skips_picture = true,
                Some(Long("step")) => {
                    request.options.target = Some(check::target(parser.value()?)?)
                }
                Some(Long("against")) => against = Some(PathBuf::from(parser.value()?)),
                Some(Long("timeout")) => {
                    request.timeout = seconds(&parser.value()?.to_string_lossy())?
                }
                Some(Long("input")) => request.input.push(parser.value()?.to_string_lossy().into()),
                Some(Long("picture")) => request.picture = Some(parser.value()?.into()),
                Some(Long("bin")) => request.bin = Some(parser.value()?.to_string_lossy().into()),
                Some(Long("report")) => {
                    request.report = Some(ReportFile::prepare(parser.value()?.as_ref())?)
                }
                Some(Short('h') | Long("help")) => return Ok(None),
                Some(other) => return Err(other.unexpected().into()),
            }
        }
        if against.is_some() && request.options.target.is_some() {
            return Err(Failure::Usage(say!(
                "--against and --step cannot both say what to expect",
                "--against 和 --step 都用来指定应有的图，不能同时使用"
            )));
        }
        let is_about_picture = !request.command.is_empty()
            || against.is_some()
            || request.options.target.is_some()
            || request.picture.is_some()
            || request.report.is_some();
        if request.skips_picture && is_about_picture {
            return Err(Failure::Usage(say!(
                "--no-picture leaves nothing for --step, --against, --picture, --report or a command to do",
                "--no-picture 不检查图片，所以不能和 --step、--against、--picture、--report 或命令一起使用"
            )));
        }
        // The picture is read now, since the program may be about to write over it.
        if let Some(file) = against {
            let bytes = input::read(&file)?;
            request.report.iter().try_for_each(|report| report.spare(&bytes))?;
            request.against =
                Some(Render::read(&bytes).map_err(|why| input::unreadable(&file, why))?);
        }
        Ok(Some(request))
    }
}

fn seconds(text: &str) -> Result<Duration, Failure> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let refusal = || {
        Failure::Usage(say!(
            "--timeout takes a number of seconds above 0, not '{text}'",
            "--timeout 需要一个大于 0 的秒数，而不是 '{text}'"
        ))
    };
    duration.filter(|duration| !duration.is_zero()).ok_or_else(refusal)
}
