//! A learner's functions and who calls whom, in whatever language they are written.

use super::function::Function;

/// One of the learner's functions.
#[derive(Clone)]
pub struct Definition {
    /// The name as the learner wrote it, with its type: `World::hit`.
    pub name: String,
    /// The file and line, as in `src/world.rs:42`.
    pub place: String,
    /// The functions that it may call, by their places in the outline.
    pub calls: Vec<usize>,
    /// Whether it does more than store or hand out what it is given.
    pub has_logic: bool,
    /// Whether `main` may reach it.
    pub is_live: bool,
    /// Slips that can be seen in its text, each with its place. They count only once a test fails.
    pub slips: Vec<String>,
}

/// Which of the learner's functions a test goes through.
#[derive(Clone, Default)]
pub struct Subject {
    /// The function that is tested, and those that make or read its values, each with its role.
    pub parts: Vec<(Function, usize)>,
    /// Whether the function may have been misidentified, or be called in the wrong way. A pass then
    /// shows that the guess was right, and a failure shows nothing by itself.
    pub is_guess: bool,
    /// Functions that the test calls and that may lack a material, or a global that `main` sets. A
    /// pass shows that they did without, and a failure shows nothing.
    pub unprovided: Vec<usize>,
    /// The index under which the `raysteps` command found this test.
    pub finding: usize,
}

impl Subject {
    /// Whether a failure of its test would show a mistake.
    pub fn is_sure(&self) -> bool {
        !self.is_guess && self.unprovided.is_empty()
    }

    /// The learner's functions in this role.
    pub fn playing(&self, role: Function) -> impl Iterator<Item = usize> {
        self.parts.iter().filter(move |part| part.0 == role).map(|part| part.1)
    }
}

/// All that `from` call, nearest first. Calls are followed only through those that `enters` allows.
pub fn reach(outline: &[Definition], from: &[usize], enters: impl Fn(usize) -> bool) -> Vec<usize> {
    let (mut found, mut next) = (from.to_vec(), 0);
    while let Some(&caller) = found.get(next) {
        if next < from.len() || enters(caller) {
            for callee in &outline[caller].calls {
                if !found.contains(callee) {
                    found.push(*callee);
                }
            }
        }
        next += 1;
    }
    found.split_off(from.len())
}
