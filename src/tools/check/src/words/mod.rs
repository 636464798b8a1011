//! The wording of everything that the checker says.
//!
//! Each function matches on a typed value with no catch-all, so a missing text fails the build.

mod answer;
mod findings;
mod json;
mod mistakes;
mod scene;
mod sections;
mod unexplained;
mod unreadable;
mod web_page;

#[cfg(test)]
pub use {answer::layer, findings::mistake_texts};

use std::fmt;

use super::compare::Comparison;
use super::diagnosis::{Diagnosis, Verdict};
use super::finding::Finding;
use super::report::Panel;
use super::unreadable::Unreadable;
use raysteps::Language;

impl Diagnosis {
    /// The verdict and the first mistake alone, for a small screen.
    pub fn to_short_text(&self, language: Language) -> String {
        let section = self.section().filter(|_| self.verdict != Verdict::Ok);
        let pointer = section.map(|section| section.pointer(language));
        answer::short_diagnosis(self, language) + &pointer.unwrap_or_default()
    }

    /// The answer as lines for a learner to read.
    pub fn to_text(&self, language: Language) -> String {
        let pointer = self.section().map(|section| format!("\n{}", section.pointer(language)));
        answer::diagnosis(self, language)
            + &answer::next_tool(self, language)
            + &pointer.unwrap_or_default()
    }

    /// The answer in parts, as the JSON that `answer.js` describes as `Layout`.
    #[doc(hidden)]
    pub fn layout(&self, language: Language) -> String {
        web_page::layout(self, language).dump()
    }

    /// The answer as the JSON object that the manual describes.
    pub fn to_json(&self, language: Language) -> String {
        json::diagnosis(self, language).pretty(2) + "\n"
    }
}

impl Comparison {
    /// The answer as lines for a learner to read.
    pub fn to_text(&self, language: Language) -> String {
        answer::comparison(self, language) + "\n"
    }

    /// The answer as the JSON object that the manual describes.
    pub fn to_json(&self, language: Language) -> String {
        json::comparison(self, self.to_text(language).trim_end()).pretty(2) + "\n"
    }
}

impl Finding {
    /// What was seen, and what causes it.
    pub fn message(&self, language: Language) -> String {
        findings::finding(self, language).0
    }

    /// What to do about it. A note may leave this empty.
    pub fn fix(&self, language: Language) -> String {
        findings::finding(self, language).1
    }
}

impl Panel {
    /// The caption over the panel.
    pub fn label(self, language: Language) -> &'static str {
        answer::panel(self, language)
    }
}

impl Unreadable {
    /// The reason, to follow the file's name and a colon.
    pub fn message(&self, language: Language) -> String {
        unreadable::unreadable(self, language)
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message(Language::English))
    }
}

impl std::error::Error for Unreadable {}
