//! The browser's way into the checker and the steps. `.ci/site` builds each as a WebAssembly file.

#[cfg(feature = "checker")]
mod checker;
#[cfg(feature = "lab")]
mod dial;
#[cfg(feature = "lab")]
mod film;
#[cfg(feature = "lab")]
pub mod lab;

#[cfg(any(feature = "checker", feature = "lab"))]
fn language(tag: &str) -> raysteps::Language {
    raysteps::Language::parse(tag).unwrap_or_default()
}
