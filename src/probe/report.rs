//! A counter-example, written out with the place to look and the section to read.

use std::fmt::{self, Write};

use super::bench::Failure;
use super::function::Function;
use super::source::Definition;
use super::suspects::{suspects, untested_calls};
use crate::language::{pick, spoken};
use crate::say;
use crate::section::SKY;

/// What is said about the one function that is wrong.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The articles' name for it, such as `Vec3::dot`.
    pub function: String,
    /// Where it is, as `src/vec3.rs:42`, if that is known.
    pub place: Option<String>,
    /// The whole report.
    pub text: String,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn place(definition: &Definition) -> String {
    let file = definition.file.to_string_lossy().replace('\\', "/").replace(char::is_control, "?");
    format!("{file}:{}", definition.line)
}

/// The function's name, as the learner has it, how it is written, and where it is.
fn title(function: Function, definitions: &[Definition]) -> String {
    let (facts, found) = (function.facts(), function.find(definitions));
    let name = match found {
        _ if !facts.operator.is_empty() => format!("`{}` ({})", facts.name, facts.operator),
        Some(found) if found.owner().is_empty() => format!("`{}`", found.name),
        Some(found) => format!("`{}::{}`", found.owner(), found.name),
        None => format!("`{}`", facts.name),
    };
    name + &found.map(|found| say!(" at {}", "（{}）", place(found))).unwrap_or_default()
}

impl Report {
    pub(super) fn new(
        failure: &Failure,
        tested: &[Function],
        definitions: &[Definition],
    ) -> Report {
        let Failure { function, input, got, expected, why, .. } = failure;
        let suspects = suspects(failure, definitions);
        let (likeliest, others) = (suspects[0], &suspects[1..]);
        let (own, mut text) = (likeliest.find(definitions), title(likeliest, definitions));
        let covered = [tested, &suspects].concat();
        let mut helpers =
            own.map(|own| untested_calls(own, &covered, definitions)).unwrap_or_default();
        // The sky is tried first, so a later failure clears it.
        helpers.retain(|helper| helper.name != "sky" || failure.section == SKY);
        text += match (others, &helpers[..]) {
            ([], []) => pick(" is wrong.\n\n", "有错。\n\n"),
            ([], _) => {
                pick(", or something that it calls, is wrong.\n\n", "或它调用的函数有错。\n\n")
            }
            _ => pick(" is probably wrong.\n\n", "很可能有错。\n\n"),
        };
        // A Chinese character is two columns wide, so these are lined up as they are written.
        text += &say!(
            "  Input:    {input}\n  Got:      {got}\n  Expected: {expected}\n  Why:      {why}\n",
            "  输入：{input}\n  得到：{got}\n  应为：{expected}\n  道理：{why}\n"
        );
        text.push('\n');
        if let Some(symptom) = &failure.symptom {
            let _ = writeln!(text, "{symptom}");
        }
        if !others.is_empty() {
            let titles: Vec<_> = others.iter().map(|other| title(*other, definitions)).collect();
            let other = titles.join(pick(", or ", "或 "));
            text +=
                &say!("If it is not there, it is in {other}.\n", "如果不是它，那就是 {other}。\n");
        }
        for helper in helpers {
            let (name, at) = (&helper.name, place(helper));
            text += &say!(
                "It calls `{name}` at {at}, which has no test, so look there too.\n",
                "它调用了 `{name}`（{at}），这个函数没有测试，也请看一看。\n"
            );
        }
        text += &failure.section.pointer(spoken());
        Report { function: function.facts().name.into(), place: own.map(place), text }
    }
}
