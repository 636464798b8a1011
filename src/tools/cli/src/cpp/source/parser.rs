//! Walks through namespaces and classes, one declaration at a time.

use std::collections::HashMap;

use super::declarations::{self, Aliases};
use super::parsed::{Class, Func, Source};
use super::tokens::{Token, enclosed, items, outermost};
use super::ty::Ty;

const ACCESS: [&str; 3] = ["public", "private", "protected"];
const CLASS_KEYS: [&str; 3] = ["class", "struct", "union"];
/// Scopes within scopes. No tracer has more, and a file of nothing but braces must not overflow us.
const MOST_NESTING: usize = 32;

#[derive(Clone, Default)]
struct Scope {
    /// As in `::rt::`.
    path: String,
    /// The place of the class that it is, if it is one.
    class: Option<usize>,
    /// Only the first member of a union counts, since the others are the same memory.
    is_union: bool,
    nesting: usize,
}

struct Parser<'a> {
    all: &'a [Token],
    aliases: Aliases,
    /// What a template's parameter is taken for.
    scalar: &'static str,
    source: Source,
}

impl Source {
    pub fn parse(tokens: &[Token]) -> Source {
        let all = &without_attributes(tokens);
        let mut parser =
            Parser { all, aliases: HashMap::new(), scalar: "double", source: Source::default() };
        parser.scope(all, &Scope { path: "::".into(), ..Scope::default() });
        parser.source.join_up();
        parser.source
    }

    /// Gives each definition what only its declaration says.
    fn join_up(&mut self) {
        for function in self.functions.iter_mut().chain(&mut self.declared) {
            let is_class = |class: &Class| class.name == function.owner;
            if !function.owner.is_empty() && !self.classes.iter().any(is_class) {
                function.namespace += &(std::mem::take(&mut function.owner) + "::");
            }
        }
        for function in &mut self.functions {
            let Some(declared) = self.declared.iter().find(|one| one.is_same_as(function)) else {
                continue;
            };
            function.is_static |= declared.is_static;
            for (own, declared) in function.parameters.iter_mut().zip(&declared.parameters) {
                own.default = own.default.take().or(declared.default.clone());
            }
        }
    }
}

fn without_attributes(mut tokens: &[Token]) -> Vec<Token> {
    let mut kept = Vec::new();
    while let [token, rest @ ..] = tokens {
        tokens = match rest.first() {
            Some(next) if token == "[" && next == "[" => enclosed(tokens, 0).1,
            _ if token.is_any(&["__attribute__", "alignas"]) => enclosed(rest, 0).1,
            _ => {
                kept.push(token.clone());
                rest
            }
        };
    }
    kept
}

/// What comes before the next `;`, and what comes after it.
fn statement(tokens: &[Token]) -> (&[Token], &[Token]) {
    outermost(tokens, &[";"]).map_or((tokens, &[]), |end| (&tokens[..end], &tokens[end + 1..]))
}

impl Parser<'_> {
    fn scope(&mut self, mut tokens: &[Token], scope: &Scope) {
        let fields = |parser: &Parser| scope.class.map(|at| parser.source.classes[at].fields.len());
        let before = fields(self);
        while !tokens.is_empty() && scope.nesting < MOST_NESTING {
            if scope.is_union && fields(self) != before {
                return;
            }
            tokens = self.declaration(tokens, scope, false);
        }
    }

    /// Reads one, and gives what comes after it.
    fn declaration<'t>(
        &mut self,
        tokens: &'t [Token],
        scope: &Scope,
        is_generic: bool,
    ) -> &'t [Token] {
        let brace = outermost(tokens, &["{", ";", "(", "="]).filter(|at| &tokens[*at] == "{");
        match (tokens, brace) {
            ([first, rest @ ..], _) if first.is_any(&ACCESS) || first.is_any(&[":", ";", "}"]) => {
                rest
            }
            ([first, rest @ ..], _) if first == "template" && !is_generic => {
                let (parameters, after) = enclosed(rest, 0);
                self.stand_in_for(parameters, after);
                self.declaration(after, scope, true)
            }
            ([first, named @ ..], Some(brace)) if first.is_any(&["namespace", "extern"]) => {
                let names = named[..brace - 1].iter().filter(|token| token.is_name());
                let path = names.fold(scope.path.clone(), |path, name| path + &name.text + "::");
                let (inside, after) = enclosed(tokens, brace);
                self.scope(inside, &Scope { path, nesting: scope.nesting + 1, ..scope.clone() });
                after
            }
            ([first, ..], Some(brace)) if first.is_any(&CLASS_KEYS) => {
                self.class(tokens, brace, scope, is_generic)
            }
            ([first, rest @ ..], Some(brace)) if first == "typedef" => {
                self.class(rest, brace - 1, scope, is_generic)
            }
            ([first, rest @ ..], _) if first.is_any(&["using", "typedef", "enum"]) => {
                let (words, after) = statement(rest);
                let alias = match words {
                    [name, equals, ty @ ..] if equals == "=" => Some((name, ty)),
                    [ty @ .., name] if first == "typedef" => Some((name, ty)),
                    _ => None,
                };
                let alias =
                    alias.map(|(name, ty)| (name.text.clone(), Ty::read(ty, &self.aliases)));
                self.aliases.extend(alias);
                after
            }
            _ => self.function_or_variables(tokens, scope),
        }
    }

    /// A template's parameters are taken for numbers: `float`, if a class is ever given that.
    fn stand_in_for(&mut self, parameters: &[Token], declaration: &[Token]) {
        if let [key, name, ..] = declaration
            && key.is_any(&CLASS_KEYS)
            && self.all.windows(3).any(|run| run[0].text == name.text && &run[2] == "float")
        {
            self.scalar = "float";
        }
        for parameter in items(parameters).iter().filter_map(|parameter| parameter.get(1)) {
            self.aliases.insert(parameter.text.clone(), Ty::named(self.scalar));
        }
    }

    fn class<'t>(
        &mut self,
        tokens: &'t [Token],
        brace: usize,
        scope: &Scope,
        is_generic: bool,
    ) -> &'t [Token] {
        let ((inside, after), head) = (enclosed(tokens, brace), &tokens[..brace]);
        let (variables, after) = statement(after);
        let mut inner = Scope { nesting: scope.nesting + 1, ..scope.clone() };
        inner.is_union = &tokens[0] == "union";
        // One with no name goes by its `typedef`'s, or lends its members to the class around it.
        let tag = head.get(1).filter(|name| name.is_name());
        if let Some(name) = tag.or(variables.first()) {
            let bases = outermost(head, &[":"]).map(|colon| items(&head[colon + 1..]));
            let bases = bases.unwrap_or_default().into_iter();
            // The key tells it from a variable or a function of the same name.
            let key = if tag.is_some() { &tokens[0].text } else { "" };
            let arguments = if is_generic { format!("<{}>", self.scalar) } else { String::new() };
            inner.path = format!("{}{}{arguments}::", scope.path, name.text);
            inner.class = Some(self.source.classes.len());
            self.source.classes.push(Class {
                name: name.text.clone(),
                path: format!("{key} {}", inner.path.trim_end_matches(':')),
                bases: bases.map(|base| Ty::read(base, &self.aliases).name).collect(),
                fields: Vec::new(),
            });
        }
        self.scope(inside, &inner);
        after
    }

    fn function_or_variables<'t>(&mut self, tokens: &'t [Token], scope: &Scope) -> &'t [Token] {
        let class = scope.class.map(|at| &mut self.source.classes[at]);
        let Some(open) = declarations::parameters_start(tokens) else {
            let (words, after) = statement(tokens);
            let variables = declarations::variables(words, &self.aliases);
            match class {
                Some(_) if words.iter().any(|word| word == "friend") => {}
                Some(_) if words.iter().any(|word| word == "static") => {
                    self.source.static_members.extend(variables)
                }
                Some(class) => class.fields.extend(variables),
                None => self.source.globals.extend(variables),
            }
            return after;
        };
        let (mut function, after) = declarations::function(tokens, open, &self.aliases);
        if !tokens[..open].iter().any(|token| token == "friend") {
            function.namespace = scope.path.clone();
            function.owner = class.map_or(function.owner, |class| class.name.clone());
        }
        self.keep(function);
        after
    }

    fn keep(&mut self, function: Func) {
        // A header with no guard may be read twice.
        let is_again = |other: &Func| {
            (other.file, other.line) == (function.file, function.line)
                && other.is_same_as(&function)
        };
        if function.body.tokens.is_empty() {
            self.source.declared.push(function);
        } else if !self.source.functions.iter().any(is_again) {
            self.source.functions.push(function);
        }
    }
}
