//! Finds the function for each test: by its signature and its callers first, and by its name second.

mod camera;
mod chapter;
mod color;
mod hits;
mod materials;
mod random;
mod ray_color;
mod vectors;

use super::call::{Conversions, Writer};
use super::cast::{Cast, Kind, Shape};
use super::source::{Func, Source, Ty};
use crate::functions::Finding;
use crate::probe::Design;
use crate::probe::function::Function;
use crate::probe::methods::function_of;
use crate::probe::outline::{Subject, reach};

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

pub struct FoundTest {
    pub finding: Finding,
    /// `None` if we see no way to call it.
    pub closure: Option<String>,
    pub design: Vec<Design>,
    /// Whether its result is only printed, so that just the driver can see it.
    pub is_printed: bool,
}

struct Finder<'a> {
    source: &'a Source,
    cast: &'a Cast<'a>,
    conversions: &'a Conversions,
    /// The type of the world, once its `hit` has been found.
    list: Option<&'a Ty>,
    /// What spheres are made of, where that does not matter.
    material: Option<Shape>,
    tests: Vec<FoundTest>,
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

impl<'a> Finder<'a> {
    fn writer(&self) -> Writer<'a> {
        Writer { material: self.material, ..Writer::new(self.cast, self.conversions, self.list) }
    }

    fn functions(&self) -> impl Iterator<Item = (usize, &'a Func)> + use<'a> {
        self.source.functions.iter().enumerate()
    }

    fn is_live(&self, function: usize) -> bool {
        self.source.outline[function].is_live
    }

    /// The function and all that it may call.
    fn with_callees(&self, function: usize) -> impl Iterator<Item = (usize, &'a Func)> + use<'a> {
        let (all, source) = (
            [vec![function], reach(&self.source.outline, &[function], |_| true)].concat(),
            self.source,
        );
        all.into_iter().map(move |number| (number, &source.functions[number]))
    }

    fn has_kind(&self, function: &Func, kind: Kind) -> bool {
        self.cast.inputs(function).contains(&kind)
    }

    /// The tests that have been found so far for this role.
    fn tests_of(&self, role: Function) -> impl Iterator<Item = &FoundTest> {
        self.tests.iter().filter(move |test| function_of(&test.finding.test) == Some(role))
    }

    /// The learner's function in this role, in any test.
    fn playing(&self, role: Function) -> Option<usize> {
        self.tests.iter().find_map(|test| test.finding.subject.playing(role).next())
    }

    /// Adds a test whose closure has these parameters and ends with this result.
    fn add(
        &mut self,
        test: &str,
        function: Option<usize>,
        writer: &Writer,
        (parameters, result): (&str, Option<String>),
    ) -> &mut FoundTest {
        let parts = function_of(test).zip(function).into_iter().collect();
        let finding = Finding {
            test: test.into(),
            subject: Subject { parts, is_guess: writer.is_guess, finding: 0 },
            is_hunch: false,
        };
        let closure = result.map(|result| format!("|{parameters}| {}", writer.block(&result)));
        let at = self.tests.len();
        self.tests.push(FoundTest { finding, closure, design: Vec::new(), is_printed: false });
        &mut self.tests[at]
    }
}

impl FoundTest {
    /// Notes the constructors and setters of this type that the writer called, the last first.
    fn through(&mut self, role: Function, id: Option<usize>, writer: &Writer) -> &mut FoundTest {
        let makers = writer.makers.iter().rev().filter(|maker| Some(maker.1) == id);
        self.finding.subject.parts.extend(makers.map(|maker| (role, maker.0)));
        self
    }

    fn given(&mut self, choice: Design, applies: bool) -> &mut FoundTest {
        self.design.extend(applies.then_some(choice));
        self
    }
}
