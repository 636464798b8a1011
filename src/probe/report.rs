//! A counter-example, written out with the place to look and the section to read.

use std::fmt::{self, Write};

use super::bench::Failure;
use super::function::Function;
use super::section::Section;
use super::source::Definition;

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
    let at = function.find(definitions).map(|found| format!(" at {}", place(found)));
    format!("`{}`{}{}", facts.name, operator.unwrap_or_default(), at.unwrap_or_default())
}

impl Report {
    pub(super) fn new(failure: &Failure, definitions: &[Definition]) -> Report {
        let Failure { function, input, got, expected, why, .. } = failure;
        let (own, mut text) = (function.find(definitions), title(*function, definitions));
        text += if failure.rival.is_some() { " is probably wrong.\n\n" } else { " is wrong.\n\n" };
        for (label, words) in [("Input", input), ("Got", got), ("Expected", expected), ("Why", why)]
        {
            let _ = writeln!(text, "  {:10}{words}", format!("{label}:"));
        }
        text.push('\n');
        if let Some(symptom) = &failure.symptom {
            let _ = writeln!(text, "{symptom}");
        }
        if let Some(rival) = failure.rival {
            let _ = writeln!(text, "If it is not there, it is in {}.", title(rival, definitions));
        }
        let is_called = |name: &str| own.is_none_or(|own| own.text.contains(&format!("{name}(")));
        let is_helper = |found: &&Definition| {
            failure.helpers.contains(&found.name.as_str()) && is_called(&found.name)
        };
        for helper in definitions.iter().filter(is_helper) {
            let _ = writeln!(text, "Look at `{}` too, at {}.", helper.name, place(helper));
        }
        let Section(folder, heading) = failure.section;
        let anchor = heading.to_lowercase().replace(',', "").replace(' ', "-");
        let _ = writeln!(text, "Read: chapters/{folder}/README.md#{anchor}");
        Report { function: function.facts().name.into(), place: own.map(place), text }
    }
}
