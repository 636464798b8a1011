//! The list of tests that a learner's project fills in.

use std::mem;
use std::panic::Location;

use super::bench::{Bench, Outcome};
use super::design::Design;
use super::function::Function;
use super::isolation;
use super::outline::Subject;
use super::report::Report;
use super::runner::{self, Test};

/// A learner's functions. Give it those that you have, in any order, and [`run`](Probe::run) it.
pub struct Probe<'a> {
    chapter: u32,
    /// Public for the `raysteps` command, which runs the tests itself.
    #[doc(hidden)]
    pub tests: Vec<Test<'a>>,
    /// `design` and `subject` apply to the next test that is added.
    design: Vec<Design>,
    #[doc(hidden)]
    pub subject: Subject,
}

/// Makes `Probe`'s methods from the list in `methods.rs`.
macro_rules! methods {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $input:ty),*) -> $output:ty = $function:ident, $cases:path;)*) => {
        const ORDER: &[&str] = &[$(stringify!($name)),*];

        /// The function that the test of this name is about.
        pub fn function_of(test: &str) -> Option<Function> {
            match test {
                $(stringify!($name) => Some(Function::$function),)*
                "hit_sphere" => Some(Function::HitSphere),
                _ => None,
            }
        }

        /// The names of the parameters of that test's closure.
        pub fn parameters_of(test: &str) -> &'static [&'static str] {
            match test {
                $(stringify!($name) => &[$(stringify!($argument)),*],)*
                "hit_sphere" => parameters_of("first_root"),
                _ => &[],
            }
        }

        /// The types of the parameters of that test's closure, as Rust writes them.
        pub fn parameter_types_of(test: &str) -> &'static [&'static str] {
            match test {
                $(stringify!($name) => &[$(stringify!($input)),*],)*
                _ => &[],
            }
        }

        impl<'a> Probe<'a> {
            $($(#[$doc])*
            pub fn $name(&mut self, function: impl Fn($($input),*) -> $output + 'a) {
                let rank = ORDER.iter().position(|name| *name == stringify!($name));
                let cases = Box::new(move |bench: &Bench| $cases(bench, &function));
                self.push(rank.unwrap_or_default(), Function::$function, cases);
            })*

            /// Adds the test of this name, for a function that is called by sending messages.
            #[doc(hidden)]
            pub fn connect(&mut self, test: &str, call: impl Fn(Message, &dyn Fn(&mut Message)) + 'a) {
                match test {
                    $(stringify!($name) => self.$name(move |$($argument),*| {
                        let (mut _request, result) = (Message::default(), Cell::new(None));
                        $($argument.put(&mut _request);)*
                        call(_request, &|reply| result.set(Some(Wire::take(reply))));
                        result.into_inner().expect("a call that returns has read its reply")
                    }),)*
                    _ => {}
                }
            }
        }
    };
}

impl<'a> Probe<'a> {
    /// An empty list, for a project that has reached this chapter.
    pub fn chapter(chapter: u32) -> Probe<'a> {
        Probe { chapter, tests: Vec::new(), design: Vec::new(), subject: Subject::default() }
    }

    /// Makes the next test allow for these choices: `tests.given(&[Design::NoRange]).sphere_hit(…)`.
    pub fn given(&mut self, design: &[Design]) -> &mut Probe<'a> {
        self.design = design.to_vec();
        self
    }

    /// Runs the tests from a `#[test]` function, and panics with the report of the first failure.
    ///
    /// The tests run in another process, so endless loops and stack overflows are reported too.
    #[track_caller]
    pub fn run(self) {
        let caller = Location::caller();
        match isolation::is_worker_for(caller) {
            Some(true) => isolation::work(self.chapter, &self.tests),
            Some(false) => return,
            None => {}
        }
        let failure = isolation::supervise(caller).expect("the function tests could not be run");
        if let Some(report) = failure {
            panic!("\n{report}");
        }
    }

    /// Runs the tests in this process, and gives the report of the first failure.
    pub fn first_failure(self) -> Option<Report> {
        runner::run(&self.tests, &Bench::new(self.chapter, &|_| {}), &[]).report
    }

    pub(super) fn push(
        &mut self,
        rank: usize,
        function: Function,
        cases: Box<dyn Fn(&Bench) -> Outcome + 'a>,
    ) {
        let (design, subject) = (mem::take(&mut self.design), mem::take(&mut self.subject));
        let place = self.tests.partition_point(|earlier| earlier.rank <= rank);
        self.tests.insert(place, Test { rank, function, design, subject, cases });
    }
}
