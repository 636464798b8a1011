//! Reads one function, or one line of variables.

use std::collections::HashMap;

use super::body::Body;
use super::parsed::{Func, Slot};
use super::tokens::{Token, closing, enclosed, items, outermost};
use super::ty::{SPECIFIERS, Ty};

pub type Aliases = HashMap<String, Ty>;

/// Where the `(` is, if these tokens start with a function.
pub fn parameters_start(tokens: &[Token]) -> Option<usize> {
    let at = outermost(tokens, &["(", "operator", "=", "{", ";"])?;
    match &*tokens[at].text {
        // The first token of the symbol is skipped, since it may be the `(` of `operator()`.
        "operator" => (at + 2..tokens.len()).find(|open| &tokens[*open] == "("),
        "(" if at > 0 => Some(at),
        _ => None,
    }
}

/// The function whose parameters start at `open`, and what comes after it.
pub fn function<'t>(tokens: &'t [Token], open: usize, aliases: &Aliases) -> (Func, &'t [Token]) {
    let start = tokens[..open].iter().position(|token| token == "operator").unwrap_or(open - 1);
    let is_destructor = start > 0 && &tokens[start - 1] == "~";
    let (before, name) = tokens[..open].split_at(start - usize::from(is_destructor));
    let (output, owner) = without_owner(before);
    let (parameters, after) = enclosed(tokens, open);
    let (qualifiers, after) =
        after.split_at(outermost(after, &["{", ":", ";", "="]).unwrap_or(after.len()));
    let trailing = outermost(qualifiers, &["->"]).map(|arrow| &qualifiers[arrow + 1..]);
    let is_type = |token: &&Token| !token.is_any(&["override", "final"]);
    let output: Vec<Token> = trailing.unwrap_or(output).iter().filter(is_type).cloned().collect();
    let (body, after) = body(after);
    let parameters = items(parameters).into_iter().map(|parameter| slot(parameter, aliases));
    let function = Func {
        name: name.iter().map(|token| &*token.text).collect(),
        owner,
        namespace: String::new(),
        parameters: parameters.filter(|slot| slot.ty.name != "void").collect(),
        output: Ty::read(&output, aliases),
        is_static: before.iter().any(|token| token == "static"),
        is_const: qualifiers.first().is_some_and(|token| token == "const"),
        body,
        file: tokens[start].file,
        line: tokens[start].line,
    };
    (function, after)
}

/// Splits `color rt::Camera::` into the type and the last of the scopes.
fn without_owner(mut tokens: &[Token]) -> (&[Token], String) {
    let mut owner = None;
    while let [before @ .., colons] = tokens
        && colons == "::"
    {
        let arguments = before.iter().rposition(|token| token == "<");
        let end = arguments.filter(|_| before.last().is_some_and(|last| last == ">"));
        let Some((scope, rest)) = before[..end.unwrap_or(before.len())].split_last() else { break };
        owner = owner.or(Some(scope.text.clone()));
        tokens = rest;
    }
    (tokens, owner.unwrap_or_default())
}

/// The body with its braces, or the word `default`, or nothing; and what comes after.
fn body(tokens: &[Token]) -> (Body, &[Token]) {
    let mut at = 0;
    while let Some(found) = tokens.get(at..).and_then(|rest| outermost(rest, &["{", ";"])) {
        let (open, close) = (at + found, closing(tokens, at + found));
        let after = tokens.get(close + 1..).unwrap_or_default();
        if &tokens[open] == ";" {
            let tokens =
                tokens[..open].iter().filter(|token| *token == "default").cloned().collect();
            return (Body { tokens, initialisers: 0 }, after);
        } else if open == 0 || tokens[open - 1].is_any(&[")", "}"]) {
            let tokens = tokens[..tokens.len() - after.len()].to_vec();
            return (Body { tokens, initialisers: open }, after);
        }
        // These braces hold a field's first value.
        at = close + 1;
    }
    (Body::default(), &[])
}

/// As in `double x = 0, y = 0, *z`.
pub fn variables(tokens: &[Token], aliases: &Aliases) -> Vec<Slot> {
    let items = items(tokens);
    let Some((first, others)) = items.split_first() else { return Vec::new() };
    let end = outermost(first, &["*", "&", "[", "=", "{"]).unwrap_or(first.len());
    let is_pointer = first.get(end).is_some_and(|token| token.is_any(&["*", "&"]));
    let shared = &first[..if is_pointer { end } else { end.saturating_sub(1) }];
    let others = others.iter().map(|other| slot(&[shared, other].concat(), aliases));
    [slot(first, aliases)].into_iter().chain(others).filter(|slot| !slot.name.is_empty()).collect()
}

fn slot(tokens: &[Token], aliases: &Aliases) -> Slot {
    let (declared, default) =
        tokens.split_at(outermost(tokens, &["=", "{"]).unwrap_or(tokens.len()));
    let (declared, size) = declared.split_at(outermost(declared, &["["]).unwrap_or(declared.len()));
    let (name, ty) = match declared {
        [ty @ .., name]
            if name.is_name()
                && ty.last().is_some_and(|last| last != "::")
                && ty.iter().any(|token| !token.is_any(&SPECIFIERS)) =>
        {
            (name.text.clone(), ty)
        }
        _ => (String::new(), declared),
    };
    let mut ty = Ty::read(ty, aliases);
    if let [_, length, ..] = size {
        ty = ty.inside("array");
        ty.arguments.push(Ty::named(&length.text));
    }
    let value = default.iter().filter(|token| !token.is_any(&["=", "{", "}"])).cloned();
    Slot { name, ty, default: (!default.is_empty()).then(|| value.collect()) }
}
