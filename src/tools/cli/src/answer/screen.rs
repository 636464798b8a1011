//! A round on one screen, for `watch`: a line of progress, and then the one problem or the picture.

use raysteps::language::{pick, spoken, with_flag_in_commands};

use super::text;
use crate::functions::Progress;
use crate::project::outcome::{Found, Outcome};
use crate::system::terminal::{printable, wrapping};

/// The line of progress, and the words that follow the picture.
pub fn outcome(outcome: &Outcome) -> (String, String) {
    let words = match &outcome.result {
        Found::Diagnosed(origin, diagnosis) => {
            let of_main = outcome.main.as_ref().map(|it| it.unchecked_line() + &it.notes_text());
            text::verdict(origin, diagnosis.to_short_text(spoken())) + &of_main.unwrap_or_default()
        }
        other => text::found(other),
    };
    let progress = outcome.functions.as_ref().map(Progress::to_one_line).unwrap_or_default();
    (progress, printable(&(words + &text::what_next(outcome))))
}

/// The text wrapped to so many columns, and cut short if it then has more than so many lines.
pub fn fitted(text: &str, most_lines: usize, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for line in with_flag_in_commands(text).lines() {
        let indent = &line[..line.len() - line.trim_start().len()];
        let wrapped = textwrap::wrap(line, wrapping(columns).subsequent_indent(indent));
        lines.extend(wrapped.into_iter().map(String::from));
    }
    if lines.len() > most_lines {
        lines.retain(|line| !line.is_empty());
    }
    if lines.len() > most_lines {
        lines.truncate(most_lines.saturating_sub(1));
        lines.push(
            pick("... `raysteps test` shows the rest.", "……其余内容请运行 `raysteps test` 查看。")
                .into(),
        );
    }
    lines
}

#[test]
fn what_does_not_fit_is_cut_and_says_so() {
    assert_eq!(fitted("  one two\n\nthree\n", 4, 6), ["  one", "  two", "", "three"]);
    assert_eq!(fitted("  one two\n\nthree\n", 3, 6), ["  one", "  two", "three"]);
    assert_eq!(
        fitted("  one two\n\nthree\n", 2, 6),
        ["  one", "... `raysteps test` shows the rest."]
    );
}
