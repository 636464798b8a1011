//! The chapters' pages, carried inside the tool so that they can be read without a checkout.

use raysteps::internal::pick;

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
            english: include_str!(concat!("../../../../../chapters/", $folder, "/README.md")),
            chinese: include_str!(concat!("../../../../../chapters/", $folder, "/README.zh.md")),
        },)*]
    };
}

pub const PAGES: &[Page] = pages![
    "01-first-picture",
    "02-rays-and-sky",
    "03-sphere",
    "04-normals",
    "05-half-b",
    "06-world",
    "07-antialiasing",
    "08-diffuse",
    "09-ideal-scattering",
    "10-metal",
    "11-glass",
    "12-camera",
    "13-defocus",
    "14-final-scene",
    "15-fast",
    "where-next",
    "fourth-edition",
    "troubleshooting",
];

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
