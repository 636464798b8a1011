//! Turns the links of a page in the repository into those of the same page on the site.

use std::collections::BTreeSet;
use std::path::Path;

use raysteps::Language;

use crate::pages::Page;
use crate::source;

/// How a link starts, and how it ends.
const LINKS: [(&str, char); 2] = [("](", ')'), ("<img src=\"", '"')];

/// The page for this language's book. The files other than pages that it links to are added to `linked`.
pub fn rewritten(
    markdown: &str,
    page: &Page,
    language: Language,
    linked: &mut BTreeSet<String>,
) -> String {
    let mut parts: Vec<String> = markdown.split("```").map(String::from).collect();
    for prose in parts.iter_mut().step_by(2) {
        for (open, close) in LINKS {
            let mut pieces: Vec<String> = prose.split(open).map(String::from).collect();
            for piece in pieces.iter_mut().skip(1) {
                let end = piece.find(close).unwrap_or(0);
                let new = on_the_site(&piece[..end], page, language, linked);
                piece.replace_range(..end, &new);
            }
            *prose = pieces.join(open);
        }
    }
    parts.join("```")
}

fn on_the_site(
    link: &str,
    page: &Page,
    language: Language,
    linked: &mut BTreeSet<String>,
) -> String {
    if link.starts_with("https://") || link.starts_with('#') {
        return link.into();
    }
    let (relative, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
    let (file, top) =
        (resolved(&page.0, relative), "../".repeat(page.place_in_book().split('/').count()));
    if !file.ends_with(".md") {
        let address = source::address(&file);
        linked.insert(file);
        return top + &address;
    }
    let target = Page(file.replace(".zh.md", ".md"));
    // Only a link that is there to change language leaves the reader's book.
    let book = match target.translation() {
        Some(translation) if translation == file => Language::Chinese,
        Some(_) if target.0 == page.0 => Language::English,
        _ => language,
    };
    format!("{top}{}/{}{anchor}", book.tag(), target.address())
}

/// The path from the top of the package, of a link in this file.
fn resolved(from: &str, relative: &str) -> String {
    let folder = Path::new(from).parent().and_then(Path::to_str).unwrap_or_default();
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}
