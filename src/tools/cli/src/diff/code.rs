//! The lines that differ between two steps' files.

use console::Style;
use raysteps::say;
use raysteps::series::Entry;
use similar::{Change, ChangeTag, DiffOp, TextDiff};

use super::steps::source;

/// Lines shown on each side of a change: enough to place it in a short function.
const CONTEXT: usize = 2;

/// The changed lines after their numbers, in colour on a terminal.
pub fn changes(before: &Entry, after: &Entry) -> String {
    let [(old_start, old), (new_start, new)] = [before, after].map(lesson);
    if old == new {
        return say!("The code is the same.\n", "代码没有变化。\n");
    }
    let diff = TextDiff::from_lines(old, new);
    let line = |change: Change<&str>| {
        let (sign, style) = match change.tag() {
            ChangeTag::Delete => ('-', Style::new().red()),
            ChangeTag::Insert => ('+', Style::new().green()),
            ChangeTag::Equal => (' ', Style::new()),
        };
        let in_old = || old_start + change.old_index().unwrap_or_default();
        let number = change.new_index().map_or_else(in_old, |index| new_start + index);
        let text = format!("{sign} {number:2}  {}", change.value());
        format!("{}\n", style.apply_to(text.trim_end()))
    };
    let hunk = |edits: Vec<DiffOp>| -> String {
        edits.iter().flat_map(|edit| diff.iter_changes(edit)).map(line).collect()
    };
    let hunks: Vec<String> = diff.grouped_ops(CONTEXT).into_iter().map(hunk).collect();
    format!("- {}\n+ {}\n\n{}", before.source(), after.source(), hunks.join("\n"))
}

/// The step's file from below its title and imports, and the number of the line where that starts.
fn lesson(step: &Entry) -> (usize, &'static str) {
    let source = source(step);
    let last_import = source.rfind("\nuse ").unwrap_or_default();
    let lesson = source[last_import..].split_once("\n\n").map_or(source, |(_, rest)| rest);
    (source.lines().count() - lesson.lines().count() + 1, lesson)
}
