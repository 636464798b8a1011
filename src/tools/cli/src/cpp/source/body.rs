//! Questions about a function's tokens.

use super::tokens::{Token, enclosed, items, outermost};

#[derive(Clone, Default)]
pub struct Body {
    pub tokens: Vec<Token>,
    /// How many of them come before the `{`.
    pub initialisers: usize,
}

impl Body {
    pub fn has(&self, text: &str) -> bool {
        self.tokens.iter().any(|token| token == text)
    }

    /// The text at this place, which is empty beyond either end.
    pub fn text(&self, at: usize, offset: isize) -> &str {
        at.checked_add_signed(offset).and_then(|at| self.tokens.get(at)).map_or("", |t| &t.text)
    }

    /// Where these texts follow one another.
    pub fn runs(&self, run: &[&str]) -> Vec<usize> {
        let starts_here = |at: &usize| (0..).zip(run).all(|(n, text)| self.text(*at, n) == *text);
        (0..self.tokens.len()).filter(starts_here).collect()
    }

    pub fn has_run(&self, run: &[&str]) -> bool {
        !self.runs(run).is_empty()
    }

    /// Whether the name at this place is a member of something other than `this`.
    pub fn is_of_another(&self, at: usize) -> bool {
        [".", "->"].contains(&self.text(at, -1)) && self.text(at, -2) != "this"
    }

    /// Whether it gives a value to its own variable or field of this name.
    pub fn assigns(&self, name: &str) -> bool {
        self.runs(&[name]).into_iter().any(|at| {
            let is_initialised = at < self.initialisers && ["(", "{"].contains(&self.text(at, 1));
            is_initialised || (self.text(at, 1) == "=" && !self.is_of_another(at))
        })
    }

    /// What follows each `name =`.
    pub fn values_of(&self, name: &str) -> Vec<&[Token]> {
        let value = |at: usize| {
            let rest = &self.tokens[at + 2..];
            &rest[..outermost(rest, &[";", ","]).unwrap_or(rest.len())]
        };
        self.runs(&[name, "="]).into_iter().map(value).collect()
    }

    /// The arguments in each `name(…)`, `name variable(…)` and `<name>(…)`, or in braces.
    pub fn calls_of(&self, name: &str) -> Vec<Vec<&[Token]>> {
        let arguments = |at: usize| {
            let is_skipped = self.tokens.get(at + 1).is_some_and(|t| t.is_name() || t == ">");
            let open = at + 1 + usize::from(is_skipped);
            ["(", "{"].contains(&self.text(open, 0)).then(|| items(enclosed(&self.tokens, open).0))
        };
        self.runs(&[name]).into_iter().filter_map(arguments).collect()
    }
}
