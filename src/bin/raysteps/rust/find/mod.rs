//! Finds the function for each test: by its signature and its callers first, and by its name second.

mod camera;
mod chapter;
mod color;
mod finder;
mod hits;
mod materials;
mod random;
mod ray_color;
mod vectors;

use super::call::Conversions;
use super::cast::Cast;
use super::source::Source;
use crate::probe::function::Function;
use finder::{Finder, FoundTest};

/// The tests that suit a project, as Rust.
pub struct Found {
    pub tests: Vec<FoundTest>,
    /// The functions that their closures use.
    pub conversions: Vec<String>,
    /// The furthest chapter that has left its mark.
    pub chapter: u32,
    /// The chapter whose `ray_color` it has, which may be an earlier one.
    pub shading: u32,
}

pub fn tests(source: &Source) -> Found {
    let (cast, conversions) = (Cast::new(source), Conversions::default());
    let mut finder = Finder {
        source,
        cast: &cast,
        conversions: &conversions,
        list: None,
        material: None,
        tests: Vec::new(),
    };
    finder.material = finder.plainest_material();
    finder.vectors();
    finder.random_shapes();
    finder.hits();
    finder.materials();
    finder.cameras();
    finder.color_text();
    let shading = finder.ray_color();
    finder.allow_for_unit_rays();
    let (chapter, mut tests) = (finder.chapter(shading), finder.tests);
    // Chapter 06 replaces it, and many leave it lying about.
    let is_stale = |test: &FoundTest| {
        let is_dead = test
            .finding
            .subject
            .playing(Function::HitSphere)
            .any(|own| !source.outline[own].is_live);
        is_dead && shading >= Some(6)
    };
    tests.retain(|test| !is_stale(test));
    let conversions = conversions.written.take().into_values().collect();
    Found {
        tests,
        conversions,
        chapter,
        shading: shading.filter(|shading| *shading < 10).unwrap_or(chapter),
    }
}
