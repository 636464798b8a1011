//! A counter-example, written out with the place to look and the section to read.

use std::fmt::{self, Write};

use super::bench::Failure;
use super::function::Function;
use super::source::Definition;
use crate::language::pick;
use crate::language::spoken;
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

/// The function's name, how it is written, and where it is.
fn title(function: Function, definitions: &[Definition]) -> String {
    let facts = function.facts();
    let operator =
        Some(facts.operator).filter(|text| !text.is_empty()).map(|text| format!(" ({text})"));
    let at = function.find(definitions).map(|found| say!(" at {}", "（{}）", place(found)));
    format!("`{}`{}{}", facts.name, operator.unwrap_or_default(), at.unwrap_or_default())
}

/// What `own` calls that could hold the fault instead: all that is neither tested nor a mere getter.
fn untested_calls<'a>(
    own: &Definition,
    tested: &[Function],
    all: &'a [Definition],
) -> Vec<&'a Definition> {
    let body = own.text.split_once('{').unwrap_or_default().1;
    let is_called = |found: &Definition| {
        // Many types have a `new`, so that one must be called by its type's name.
        let owner =
            found.context.trim_end_matches([' ', '{']).rsplit(' ').next().unwrap_or_default();
        let owner = owner.split('<').next().unwrap_or_default();
        let call =
            if found.name == "new" { format!("{owner}::new(") } else { format!("{}(", found.name) };
        let starts_a_word =
            |at: usize| !body[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        body.match_indices(&call).any(|(at, _)| starts_a_word(at))
    };
    let is_getter =
        |found: &Definition| ["x", "y", "z", "origin", "direction"].contains(&found.name.as_str());
    let known: Vec<_> = tested.iter().filter_map(|function| function.find(all)).collect();
    let is_tested = |found: &Definition| known.iter().any(|known| std::ptr::eq(*known, found));
    let is_function = |found: &&Definition| found.text.contains(&format!("fn {}", found.name));
    all.iter()
        .filter(is_function)
        .filter(|found| is_called(found) && !is_getter(found) && !is_tested(found))
        .collect()
}

impl Report {
    pub(super) fn new(
        failure: &Failure,
        tested: &[Function],
        definitions: &[Definition],
    ) -> Report {
        let Failure { function, input, got, expected, why, .. } = failure;
        let (own, mut text) = (function.find(definitions), title(*function, definitions));
        let mut helpers =
            own.map(|own| untested_calls(own, tested, definitions)).unwrap_or_default();
        // The sky is tried first, so a later failure clears it.
        helpers.retain(|helper| helper.name != "sky" || failure.section == SKY);
        helpers.retain(|helper| !function.parts().contains(&&*helper.name));
        text += match failure.rival {
            Some(_) => pick(" is probably wrong.\n\n", "很可能有错。\n\n"),
            None if helpers.is_empty() => pick(" is wrong.\n\n", "有错。\n\n"),
            None => pick(", or something that it calls, is wrong.\n\n", "或它调用的函数有错。\n\n"),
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
        if let Some(rival) = failure.rival {
            let other = title(rival, definitions);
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
        for part in definitions.iter().filter(|found| function.parts().contains(&&*found.name)) {
            let (name, at) = (&part.name, place(part));
            text += &say!(
                "`{name}` at {at} is tested with it, so look there too.\n",
                "`{name}`（{at}）是和它一起测试的，也请看一看。\n"
            );
        }
        text += &failure.section.pointer(spoken());
        Report { function: function.facts().name.into(), place: own.map(place), text }
    }
}
