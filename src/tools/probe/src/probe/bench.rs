//! Where one function is tried: it knows the input at hand, and makes failures about it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};

use super::design::Design;
use super::function::Function;
use super::plain::{Line, Triple};
use super::statistics::{DRAWS, is_plausible, percent, share};
use super::symptom;
use super::triple::{Show, all_close, close, unit};
use crate::say;
use crate::section::Section;

/// A counter-example.
#[derive(Clone)]
pub struct Failure {
    pub function: Function,
    pub input: String,
    pub got: String,
    pub expected: String,
    pub why: String,
    /// What the error looks like.
    pub symptom: Option<String>,
    /// Another function that could give the same result.
    pub rival: Option<Function>,
    /// Where the fault is likeliest to be, if the learner's code has that part.
    pub part: Option<Function>,
    pub section: Section,
    /// Why it may be no mistake at all.
    pub doubt: Option<Doubt>,
}

/// A reason not to accuse.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// The answer is not the book's, but someone could have chosen it.
    OwnChoice,
    /// It is a valid design, provided that this other function passes.
    UnlessPassing(Function),
    NotWritten,
}

/// The test that is running, and its input.
#[derive(Clone)]
struct Call {
    function: Function,
    design: Vec<Design>,
    section: Section,
    input: String,
}

/// Boxed, since passing is the usual case.
pub type Outcome<T = ()> = Result<T, Box<Failure>>;

/// What a case is run on: it keeps the input at hand, for a failure to quote.
pub struct Bench<'a> {
    /// The chapter that the code has reached.
    pub chapter: u32,
    /// The functions that have tests in this run.
    pub tested: OnceLock<Vec<Function>>,
    call: Mutex<Call>,
    /// Rises with every call, so that one which never returns can be told from many slow ones.
    pub calls: AtomicUsize,
    /// Told of each new input before it is used, in case the process does not survive it.
    pub announce: &'a (dyn Fn(&Bench) + Sync),
}

impl Call {
    fn new(function: Function, design: &[Design]) -> Call {
        let section = function.facts().section;
        Call { function, design: design.to_vec(), section, input: String::new() }
    }
}

impl<'a> Bench<'a> {
    /// A bench for code at this chapter.
    pub fn new(chapter: u32, announce: &'a (dyn Fn(&Bench) + Sync)) -> Self {
        let call = Mutex::new(Call::new(Function::New, &[]));
        Bench { chapter, tested: OnceLock::new(), call, calls: AtomicUsize::new(0), announce }
    }

    fn call(&self) -> MutexGuard<'_, Call> {
        self.call.lock().expect("no test runs under the lock")
    }

    /// Begins the test of this function.
    pub fn start(&self, function: Function, design: &[Design]) {
        *self.call() = Call::new(function, design);
    }

    /// Whether the function at hand was written with this choice.
    pub fn has(&self, choice: Design) -> bool {
        self.call().design.contains(&choice)
    }

    /// Whether this run has a test of that function.
    pub fn tests(&self, function: Function) -> bool {
        self.tested.get().is_some_and(|all| all.contains(&function))
    }

    /// Names the section to read about the failures that follow.
    pub fn under(&self, section: Section) {
        self.call().section = section;
    }

    /// The ray as this code may be given it.
    pub fn ray(&self, line: Line) -> Line {
        if self.has(Design::UnitRays) { Line::new(line.origin, unit(line.direction)) } else { line }
    }

    /// Describes the input of the calls that follow.
    pub fn given(&self, input: impl Into<String>) {
        self.call().input = input.into();
        self.calls.fetch_add(1, Ordering::Relaxed);
        (self.announce)(self);
    }

    /// The results of many calls.
    pub fn repeat<T>(&self, count: usize, mut call: impl FnMut() -> T) -> Vec<T> {
        let counted = |_| {
            self.calls.fetch_add(1, Ordering::Relaxed);
            call()
        };
        (0..count).map(counted).collect()
    }

    /// The results of as many calls as the statistics need.
    pub fn draw<T>(&self, call: impl FnMut() -> T) -> Vec<T> {
        self.repeat(DRAWS, call)
    }

    /// A counter-example for the input at hand.
    pub fn failure(&self, got: &str, expected: &str, why: &str) -> Box<Failure> {
        let Call { function, input, section, .. } = self.call().clone();
        let (got, expected, why) = (got.into(), expected.into(), why.into());
        let (symptom, rival, part, doubt) = (None, None, None, None);
        Box::new(Failure {
            function,
            input,
            got,
            expected,
            why,
            symptom,
            rival,
            part,
            section,
            doubt,
        })
    }

    /// `what` names the value, if it is a part of the result.
    pub fn number(&self, what: &str, got: f64, expected: f64, why: &str) -> Outcome {
        if close(got, expected) {
            return Ok(());
        }
        let failure = self.failure(&named(what, &got), &named(what, &expected), why);
        Err(failure.looking(symptom::of_number(got, expected)))
    }

    /// Like [`Bench::number`], for a vector.
    pub fn triple(&self, what: &str, got: Triple, expected: Triple, why: &str) -> Outcome {
        if all_close(got, expected) {
            return Ok(());
        }
        let failure = self.failure(&named(what, &got), &named(what, &expected), why);
        Err(failure.looking(symptom::of_triple(got, expected)))
    }

    /// Holds the share of the draws that `holds` to its chance. `what` is said of those draws.
    pub fn share<T>(
        &self,
        draws: &[T],
        (what, chance): (&str, f64),
        holds: impl Fn(&T) -> bool,
        why: &str,
    ) -> Outcome {
        let seen = share(draws, holds);
        if is_plausible(seen, chance, draws.len()) {
            return Ok(());
        }
        let got = say!("{} of {} {what}", "有 {}（共 {} 次）{what}", percent(seen), draws.len());
        Err(self.failure(&got, &say!("about {}", "大约 {}", percent(chance)), why))
    }
}

fn named(what: &str, value: &dyn Show) -> String {
    if what.is_empty() { value.show() } else { format!("{what} = {}", value.show()) }
}

impl Failure {
    /// Adds a symptom, unless there is one.
    pub fn looking(mut self: Box<Self>, symptom: Option<String>) -> Box<Self> {
        self.symptom = self.symptom.take().or(symptom);
        self
    }

    pub fn doubting(mut self: Box<Self>, doubt: Doubt) -> Box<Self> {
        self.doubt = Some(doubt);
        self
    }

    pub fn read(mut self: Box<Self>, section: Section) -> Box<Self> {
        self.section = section;
        self
    }

    /// Points at one of [`Function::parts`], unless another has been pointed at.
    pub fn within(mut self: Box<Self>, part: Function) -> Box<Self> {
        self.part = self.part.or(Some(part));
        self
    }

    /// Blames the likelier of two functions that are only seen together, and names the other.
    pub fn between(mut self: Box<Self>, likelier: Function, other: Function) -> Box<Self> {
        (self.function, self.rival) = (likelier, Some(other));
        self
    }
}
