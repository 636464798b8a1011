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
    /// The articles' name for the function, such as `Vec3::dot`.
    pub function: String,
    /// The function's place, as `src/vec3.rs:42`. Only `raysteps test` reads the source to find it.
    pub place: Option<String>,
    /// The whole report.
    pub text: String,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The learner's name for the function, its operator if it is one, and its place.
fn title((function, own): Suspect, outline: &[Definition]) -> String {
    let (facts, own) = (function.facts(), own.map(|own| &outline[own]));
    let mut title = format!("`{}`", own.map_or(facts.name, |own| &own.name));
    if !facts.operator.is_empty() {
        title += &format!(" ({})", facts.operator);
    }
    match own {
        Some(own) => say!("{title} at {}", "{title}（{}）", own.place),
        // Chinese leaves a space between code and the next word, though none after a bracket.
        None => say!("{title}", "{title} "),
    }
}

impl Report {
    /// A report that the `raysteps` command has worded itself, from reading the source.
    #[doc(hidden)]
    pub fn worded(function: &str, place: &str, text: String) -> Report {
        Report { function: function.into(), place: Some(place.into()), text }
    }

    /// The four lines in the middle of a report.
    #[doc(hidden)]
    pub fn counter_example(input: &str, got: &str, expected: &str, why: &str) -> String {
        // The labels of each language are equally wide, so that the values line up.
        say!(
            "  Input:    {input}\n  Got:      {got}\n  Expected: {expected}\n  Why:      {why}\n",
            "  测试输入：{input}\n  实际结果：{got}\n  预期结果：{expected}\n  解释说明：{why}\n"
        )
    }

    pub(super) fn new(failure: &Failure, suspects: &Suspects) -> Report {
        let Failure { function, input, got, expected, why, .. } = failure;
        let Suspects { outline, tested, untested } = suspects;
        let (likeliest, others) = (tested[0], &tested[1..]);
        let name = title(likeliest, outline);
        let mut text = match (others, &untested[..]) {
            ([], []) if likeliest.1.is_some() => say!("{name} is wrong.\n\n", "{name}有错。\n\n"),
            ([], _) => say!(
                "{name}, or something that it calls, is wrong.\n\n",
                "{name}有错，或者它调用的函数有错。\n\n"
            ),
            _ => say!("{name} is probably wrong.\n\n", "{name}很可能有错。\n\n"),
        };
        text += &Report::counter_example(input, got, expected, why);
        text.push('\n');
        if let Some(symptom) = &failure.symptom {
            let _ = writeln!(text, "{symptom}");
        }
        let found = tested.iter().filter_map(|suspect| suspect.1);
        for slip in found.flat_map(|own| &outline[own].slips) {
            let _ = writeln!(text, "{slip}");
        }
        if !others.is_empty() {
            let titles: Vec<_> = others.iter().map(|other| title(*other, outline)).collect();
            let other = titles.join(pick(", or ", "或 "));
            text += &say!(
                "If it is not there, it is in {}.\n",
                "如果它没有问题，请接着检查 {}。\n",
                other.trim_end()
            );
        }
        for &helper in untested {
            let Definition { name, place: at, .. } = &outline[helper];
            text += &say!(
                "It calls `{name}` at {at}, which has no test, so look there too.\n",
                "它还调用了 `{name}`（{at}）。这个函数没有测试，请一并检查。\n"
            );
        }
        text += &failure.section.pointer();
        let place = likeliest.1.map(|own| outline[own].place.clone());
        Report { function: function.facts().name.into(), place, text }
    }
}
