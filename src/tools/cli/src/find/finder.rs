//! The tests that have been found so far, and what each rule asks about a function.

use crate::find::bodies::Bodies;
use crate::find::globals::{Global, readers_of_unset};
use crate::find::roles::{Cast, Kind, Shape};
use crate::functions::Finding;
use crate::model::words::says;
use crate::rust::call::{Conversions, Writer};
use crate::rust::source::{Func, Source, Ty};
use raysteps_probe::Function;
use raysteps_probe::probe::Design;
use raysteps_probe::{Subject, reach};
use raysteps_probe::{function_of, parameters_of};

pub struct FoundTest {
    pub finding: Finding,
    /// `None` if we see no way to call it.
    pub closure: Option<String>,
    pub design: Vec<Design>,
    /// Whether its result is only printed, so that just the driver can see it.
    pub is_printed: bool,
}

pub struct Finder<'a> {
    pub source: &'a Source,
    pub cast: &'a Cast<'a>,
    pub conversions: &'a Conversions,
    pub bodies: &'a Bodies<'a>,
    pub globals: &'a [Global],
    /// The type of the world, once its `hit` has been found.
    pub list: Option<&'a Ty>,
    /// What spheres are made of, where that does not matter.
    pub material: Option<Shape>,
    pub tests: Vec<FoundTest>,
}

impl<'a> Finder<'a> {
    pub fn writer(&self) -> Writer<'a> {
        Writer { material: self.material, ..Writer::new(self.cast, self.conversions, self.list) }
    }

    pub fn functions(&self) -> impl Iterator<Item = (usize, &'a Func)> + use<'a> {
        self.source.functions.iter().enumerate()
    }

    pub fn is_live(&self, function: usize) -> bool {
        self.source.outline[function].is_live
    }

    /// The function and all that it may call.
    pub fn with_callees(
        &self,
        function: usize,
    ) -> impl Iterator<Item = (usize, &'a Func)> + use<'a> {
        let (all, source) = (
            [vec![function], reach(&self.source.outline, &[function], |_| true)].concat(),
            self.source,
        );
        all.into_iter().map(move |number| (number, &source.functions[number]))
    }

    pub fn has_kind(&self, function: &Func, kind: Kind) -> bool {
        self.cast.inputs(function).contains(&kind)
    }

    /// The tests that have been found so far for this role.
    pub fn tests_of(&self, role: Function) -> impl Iterator<Item = &FoundTest> {
        self.tests.iter().filter(move |test| function_of(&test.finding.test) == Some(role))
    }

    /// The learner's function in this role, in any test.
    pub fn playing(&self, role: Function) -> Option<usize> {
        self.tests.iter().find_map(|test| test.finding.subject.playing(role).next())
    }

    /// The functions on this closure's way that read an unset global, or unwrap a material that
    /// it has not made.
    fn unprovided(&self, function: Option<usize>, writer: &Writer) -> Vec<usize> {
        let makers = writer.makers.iter().map(|maker| maker.0);
        let called: Vec<usize> = makers.chain(writer.called.clone()).chain(function).collect();
        let asks_material = |(_, own): &(usize, &Func)| {
            own.body.tokens.split(|token| token == ";").any(|statement| {
                let mut after = statement.iter().skip_while(|word| !says(word, "material|mat"));
                after.any(|word| word == "unwrap" || word == "expect")
            })
        };
        let reached = function.filter(|_| !writer.has_material).map(|own| self.with_callees(own));
        let askers = reached.into_iter().flatten().filter(asks_material).map(|found| found.0);
        askers.chain(readers_of_unset(self.globals, &self.source.outline, &called)).collect()
    }

    /// Adds a test whose closure ends with this result. Its parameters are as in `methods.rs`.
    pub fn add(
        &mut self,
        test: &str,
        function: Option<usize>,
        writer: &Writer,
        result: Option<String>,
    ) -> &mut FoundTest {
        let parts = function_of(test).zip(function).into_iter().collect();
        let finding = Finding {
            test: test.into(),
            subject: Subject {
                parts,
                is_guess: writer.is_guess,
                unprovided: self.unprovided(function, writer),
                finding: 0,
            },
            is_hunch: false,
        };
        let parameters = parameters_of(test).join(", ");
        let closure = result.map(|result| format!("|{parameters}| {}", writer.block(&result)));
        let at = self.tests.len();
        self.tests.push(FoundTest { finding, closure, design: Vec::new(), is_printed: false });
        &mut self.tests[at]
    }
}

impl FoundTest {
    /// Notes the constructors and setters of this type that the writer called, the last first.
    pub fn through(
        &mut self,
        role: Function,
        id: Option<usize>,
        writer: &Writer,
    ) -> &mut FoundTest {
        let makers = writer.makers.iter().rev().filter(|maker| Some(maker.1) == id);
        self.finding.subject.parts.extend(makers.map(|maker| (role, maker.0)));
        self
    }

    pub fn given(&mut self, choice: Design, applies: bool) -> &mut FoundTest {
        self.design.extend(applies.then_some(choice));
        self
    }
}
