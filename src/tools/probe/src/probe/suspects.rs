//! Which of the learner's own functions could hold the fault behind a failure.

use super::bench::Failure;
use super::function::Function;
use super::outline::{Definition, Subject, reach};
use crate::section::SKY;

/// Many types have functions of these names, so a test of one says nothing of the others.
const SHARED_NAMES: [&str; 5] = ["new", "add", "sub", "mul", "div"];

/// A function of the tutorial, and the learner's version as an index into the outline, if known.
pub type Suspect = (Function, Option<usize>);

pub struct Suspects<'a> {
    pub outline: &'a [Definition],
    /// The functions that the failing test cannot tell apart, likeliest first. Never empty.
    pub tested: Vec<Suspect>,
    /// The functions that those in `tested` call, and that have no test.
    pub untested: Vec<usize>,
}

impl<'a> Suspects<'a> {
    pub fn without_outline(failure: &Failure) -> Suspects<'a> {
        let roles = [failure.function].into_iter().chain(failure.alternative);
        Suspects {
            outline: &[],
            tested: roles.map(|role| (role, None)).collect(),
            untested: Vec::new(),
        }
    }

    /// `is_cleared` says whether a function of the outline has a test of its own.
    pub fn new(
        failure: &Failure,
        subject: &Subject,
        outline: &'a [Definition],
        is_cleared: &dyn Fn(usize) -> bool,
    ) -> Suspects<'a> {
        let own: Vec<usize> = subject.parts.iter().map(|part| part.1).collect();
        let called = reach(outline, &own, |callee| !is_cleared(callee));
        let constructor = failure.function.constructor();
        let constructor =
            constructor.filter(|role| subject.playing(*role).any(|own| outline[own].has_logic));
        let whole = [failure.function].into_iter().chain(failure.alternative).chain(constructor);

        let mut tested: Vec<Suspect> = Vec::new();
        for role in failure.part.into_iter().chain(whole.flat_map(Function::parts)) {
            // Only this tutorial splits functions into these parts, so its names find them.
            let is_part =
                |own: &usize| last_word(&outline[*own].name) == last_word(role.facts().name);
            let as_part = own
                .iter()
                .chain(&called)
                .copied()
                .filter(|own| role > Function::RayColor && is_part(own));
            for found in subject.playing(role).chain(as_part) {
                if !tested.iter().any(|suspect| suspect.1 == Some(found)) {
                    tested.push((role, Some(found)));
                }
            }
        }
        if tested.is_empty() {
            tested.push((failure.function, own.first().copied()));
        }

        let suspected: Vec<usize> = tested.iter().filter_map(|suspect| suspect.1).collect();
        // A call is only known by its name, so `hit` may seem to call every other `hit`.
        let shares_tested_name = |callee: usize| {
            let name = last_word(&outline[callee].name);
            let is_tested = |other: &usize| is_cleared(*other) || suspected.contains(other);
            !SHARED_NAMES.contains(&name)
                && (0..outline.len())
                    .filter(is_tested)
                    .any(|other| last_word(&outline[other].name) == name)
        };
        // The sky is tried first, so a later failure clears it.
        let is_cleared_sky =
            |callee: usize| outline[callee].name == "sky" && failure.section != SKY;
        let is_unchecked =
            |callee| !is_cleared(callee) && !shares_tested_name(callee) && !is_cleared_sky(callee);
        let mut untested = reach(outline, &suspected, is_unchecked);
        untested.retain(|&callee| outline[callee].has_logic && is_unchecked(callee));
        // A function with a slip that shows in its source is the likeliest.
        let has_slip = |own: &usize| !outline[*own].slips.is_empty();
        tested.extend(
            untested.extract_if(.., |own| has_slip(own)).map(|own| (failure.function, Some(own))),
        );
        tested.sort_by_key(|suspect| !suspect.1.as_ref().is_some_and(has_slip));
        Suspects { outline, tested, untested }
    }

    /// Every suspect, as an index into the outline.
    pub fn definitions(&self) -> Vec<usize> {
        self.tested.iter().filter_map(|suspect| suspect.1).chain(self.untested.clone()).collect()
    }
}

fn last_word(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}
