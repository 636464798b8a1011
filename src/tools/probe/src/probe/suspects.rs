//! Which of the learner's own functions could hold the fault behind a failure.

use super::bench::Failure;
use super::function::Function;
use super::outline::{Definition, Subject, reach};
use crate::section::SKY;

/// Functions of these names are many, and each may be the one that is called.
const SHARED_NAMES: [&str; 5] = ["new", "add", "sub", "mul", "div"];

/// A role, and the learner's function in it, if that is known.
pub type Suspect = (Function, Option<usize>);

pub struct Suspects<'a> {
    pub outline: &'a [Definition],
    /// The functions that the failing test cannot see apart, likeliest first. There is at least one.
    pub tested: Vec<Suspect>,
    /// What they call that has no test.
    pub untested: Vec<usize>,
}

impl<'a> Suspects<'a> {
    pub fn without_outline(failure: &Failure) -> Suspects<'a> {
        let roles = [failure.function].into_iter().chain(failure.rival);
        Suspects {
            outline: &[],
            tested: roles.map(|role| (role, None)).collect(),
            untested: Vec::new(),
        }
    }

    /// `is_cleared` tells the functions that have a test of their own.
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
        let whole = [failure.function].into_iter().chain(failure.rival).chain(constructor);

        let mut tested: Vec<Suspect> = Vec::new();
        for role in failure.part.into_iter().chain(whole.flat_map(Function::parts)) {
            // Only the pages have these parts, so they go by the pages' names.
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
        let has_tested_namesake = |callee: usize| {
            let name = last_word(&outline[callee].name);
            let is_tested = |other: &usize| is_cleared(*other) || suspected.contains(other);
            !SHARED_NAMES.contains(&name)
                && (0..outline.len())
                    .filter(is_tested)
                    .any(|other| last_word(&outline[other].name) == name)
        };
        // The sky is tried first, so a later failure clears it.
        let is_sound_sky = |callee: usize| outline[callee].name == "sky" && failure.section != SKY;
        let is_open =
            |callee| !is_cleared(callee) && !has_tested_namesake(callee) && !is_sound_sky(callee);
        let mut untested = reach(outline, &suspected, is_open);
        untested.retain(|&callee| outline[callee].has_logic && is_open(callee));
        // One in which a slip can be seen is the likeliest.
        let has_slip = |own: &usize| !outline[*own].slips.is_empty();
        tested.extend(
            untested.extract_if(.., |own| has_slip(own)).map(|own| (failure.function, Some(own))),
        );
        tested.sort_by_key(|suspect| !suspect.1.as_ref().is_some_and(has_slip));
        Suspects { outline, tested, untested }
    }

    /// All of them, by their places in the outline.
    pub fn definitions(&self) -> Vec<usize> {
        self.tested.iter().filter_map(|suspect| suspect.1).chain(self.untested.clone()).collect()
    }
}

fn last_word(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}
