//! Who calls whom. A call is known only by its name, so this errs toward too many.

use super::parsed::{Func, Source};
use raysteps_probe::{Definition, reach};

const OPERATORS: [&str; 9] = ["+", "-", "*", "/", "+=", "-=", "*=", "/=", "["];
/// A function with none of these only stores or hands out what it is given.
const LOGIC: [&str; 14] =
    ["+", "-", "*", "/", "+=", "-=", "*=", "/=", "<", ">", "<=", ">=", "?", "if"];

impl Source {
    /// `files` are the paths that places are given with.
    pub fn outline(&self, files: &[String]) -> Vec<Definition> {
        let definition = |function: &Func| {
            let inside = function.body.tokens.iter().skip(function.body.initialisers);
            let callees = self.numbered().filter(|(_, callee)| self.may_call(function, callee));
            let has_call = inside.into_iter().any(|token| token == "(");
            Definition {
                name: function.full_name(),
                place: format!("{}:{}", files[function.file], function.line),
                calls: callees.map(|(number, _)| number).collect(),
                has_logic: has_call || function.body.tokens.iter().any(|t| t.is_any(&LOGIC)),
                is_live: false,
                slips: Vec::new(),
            }
        };
        let mut outline: Vec<Definition> = self.functions.iter().map(definition).collect();
        let mains = self.numbered().filter(|(_, function)| function.full_name() == "main");
        let mains: Vec<usize> = mains.map(|(number, _)| number).collect();
        for live in [reach(&outline, &mains, |_| true), mains].concat() {
            outline[live].is_live = true;
        }
        outline
    }

    fn may_call(&self, caller: &Func, callee: &Func) -> bool {
        let body = &caller.body;
        match callee.symbol().map(|symbol| symbol.trim_end_matches(']')) {
            // One operator may be written in terms of another, and then it matters which.
            Some(symbol) if caller.symbol().is_some() => {
                body.runs(&[symbol]).into_iter().any(|at| self.has_object_beside(caller, at))
            }
            Some(symbol) => OPERATORS.contains(&symbol) && body.has(symbol),
            None => {
                let fits = |arguments: &Vec<_>| {
                    (callee.required()..=callee.parameters.len()).contains(&arguments.len())
                };
                // As in `camera cam;`.
                let is_declared =
                    || body.runs(&[&callee.name]).iter().any(|at| body.text(*at, 2) == ";");
                body.calls_of(&callee.name).iter().any(fits)
                    || (callee.is_constructor() && callee.required() == 0 && is_declared())
            }
        }
    }

    /// Whether the operator at this place has a whole object on one side, and not just numbers.
    fn has_object_beside(&self, function: &Func, at: usize) -> bool {
        let body = &function.body;
        let is_object = |name: &str| {
            let is_class = |ty: &str| ty == "auto" || self.class(ty).is_some();
            name == "this"
                || function.parameters.iter().any(|p| p.name == name && is_class(&p.ty.name))
                || body
                    .runs(&[name])
                    .into_iter()
                    .any(|at| is_class(body.text(at, -1)) && name != "(")
        };
        let is_whole = ![".", "->", "["].contains(&body.text(at, 2));
        let is_dereference = body.text(at, 0) == "*" && body.text(at, 1) == "this";
        let is_whole_this = body.text(at, 1) == "*" && body.text(at, 2) == "this";
        !is_dereference
            && (is_object(body.text(at, -1))
                || is_whole_this
                || (body.text(at, -1) == ")" && body.text(at, -2) == "this")
                || (is_object(body.text(at, 1)) && is_whole))
    }
}
