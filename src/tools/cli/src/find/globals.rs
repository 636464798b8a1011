//! The globals that a program sets before it uses them. A driver never runs `main`, so a test
//! finds them as they are declared.

use super::roles::Roles;
use crate::model::names::Kind::{Count, Generator, Number, Vector};
use crate::model::words::name_matches;
use crate::model::{Body, Func, Program, Ty};

/// Who reads and who sets each global of a program.
pub struct Globals<'a> {
    program: &'a Program,
    all: Vec<Global<'a>>,
}

/// A variable, or a function that hands out a reference to one.
struct Global<'a> {
    name: &'a str,
    readers: Vec<usize>,
    /// The functions that `main` reaches and that may give it a value.
    setters: Vec<usize>,
}

impl<'a> Globals<'a> {
    pub fn new(roles: &Roles<'a>) -> Globals<'a> {
        let program = roles.program;
        // A reference that is borrowed from no parameter is to a global.
        let lends_one =
            |own: &&Func| own.parameters.is_empty() && matches!(own.output, Ty::Reference(..));
        let lenders =
            program.functions.iter().filter(lends_one).map(|own| (&own.name, &own.output));
        let named = program.globals.iter().map(|global| (&global.name, &global.ty)).chain(lenders);
        // A library's generator works with any seed.
        let works_unset = |ty: &Ty| {
            roles.kind(ty) == Generator && ty.core().id().is_none() && ty.nullable().is_none()
        };
        let all =
            named.filter(|(_, ty)| !works_unset(ty)).map(|(name, _)| Global::new(name, roles));
        Globals { program, all: all.collect() }
    }

    /// Notes that the tests from now on give this global its value.
    pub fn mark_as_set(&mut self, name: &str) {
        self.all.retain(|global| global.name != name);
    }

    /// Of these functions and all that they call, those that read a global which other code sets.
    pub fn readers_of_unset(&self, called: &[usize]) -> Vec<usize> {
        let reached: Vec<usize> =
            self.program.with_callees(called).map(|callee| callee.0).collect();
        let is_unset = |global: &&Global| global.setters.iter().any(|own| !reached.contains(own));
        let readers = self.all.iter().filter(is_unset).flat_map(|global| &global.readers);
        readers.copied().filter(|own| reached.contains(own)).collect()
    }
}

impl<'a> Global<'a> {
    fn new(name: &'a str, roles: &Roles) -> Global<'a> {
        let mut global = Global { name, readers: Vec::new(), setters: Vec::new() };
        for (number, function) in roles.program.numbered() {
            let body = &function.body;
            let uses = (0..body.tokens.len()).filter(|at| is_named(function, *at, name));
            // One that gives a number or a vector only moves a generator on, and does not seed it.
            let is_a_draw = || {
                matches!(roles.kind(&function.output), Number | Count | Vector)
                    && !name_matches(
                        &function.name,
                        "main|run|render|init|seed|set|setup|load|parse",
                    )
            };
            if uses.clone().any(|at| may_change(body, at))
                && roles.program.is_live(number)
                && !is_a_draw()
            {
                global.setters.push(number);
            }
            if uses.clone().any(|at| !only_counts(body, at)) {
                global.readers.push(number);
            }
        }
        global
    }
}

/// Whether the global is meant at this place, and not a parameter or a field of the same name.
fn is_named(Func { body, parameters, .. }: &Func, at: usize, name: &str) -> bool {
    let is_member =
        body.token(at, -1) == "->" || (body.token(at, -1) == "." && body.token(at, -2) != ".");
    body.tokens[at] == name && !is_member && parameters.iter().all(|it| it.name != name)
}

/// Whether the global is lent out at this place, or it or a part of it is assigned to or has a method called.
fn may_change(body: &Body, at: usize) -> bool {
    // The last two are from `std::cin >> size` and `addr_of_mut!(SIZE)`.
    let is_lent = ["&", "mut"].contains(&body.token(at, -1))
        || [body.token(at, -2), body.token(at, -1)] == [">", ">"]
        || body.token(at, -3) == "addr_of_mut";
    let mut end = at;
    loop {
        end += match [1, 2, 3].map(|offset| body.token(end, offset)) {
            ["." | "->", _, "(" | "::"] | ["=", ..] => return true,
            ["." | "->", ..] | ["(", ")", _] => 2,
            ["[", ..] => 1 + body.tokens[end + 1..].iter().take_while(|it| **it != "]").count(),
            _ => return is_lent,
        };
    }
}

/// A count that is only added to, as of the rays that were traced, changes no answer.
fn only_counts(body: &Body, at: usize) -> bool {
    let mut start = at;
    while start >= 2 && body.token(start, -1) == "::" {
        start -= 2;
    }
    let starts_statement = |offset| ["{", "}", ";"].contains(&body.token(start, offset));
    let end = body.tokens[at..].iter().map(String::as_str).find(|it| [";", "}"].contains(it));
    match [1, 2].map(|offset| body.token(at, offset)) {
        ["+=" | "++", _] => starts_statement(-1),
        [".", "fetch_add"] => starts_statement(-1) && end == Some(";"),
        [";", _] => body.token(start, -1) == "++" && starts_statement(-2),
        _ => false,
    }
}
