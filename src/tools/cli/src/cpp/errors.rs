//! Picks the learner's own error out of what the compiler has said.

use std::path::Path;

use raysteps::runner::failure::Failure;
use raysteps::say;

use super::compiler::{Remark, remarks};
use super::files::Files;
use super::settings::way_round;
use crate::plan::BuildError;
use strsim::levenshtein;

/// Enough of the compiler's words for its first error, with the line and the notes.
const LINES_SHOWN: usize = 8;
/// A name that is this many letters off is taken for a slip of the fingers.
const MOST_TYPOS: usize = 2;

/// The first error, from what was said under each standard that was tried. It is one that they all
/// share, if there is one, since any other may come of our choice of standard. `own_names` tell a
/// link error of theirs from a missing library, which is no error of theirs.
pub fn first_error(
    attempts: &[String],
    files: &Files,
    own_names: &[String],
) -> Result<BuildError, Failure> {
    let errors = |said| remarks(said).filter(Remark::is_error);
    let is_shared = |error: &Remark| {
        attempts
            .iter()
            .all(|said| errors(said).any(|it| (it.file, it.line) == (error.file, error.line)))
    };
    let said = &attempts[0];
    let first = errors(said).find(is_shared).or_else(|| errors(said).next());
    let lines = first_lines(said, first.as_ref());
    let mut rendered = lines.join("\n");
    let near = missing_header(&lines).and_then(|name| Some((name, near_name(name, files)?)));
    if let Some((name, near)) = near {
        rendered += &say!(
            "\n\nThere is no file called {name}. Did you mean {near}? Spelling and capitals must both match.",
            "\n\n找不到 {name} 这个文件。你是想写 {near} 吗？拼写和大小写都必须一致。"
        );
    } else if lacks_library(&lines, files, own_names) {
        return Err(Failure::Usage(say!(
            "this program needs more than its own sources, so raysteps cannot build it ({}). {}",
            "这个程序除了自己的源文件还需要别的库，所以 raysteps 没法编译它（{}）。{}",
            lines[0],
            way_round()
        )));
    }
    // An error in a header of the system's comes of the line of theirs that uses it.
    let is_theirs = |remark: &Remark| Path::new(remark.file).is_relative();
    let use_of_it = || remarks(said).find(is_theirs);
    let place = first.and_then(|first| Some(first).filter(is_theirs).or_else(use_of_it));
    if let Some(Remark { file, line, text }) = place.as_ref().filter(|place| !place.is_error()) {
        rendered += &format!("\n{file}:{line}: {}", text.trim());
    }
    let shown = |file: &str| files.shown(&files.folder.join(file)).into();
    Ok(BuildError { rendered, place: place.map(|place| (shown(place.file), place.line)) })
}

/// The lines on this error, or else on the first, which may be the linker's.
pub fn first_lines<'a>(said: &'a str, error: Option<&Remark>) -> Vec<&'a str> {
    let is_start = |line: &str| match error {
        Some(error) => line.ends_with(error.text),
        None => {
            ["error", "undefined", "multiple def"].iter().any(|it| line.to_lowercase().contains(it))
        }
    };
    said.lines().skip(said.lines().position(is_start).unwrap_or(0)).take(LINES_SHOWN).collect()
}

/// The name in an `#include` that was not found, from the words of g++ or of clang++.
fn missing_header<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let (_, error) = lines.first()?.split_once("fatal error: ")?;
    let of_clang = || error.strip_suffix("' file not found")?.strip_prefix('\'');
    error.strip_suffix(": No such file or directory").or_else(of_clang)
}

/// The file of the project whose name is nearest to this one, if any is near.
fn near_name(include: &str, files: &Files) -> Option<String> {
    let wanted = include.rsplit(['/', '\\']).next()?.to_lowercase();
    let distances = files.all.iter().filter_map(|file| {
        let name = file.file_name()?.to_string_lossy().to_lowercase();
        Some((levenshtein(&name, &wanted), file))
    });
    // Short names are near each other by chance, so they get less room.
    let (distance, file) = distances.min()?;
    (distance <= MOST_TYPOS.min(wanted.len() / 4)).then(|| files.shown(file))
}

/// Whether an error's lines tell of a header or a function that was never the learner's to write.
fn lacks_library(lines: &[&str], files: &Files, own_names: &[String]) -> bool {
    let [first, second] = [0, 1].map(|at| lines.get(at).copied().unwrap_or_default());
    if let Some(header) = missing_header(lines) {
        return match header.split_once('/') {
            Some((top, _)) => {
                let is_in_top = |file: &Path| files.shown(file).split('/').any(|part| part == top);
                !top.starts_with('.') && !files.all.iter().any(|file| is_in_top(file))
            }
            // With no extension it is a standard header, misspelt.
            None => second.contains('<') && header.contains('.'),
        };
    }
    // Apple's linker gives the name on the second line.
    first.to_lowercase().split_once("undefined ").is_some_and(|(_, name)| {
        let name = if name.starts_with("symbols") { second } else { name };
        !own_names.iter().any(|own| name.to_lowercase().contains(&own.to_lowercase()))
    })
}
