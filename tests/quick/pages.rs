//! Holds every Markdown page to the code, and the two languages to each other.

use std::fs;
use std::path::PathBuf;

use common::page::{self, Page, all_pages, assert_takes, our_words};
use common::{by_chapter, for_each_row, path, rust_files};
use raysteps::series::{Entry, STEPS, find};

/// The manual's pages for those who work on the project itself, or run its steps from scripts.
const ENGLISH_ONLY: [&str; 4] = ["architecture.md", "performance.md", "site.md", "testing.md"];

fn trimmed(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).collect()
}

/// The lines of a step that a diff shows: all but its title and its imports.
fn lesson_lines(step: &str) -> Vec<String> {
    let source = fs::read_to_string(path(&find(step).unwrap().source())).unwrap();
    let is_lesson = |line: &&str| !line.is_empty() && !line.starts_with("use ");
    source.lines().skip(1).filter(is_lesson).map(String::from).collect()
}

fn listings_are_their_sources(page: &Page) {
    for block in page.blocks().iter().filter(|block| ["rust", "diff"].contains(&block.language)) {
        let shown = trimmed(block.text);
        match block.marker.split(' ').collect::<Vec<_>>()[..] {
            ["<!--", "listing:", file, "-->"] => {
                let mut source = fs::read_to_string(path(file)).unwrap();
                if file.ends_with("from_pages.txt") {
                    let chapter = page.name["chapters/".len()..][..2].parse().unwrap();
                    source = by_chapter::lines(&source, chapter)
                        .iter()
                        .map(|line| format!("{}\n", line.text))
                        .collect();
                }
                assert!(
                    trimmed(&source).windows(shown.len()).any(|lines| lines == shown),
                    "{}: not in {file}:\n{}",
                    page.name,
                    block.text
                );
            }
            ["<!--", "diff:", before, after, "-->"] => {
                let (before, after) = (lesson_lines(before), lesson_lines(after));
                for (sign, only_in, not_in) in [("- ", &before, &after), ("+ ", &after, &before)] {
                    let real: Vec<_> = only_in
                        .iter()
                        .filter(|line| !not_in.contains(line))
                        .map(|line| line.trim())
                        .collect();
                    let shown: Vec<_> =
                        shown.iter().filter_map(|line| line.strip_prefix(sign)).collect();
                    assert_eq!(shown, real, "{}: {}", page.name, block.marker);
                }
            }
            _ => {
                panic!("{}: this listing does not say where it is from:\n{}", page.name, block.text)
            }
        }
    }
}

fn commands_parse(page: &Page) {
    for line in page.commands() {
        match &our_words(line)[..] {
            ["cargo", "run", "--bin", "my_step", ..]
            | ["cargo", "test" | "accept", "my_step"]
            | ["cargo", "new" | "add", _]
            | ["cargo", "test" | "test-slow" | "bench" | "build" | "run"]
            | ["cargo", "test" | "package", "--workspace"]
            | ["cargo", "accept", "snapshot"]
            | ["cargo", "install", "cargo-insta"]
            | ["cargo", "insta", "review" | "accept" | "reject"] => {}
            // The tool's own tests try these.
            ["raysteps", ..] | ["cargo", "raysteps", ..] => {}
            ["cargo", "install", "--locked", "--git", _, packages @ ..] => {
                assert!(
                    packages.iter().all(|it| ["raysteps", "raysteps-cli"].contains(it)),
                    "{line}"
                );
            }
            ["cargo", "test" | "accept", filter] => {
                assert!(find(filter.trim_end_matches("::snapshot")).is_some(), "{line}");
            }
            ["cargo", "test-slow", filter, ..] => {
                let tests = [rust_files(&path("tests/slow")), rust_files(&path("src/tools"))];
                let is_test = |file: &PathBuf| file.iter().any(|part| part == "tests");
                let has_it = |file| fs::read_to_string(file).unwrap().contains(filter);
                assert!(
                    tests.concat().into_iter().filter(is_test).any(has_it),
                    "{line} picks none"
                );
            }
            ["cp", from, _]
            | ["cargo", "install", "--locked", "--path", from]
            | [from @ (".ci/site" | ".ci/site-test"), ..]
            | ["node", from, ..] => assert!(path(from).exists(), "{line}"),
            ["cargo", "run", "--bin", step, rest @ ..] if matches!(rest, [] | ["--", ..]) => {
                assert!(*step == "next_lamp" || find(step).is_some(), "{}: {line}", page.name);
                assert_takes(step, rest.get(1..).unwrap_or_default(), page);
            }
            _ => panic!("{}: this test does not know the command `{line}`", page.name),
        }
    }
}

fn links_and_pictures_exist(page: &Page) {
    assert!(!page.links().is_empty(), "{} leads nowhere", page.name);
    for link in page.links().into_iter().filter(|link| !link.starts_with("https://")) {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let own = path(&page.name);
        let target = if file.is_empty() { own } else { own.with_file_name(file) };
        assert!(target.exists(), "{}: {link} is missing", page.name);
        let has_anchor =
            || page::anchors(&fs::read_to_string(&target).unwrap()).any(|found| found == anchor);
        assert!(anchor.is_empty() || has_anchor(), "{}: {link} names no heading", page.name);
    }
}

fn the_two_languages_show_the_same_things(english: &Page) {
    let name = &english.name;
    let has_no_twin = name == "README.md" || ENGLISH_ONLY.iter().any(|only| name.ends_with(only));
    if has_no_twin || name.ends_with(".zh.md") {
        return;
    }
    let chinese = Page::read(&english.name.replace(".md", ".zh.md"));
    assert_eq!(english.blocks(), chinese.blocks(), "{}", chinese.name);
    assert_eq!(english.commands(), chinese.commands(), "{}", chinese.name);
    let translated: Vec<_> =
        english.pictures().iter().map(|link| link.replace(".svg", ".zh.svg")).collect();
    assert_eq!(translated, chinese.pictures(), "{}", chinese.name);
    assert_eq!(english.outline(), chinese.outline(), "{}", chinese.name);
    let [ours, theirs] = [english, &chinese].map(|page| {
        let mut figures = page.measurements();
        figures.sort_unstable();
        figures
    });
    assert_eq!(ours, theirs, "{}", chinese.name);
}

/// Only the command to run may stand between a question and the fold that hides its answer.
fn answers_are_folded(page: &Page) {
    for question in
        ["**Predict.**", "**先猜一猜：**"].iter().flat_map(|start| page.text.split(start).skip(1))
    {
        let next: Vec<_> = question.split("\n\n").skip(1).take(2).collect();
        assert!(
            next[0].starts_with("```sh") && next[1].starts_with("<details>"),
            "{}: {next:?}",
            page.name
        );
    }
    assert_eq!(page.text.matches("<details>").count(), page.text.matches("</details>").count());
}

fn is_on_its_page_and_in_the_contents(step: &Entry) {
    let (page, contents) = (Page::read(&step.page()), Page::read("chapters/README.md"));
    let (run, picture) =
        (format!("cargo run --bin {}", step.name), format!("/{}.snap.png", step.name));
    for page in [&page, &contents] {
        let runs = page.commands().iter().any(|line| line.split(" -- ").next() == Some(&run));
        assert!(runs, "{} lacks the command `{run}`", page.name);
        let shows = page.pictures().iter().any(|link| link.ends_with(&picture));
        assert!(shows, "{} lacks the picture snapshots{picture}", page.name);
    }
    assert!(
        page.pictures().iter().any(|link| link.ends_with(".svg")),
        "{} has no diagram",
        page.name
    );

    // The checker does not judge the later books' pictures.
    for wanted in
        ["raysteps watch"].into_iter().chain(step.is_of_first_book().then_some("raysteps check"))
    {
        let shows = page.commands().iter().any(|line| line.starts_with(wanted));
        assert!(shows, "{} lacks the command `{wanted}`", page.name);
    }
}

#[test]
fn the_contents_are_in_the_tables_order() {
    let contents = Page::read("chapters/README.md");
    // The first stands over the page.
    let listed: Vec<_> = (contents.pictures().into_iter().skip(1))
        .map(|picture| picture.trim_start_matches("../snapshots/").trim_end_matches(".snap.png"))
        .collect();
    for (place, step) in STEPS.iter().enumerate() {
        let why = format!("row {} of the table in chapters/README.md", place + 1);
        assert_eq!(listed.get(place), Some(&step.name), "{why}");
    }
    assert_eq!(listed[STEPS.len()..], [""; 0], "these are not in src/series/steps.rs");
}

/// Guards the tests above against a parser that finds nothing.
#[test]
fn the_pages_have_listings_and_commands() {
    let count = |of: fn(&Page) -> usize| all_pages().iter().map(of).sum::<usize>();
    assert!(count(|page| page.blocks().len()) > 4 * STEPS.len());
    assert!(count(|page| page.commands().len()) > 4 * STEPS.len());
    assert!(count(|page| page.measurements().len()) > 10);
}

macro_rules! for_each_page {
    ($($test:ident),*) => {
        mod on_every_page {
            $(#[test] fn $test() { super::for_each_row(&super::all_pages(), super::$test) })*
        }
    };
}

for_each_page!(
    listings_are_their_sources,
    commands_parse,
    links_and_pictures_exist,
    answers_are_folded,
    the_two_languages_show_the_same_things
);

#[test]
fn every_step_is_on_its_page_and_in_the_contents() {
    for_each_row(STEPS, is_on_its_page_and_in_the_contents);
}
