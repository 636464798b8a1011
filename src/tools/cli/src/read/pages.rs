//! The chapters' pages, carried inside the tool so that they can be read without a checkout.

use raysteps::language::pick;

pub struct Page {
    /// Its folder under `chapters/`.
    pub folder: &'static str,
    english: &'static str,
    chinese: &'static str,
}

macro_rules! pages {
    ($($folder:literal,)*) => {
        &[$(Page {
            folder: $folder,
            english: include_str!(concat!(env!("OUT_DIR"), "/chapters/", $folder, "/README.md")),
            chinese: include_str!(concat!(env!("OUT_DIR"), "/chapters/", $folder, "/README.zh.md")),
        },)*]
    };
}

pub const PAGES: &[Page] = raysteps::with_pages!(pages);

impl Page {
    /// What `raysteps read` calls it: a chapter's number, or else its folder.
    pub fn topic(&self) -> &'static str {
        let start = self.folder.split('-').next().unwrap_or_default();
        if start.parse::<u32>().is_ok() { start } else { self.folder }
    }

    pub fn markdown(&self) -> &'static str {
        pick(self.english, self.chinese)
    }

    pub fn title(&self) -> &'static str {
        self.markdown().lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// From this heading to the next of its rank.
    pub fn section(&self, heading: &str) -> Option<&'static str> {
        let rest = &self.markdown()[self.markdown().find(&format!("\n## {heading}\n"))? + 1..];
        rest.split("\n## ").next()
    }
}
