//! The globals that a program sets before it uses them. A driver never runs `main`, so a test
//! finds them as they are declared.

use super::bodies::{Bodies, Body};
use crate::model::names::Kind::{Count, Number, Vector};
use crate::model::words::says;
use raysteps_probe::{Definition, reach};

/// A variable, or a function that hands out a reference to one.
pub struct Global {
    pub name: String,
    readers: Vec<usize>,
    /// Those that `main` reaches and that may give it a value.
    setters: Vec<usize>,
}

impl Global {
    pub fn new(name: &str, bodies: &Bodies) -> Global {
        let those_where = |holds: &dyn Fn(&Body, usize) -> bool| -> Vec<usize> {
            let has_one = |own: &usize| {
                let body = &bodies.functions[*own];
                (0..body.tokens.len()).any(|at| is_named(body, at, name) && holds(body, at))
            };
            (0..bodies.functions.len()).filter(has_one).collect()
        };
        let mut setters = those_where(&|body, at| !is_a_draw(body) && may_change(body, at));
        setters.retain(|own| bodies.outline[*own].is_live);
        Global {
            name: name.into(),
            readers: those_where(&|body, at| !only_counts(body, at)),
            setters,
        }
    }
}

/// Of these functions and all that they call, those that read a global which other code sets.
pub fn readers_of_unset<'a>(
    globals: impl IntoIterator<Item = &'a Global>,
    outline: &[Definition],
    called: &[usize],
) -> Vec<usize> {
    let reached = [called, &reach(outline, called, |_| true)].concat();
    let is_unset = |global: &&Global| global.setters.iter().any(|own| !reached.contains(own));
    let readers = globals.into_iter().filter(is_unset).flat_map(|global| &global.readers);
    readers.copied().filter(|own| reached.contains(own)).collect()
}

/// Whether the global is meant here, and not a parameter or a field of the same name.
fn is_named(body: &Body, at: usize, name: &str) -> bool {
    let is_member =
        body.token(at, -1) == "->" || (body.token(at, -1) == "." && body.token(at, -2) != ".");
    body.tokens[at] == name && !is_member && !body.parameters.contains(&name)
}

/// One that gives a number or a vector only moves a generator on, and does not seed it.
fn is_a_draw(body: &Body) -> bool {
    matches!(body.output, Number | Count | Vector)
        && !says(body.name, "main|run|render|init|seed|set|setup|load|parse")
}

/// Whether it is lent out here, or it or a part of it is assigned to or has a method called.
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
    let end = body.tokens[at..].iter().find(|token| [";", "}"].contains(token));
    match [1, 2].map(|offset| body.token(at, offset)) {
        ["+=" | "++", _] => starts_statement(-1),
        [".", "fetch_add"] => starts_statement(-1) && end == Some(&";"),
        [";", _] => body.token(start, -1) == "++" && starts_statement(-2),
        _ => false,
    }
}
