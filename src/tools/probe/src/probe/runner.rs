//! Runs the tests lowest first, and picks the one failure to report.

use std::cell::{OnceCell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::bench::{Bench, Doubt, Failure, Outcome};
use super::death::Death;
use super::design::Design;
use super::function::Function;
use super::outline::{Definition, Subject, reach};
use super::report::Report;
use super::suspects::Suspects;
use crate::section::Section;

/// The cases for one function, joined to the learner's code.
pub struct Test<'a> {
    /// The test's place in the order of running.
    pub rank: usize,
    /// Which function of the tutorial is tested.
    pub function: Function,
    /// The conventions that this code follows.
    pub design: Vec<Design>,
    /// The learner's functions that the test calls.
    pub subject: Subject,
    /// Runs the cases.
    pub cases: Box<dyn Fn(&Bench) -> Outcome + 'a>,
}

/// What became of one test.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// Every case held.
    Passed,
    /// A case shows a mistake.
    Failed,
    /// The test did not pass, but the learner may have meant it that way.
    Doubted,
    /// The function is still a `todo!`.
    NotWritten,
    /// The function may need a global or a material that the test cannot provide.
    Unprovided,
    /// The test waits until an earlier failure is mended.
    Waiting,
}

/// What became of all the tests.
#[derive(Default)]
pub struct Results {
    /// One for each test.
    pub statuses: Vec<Status>,
    /// The report of the first test that failed.
    pub report: Option<Report>,
    /// The function that the report is about, and the section that it points to.
    pub about: Option<(Function, Section)>,
    /// The learner's functions that the report points to, by their places in the outline.
    pub suspects: Vec<usize>,
}

/// The tests, each of which is run once at most.
struct Run<'a> {
    tests: &'a [Test<'a>],
    bench: &'a Bench<'a>,
    outline: &'a [Definition],
    outcomes: Vec<OnceCell<Outcome>>,
}

/// `tests` are in order. The outline is empty if the source was not read.
pub fn run<'a>(tests: &'a [Test<'a>], bench: &'a Bench<'a>, outline: &'a [Definition]) -> Results {
    bench.tested.get_or_init(|| tests.iter().map(|test| test.function).collect());
    let run = Run { tests, bench, outline, outcomes: vec![OnceCell::new(); tests.len()] };
    // Dead code cannot spoil the picture, so it waits for the rest.
    let mut order: Vec<usize> = (0..tests.len()).collect();
    order.sort_by_key(|&test| run.definition(test).is_some_and(|own| !outline[own].is_live));
    let mut statuses = vec![Status::Waiting; tests.len()];
    for test in order {
        statuses[test] = run.status(test);
        if statuses[test] == Status::Failed {
            let culprit = run.culprit(test);
            statuses[test] = Status::Waiting;
            statuses[culprit] = Status::Failed;
            return run.report_failure(culprit, statuses);
        }
    }
    Results { statuses, report: None, about: None, suspects: Vec::new() }
}

impl Run<'_> {
    fn definition(&self, test: usize) -> Option<usize> {
        self.tests[test].subject.playing(self.tests[test].function).next()
    }

    fn failure(&self, test: usize) -> Option<&Failure> {
        self.outcomes[test]
            .get_or_init(|| attempt(&self.tests[test], self.bench))
            .as_ref()
            .err()
            .map(Box::as_ref)
    }

    /// Whether any test that `is_wanted` passes.
    fn any_passes(&self, is_wanted: impl Fn(usize) -> bool) -> bool {
        (0..self.tests.len()).any(|test| is_wanted(test) && self.failure(test).is_none())
    }

    /// The finished tests that call this `unprovided` function, each with whether it passed.
    fn tests_through(&self, function: usize) -> impl Iterator<Item = (&Test<'_>, bool)> {
        let all = self.tests.iter().zip(&self.outcomes);
        all.filter(move |(test, _)| test.subject.unprovided.contains(&function))
            .filter_map(|(test, outcome)| Some((test, outcome.get()?.is_ok())))
    }

    /// The test's `Subject::unprovided`, less any random generator seen to work without `main`.
    fn unprovided(&self, test: usize) -> impl Iterator<Item = usize> {
        self.tests[test].subject.unprovided.iter().copied().filter(|function| {
            !self.tests_through(*function).any(|(test, passed)| passed && test.function.is_random())
        })
    }

    fn status(&self, test: usize) -> Status {
        // A generator with no seed can hang every function that uses it, and each hang is a wait.
        let has_failed = |function| self.tests_through(function).any(|(_, passed)| !passed);
        if self.outcomes[test].get().is_none() && self.unprovided(test).any(has_failed) {
            return Status::Unprovided;
        }
        let has_passed = |by| self.any_passes(|other| self.tests[other].function == by);
        let is_in_doubt = |role: &Function| {
            self.tests.iter().any(|other| other.function == *role) && !has_passed(*role)
        };
        let relies_on_doubted = || self.tests[test].function.relies_on().iter().any(is_in_doubt);
        match self.failure(test).map(|failure| failure.doubt) {
            None => Status::Passed,
            Some(Some(Doubt::UnlessPassing(other))) if has_passed(other) => Status::Passed,
            Some(Some(Doubt::NotWritten)) => Status::NotWritten,
            Some(_) if self.unprovided(test).next().is_some() => Status::Unprovided,
            Some(Some(Doubt::OwnChoice)) => Status::Doubted,
            Some(_) if self.tests[test].subject.is_guess || relies_on_doubted() => Status::Doubted,
            Some(_) => Status::Failed,
        }
    }

    /// The lowest failing test, among `first` and the tests of what its function calls: `-v` may be
    /// written as `v * -1.0`. A doubted failure counts once its caller fails too.
    fn culprit(&self, first: usize) -> usize {
        let mut chain = vec![first];
        while let Some(own) = self.definition(chain[chain.len() - 1]) {
            let called = reach(self.outline, &[own], |_| true);
            let is_next = |test: &usize| {
                let is_called = self.definition(*test).is_some_and(|own| called.contains(&own));
                is_called && !chain.contains(test) && self.may_be_the_cause(*test)
            };
            let Some(next) = (0..self.tests.len()).find(is_next) else { break };
            chain.push(next);
        }
        chain[chain.len() - 1]
    }

    fn may_be_the_cause(&self, test: usize) -> bool {
        let function = self.tests[test].function;
        // The function was misidentified if it passes another test, or another passes its test.
        let is_other_guess = |other: usize| {
            self.definition(other) == self.definition(test)
                || self.tests[other].function == function
        };
        function.is_building_block()
            && match self.status(test) {
                Status::Doubted => !self.any_passes(is_other_guess),
                status => status == Status::Failed,
            }
    }

    fn report_failure(&self, culprit: usize, statuses: Vec<Status>) -> Results {
        let mut failure = self.failure(culprit).expect("a culprit has failed").clone();
        let suspects = if self.definition(culprit).is_some() {
            let is_cleared = |own: usize| {
                let of_own =
                    |test: &usize| self.tests[*test].subject.parts.iter().any(|part| part.1 == own);
                let mut own_tests = (0..self.tests.len()).filter(of_own);
                own_tests.any(|test| matches!(statuses[test], Status::Passed | Status::Waiting))
            };
            Suspects::new(&failure, &self.tests[culprit].subject, self.outline, &is_cleared)
        } else {
            // With no source to read, an operator may be written in terms of any other.
            let later = (culprit + 1..self.tests.len()).filter(|_| failure.function.is_operator());
            let mut operators = later.filter(|&test| self.tests[test].function.is_operator());
            let other = operators.find(|&test| self.status(test) == Status::Failed);
            failure.alternative =
                failure.alternative.or(other.map(|test| self.tests[test].function));
            Suspects::without_outline(&failure)
        };
        let report = Some(Report::new(&failure, &suspects));
        let about = Some((failure.function, failure.section));
        Results { statuses, report, about, suspects: suspects.definitions() }
    }
}

thread_local! {
    /// `Some` while a test runs on this thread. Holds the message if the test panics.
    static PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs one test, and turns a panic into a failure. A call into another process reports a crash or
/// a hang by unwinding with a [`Death`].
fn attempt(test: &Test, bench: &Bench) -> Outcome {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| match PANIC.take() {
            Some(_) => PANIC.set(Some(info.to_string())),
            None => usual(info),
        }));
    });
    bench.start(test.function, &test.design);
    PANIC.set(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| (test.cases)(bench)));
    let panic = Death::Panic(PANIC.take().unwrap_or_default());
    outcome.unwrap_or_else(|cause| Err(cause.downcast_ref().unwrap_or(&panic).failure(bench)))
}
