//! The picture checker: a file's bytes in, a typed [`Diagnosis`] out.
//!
//! It touches no file and no terminal, so it also runs in your own tests and in WebAssembly.
//!
//! ```
//! use raysteps::Language;
//! use raysteps_check::{Options, Target, Verdict, diagnose};
//!
//! // Chapter 01's picture, as a plain PPM.
//! let mut file = String::from("P3\n64 64\n255\n");
//! for pixel in 0..64 * 64 {
//!     file += &format!("{} {} 63\n", pixel % 64 * 255 / 63, 255 - pixel / 64 * 255 / 63);
//! }
//!
//! let diagnosis = diagnose(file.as_bytes(), &Options::default())?;
//! assert_eq!(diagnosis.verdict, Verdict::Ok, "{}", diagnosis.to_text(Language::English));
//!
//! let mut options = Options::default();
//! options.target = Target::parse("ch02_sky");
//! assert_eq!(diagnose(file.as_bytes(), &options)?.findings[0].id(), "other_step");
//! # Ok::<(), raysteps_check::Unreadable>(())
//! ```

// A "level" is a pixel's value from 0 to 255, and "light" is that value with the gamma undone.
//
// In order of work: `read` turns bytes into pixels, and `measure` takes what it can from those.
// `search` looks for the simplest program, built from `model` and `mistakes`, that matches.
// `interpret` turns that into findings, and `words` into a language.

// A last digit can steer the search, so it takes `ln`, `sin` and the like from `libm` and not from the
// system. The tool and the browser then give one answer.
#![warn(clippy::disallowed_methods)]
#![warn(missing_docs)]

mod code;
mod compare;
mod diagnosis;
mod finding;
mod interpret;
mod layer;
mod measure;
mod mistakes;
mod model;
mod nearest_step;
mod options;
mod paired;
mod parallel;
mod read;
mod report;
mod scene;
mod scene_changes;
mod search;
mod sort;
mod suspects;
mod target;
#[cfg(test)]
mod tests;
mod unreadable;
mod words;

#[doc(hidden)]
pub use code::{Code, Part};
pub use compare::{Comparison, Difference, Region, Render};
pub use diagnosis::{Diagnosis, Fit, Verdict};
pub use finding::{
    BadValues, BounceRule, Finding, Kind, Mismatch, Severity, StepDifference, Suspect,
};
pub use layer::Layer;
pub use mistakes::Mistake;
pub use options::Options;
pub use read::check_size;
pub use report::{Image, Panel};
pub use scene::{Object, SceneChange};
pub use target::Target;
pub use unreadable::{HeaderField, MOST_BYTES, MOST_PIXELS, PpmProblem, Unreadable};
#[doc(hidden)]
pub use {
    measure::picture::Format, measure::picture::Picture, options::Search, read::decode,
    read::decode_whole,
};

/// Says which step the PPM, PNG or JPEG in `file` is, and what is wrong with it.
pub fn diagnose(file: &[u8], options: &Options) -> Result<Diagnosis, Unreadable> {
    Ok(interpret::diagnosis(read::decode(file)?, options, mistakes::all().collect()))
}
