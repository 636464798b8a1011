//! A function's code as a row of tokens, which reaches inside macro calls as a syntax tree does not.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;

pub struct Body {
    /// Words, numbers, brackets and signs. A string is only its first quote.
    pub tokens: Vec<String>,
}

impl Body {
    pub fn new(code: &impl ToTokens) -> Body {
        let mut tokens = Vec::new();
        flatten(code.to_token_stream(), &mut tokens);
        Body { tokens }
    }

    pub fn has(&self, token: &str) -> bool {
        self.tokens.iter().any(|other| other == token)
    }

    /// Whether these tokens come one after another.
    pub fn has_run(&self, run: &[&str]) -> bool {
        self.tokens.windows(run.len()).any(|window| window == run)
    }

    /// The names that follow `self.`, other than methods, each with whether it is assigned to there.
    pub fn own_fields(&self) -> impl Iterator<Item = (&str, bool)> {
        let uses =
            self.tokens.windows(4).filter(|run| run[0] == "self" && run[1] == "." && run[3] != "(");
        uses.map(|run| (&*run[2], run[3] == "="))
    }

    /// The arguments of each call to this path, or the fields of each literal of it.
    pub fn arguments_of(&self, path: &[&str]) -> Vec<Vec<&[String]>> {
        let is_call = |at: &usize| {
            self.tokens[at - path.len()..*at] == *path && ["(", "{"].contains(&&*self.tokens[*at])
        };
        let arguments = |open: usize| {
            let (mut all, mut at) = (Vec::new(), open);
            while at == open || self.tokens.get(at).is_some_and(|token| token == ",") {
                all.push(self.expression_at(at + 1));
                at += all[all.len() - 1].len() + 1;
            }
            all.retain(|argument: &&[String]| !argument.is_empty());
            all
        };
        (path.len()..self.tokens.len()).filter(is_call).map(arguments).collect()
    }

    /// All that is in the round brackets after this place, if there are any.
    pub fn arguments_after(&self, at: usize) -> &[String] {
        let [open, inside @ ..] = &self.tokens[at + 1..] else { return &[] };
        let mut depth = i32::from(open == "(");
        let is_inside = |token: &&String| {
            depth += i32::from(depth > 0 && *token == "(") - i32::from(*token == ")");
            depth > 0
        };
        &inside[..inside.iter().take_while(is_inside).count()]
    }

    /// What a variable or a field of this name is first given.
    pub fn assigned_to(&self, name: &str) -> Option<&[String]> {
        let is_given = |run: &[String]| run[0] == name && ["=", ":"].contains(&&*run[1]);
        let value = self.expression_at(self.tokens.windows(2).position(is_given)? + 2);
        // After a colon may come a type first.
        Some(value.iter().position(|token| token == "=").map_or(value, |sign| &value[sign + 1..]))
    }

    /// The tokens from here to the next comma, semicolon or closing bracket.
    fn expression_at(&self, start: usize) -> &[String] {
        let (rest, mut depth) = (&self.tokens[start.min(self.tokens.len())..], 0);
        let is_end = |token: &String| {
            depth += i32::from("([{".contains(&**token)) - i32::from(")]}".contains(&**token));
            depth < 0 || (depth == 0 && ",;".contains(&**token))
        };
        &rest[..rest.iter().position(is_end).unwrap_or(rest.len())]
    }
}

fn flatten(stream: TokenStream, tokens: &mut Vec<String>) {
    let mut is_joined = false;
    for tree in stream {
        let text = match &tree {
            TokenTree::Group(group) => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    _ => ["(", ")"],
                };
                tokens.push(open.into());
                flatten(group.stream(), tokens);
                close.into()
            }
            other if other.to_string().contains('"') => '"'.into(),
            other => other.to_string(),
        };
        match tokens.last_mut() {
            // `::`, `==`, `+=` and the like are one token, but `*-` is two.
            Some(last) if is_joined && (text == "=" || (text == ":" && last == ":")) => {
                *last += &text
            }
            _ => tokens.push(text),
        }
        is_joined = matches!(tree, TokenTree::Punct(sign) if sign.spacing() == Spacing::Joint);
    }
}
