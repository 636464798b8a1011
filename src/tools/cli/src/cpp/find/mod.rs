//! Finds the function for each test, by its signature first and its name second.

mod camera;
mod color;
mod finder;
mod hits;
mod materials;
mod ray_color;
mod vectors;

use super::call::Stage;
use super::cast::Cast;
use super::source::{Func, Source, Ty};
use crate::find::bodies::{Bodies, Body};
use crate::find::globals::Global;
use crate::model::names::Kind;
use finder::Finder;
pub use finder::FoundTest;
use raysteps_probe::Definition;
use raysteps_probe::Function::{self, *};
use raysteps_probe::probe::Design;

/// The tests that suit a project, as C++.
pub struct Found {
    pub tests: Vec<FoundTest>,
    /// The furthest chapter of the series that has left its mark.
    pub chapter: u32,
    /// The chapter whose `ray_color` it has, which may be an earlier one.
    pub shading: u32,
}

pub fn tests(source: &Source, outline: &[Definition]) -> Found {
    let cast = &Cast::new(source);
    let bodies = &bodies(cast, outline);
    let globals = &globals(cast, bodies);
    let mut finder = Finder {
        source,
        cast,
        outline,
        bodies,
        globals,
        stage: Stage::default(),
        tests: Vec::new(),
    };
    finder.stage.material = finder.plainest_material();
    finder.vectors();
    finder.rays();
    finder.random_shapes();
    finder.optics();
    finder.hits();
    finder.materials();
    finder.camera();
    finder.color_text();
    let shading = finder.ray_color();
    finder.allow_for_unit_rays();
    let chapter = finder.chapter().max(shading.unwrap_or(1));
    let shading = shading.filter(|shading| *shading < 10).unwrap_or(chapter);
    Found { tests: finder.tests, chapter, shading }
}

impl Finder<'_> {
    fn chapter(&self) -> u32 {
        let has = |role: Function| self.playing(role).is_some();
        let camera_lacks =
            |design| self.tests_of(GetRay).any(|camera| !camera.design.contains(&design));
        let can_move = has(Lambertian) && camera_lacks(Design::FixedView);
        let marks = [
            (2, has(RayAt)),
            (3, has(HitSphere)),
            (6, has(SphereHit)),
            (7, has(SphereHit) && self.source.numbered().any(|(f, _)| self.is_live_and_random(f))),
            (10, has(Lambertian) || has(Metal)),
            (11, has(Dielectric)),
            (12, can_move),
            (13, can_move && camera_lacks(Design::NoLens)),
        ];
        marks.into_iter().filter(|mark| mark.1).map(|mark| mark.0).max().unwrap_or(1)
    }

    fn is_live_and_random(&self, function: usize) -> bool {
        self.is_live(function) && self.source.functions[function].body.says("rand")
    }

    /// If every ray is made unit when it is made, the rest of the code may count on it.
    fn allow_for_unit_rays(&mut self) {
        let roles = [RayNew, GetRay].into_iter();
        let mut makers = roles.flat_map(|role| {
            self.tests.iter().flat_map(move |test| test.finding.subject.playing(role))
        });
        let ray_color = self.playing(RayColor).filter(|_| self.playing(GetRay).is_none());
        if makers.any(|maker| self.bodies.makes_unit_rays(maker))
            || ray_color.is_some_and(|own| self.bodies.is_given_unit_rays(own))
        {
            drop(makers);
            self.tests.iter_mut().for_each(|test| test.design.push(Design::UnitRays));
        }
    }
}

fn bodies<'a>(cast: &Cast<'a>, outline: &'a [Definition]) -> Bodies<'a> {
    let body = |function: &'a Func| Body {
        name: &function.name,
        parameters: function.parameters.iter().map(|slot| &*slot.name).collect(),
        inputs: cast.inputs(function),
        output: cast.kind(&function.output),
        tokens: function.body.tokens.iter().map(|token| &*token.text).collect(),
    };
    Bodies { functions: cast.source.functions.iter().map(body).collect(), outline }
}

fn globals(cast: &Cast, bodies: &Bodies) -> Vec<Global> {
    let source = cast.source;
    // A library's generator works with any seed.
    let may_be_unset = |ty: &Ty| {
        let is_a_librarys = ty.pointee().is_none() && source.class(&ty.name).is_none();
        !(ty.is_const || (is_a_librarys && cast.kind(ty) == Kind::Generator))
    };
    let variables = source.globals.iter().chain(&source.static_members);
    let variables = variables.filter(|slot| may_be_unset(&slot.ty)).map(|slot| &slot.name);
    let lends_one = |own: &&Func| {
        !own.is_method()
            && own.parameters.is_empty()
            && own.output.is_reference
            && may_be_unset(&own.output)
    };
    let lenders = source.functions.iter().filter(lends_one).map(|own| &own.name);
    variables.chain(lenders).map(|name| Global::new(name, bodies)).collect()
}
