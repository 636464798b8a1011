//! Picks listings, commands, links and figures out of the small part of Markdown that we write.

use std::fs;

use crate::{command, names_in, path, scratch, stderr};

pub struct Page {
    /// Its path in the package.
    pub name: String,
    pub text: String,
}

/// A fenced block, and the line above it.
#[derive(Debug, PartialEq)]
pub struct Block<'a> {
    pub marker: &'a str,
    pub language: &'a str,
    pub text: &'a str,
}

pub fn all_pages() -> Vec<Page> {
    let chapters = names_in(&path("chapters")).into_iter().map(|name| format!("chapters/{name}"));
    let folders = chapters.filter(|name| path(name).is_dir()).chain(["chapters".to_owned()]);
    let files = folders.flat_map(|folder| {
        names_in(&path(&folder)).into_iter().map(move |file| format!("{folder}/{file}"))
    });
    files
        .chain(["README.md".to_owned()])
        .filter(|name| name.ends_with(".md"))
        .map(|name| Page::read(&name))
        .collect()
}

/// The anchor of each heading, as code hosts make it.
pub fn anchors(markdown: &str) -> impl Iterator<Item = String> {
    markdown.lines().filter(|line| line.starts_with('#')).map(|heading| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
    })
}

impl Page {
    pub fn read(name: &str) -> Page {
        Page {
            name: name.to_owned(),
            text: fs::read_to_string(path(name)).unwrap_or_else(|error| panic!("{name}: {error}")),
        }
    }

    pub fn blocks(&self) -> Vec<Block<'_>> {
        let parts: Vec<&str> = self.text.split("```").collect();
        let blocks = parts.chunks_exact(2).map(|pair| {
            let (language, text) = pair[1].split_once('\n').unwrap();
            Block { marker: pair[0].lines().last().unwrap_or_default(), language, text }
        });
        blocks.collect()
    }

    fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("```").step_by(2)
    }

    /// The lines of `sh` blocks, then whatever in the prose is a `cargo` command.
    pub fn commands(&self) -> Vec<&str> {
        let scripts = self.blocks().into_iter().filter(|block| block.language == "sh");
        let spans = self.prose().flat_map(|prose| prose.split('`').skip(1).step_by(2));
        scripts
            .flat_map(|block| block.text.lines())
            .chain(spans.filter(|span| span.starts_with("cargo ")))
            .collect()
    }

    pub fn links(&self) -> Vec<&str> {
        let between = |open: &'static str, close: char| {
            self.prose()
                .flat_map(move |prose| prose.split(open).skip(1))
                .map(move |rest| rest.split(close).next().unwrap())
        };
        between("](", ')').chain(between("src=\"", '"')).collect()
    }

    pub fn pictures(&self) -> Vec<&str> {
        self.links()
            .into_iter()
            .filter(|link| link.ends_with(".png") || link.ends_with(".svg"))
            .collect()
    }

    /// The rank of each heading.
    pub fn outline(&self) -> Vec<&str> {
        let headings = self.prose().flat_map(str::lines).filter(|line| line.starts_with('#'));
        headings.map(|line| line.split(' ').next().unwrap()).collect()
    }

    /// Each `12<!-- measured: what -->`, as what was measured and the number quoted.
    pub fn measurements(&self) -> Vec<(&str, &str)> {
        let parts: Vec<&str> =
            self.prose().flat_map(|prose| prose.split("<!-- measured: ")).collect();
        let pairs = parts.windows(2).filter_map(|pair| {
            let number = pair[0].rsplit(|c: char| !c.is_ascii_digit() && c != '.').next()?;
            Some((pair[1].split_once(" -->")?.0, number)).filter(|_| !number.is_empty())
        });
        pairs.collect()
    }
}

/// The words of a command line that are ours: not the reader's program before a pipe, nor what is
/// the shell's business.
pub fn our_words(line: &str) -> Vec<&str> {
    let ours = line.rsplit("| ").next().unwrap().split(" > ").next().unwrap();
    let is_variable =
        |word: &str| ["INSTA_UPDATE=", "FIREFOX="].iter().any(|it| word.starts_with(it));
    ours.split_whitespace().filter(|word| *word != "--release" && !is_variable(word)).collect()
}

/// Holds a binary to these flags. With `--help` last, all before it is checked and nothing is done.
pub fn assert_takes(binary: &str, flags: &[&str], page: &Page) {
    let folder = scratch(&format!("pages/{binary}/{}", page.name));
    let output = command(binary).args(flags).arg("--help").current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}: {binary} {flags:?}: {}", page.name, stderr(&output));
}
