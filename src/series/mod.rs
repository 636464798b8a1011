//! The one table of the series: its steps, their scenes, and how the book's editions vary them.
//!
//! The tool, the checker, `--fast` and the tests all work from it.
//!
//! ```
//! let step = raysteps::series::find("ch08_gamma").unwrap();
//! assert_eq!(step.page(), "chapters/08-diffuse/README.md");
//! ```

#[doc(hidden)]
pub mod editions;
mod entry;
#[doc(hidden)]
pub mod layouts;
mod steps;
mod worlds;

#[doc(hidden)]
pub use entry::{Bounce, Glass, Settings, Shading};
pub use entry::{Chapter, Entry};
pub use steps::STEPS;
#[doc(hidden)]
pub use worlds::spheres_in;

/// The step with this name.
pub fn find(name: &str) -> Option<&'static Entry> {
    STEPS.iter().find(|step| step.name == name)
}

/// The chapter with this number, if it has steps.
pub fn chapter(number: u32) -> Option<Chapter> {
    STEPS.iter().map(|step| step.chapter).find(|chapter| chapter.number == number)
}

/// The steps of chapters 01 to 14.
pub fn first_book() -> &'static [Entry] {
    &STEPS[..STEPS.partition_point(Entry::is_of_first_book)]
}
