//! Carries a learner's edits from one chapter's adapters to the next: a three-way merge by statement.

use super::template::{OFF, test_name};
use crate::project::source::extent;

/// Starts the lines of a new version that stands beside an edited one.
const OFFERED: &str = "// (new) ";

/// The key of the statement that says which chapter this is.
const CHAPTER_LINE: &str = "let tests";

/// Something that the learner should be told.
#[derive(Debug, PartialEq)]
pub enum Change {
    /// They edited the statement on this line, and so does the chapter.
    Kept { line: usize },
    /// They edited it, and the chapter drops it.
    Obsolete { line: usize },
    /// This test was off, and its function is there now.
    TurnedOn(String),
}

/// A statement, or a line that is none. The test function's own braces are lines.
#[derive(Clone)]
struct Piece {
    /// What a statement is known by whatever is done to the rest of it, such as `tests.dot`.
    key: Option<String>,
    text: String,
}

/// `theirs` with what `new` changes in `base`. `None` if it is no file of adapters.
pub fn merge(base: &str, theirs: &str, new: &str) -> Option<(String, Vec<Change>)> {
    let (base, mut merged, new) = (pieces(base), pieces(theirs), pieces(new));
    find(&merged, &Some("tests.run".into()))?;
    set_chapter(&mut merged, &new)?;

    let (mut turned_on, mut kept, mut obsolete) = (Vec::new(), Vec::new(), Vec::new());
    for old in base.iter().filter(|old| old.key.is_some() && find(&new, &old.key).is_none()) {
        match find(&merged, &old.key) {
            Some(at) if merged[at].is_like(old) => drop(merged.remove(at)),
            _ => obsolete.push(&old.key),
        }
    }
    for (number, piece) in new.iter().enumerate() {
        let old = find(&base, &piece.key).map(|at| &base[at]);
        let was = |other: &Piece| old.is_some_and(|old| old.is_like(other));
        match find(&merged, &piece.key) {
            _ if piece.key.as_deref().is_none_or(|key| key == CHAPTER_LINE) => {}
            None if old.is_none() => insert_last_of(&new[..=number], &mut merged),
            // They deleted it.
            None => {}
            Some(at) if was(piece) || merged[at].is_like(piece) => {}
            Some(at) if was(&merged[at]) => {
                if merged[at].is_off() && !piece.is_off() {
                    turned_on.extend(test_name(&piece.text));
                }
                merged[at] = piece.clone();
            }
            Some(at) => {
                merged.insert(at + 1, piece.as_offer());
                kept.push(&piece.key);
            }
        }
    }
    let line = |key: &Option<String>| {
        let above = merged[..find(&merged, key)?].iter();
        Some(above.map(|piece| piece.text.lines().count()).sum::<usize>() + 1)
    };
    let changes = (kept.into_iter().filter_map(line).map(|line| Change::Kept { line }))
        .chain(obsolete.into_iter().filter_map(line).map(|line| Change::Obsolete { line }))
        .chain(turned_on.into_iter().map(Change::TurnedOn));
    Some((merged.iter().map(|piece| piece.text.as_str()).collect(), changes.collect()))
}

/// Changes the number alone, so that the rest of that line may be edited too.
fn set_chapter(merged: &mut [Piece], new: &[Piece]) -> Option<()> {
    let key = Some(CHAPTER_LINE.into());
    let (theirs, ours) = (&mut merged[find(merged, &key)?].text, &new[find(new, &key)?].text);
    let number = |line: &str| {
        let start = line.find("chapter(")?;
        Some(start..start + line[start..].find(')')?)
    };
    theirs.replace_range(number(theirs)?, &ours[number(ours)?]);
    Some(())
}

/// Adds the last of `new`, with the comments above it, after the nearest earlier one that is there.
fn insert_last_of(new: &[Piece], merged: &mut Vec<Piece>) {
    let earlier = new.iter().rev().skip(1);
    let comments = earlier.clone().take_while(|piece| piece.is_gap_or_comment()).count();
    let mut statements = earlier.filter(|piece| piece.key.is_some());
    let at = statements.find_map(|piece| find(merged, &piece.key)).map_or(0, |before| before + 1);
    merged.splice(at..at, new[new.len() - 1 - comments..].iter().cloned());
}

/// The statement with this key. One that is on counts before one that is off.
fn find(among: &[Piece], key: &Option<String>) -> Option<usize> {
    (0..among.len()).filter(|&at| among[at].key == *key).min_by_key(|&at| among[at].is_off())
}

fn pieces(file: &str) -> Vec<Piece> {
    let lines: Vec<&str> = file.lines().collect();
    let (mut pieces, mut rest) = (Vec::new(), &lines[..]);
    while let Some(first) = rest.first() {
        let key = key_of(first);
        let is_one_line = key.is_none()
            || first.trim_start().starts_with("//")
            || first.starts_with("fn my_functions");
        let (own, later) = rest.split_at(if is_one_line { 1 } else { extent(rest) });
        pieces.push(Piece { key, text: own.join("\n") + "\n" });
        rest = later;
    }
    pieces
}

fn key_of(line: &str) -> Option<String> {
    let line = line.trim_start().trim_start_matches(OFF);
    let mut words = line
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !["", "mut"].contains(word));
    match words.next().filter(|first| line.starts_with(first))? {
        "tests" => Some(format!("tests.{}", words.next()?)),
        kind @ ("fn" | "let" | "macro_rules") => Some(format!("{kind} {}", words.next()?)),
        "use" if line.starts_with("use raysteps") => Some("use raysteps".into()),
        "use" => Some(format!("use {}", line.split(';').next()?.rsplit([':', ' ']).next()?)),
        _ => None,
    }
}

impl Piece {
    /// Whether the two differ by no more than a formatter would change.
    fn is_like(&self, other: &Piece) -> bool {
        let [a, b] = [self, other].map(|piece| {
            piece
                .text
                .chars()
                .filter(|c| !c.is_whitespace() && !",{};".contains(*c))
                .collect::<String>()
        });
        a == b
    }

    fn is_off(&self) -> bool {
        self.text.trim_start().starts_with(OFF)
    }

    fn is_gap_or_comment(&self) -> bool {
        let text = self.text.trim_start();
        self.key.is_none() && (text.is_empty() || text.starts_with("// "))
    }

    fn as_offer(&self) -> Piece {
        let indent = &self.text[..self.text.len() - self.text.trim_start().len()];
        let offered = |line: &str| {
            format!("{indent}{OFFERED}{}\n", line.strip_prefix(indent).unwrap_or(line))
        };
        Piece { key: None, text: self.text.lines().map(offered).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::{Change, merge};

    fn file(chapter: u32, statements: &str) -> String {
        let lines: String = statements
            .split('/')
            .map(|line| format!("    {}\n", line.replace('%', "//")))
            .collect();
        format!(
            "fn my_functions() {{\n    let mut tests = Probe::chapter({chapter});\n{lines}    tests.run();\n}}\n"
        )
    }

    fn assert_merges([base, theirs, new, merged]: [&str; 4], changes: &[Change]) {
        let (text, found) = merge(&file(6, base), &file(6, theirs), &file(7, new)).unwrap();
        assert_eq!((text, &found[..]), (file(7, merged), changes));
    }

    #[test]
    fn what_was_not_edited_follows_the_chapter() {
        let new = "tests.a(2);/tests.c(1);";
        assert_merges(["tests.a(1);/tests.b(1);", "tests.a(/1,/);/tests.b(1);", new, new], &[]);
    }

    #[test]
    fn edits_deletions_and_additions_stay() {
        let (base, theirs) = ("tests.a(1);/tests.b(1);", "tests.a(mine);/% why/tests.own(1);");
        let merged = "tests.a(mine);/tests.c(1);/% why/tests.own(1);";
        assert_merges([base, theirs, "tests.a(1);/tests.b(2);/tests.c(1);", merged], &[]);
    }

    #[test]
    fn a_conflict_keeps_theirs_and_offers_the_new() {
        let merged = "tests.a(mine);/% (new) tests.a(2);/tests.b(mine);";
        let versions =
            ["tests.a(1);/tests.b(1);", "tests.a(mine);/tests.b(mine);", "tests.a(2);", merged];
        assert_merges(versions, &[Change::Kept { line: 3 }, Change::Obsolete { line: 5 }]);
    }

    #[test]
    fn a_test_is_turned_on_once_its_function_is_written() {
        let (off, on) = ("% (off) tests.a(1);", "tests.a(1);");
        assert_merges([off, off, on, on], &[Change::TurnedOn("a".into())]);
    }

    #[test]
    fn another_file_is_left_alone() {
        assert!(merge("", "fn mine() {}\n", &file(7, "tests.a(1);")).is_none());
    }
}
