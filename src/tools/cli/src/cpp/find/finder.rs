//! The tests that have been found so far, and what each rule asks about a function.

use crate::cpp::call::{Stage, Writer};
use crate::cpp::cast::Cast;
use crate::cpp::source::{Func, Source};
use crate::find::bodies::Bodies;
use crate::find::globals::{Global, readers_of_unset};
use crate::functions::Finding;
use crate::model::words::says;
use raysteps_probe::Function;
use raysteps_probe::function_of;
use raysteps_probe::probe::Design;
use raysteps_probe::{Definition, Subject, reach};

pub struct FoundTest {
    pub finding: Finding,
    /// The body of its C++ function. `None` if we see no way to call theirs.
    pub code: Option<String>,
    pub design: Vec<Design>,
}

pub struct Finder<'a> {
    pub source: &'a Source,
    pub cast: &'a Cast<'a>,
    pub outline: &'a [Definition],
    pub bodies: &'a Bodies<'a>,
    pub globals: &'a [Global],
    /// Its material is the plainest, for where that does not matter.
    pub stage: Stage<'a>,
    pub tests: Vec<FoundTest>,
}

impl<'a> Finder<'a> {
    pub fn writer(&self) -> Writer<'a> {
        Writer::new(self.cast)
    }

    pub fn is_live(&self, function: usize) -> bool {
        self.outline[function].is_live
    }

    /// Whether code that `main` reaches has this name in it.
    pub fn is_in_use(&self, name: &str) -> bool {
        self.source.numbered().any(|(at, function)| self.is_live(at) && function.body.has(name))
    }

    /// These functions and all that they may call.
    pub fn with_callees(&self, functions: &[usize]) -> Vec<&'a Func> {
        let all = [functions, &reach(self.outline, functions, |_| true)].concat();
        all.into_iter().map(|number| &self.source.functions[number]).collect()
    }

    /// The functions on this test's way that read an unset global, or ask a material that is null.
    fn unprovided(&self, writer: &Writer) -> Vec<usize> {
        let called = [&writer.called[..], &writer.makers].concat();
        let asks_material = |own: &usize| {
            let body = &self.source.functions[*own].body;
            let is_member = |at: usize| self.cast.is_member_of_material(body.text(at, 1));
            let is_pointer = |at: usize| says(body.text(at, 1), "material|mat");
            body.runs(&["->"]).into_iter().any(is_member)
                || body.runs(&["(", "*"]).into_iter().any(|at| is_pointer(at + 1))
        };
        let reached = [called.clone(), reach(self.outline, &called, |_| true)].concat();
        let askers = reached.into_iter().filter(|own| writer.lacks_material && asks_material(own));
        let not_given = self.globals.iter().filter(|it| Some(&it.name) != writer.world.as_ref());
        askers.chain(readers_of_unset(not_given, self.outline, &called)).collect()
    }

    pub fn tests_of(&self, role: Function) -> impl Iterator<Item = &FoundTest> {
        self.tests.iter().filter(move |test| function_of(&test.finding.test) == Some(role))
    }

    /// The learner's function in this role, in any test.
    pub fn playing(&self, role: Function) -> Option<usize> {
        self.tests.iter().find_map(|test| test.finding.subject.playing(role).next())
    }

    /// Adds a test of this function. `write` makes the call, and gives the results to send.
    pub fn add(
        &mut self,
        test: &str,
        function: usize,
        write: impl FnOnce(&Self, &mut Writer<'a>) -> Option<Vec<String>>,
    ) -> &mut FoundTest {
        let mut writer = self.writer();
        let code = write(self, &mut writer).map(|results| writer.finish(&results));
        let role = function_of(test).expect("every test has its function");
        // What has made its object is only ever seen together with it.
        let owner = &self.source.functions[function].owner;
        let is_own = |maker: &&usize| self.source.functions[**maker].owner == *owner;
        let makers = writer.makers.iter().rev().filter(is_own);
        let made_by = match role {
            Function::GetRay => Some(Function::CameraNew),
            Function::ListHit => Some(Function::ListAdd),
            _ => role.constructor(),
        };
        let makers = makers.filter_map(|maker| Some((made_by?, *maker)));
        let parts = [(role, function)].into_iter().chain(makers).collect();
        let subject = Subject {
            parts,
            is_guess: writer.is_guess,
            unprovided: self.unprovided(&writer),
            finding: 0,
        };
        let finding = Finding { test: test.into(), subject, is_hunch: false };
        let at = self.tests.len();
        self.tests.push(FoundTest { finding, code, design: Vec::new() });
        &mut self.tests[at]
    }
}

impl FoundTest {
    pub fn given(&mut self, choice: Design, applies: bool) -> &mut FoundTest {
        self.design.extend(applies.then_some(choice));
        self
    }

    /// Makes a failure show nothing by itself, if this holds.
    pub fn is_guess_if(&mut self, holds: bool) -> &mut FoundTest {
        self.finding.subject.is_guess |= holds;
        self
    }
}
