//! Runs the checks of one function: keeps its current input, and makes failures that quote it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};

use super::design::Design;
use super::function::Function;
use super::plain::{Line, Triple};
use super::statistics::{DRAWS, is_plausible, percent, share};
use super::symptom;
use super::triple::{Show, all_close, close, unit};
use crate::language::pick;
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
    /// Another function whose mistake could give the same result.
    pub alternative: Option<Function>,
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
    /// The behaviour is a valid design, provided that this other function passes.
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

/// The result of a check. The failure is boxed, since passing is the usual case.
pub type Outcome<T = ()> = Result<T, Box<Failure>>;

/// The state of a test run: the current function and input, for a failure to quote.
pub struct Bench<'a> {
    /// The chapter that the code has reached.
    pub chapter: u32,
    /// The functions that have tests in this run.
    pub tested: OnceLock<Vec<Function>>,
    call: Mutex<Call>,
    /// Rises with every call, so that one which never returns can be told from many slow ones.
    pub calls: AtomicUsize,
    /// Called before each new input is used, in case that input ends the process.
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

    /// Whether the function being tested was written with this design choice.
    pub fn has(&self, choice: Design) -> bool {
        self.call().design.contains(&choice)
    }

    /// Whether this run has a test of that function.
    pub fn has_test(&self, function: Function) -> bool {
        self.tested.get().is_some_and(|all| all.contains(&function))
    }

    /// Names the section to read about the failures that follow.
    pub fn set_section(&self, section: Section) {
        self.call().section = section;
    }

    /// The ray, with a unit direction if the learner's code relies on that.
    pub fn ray(&self, line: Line) -> Line {
        if self.has(Design::UnitRays) { Line::new(line.origin, unit(line.direction)) } else { line }
    }

    /// Like [`Bench::set_input`], for an input of several parts. Each is a whole clause.
    pub fn set_inputs(&self, clauses: &[String]) {
        self.set_input(clauses.join(pick("; ", "；")));
    }

    /// Describes the input of the calls that follow.
    pub fn set_input(&self, input: impl Into<String>) {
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

    /// A counter-example for the current input. Each text is a whole sentence or a value.
    pub fn failure(&self, got: &str, expected: &str, why: &str) -> Box<Failure> {
        let Call { function, input, section, .. } = self.call().clone();
        Box::new(Failure {
            function,
            input,
            got: got.into(),
            expected: expected.into(),
            why: why.into(),
            symptom: None,
            alternative: None,
            part: None,
            section,
            doubt: None,
        })
    }

    /// Fails unless the number is close to the one that is expected.
    pub fn number(&self, what: Quantity, got: f64, expected: f64, why: &str) -> Outcome {
        if close(got, expected) {
            return Ok(());
        }
        let failure = self.failure(&what.state(&got), &what.state(&expected), why);
        Err(failure.with_symptom(symptom::of_number(got, expected)))
    }

    /// Like [`Bench::number`], for a vector.
    pub fn triple(&self, what: Quantity, got: Triple, expected: Triple, why: &str) -> Outcome {
        if all_close(got, expected) {
            return Ok(());
        }
        let failure = self.failure(&what.state(&got), &what.state(&expected), why);
        Err(failure.with_symptom(symptom::of_triple(got, expected)))
    }

    /// Fails unless the share of the draws for which `holds` is true fits this `chance`.
    /// `got` is a whole sentence, in which `N%` stands for the share that was seen.
    pub fn share<T>(
        &self,
        draws: &[T],
        holds: impl Fn(&T) -> bool,
        chance: f64,
        got: &str,
        why: &str,
    ) -> Outcome {
        let seen = share(draws, holds);
        if is_plausible(seen, chance, draws.len()) {
            return Ok(());
        }
        Err(self.failure(&got.replace("N%", &percent(seen)), &about(chance), why))
    }
}

/// What is expected of a share that has this chance.
pub fn about(chance: f64) -> String {
    say!("about {}", "这个比例应该在 {} 左右", percent(chance))
}

/// Which part of a function's result is compared.
#[derive(Clone, Copy)]
pub enum Quantity {
    Whole,
    T,
    Origin,
    Direction,
    UnitDirection,
    Point,
    Normal,
    Albedo,
    Attenuation,
    DistanceBehindLens,
    PointInFocus,
}

impl Quantity {
    /// A whole clause that gives this quantity's value.
    pub fn state(self, value: &dyn Show) -> String {
        let value = value.show();
        match self {
            Self::Whole => value,
            Self::T => format!("t = {value}"),
            Self::Origin => say!("origin = {value}", "光线的起点是 {value}"),
            Self::Direction => say!("direction = {value}", "光线的方向是 {value}"),
            Self::UnitDirection => say!("unit direction = {value}", "光线的单位方向是 {value}"),
            Self::Point => say!("point = {value}", "交点是 {value}"),
            Self::Normal => say!("normal = {value}", "法线是 {value}"),
            Self::Albedo => say!("albedo = {value}", "反照率是 {value}"),
            Self::Attenuation => say!("attenuation = {value}", "衰减是 {value}"),
            Self::DistanceBehindLens => {
                say!("a start {value} behind the lens", "光线的起点在镜头后方 {value} 处")
            }
            Self::PointInFocus => say!(
                "a ray that reaches {value} at the distance of focus",
                "光线在对焦距离上经过 {value}"
            ),
        }
    }
}

impl Failure {
    /// Adds a symptom, unless the failure already has one.
    pub fn with_symptom(mut self: Box<Self>, symptom: Option<String>) -> Box<Self> {
        self.symptom = self.symptom.take().or(symptom);
        self
    }

    pub fn with_doubt(mut self: Box<Self>, doubt: Doubt) -> Box<Self> {
        self.doubt = Some(doubt);
        self
    }

    /// If `may_be_meant`, marks the difference as one that the learner may have chosen.
    pub fn excused_if(self: Box<Self>, may_be_meant: bool) -> Box<Self> {
        if may_be_meant { self.with_doubt(Doubt::OwnChoice) } else { self }
    }

    pub fn in_section(mut self: Box<Self>, section: Section) -> Box<Self> {
        self.section = section;
        self
    }

    /// Names the likeliest of [`Function::parts`], unless one has been named already.
    pub fn in_part(mut self: Box<Self>, part: Function) -> Box<Self> {
        self.part = self.part.or(Some(part));
        self
    }

    /// Blames the likelier of two functions that are only seen together, and names the other.
    pub fn blame_either(mut self: Box<Self>, likelier: Function, other: Function) -> Box<Self> {
        (self.function, self.alternative) = (likelier, Some(other));
        self
    }
}
