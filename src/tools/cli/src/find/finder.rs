//! The tests that have been found so far. The rules that add to them are in the files beside this.

use raysteps_probe::probe::Design;
use raysteps_probe::{Function, Subject, function_of};

use super::globals::Globals;
use super::roles::Roles;
use super::writer::{Answer, Language, Writer};
use crate::model::names::Kind;
use crate::model::words::name_matches;
use crate::model::{Func, Program};

/// A test, and the learner's functions that it is about.
#[derive(Clone)]
pub struct Finding {
    /// The name of its method on `Probe`.
    pub test: String,
    pub subject: Subject,
    /// Whether it was only worth a try, so that nothing is said if it cannot be run.
    pub is_optional: bool,
}

/// A finding, and the code that runs it.
pub struct FoundTest {
    pub finding: Finding,
    /// `None` if we see no way to call the function.
    pub code: Option<String>,
    /// The conventions that the function follows, which its cases must allow for.
    pub design: Vec<Design>,
    /// Whether its result is only printed, so that just the driver can see it.
    pub is_printed: bool,
}

pub struct Finder<'a, L> {
    pub program: &'a Program,
    pub roles: &'a Roles<'a>,
    pub globals: Globals<'a>,
    /// Each test starts from a copy of this, which knows the list's type and the plainest material.
    pub blank_writer: Writer<'a, L>,
    pub tests: Vec<FoundTest>,
}

impl<'a, L: Language> Finder<'a, L> {
    pub fn new(roles: &'a Roles<'a>, language: L) -> Finder<'a, L> {
        let (globals, blank_writer) = (Globals::new(roles), Writer::new(roles, language));
        Finder { program: roles.program, roles, globals, blank_writer, tests: Vec::new() }
    }

    /// A writer for a new test.
    pub fn writer(&self) -> Writer<'a, L> {
        self.blank_writer.clone()
    }

    /// The kind of what this function returns.
    pub fn output(&self, function: &Func) -> Kind {
        self.roles.kind(&function.output)
    }

    /// Whether this function, or anything that it calls, draws a random number.
    pub fn is_random(&self, function: usize) -> bool {
        self.program.with_callees(&[function]).any(|(_, callee)| {
            self.roles.takes(callee, Kind::Generator) || callee.body.has_word("rand|rng")
        })
    }

    /// The tests that have been found so far for this role.
    pub fn tests_of(&self, role: Function) -> impl Iterator<Item = &FoundTest> {
        self.tests.iter().filter(move |test| function_of(&test.finding.test) == Some(role))
    }

    /// The learner's function in this role, in any test.
    pub fn playing(&self, role: Function) -> Option<usize> {
        self.tests.iter().find_map(|test| test.finding.subject.playing(role).next())
    }

    /// Adds the test of this name, for this function. With no answer, it cannot be run.
    pub fn add(
        &mut self,
        test: &str,
        function: Option<usize>,
        writer: &Writer<L>,
        answer: Option<Answer>,
    ) -> &mut FoundTest {
        let subject = Subject {
            parts: function_of(test).zip(function).into_iter().collect(),
            is_guess: writer.is_guess,
            unprovided: self.unprovided(function, writer),
            finding: 0,
        };
        self.tests.push(FoundTest {
            finding: Finding { test: test.into(), subject, is_optional: false },
            code: answer.map(|answer| L::finish(writer, test, &answer)),
            design: Vec::new(),
            is_printed: writer.is_printed,
        });
        self.tests.last_mut().expect("one was just added")
    }

    /// The functions on a test's way that read a global which it has not set, or use a material
    /// which it has not made.
    fn unprovided(&self, function: Option<usize>, writer: &Writer<L>) -> Vec<usize> {
        let makers = writer.makers.iter().map(|maker| maker.0);
        let called: Vec<usize> = makers.chain(writer.called.clone()).chain(function).collect();
        let without_material = Vec::from_iter(function.filter(|_| !writer.has_material));
        let users = self.program.with_callees(&without_material).filter(|it| uses_material(it.1));
        users.map(|(number, _)| number).chain(self.globals.readers_of_unset(&called)).collect()
    }
}

/// Whether it follows a material's pointer or unwraps it, which crashes if there is none.
fn uses_material(function: &Func) -> bool {
    let body = &function.body;
    let is_material = |at: &usize| name_matches(&body.tokens[*at], "material|mat");
    (0..body.tokens.len()).filter(is_material).any(|at| {
        let mut rest = body.tokens[at..].iter().take_while(|token| *token != ";");
        body.token(at, 1) == "->"
            || [body.token(at, -2), body.token(at, -1)] == ["(", "*"]
            || rest.any(|word| word == "unwrap" || word == "expect")
    })
}

impl FoundTest {
    /// Notes, in this role, the constructors and setters that the writer called for the type with this
    /// index. The last comes first.
    pub fn through<L>(
        &mut self,
        role: Function,
        id: Option<usize>,
        writer: &Writer<L>,
    ) -> &mut FoundTest {
        let makers = writer.makers.iter().rev().filter(|maker| Some(maker.1) == id);
        self.finding.subject.parts.extend(makers.map(|maker| (role, maker.0)));
        self
    }

    /// Has the cases allow for this convention, if it applies.
    pub fn allow(&mut self, convention: Design, applies: bool) -> &mut FoundTest {
        self.design.extend(applies.then_some(convention));
        self
    }
}
