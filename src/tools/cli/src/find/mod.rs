//! Finds the function for each test: by its signature and its callers first, and by its name second.

pub mod arguments;
pub mod bodies;
mod camera;
mod chapter;
mod color;
mod finder;
pub mod globals;
mod hits;
mod materials;
mod random;
mod ray_color;
pub mod roles;
mod vectors;

use crate::find::bodies::{Bodies, Body};
use crate::find::globals::Global;
use crate::rust::call::Conversions;
use crate::rust::source::{Func, Source, Ty};
use finder::{Finder, FoundTest};
use raysteps_probe::Function;
use roles::Cast;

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
    let bodies = &bodies(source, &cast);
    let mut finder = Finder {
        source,
        bodies,
        globals: &globals(source, bodies),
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

fn bodies<'a>(source: &'a Source, cast: &Cast) -> Bodies<'a> {
    let body = |function: &'a Func| Body {
        name: &function.name,
        parameters: function.parameters.iter().map(|slot| &*slot.name).collect(),
        inputs: cast.inputs(function),
        output: cast.kind(&function.output),
        tokens: function.body.tokens.iter().map(String::as_str).collect(),
    };
    Bodies { functions: source.functions.iter().map(body).collect(), outline: &source.outline }
}

fn globals(source: &Source, bodies: &Bodies) -> Vec<Global> {
    // A reference that is borrowed from no parameter is to a `static`.
    let lends_one =
        |own: &&Func| own.parameters.is_empty() && matches!(own.output, Ty::Reference(..));
    let lenders = source.functions.iter().filter(lends_one).map(|own| &own.name);
    source.statics.iter().chain(lenders).map(|name| Global::new(name, bodies)).collect()
}
