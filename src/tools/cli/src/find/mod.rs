//! Finds the learner's function for each test, in any language: by its signature and its callers
//! first, and by its name second. It also settles which conventions the code follows, and its chapter.

mod arguments;
mod camera;
mod chapter;
mod color;
mod designs;
mod finder;
mod globals;
mod hits;
mod kinds;
mod later_books;
mod materials;
mod optics;
mod preludes;
mod random;
mod ray_color;
mod rays;
mod results;
mod roles;
mod vectors;
mod wrapping;
mod writer;

pub use arguments::{Argument, ArgumentKind, Arguments};
pub use chapter::{FIRST_WITH_BOUNCE, FIRST_WITH_MATERIALS, FIRST_WITH_WORLD};
pub use finder::{Finding, FoundTest};
pub use preludes::{HitFunction, HitPrelude, PreludeLanguage, RayColorPrelude};
pub use roles::{Roles, TypeVariant};
pub use wrapping::Wrapping;
pub use writer::{Answer, Language, Value, Writer};

use crate::model::Program;
use finder::Finder;

/// The tests that suit a program.
pub struct Found {
    pub tests: Vec<FoundTest>,
    /// The furthest chapter of which it has any code.
    pub chapter: u32,
    /// The chapter whose `ray_color` it has, which may be an earlier one.
    pub shading: u32,
    /// Which of the three books it has reached.
    pub book: u32,
    /// The functions that shape its picture and have no test.
    pub without_a_test: Vec<usize>,
    /// `None` if its `main` cannot be run around a `ray_color` of ours.
    pub wrapping: Option<Wrapping>,
}

/// Finds the tests, and has their code written in this language.
pub fn tests(program: &Program, language: impl PreludeLanguage) -> Found {
    let roles = Roles::new(program);
    let mut finder = Finder::new(&roles, language);
    finder.choose_plainest_material();
    finder.vectors();
    finder.rays();
    finder.optics();
    finder.random_shapes();
    finder.hits();
    finder.materials();
    finder.cameras();
    finder.color_text();
    let shading = finder.ray_color();
    finder.allow_for_unit_rays();
    let chapter = finder.chapter(shading);
    finder.drop_stale_hit_sphere(shading);
    let shading = shading.filter(|shading| *shading < FIRST_WITH_MATERIALS).unwrap_or(chapter);
    let (book, without_a_test, wrapping) =
        (finder.book(), finder.without_a_test(), finder.wrapping());
    Found { tests: finder.tests, chapter, shading, book, without_a_test, wrapping }
}
