//! A counter-example, written out with the place to look and the section to read.

use std::fmt::{self, Write};

use super::bench::Failure;
use super::outline::Definition;
use super::suspects::{Suspect, Suspects};
use crate::language::pick;
use crate::say;

/// What is said about the one function that is wrong.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The articles' name for it, such as `Vec3::dot`.
    pub function: String,
    /// Where it is, as `src/vec3.rs:42`. Only `raysteps test` reads the source, and so knows.
    pub place: Option<String>,
    /// The whole report.
    pub text: String,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The function's name, as the learner has it, how it is written, and where it is.
fn title((function, own): Suspect, outline: &[Definition]) -> String {
    let (facts, own) = (function.facts(), own.map(|own| &outline[own]));
    let mut title = format!("`{}`", own.map_or(facts.name, |own| &own.name));
    if !facts.operator.is_empty() {
        title += &format!(" ({})", facts.operator);
    }
    title + &own.map(|own| say!(" at {}", "（{}）", own.place)).unwrap_or_default()
}

impl Report {
    /// A report that the `raysteps` command has worded itself, from reading the source.
    #[doc(hidden)]
    pub fn worded(function: &str, place: &str, text: String) -> Report {
        Report { function: function.into(), place: Some(place.into()), text }
    }

    pub(super) fn new(failure: &Failure, suspects: &Suspects) -> Report {
        let Failure { function, input, got, expected, why, .. } = failure;
        let Suspects { outline, tested, untested } = suspects;
        let (likeliest, others) = (tested[0], &tested[1..]);
        let mut text = title(likeliest, outline);
        text += match (others, &untested[..]) {
            ([], []) if likeliest.1.is_some() => pick(" is wrong.\n\n", "有错。\n\n"),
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
        for slip in
            tested.iter().filter_map(|suspect| suspect.1).flat_map(|own| &outline[own].slips)
        {
            let _ = writeln!(text, "{slip}");
        }
        if !others.is_empty() {
            let titles: Vec<_> = others.iter().map(|other| title(*other, outline)).collect();
            let other = titles.join(pick(", or ", "或 "));
            text +=
                &say!("If it is not there, it is in {other}.\n", "如果不是它，那就是 {other}。\n");
        }
        for &helper in untested {
            let Definition { name, place: at, .. } = &outline[helper];
            text += &say!(
                "It calls `{name}` at {at}, which has no test, so look there too.\n",
                "它调用了 `{name}`（{at}），这个函数没有测试，也请看一看。\n"
            );
        }
        text += &failure.section.pointer();
        let place = likeliest.1.map(|own| outline[own].place.clone());
        Report { function: function.facts().name.into(), place, text }
    }
}
