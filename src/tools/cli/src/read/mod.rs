//! `raysteps read`: a chapter or one section of it, in the terminal.

mod pages;
mod plain;

use std::process::ExitCode;

use console::Term;
use lexopt::Arg::{Long, Short, Value};
use raysteps::language::{pick, spoken};
use raysteps::runner::arguments::language_help;
use raysteps::runner::failure::{Failure, print};
use raysteps::say;
use raysteps::section::SECTIONS;
use raysteps::series;

use pages::PAGES;

/// Longer lines than this are hard to follow, however wide the terminal.
const MOST_COLUMNS: usize = 100;

fn help() -> String {
    let language = language_help();
    say!(
        "\
raysteps read: a chapter or one section of it, here in the terminal

Usage: raysteps read TOPIC    a chapter such as 09, a step, or a topic such as acne
       raysteps read          list the topics

  --answers          also print the answer to each \"Predict\"
{language}  --help             print this
",
        "\
raysteps read：在终端里阅读一章或一节

用法：raysteps read TOPIC    章节号（如 09）、步骤名或主题（如 acne）
      raysteps read          列出所有主题

  --answers          同时显示每个“先猜一猜”的答案
{language}  --help             显示本帮助
"
    )
}

pub fn run(mut parser: lexopt::Parser) -> Result<ExitCode, Failure> {
    let (mut topic, mut shows_answers) = (None, false);
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return print(&help()).map(|()| ExitCode::SUCCESS),
            Long("answers") => shows_answers = true,
            Value(name) if topic.is_none() => topic = Some(name.to_string_lossy().into_owned()),
            other => return Err(other.unexpected().into()),
        }
    }
    let Some(topic) = topic else { return print(&contents()).map(|()| ExitCode::SUCCESS) };
    let markdown = markdown(&topic).ok_or(Failure::Usage(say!(
        "there is no topic '{topic}'; `raysteps read` lists them",
        "没有 '{topic}' 这个主题；运行 `raysteps read` 可以列出全部"
    )))?;
    let markdown = if shows_answers { markdown.into() } else { without_answers(markdown, &topic) };
    let columns = usize::from(Term::stdout().size().1).min(MOST_COLUMNS);
    print(&plain::text(&markdown, columns)).map(|()| ExitCode::SUCCESS)
}

fn markdown(topic: &str) -> Option<&'static str> {
    if let Some(page) = PAGES.iter().find(|page| page.topic() == format!("{topic:0>2}")) {
        return Some(page.markdown());
    }
    let named = SECTIONS.iter().copied().find(|section| section.topic == topic);
    let section = named.or(series::find(topic).map(|step| step.section))?;
    PAGES.iter().find(|page| page.folder == section.folder)?.section(section.heading(spoken()))
}

/// A terminal cannot fold, so the fold after each question is left out.
fn without_answers(markdown: &str, topic: &str) -> String {
    let question = pick("**Predict.**", "**先猜一猜：**");
    let pointer = say!(
        "[For the answer: `raysteps read {topic} --answers`]",
        "[查看答案：`raysteps read {topic} --answers`]"
    );
    let mut parts: Vec<String> = markdown.split(question).map(String::from).collect();
    for part in &mut parts[1..] {
        if let (Some(start), Some(end)) = (part.find("<details>"), part.find("</details>")) {
            part.replace_range(start..end + "</details>".len(), &pointer);
        }
    }
    parts.join(question)
}

fn contents() -> String {
    let mut text = String::new();
    for page in PAGES {
        text += &format!("{:20}{}\n", page.topic(), page.title());
        for section in SECTIONS.iter().filter(|section| section.folder == page.folder) {
            text += &format!("  {:21}{}\n", section.topic, section.heading(spoken()));
        }
    }
    text
}
