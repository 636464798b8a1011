//! Lays out the site's sources: a book for mdBook in each language, and the files that they link to.
//!
//! `.ci/site` runs this from the top of the package, with the folder for the books and the site's.

mod anchors;
mod files;
mod lab;
mod links;
mod pages;
mod search;
mod source;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{env, fs, io};

use raysteps::Language;

use files::{template, write};

/// What a browser is sent, beside the pages.
const ASSETS: &str = "src/tools/site/assets";

/// The templates that each book has a copy of. `book.toml` tells mdBook of the rest of them.
const BOOK_FILES: [&str; 8] = [
    "book.toml",
    "site.css",
    "chinese.js",
    "drop.js",
    "keys.js",
    "phone.js",
    "place.js",
    "search-bar.js",
];

fn main() -> io::Result<()> {
    let [books, site] = [1, 2].map(|n| PathBuf::from(env::args_os().nth(n).expect("two folders")));
    let (pages, mut linked) = (pages::in_order()?, BTreeSet::new());
    for language in [Language::English, Language::Chinese] {
        let book = books.join(language.tag());
        let (mut summary, mut part) = (String::new(), "");
        let mut sections = Vec::new();
        for page in &pages {
            let markdown = page.markdown(language)?;
            let title = markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
            if part != page.part(language) {
                part = page.part(language);
                summary += &format!("\n# {part}\n\n");
            }
            let bullet = if part.is_empty() { "" } else { "- " };
            let note = if page.is_in(language) { "" } else { "（英文）" };
            summary += &format!("{bullet}[{title}{note}]({})\n", page.place_in_book());
            sections.extend(search::sections(&markdown, page));
            write(
                &book.join("src").join(page.place_in_book()),
                links::rewritten(&markdown, page, language, &mut linked),
            )?;
        }
        write(&book.join("src/SUMMARY.md"), format!("# raysteps\n\n{summary}"))?;
        write(&book.join("src/sections.json"), jzon::stringify(sections))?;
        for name in BOOK_FILES {
            write(&book.join(name), template(name, language)?)?;
        }
    }
    for file in linked {
        source::publish(&file, &site)?;
    }
    for asset in fs::read_dir(ASSETS)? {
        let asset = asset?;
        write(&site.join("app").join(asset.file_name()), fs::read(asset.path())?)?;
    }
    write(&site.join("index.html"), template("index.html", Language::English)?)
}
