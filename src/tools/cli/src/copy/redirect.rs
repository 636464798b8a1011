//! Turns the paths that would lead out of the copy into their places inside it.
//!
//! The copy repeats the project's whole path, so `..` needs no help until it passes the root, and an
//! absolute path only needs the copy's root put before it.

use std::collections::BTreeSet;
use std::env;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use raysteps::say;

use super::text::{Literal, Text};
use crate::system::files::{PICTURES, ends_in, normalized};

/// Devices and the system's programs, which work only where they are.
const OF_THE_SYSTEM: [&str; 9] = [
    "/dev",
    "/proc",
    "/sys",
    "/bin",
    "/usr/bin",
    "/usr/lib",
    "/usr/local/bin",
    "/opt/homebrew",
    "C:/Windows",
];
/// Functions that read a folder's place from the environment, and the variables that they read.
const FROM_VARIABLES: [(&[&str], &[&str]); 2] = [
    (&["home_dir"], &["HOME", "USERPROFILE"]),
    (&["temp_dir", "temp_directory_path", "tempfile"], &["TMPDIR", "TMP", "TEMP"]),
];
/// Functions that ask the system itself for a folder, so that nothing in the copy can change the answer.
const FROM_THE_SYSTEM: [&str; 11] = [
    "desktop_dir",
    "document_dir",
    "download_dir",
    "picture_dir",
    "UserDirs",
    "BaseDirs",
    "ProjectDirs",
    "SHGetKnownFolderPath",
    "SHGetFolderPath",
    "SHGetFolderPathA",
    "getpwuid",
];
/// After one of these, a string that starts with a slash is mostly the rest of a path.
const JOINERS: [&str; 5] = ["+", "+=", "push_str(", "append(", "_DIR\"),"];
/// After one of these, even a lone slash is a path.
const PATH_MAKERS: [&str; 4] = ["Path::new(", "PathBuf::from(", "path(", "concat!("];
/// A string would have to escape these, each kind of string in its own way.
const UNSAFE_IN_A_STRING: [char; 6] = ['"', '\'', '\\', '{', '}', '%'];

/// Where a full path is in the copy at `root`. A drive such as `C:` becomes a folder.
pub fn inside(root: &Path, path: &Path) -> PathBuf {
    let mut place = root.to_owned();
    for part in normalized(path).components().filter(|part| *part != Component::RootDir) {
        match part {
            Component::Prefix(drive) => {
                place.push(drive.as_os_str().to_string_lossy().replace([':', '?', '\\'], ""))
            }
            name => place.push(name),
        }
    }
    place
}

/// The absolute paths in a string, by where each starts. A shell command may hold several.
pub fn absolute_paths(literal: &Literal) -> Vec<(usize, PathBuf)> {
    let before = String::from_utf8_lossy(literal.before);
    let before = before.trim_end_matches(['r', 'L', '#', '&', ' ']);
    let follows = |ends: &[&str]| ends.iter().any(|end| before.ends_with(end));
    let mut paths = Vec::new();
    for at in 0..literal.bytes.len() {
        let may_start = at == 0 || b" \t>=\"'".contains(&literal.bytes[at - 1]);
        let rest = &literal.bytes[at..];
        let has_root = matches!(rest, [b'/', ..]) || (cfg!(windows) && rest.get(1) == Some(&b':'));
        if !(may_start && has_root) {
            continue;
        }
        let written = String::from_utf8_lossy(rest).replace("\\\\", "/");
        let path = PathBuf::from(written.trim_end_matches(['"', '\'', '\\']));
        let real_names = path.ancestors().filter(|path| path.exists()).count().saturating_sub(1);
        let is_absolute = if at == 0 && follows(&JOINERS) {
            // `folder + "/tmp/a.ppm"` is not in `/tmp`, but two real names are no coincidence.
            real_names >= 2
        } else {
            let is_file_argument =
                follows(&["("]) && path.extension().is_some() && !is_pattern(&written);
            real_names >= 1 || (at == 0 && (follows(&PATH_MAKERS) || is_file_argument))
        };
        if path.has_root() && is_absolute && !is_of_the_system(&path) {
            paths.push((at, path));
        }
    }
    paths
}

/// Whether a path's first name is left for `format!` or `printf` to fill in.
fn is_pattern(path: &str) -> bool {
    path.starts_with("/{") || path.starts_with("/%")
}

fn is_of_the_system(path: &Path) -> bool {
    OF_THE_SYSTEM.iter().any(|folder| path.starts_with(folder))
}

/// The strings that may be paths of the learner's own. Cargo's settings also name its tools.
pub fn own_literals(text: &Text) -> Vec<Literal<'_>> {
    let mut literals = text.literals();
    if text.file.parent().is_some_and(|folder| folder.ends_with(".cargo")) {
        literals.retain(|literal| {
            let above = String::from_utf8_lossy(&text.bytes[..literal.start]);
            let table = above.lines().rfind(|line| line.starts_with('[')).unwrap_or_default();
            ["[env", "[patch", "[source"].iter().any(|name| table.starts_with(name))
        });
    }
    literals
}

/// The text as it is in the copy at `root`, for a program that runs in `folder`. No line moves.
pub fn redirected(text: &Text, root: &Path, folder: &Path) -> Vec<u8> {
    let levels = folder.components().filter(|part| matches!(part, Component::Normal(_))).count();
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for literal in own_literals(text) {
        for (at, _) in absolute_paths(&literal) {
            let (start, root) = (literal.start + at, in_a_string(root));
            edits.push(match literal.bytes[at] {
                b'/' => (start..start, root),
                drive => (start..start + 2, format!("{root}/{}", char::from(drive))),
            });
        }
        let climbs = literal.bytes.chunks(3).take_while(|part| *part == b"../").count();
        // A path that the compiler follows starts at its own file, which may lie deeper.
        let is_from_its_file = || {
            climbs < text.file.components().count() - 1
                && text.file.with_file_name(literal.value()).is_file()
        };
        if climbs > levels && !is_from_its_file() {
            edits.push((literal.start..literal.start + 3 * (climbs - levels), String::new()));
        }
    }
    edits.sort_by_key(|(range, _)| range.start);
    let mut bytes = text.bytes.clone();
    edits.into_iter().rev().for_each(|(range, new)| drop(bytes.splice(range, new.into_bytes())));
    bytes
}

fn in_a_string(root: &Path) -> String {
    root.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A compiler's or a program's words, with the learner's own paths in place of the copy's.
pub fn undone(said: &str, root: &Path) -> String {
    let mut said = said.to_owned();
    for root in [root.to_string_lossy().into_owned(), in_a_string(root)] {
        let mut parts = said.split(&root);
        let first = parts.next().unwrap_or_default().to_owned();
        said = parts.fold(first, |so_far, rest| match (rest.get(1..2), rest.get(2..)) {
            (Some(drive), Some(rest)) if cfg!(windows) => format!("{so_far}{drive}:{rest}"),
            _ => so_far + rest,
        });
    }
    said
}

/// The environment variables that the code reads and that hold an absolute path.
pub fn path_variables(texts: &[Text]) -> Vec<(String, PathBuf)> {
    let mut names = BTreeSet::new();
    for text in texts {
        let words = text.words();
        for (functions, variables) in FROM_VARIABLES {
            if functions.iter().any(|function| words.contains(*function)) {
                names.extend(variables.iter().map(|name| name.to_string()));
            }
        }
        for value in text.literals().iter().map(Literal::value) {
            names.extend((value.contains("~/") || value.contains("$HOME")).then(|| "HOME".into()));
            names.insert(value);
        }
    }
    // Cargo sets its own, and the compilers must still be found.
    let is_for_tools =
        |name: &str| name.starts_with("CARGO") || name.starts_with("RUST") || name == "PATH";
    let temporary = ("TMPDIR".into(), env::temp_dir().into_os_string());
    env::vars_os()
        .chain([temporary])
        .filter_map(|(name, value)| Some((name.into_string().ok()?, PathBuf::from(value))))
        .filter(|(name, _)| names.contains(name) && !is_for_tools(name))
        .filter(|(_, path)| path.is_absolute() && !is_of_the_system(path))
        .collect()
}

/// The first path that cannot be kept inside the copy at `root`: its line, and why.
pub fn escape(text: &Text, root: &Path) -> Option<(usize, String)> {
    let words = text.words();
    if let Some(name) = FROM_THE_SYSTEM.iter().find(|name| words.contains(**name)) {
        let line = String::from_utf8_lossy(&text.bytes).lines().position(|it| it.contains(name))?;
        let why =
            say!("`{name}` asks the system for a folder", "`{name}` 直接向系统询问文件夹的位置");
        return Some((line + 1, why));
    }
    let is_root_unsafe = in_a_string(root).contains(UNSAFE_IN_A_STRING);
    own_literals(text).iter().find_map(|literal| {
        let value = literal.value();
        let is_joined = literal.before.contains(&b'+')
            || String::from_utf8_lossy(literal.before).contains("push");
        let is_picture = ends_in(Path::new(&value), &PICTURES);
        let is_made_up = is_pattern(&value) && is_picture && !is_joined;
        let is_stuck = is_root_unsafe && !absolute_paths(literal).is_empty();
        let why = say!("\"{value}\" is an absolute path", "\"{value}\" 是绝对路径");
        (is_made_up || is_stuck).then_some((literal.line, why))
    })
}
