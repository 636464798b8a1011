//! Finds functions and types in a learner's source, by the look of its lines.

use std::fs;
use std::path::{Path, PathBuf};

/// Deeper folders than this are a loop of links.
const MOST_DEPTH: usize = 8;

/// A function or a type.
pub struct Definition {
    pub name: String,
    /// From the package's folder.
    pub file: PathBuf,
    pub line: usize,
    /// The `impl` line that it stands under, or nothing.
    pub context: String,
    /// From its first line to its last, without comments.
    pub text: String,
}

impl Definition {
    /// The type whose `impl` it stands under, or nothing.
    pub fn owner(&self) -> &str {
        let last = self.context.trim_end_matches([' ', '{']).rsplit(' ').next();
        last.unwrap_or_default().split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
    }
}

/// Every definition under `src/` of this package.
pub fn definitions(package: &Path) -> Vec<Definition> {
    let mut found = Vec::new();
    for file in rust_files(package, Path::new("src")) {
        let source = fs::read_to_string(package.join(&file)).unwrap_or_default();
        if !source.contains("raysteps::probe") {
            scan(&file, &source, &mut found);
        }
    }
    found
}

fn rust_files(package: &Path, folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(package.join(folder)).into_iter().flatten().flatten();
    let mut files = Vec::new();
    for path in entries.map(|entry| folder.join(entry.file_name())) {
        if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        } else if path.components().count() < MOST_DEPTH {
            files.extend(rust_files(package, &path));
        }
    }
    files
}

fn scan(file: &Path, source: &str, found: &mut Vec<Definition>) {
    let code = without_comments(source);
    let lines: Vec<&str> = code.lines().map(str::trim).collect();
    let (mut context, mut context_end) = ("", 0);
    for (number, line) in lines.iter().enumerate() {
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        let mut words = words.filter(|word| !["", "pub", "crate", "super", "const"].contains(word));
        let item = || &lines[number..number + extent(&lines[number..])];
        match (words.next(), words.next()) {
            (Some("impl"), _) => (context, context_end) = (line, number + item().len()),
            // A function with no body is only a trait's promise.
            (Some("fn"), _) if !item().concat().contains('{') => {}
            (Some("fn" | "struct" | "enum" | "trait"), Some(name)) => found.push(Definition {
                name: name.into(),
                file: file.into(),
                line: number + 1,
                context: if number < context_end { context } else { "" }.into(),
                text: item().join("\n"),
            }),
            _ => {}
        }
    }
}

/// How many of the lines the item or statement that starts on the first of them takes.
pub fn extent(lines: &[&str]) -> usize {
    let mut depth = 0;
    let is_last = |line: &&str| {
        let code = line.split("//").next().unwrap_or_default().trim_end();
        depth += code.matches(['(', '[', '{']).count() as isize;
        depth -= code.matches([')', ']', '}']).count() as isize;
        depth <= 0 && code.ends_with([';', '}'])
    };
    lines.iter().position(is_last).map_or(lines.len(), |last| last + 1)
}

/// The source with its comments emptied, and every line still in its place.
pub fn without_comments(source: &str) -> String {
    let (mut code, mut rest) = (String::new(), source);
    while let Some(at) = rest.as_bytes().windows(2).position(|pair| pair == b"//" || pair == b"/*")
    {
        code += &rest[..at];
        let end = if rest[at..].starts_with("//") { "\n" } else { "*/" };
        let length = rest[at + 2..].find(end).map_or(rest.len(), |to| at + 2 + to + end.len());
        code.extend(rest[at..length].matches('\n'));
        rest = &rest[length..];
    }
    code + rest
}
