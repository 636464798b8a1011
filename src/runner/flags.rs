//! The command line that every step shares.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use lexopt::Arg::{Long, Short};

use super::arguments::arguments;
use super::failure::Failure;
use crate::frame::{DEFAULT_SAMPLES, DEFAULT_SEED, DEFAULT_WIDTH};
use crate::language::pick;
use crate::say;

// Below 4 the picture would have one row, and `v` divides by the number of rows less one.
const WIDTHS: RangeInclusive<u64> = 4..=16_384;
const SAMPLES: RangeInclusive<u64> = 1..=1_000_000;
const DEPTHS: RangeInclusive<u64> = 1..=10_000;
const THREADS: RangeInclusive<u64> = 1..=256;

/// What kind of work a step does, which decides the flags that mean something to it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Kind {
    /// One colour a pixel, with nothing random: chapters 01 to 06.
    Painted,
    /// Several random samples a pixel: chapter 07.
    Sampled,
    /// Samples that bounce: chapter 08 on.
    Traced,
    /// A scene of the later books, which `--fast` cannot draw.
    Later,
    /// Such a scene with a picture in it.
    WithImage,
}

/// The choices for one run.
#[derive(Clone, Debug)]
pub struct Flags {
    pub width: u32,
    pub samples: u32,
    pub depth: u32,
    pub seed: u64,
    pub threads: usize,
    pub output: Option<PathBuf>,
    pub image: Option<PathBuf>,
    pub fast: bool,
    pub quiet: bool,
    pub help: bool,
}

impl Default for Flags {
    /// The defaults of most articles.
    fn default() -> Flags {
        Flags {
            width: DEFAULT_WIDTH,
            samples: DEFAULT_SAMPLES,
            depth: 50,
            seed: DEFAULT_SEED,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            output: None,
            image: None,
            fast: false,
            quiet: false,
            help: false,
        }
    }
}

impl Flags {
    /// These defaults, overridden by the command line.
    pub fn with_command_line(&self, kind: Kind) -> Result<Flags, Failure> {
        let mut flags = self.clone();
        let mut parser = arguments()?;
        while let Some(argument) = parser.next()? {
            match argument {
                Long(flag @ ("samples" | "seed")) if kind < Kind::Sampled => {
                    return Err(meaningless(
                        flag,
                        pick(
                            "nothing is random before chapter 07",
                            "第 07 章之前没有任何随机的东西",
                        ),
                    ));
                }
                Long("depth") if kind < Kind::Traced => {
                    return Err(meaningless(
                        "depth",
                        pick("no ray bounces before chapter 08", "第 08 章之前光线不会反弹"),
                    ));
                }
                Long("width") => flags.width = number("width", parser.value()?, WIDTHS)? as u32,
                Long("samples") => {
                    flags.samples = number("samples", parser.value()?, SAMPLES)? as u32;
                }
                Long("depth") => flags.depth = number("depth", parser.value()?, DEPTHS)? as u32,
                Long("seed") => flags.seed = number("seed", parser.value()?, 0..=u64::MAX)?,
                Long("threads") => {
                    flags.threads = number("threads", parser.value()?, THREADS)? as usize;
                }
                Short('o') | Long("output") => flags.output = Some(parser.value()?.into()),
                Long("image") if kind == Kind::WithImage => {
                    flags.image = Some(parser.value()?.into())
                }
                Long("fast") if kind >= Kind::Later => {
                    return Err(Failure::Usage(say!(
                        "--fast only draws the first book's steps; run without it",
                        "--fast 只能画第一本书的步骤；请去掉它再运行"
                    )));
                }
                Long("fast") => flags.fast = true,
                Short('q') | Long("quiet") => flags.quiet = true,
                Short('h') | Long("help") => flags.help = true,
                other => return Err(other.unexpected().into()),
            }
        }
        // A step's own defaults obey the same limits.
        number("width", flags.width.to_string().into(), WIDTHS)?;
        number("samples", flags.samples.to_string().into(), SAMPLES)?;
        number("depth", flags.depth.to_string().into(), DEPTHS)?;
        Ok(flags)
    }

    /// The `--help` of a step with these defaults.
    pub fn help_text(&self, name: &str, about: &str, kind: Kind) -> String {
        let Flags { width, samples, depth, seed, .. } = self;
        let span =
            |range: RangeInclusive<u64>| say!("{} to {}", "{} 到 {}", range.start(), range.end());
        let mut lines = vec![say!(
            "--width N    pixels across, {} [{width}]",
            "--width N    图片宽多少像素，{} [{width}]",
            span(WIDTHS)
        )];
        if kind >= Kind::Sampled {
            lines.push(say!(
                "--samples N  camera rays a pixel, {} [{samples}]",
                "--samples N  每个像素多少条相机光线，{} [{samples}]",
                span(SAMPLES)
            ));
            lines.push(say!(
                "--seed N     picks the random numbers [{seed}]",
                "--seed N     随机数的种子 [{seed}]"
            ));
        }
        if kind >= Kind::Traced {
            lines.push(say!(
                "--depth N    most rays in one path, {} [{depth}]",
                "--depth N    一条路径最多几条光线，{} [{depth}]",
                span(DEPTHS)
            ));
        }
        lines.push(say!(
            "--threads N  {} [one a core]",
            "--threads N  线程数，{} [每个核心一个]",
            span(THREADS)
        ));
        if kind == Kind::WithImage {
            lines.push(say!(
                "--image FILE a PNG or JPEG to wrap round the object [a made-up map]",
                "--image FILE 贴到物体上的 PNG 或 JPEG 图片 [一张虚构的地图]"
            ));
        } else if kind < Kind::Later {
            lines.push(say!(
                "--fast       the same bytes, from the vector engine where it helps",
                "--fast       用向量引擎加速，结果逐字节相同"
            ));
        }
        say!(
            "{name}: {about}\n\nUsage: {name} [FLAGS]\n\n  {}\n  \
             -o FILE      save to FILE, a .png or .ppm\n  \
             --quiet      print nothing but errors\n  \
             --lang en|zh English or Chinese [the system's]\n  \
             --help       print this\n\n\
             Without -o, a redirected stdout gets plain PPM; on a terminal the picture is\n\
             previewed and saved as {name}.png.\n",
            "{name}：{about}\n\n用法：{name} [选项]\n\n  {}\n  \
             -o FILE      保存到 FILE，扩展名为 .png 或 .ppm\n  \
             --quiet      除了错误，什么都不输出\n  \
             --lang en|zh 用英文或中文 [跟随系统]\n  \
             --help       显示本帮助\n\n\
             不加 -o 时：如果 stdout 被重定向，就输出纯文本 PPM；\n如果是终端，就显示预览并保存为 {name}.png。\n",
            lines.join("\n  ")
        )
    }
}

fn meaningless(flag: &str, reason: &str) -> Failure {
    Failure::Usage(say!(
        "--{flag} means nothing for this step: {reason}",
        "--{flag} 对这一步没有意义：{reason}"
    ))
}

fn number(flag: &str, value: OsString, allowed: RangeInclusive<u64>) -> Result<u64, Failure> {
    let text = value.to_string_lossy();
    text.parse().ok().filter(|number| allowed.contains(number)).ok_or_else(|| {
        let (least, most) = allowed.into_inner();
        Failure::Usage(say!(
            "--{flag} takes a whole number from {least} to {most}, not '{text}'",
            "--{flag} 需要一个 {least} 到 {most} 之间的整数，而不是 '{text}'"
        ))
    })
}
