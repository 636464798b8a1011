//! The browser's way into the checker and the steps. `.ci/site` builds each as a WebAssembly file.

#[cfg(any(feature = "cornell", feature = "lab"))]
#[macro_use]
mod include_steps;

#[cfg(feature = "checker")]
mod checker;
#[cfg(feature = "cornell")]
pub mod cornell;
#[cfg(any(feature = "cornell", feature = "lab"))]
mod dial;
#[cfg(any(feature = "cornell", feature = "lab"))]
mod film;
#[cfg(feature = "lab")]
pub mod lab;

#[cfg(any(feature = "checker", feature = "cornell", feature = "lab"))]
fn language(tag: &str) -> raysteps::Language {
    raysteps::Language::parse(tag).unwrap_or_default()
}
