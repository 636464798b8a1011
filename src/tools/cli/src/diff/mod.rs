//! `raysteps diff`: what changed from one step to another, in the code and in the picture.

mod code;
mod steps;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use raysteps::language::spoken;
use raysteps::runner::arguments::language_help;
use raysteps::runner::failure::{Failure, print};
use raysteps::say;
use raysteps::series::{self, Entry, STEPS};
use raysteps_check::{Panel, Render};

use crate::report::{Report, ReportFile};

fn help() -> String {
    let language = language_help();
    say!(
        "\
raysteps diff: what changed between two steps, in the code and in the picture

Usage: raysteps diff [FLAGS] STEP         from the step before it (see `raysteps list`)
       raysteps diff [FLAGS] STEP STEP    from the first to the second

  --report FILE.png  draw the two pictures and their difference
{language}  --help             print this

The code and the pictures are those that this tool was built with.
",
        "\
raysteps diff：两个步骤之间，代码和图片各有什么变化

用法：raysteps diff [选项] STEP           和它的上一步相比（见 `raysteps list`）
      raysteps diff [选项] STEP STEP      从第一个步骤到第二个

  --report FILE.png  画出两张图和它们的差异
{language}  --help             显示本帮助

代码和图片都是编译这个工具时的版本。
"
    )
}

pub fn run(mut parser: lexopt::Parser) -> Result<ExitCode, Failure> {
    let (mut named, mut report_file) = (Vec::new(), None);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("report") => report_file = Some(ReportFile::prepare(parser.value()?.as_ref())?),
            Short('h') | Long("help") => return print(&help()).map(|()| ExitCode::SUCCESS),
            Value(name) if named.len() < 2 => named.push(step(&name.to_string_lossy())?),
            other => return Err(other.unexpected().into()),
        }
    }
    let (before, after) = match named[..] {
        [before, after] => (before, after),
        [after] => (step_before(after)?, after),
        _ => {
            let why = say!("diff needs a step; see --help", "diff 需要一个步骤名；请看 --help");
            return Err(Failure::Usage(why));
        }
    };
    let [old, new] = [before, after].map(steps::picture);
    let previews = io::stdout().is_terminal();
    let preview = Report::deliver_labelled(previews, report_file.as_ref(), || {
        // In this order, red is what the change made brighter.
        let labels = [after.name, before.name, Panel::Difference.label(spoken())];
        let images = new.report(&old).into_iter().map(|(_, image)| image);
        let mut panels: Vec<_> = labels.into_iter().zip(images).collect();
        panels.swap(0, 1);
        panels
    })?;
    print(&say!(
        "From {} to {}: {}\n\n{}\n{preview}{}\n\n{}\n",
        "从 {} 到 {}：{}\n\n{}\n{preview}{}\n\n{}\n",
        before.name,
        after.name,
        after.lesson(spoken()),
        code::changes(before, after),
        picture_change(&old, &new),
        after.section.pointer(spoken()).trim_end()
    ))?;
    Ok(ExitCode::SUCCESS)
}

fn step(name: &str) -> Result<&'static Entry, Failure> {
    series::find(name).ok_or(Failure::Usage(say!(
        "no step is called '{name}'; see `raysteps list`",
        "没有叫 '{name}' 的步骤；请看 `raysteps list`"
    )))
}

fn step_before(step: &Entry) -> Result<&'static Entry, Failure> {
    let pair = STEPS.windows(2).find(|pair| pair[1].name == step.name);
    pair.map(|pair| &pair[0]).ok_or(Failure::Usage(say!(
        "{} is the first step; name a second to compare it with",
        "{} 是第一步；请再给出一个步骤来和它比较",
        step.name
    )))
}

fn picture_change(old: &Render, new: &Render) -> String {
    let [before, after] = [old, new].map(Render::image);
    if before == after {
        return say!("The picture is the same, pixel for pixel.", "图片完全相同，一个像素都没变。");
    }
    let pixels = before.rgb.chunks(3).zip(after.rgb.chunks(3));
    let (all, changed) = (pixels.len(), pixels.filter(|(old, new)| old != new).count());
    let [from, to] = [&before, &after].map(|image| {
        image.rgb.iter().map(|&level| f64::from(level)).sum::<f64>() / image.rgb.len() as f64
    });
    let brightness = say!(
        "Mean brightness, out of 255, goes from {from:.1} to {to:.1}.",
        "平均亮度（最大 255）从 {from:.1} 变为 {to:.1}。"
    );
    let comparison = old.compare(new).to_text(spoken());
    let count = if (before.width, before.height) == (after.width, after.height) {
        say!("{changed} of {all} pixels change. ", "{all} 个像素中有 {changed} 个变了。")
    } else {
        String::new()
    };
    format!("{count}{brightness}\n{}", comparison.trim_end())
}
