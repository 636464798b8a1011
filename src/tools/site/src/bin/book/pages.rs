//! The Markdown pages in the order of the book, with the lab and the checker put in.

use std::path::Path;
use std::{env, fs, io};

use raysteps::Language;
use raysteps::series::{STEPS, first_book};

use crate::files::template;
use crate::{anchors, lab};

const CONTENTS: &str = "chapters/README.md";
const HELP: [&str; 3] = [
    "chapters/check-my-picture/README.md",
    "chapters/troubleshooting/README.md",
    "chapters/fourth-edition/README.md",
];
/// The manual's pages for learners, which come before the rest.
const MANUAL_FIRST: [&str; 10] = [
    "snapshots",
    "your-project",
    "cpp",
    "function-tests",
    "real-main",
    "check",
    "mistakes",
    "compare",
    "command-line",
    "changelog",
];

/// A page, by the path of its English file.
pub struct Page(pub String);

pub fn in_order() -> io::Result<Vec<Page>> {
    let sorted = |folder: &str| -> io::Result<Vec<String>> {
        let names = fs::read_dir(folder)?
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        names.sort_by_key(|name| {
            let place = MANUAL_FIRST.iter().position(|first| *name == format!("{first}.md"));
            (place.unwrap_or(usize::MAX), name.clone())
        });
        Ok(names)
    };
    let chapters =
        sorted("chapters")?.into_iter().map(|folder| format!("chapters/{folder}/README.md"));
    let chapters =
        chapters.filter(|file| Path::new(file).exists() && !HELP.contains(&file.as_str()));
    let manual = sorted("chapters/manual")?
        .into_iter()
        .filter(|name| name.ends_with(".md") && !name.ends_with(".zh.md"));
    let files = [CONTENTS.into()].into_iter().chain(chapters).chain(HELP.map(String::from));
    Ok(files
        .chain(manual.map(|name| format!("chapters/manual/{name}")))
        .chain(["README.md".into()])
        .map(Page)
        .collect())
}

impl Page {
    /// The heading over it in the sidebar.
    pub fn part(&self, language: Language) -> &'static str {
        match self.0.as_str() {
            CONTENTS => "",
            file if HELP.contains(&file) => language.pick("Help", "求助"),
            file if file == "README.md" || file.contains("/manual/") => {
                language.pick("Manual", "手册")
            }
            _ => language.pick("Chapters", "章节"),
        }
    }

    /// Its Markdown file's path inside a book.
    pub fn place_in_book(&self) -> String {
        self.0.strip_prefix("chapters/").unwrap_or("about.md").replace("README.md", "index.md")
    }

    /// Its address inside a book.
    pub fn address(&self) -> String {
        self.place_in_book().replace(".md", ".html")
    }

    /// Its Chinese file, if it has one.
    pub fn translation(&self) -> Option<String> {
        Some(self.0.replace(".md", ".zh.md")).filter(|file| Path::new(file).exists())
    }

    /// Whether it has been written in this language.
    pub fn is_in(&self, language: Language) -> bool {
        language == Language::English || self.translation().is_some()
    }

    /// The page in this language. Each heading also has the id that it has in the other.
    pub fn markdown(&self, language: Language) -> io::Result<String> {
        let other = language.pick(Language::Chinese, Language::English);
        Ok(anchors::with_those_of(&self.text(language)?, &self.text(other)?))
    }

    /// A page with no translation is in both books, and the Chinese one says that it is English.
    fn text(&self, language: Language) -> io::Result<String> {
        let mut text =
            fs::read_to_string(language.pick(None, self.translation()).unwrap_or(self.0.clone()))?;
        text = with_site_parts(&text, language)?;
        if !self.is_in(language) {
            let contents = "../".repeat(self.place_in_book().matches('/').count()) + "index.html";
            let notice = template("english-only.html", language)?.replace("{contents}", &contents);
            text = text.replacen('\n', &format!("\n\n{notice}"), 1);
        }
        let chapter =
            STEPS.iter().find(|step| step.page() == self.0).map(|step| step.chapter.number);
        if let Some(lab) =
            chapter.map(|number| lab::section(number, language)).transpose()?.flatten()
        {
            // The last section is "In your own project".
            let place = text.rfind("\n## ").unwrap_or(text.len());
            text.insert_str(place, &format!("\n{lab}"));
        }
        Ok(text)
    }
}

/// The text with each stretch from `<!-- site: NAME -->` to `<!-- /site -->` replaced by the
/// template of that name, or left out if it has no name.
fn with_site_parts(text: &str, language: Language) -> io::Result<String> {
    let steps: String =
        first_book().iter().map(|step| format!("<option>{}</option>", step.name)).collect();
    let repository = match env::var("RAYSTEPS_REPOSITORY") {
        Ok(address) if address.starts_with("https://") => {
            template("repository.html", language)?.replace("{address}", &address)
        }
        _ => String::new(),
    };
    let mut parts = text.split("<!-- site:");
    let mut done = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once("-->").expect("the comment ends");
        if !name.trim().is_empty() {
            let own = template(&format!("{}.html", name.trim()), language)?;
            done += &own.replace("{steps}", &steps).replace("{repository}", &repository);
        }
        done += rest.split_once("<!-- /site -->").expect("the stretch ends").1;
    }
    Ok(done)
}
