//! The browser's door to the checker and to the steps. `.ci/site` builds each as a WebAssembly file.

#[cfg(feature = "check")]
mod checker;
#[cfg(feature = "lab")]
mod lab;

use crate::Language;

fn language(tag: &str) -> Language {
    Language::parse(tag).unwrap_or_default()
}
