//! The tool takes every command that a page gives it.

use common::for_each_row;
use common::page::{all_pages, assert_takes, our_words};

#[test]
fn commands_parse() {
    let pages = all_pages();
    let lines = pages.iter().flat_map(|page| page.commands().into_iter().map(move |it| (page, it)));
    let ours = lines.filter_map(|(page, line)| match &our_words(line)[..] {
        ["raysteps", flags @ ..] | ["cargo", "raysteps", flags @ ..] => {
            Some((page, flags.to_vec()))
        }
        _ => None,
    });
    for_each_row(ours, |(page, flags)| assert_takes("raysteps", &flags, page));
}
