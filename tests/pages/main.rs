//! Holds every Markdown page to the code, and the two languages to each other.

#[path = "../common/mod.rs"]
mod common;
mod measured;
mod page;

use std::fs;

use common::{command, path, scratch, stderr};
use page::{Page, all_pages};
use raysteps::internal::{STEPS, find};

fn trimmed(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).collect()
}

/// The lines of a step that a diff shows: all but its title, its imports and its note.
fn lesson_lines(step: &str) -> Vec<String> {
    let source = fs::read_to_string(path(&find(step).unwrap().source())).unwrap();
    let is_lesson = |line: &&str| {
        !line.is_empty() && !line.starts_with("use ") && !line.starts_with("const NOTE")
    };
    source.lines().skip(1).filter(is_lesson).map(String::from).collect()
}

#[test]
fn listings_are_their_sources() {
    let mut count = 0;
    for page in all_pages() {
        for block in page.blocks().iter().filter(|block| ["rust", "diff"].contains(&block.language))
        {
            count += 1;
            let shown = trimmed(block.text);
            match block.marker.split(' ').collect::<Vec<_>>()[..] {
                ["<!--", "listing:", file, "-->"] => {
                    let source = fs::read_to_string(path(file)).unwrap();
                    assert!(
                        trimmed(&source).windows(shown.len()).any(|lines| lines == shown),
                        "{}: not in {file}:\n{}",
                        page.name,
                        block.text
                    );
                }
                ["<!--", "diff:", before, after, "-->"] => {
                    let (before, after) = (lesson_lines(before), lesson_lines(after));
                    for (sign, only_in, not_in) in
                        [("- ", &before, &after), ("+ ", &after, &before)]
                    {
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
                _ => panic!(
                    "{}: this listing does not say where it is from:\n{}",
                    page.name, block.text
                ),
            }
        }
    }
    assert!(count > 2 * STEPS.len());
}

#[test]
fn commands_parse() {
    let folder = scratch("pages");
    let mut count = 0;
    for page in all_pages() {
        for line in page.commands() {
            // What stands before a pipe is the reader's program, and after `>` the shell's business.
            let ours = line.rsplit("| ").next().unwrap().split(" > ").next().unwrap();
            let words: Vec<_> = ours
                .split_whitespace()
                .filter(|word| *word != "--release" && !word.starts_with("INSTA_UPDATE="))
                .collect();
            let (binary, flags) = match &words[..] {
                ["cargo", "run", "--bin", "my_step"]
                | ["cargo", "test" | "bench" | "run"]
                | ["cargo", "install", "--locked", "--path", "."] => continue,
                ["cargo", "test", "redraw", "--", "--ignored"] => continue,
                ["cargo", "test", "--test", name] => {
                    assert!(
                        path(&format!("tests/{name}.rs")).exists()
                            || path(&format!("tests/{name}/main.rs")).exists(),
                        "{line}"
                    );
                    continue;
                }
                ["cp", from, _] => {
                    assert!(path(from).exists(), "{line}");
                    continue;
                }
                ["cargo", "run", "--bin", binary] => (*binary, &[][..]),
                ["cargo", "run", "--bin", binary, "--", flags @ ..] => (*binary, flags),
                ["cargo", "run", "--", flags @ ..] | ["raysteps", flags @ ..] => {
                    ("raysteps", flags)
                }
                _ => panic!("{}: this test does not know the command `{line}`", page.name),
            };
            assert!(binary == "raysteps" || find(binary).is_some(), "{}: {line}", page.name);
            // With --help last, everything before it is checked and nothing is rendered.
            let output =
                command(binary).args(flags).arg("--help").current_dir(&folder).output().unwrap();
            assert!(output.status.success(), "{}: {line}: {}", page.name, stderr(&output));
            count += 1;
        }
    }
    assert!(count > 4 * STEPS.len());
}

#[test]
fn links_and_pictures_exist() {
    for page in all_pages() {
        assert!(!page.links().is_empty(), "{} leads nowhere", page.name);
        for link in page.links().into_iter().filter(|link| !link.starts_with("https://")) {
            assert!(
                path(&page.name).with_file_name(link).exists(),
                "{}: {link} is missing",
                page.name
            );
        }
    }
}

#[test]
fn the_two_languages_show_the_same_things() {
    for english in all_pages()
        .iter()
        .filter(|page| page.name.starts_with("chapters/") && page.name.ends_with("README.md"))
    {
        let chinese = Page::read(&english.name.replace(".md", ".zh.md"));
        assert_eq!(english.blocks(), chinese.blocks(), "{}", chinese.name);
        assert_eq!(english.commands(), chinese.commands(), "{}", chinese.name);
        assert_eq!(english.pictures(), chinese.pictures(), "{}", chinese.name);
        let [ours, theirs] = [english, &chinese].map(|page| {
            let mut figures = page.measurements();
            figures.sort_unstable();
            figures
        });
        assert_eq!(ours, theirs, "{}", chinese.name);
    }
}

#[test]
fn every_step_is_on_its_page_and_in_the_contents() {
    let contents = Page::read("chapters/README.md");
    let listed = contents
        .pictures()
        .into_iter()
        .map(|picture| picture.trim_start_matches("../snapshots/").trim_end_matches(".snap.png"));
    assert!(listed.eq(STEPS.iter().map(|step| step.name)));
    for step in STEPS {
        let (page, run) = (Page::read(&step.page()), format!("cargo run --bin {}", step.name));
        for page in [&page, &contents] {
            assert!(
                page.commands().iter().any(|line| line.split(" -- ").next() == Some(&run)),
                "{}: {run}",
                page.name
            );
        }
        assert!(
            page.pictures().contains(&format!("../../snapshots/{}.snap.png", step.name).as_str()),
            "{}",
            step.name
        );
        assert!(
            page.commands().iter().any(|line| line.starts_with("cargo run -- check")),
            "{}",
            page.name
        );
    }
}
