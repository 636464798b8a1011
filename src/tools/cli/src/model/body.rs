//! A function's code as a row of tokens, which reaches inside macro calls as a syntax tree does not.

use super::words::name_matches;

/// Words, numbers, brackets and signs. A string is only its first quote, and a field of the
/// function's own object is always written `self`, `.`, and its name.
pub struct Body {
    pub tokens: Vec<String>,
}

impl Body {
    pub fn has(&self, token: &str) -> bool {
        self.tokens.iter().any(|other| other == token)
    }

    /// Whether a name in it matches the pattern.
    pub fn has_word(&self, pattern: &str) -> bool {
        self.tokens.iter().any(|token| is_name(token) && name_matches(token, pattern))
    }

    /// Whether it calls a function whose name matches the pattern.
    pub fn calls(&self, pattern: &str) -> bool {
        self.tokens.windows(2).any(|run| run[1] == "(" && name_matches(&run[0], pattern))
    }

    /// The numbers that are written in it.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.tokens.iter().filter_map(|token| number(token))
    }

    /// The token this far from this place, which is empty beyond either end.
    pub fn token(&self, at: usize, offset: isize) -> &str {
        at.checked_add_signed(offset).and_then(|at| self.tokens.get(at)).map_or("", String::as_str)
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

    /// Whether it assigns to this field of its own object.
    pub fn assigns(&self, field: &str) -> bool {
        self.has_run(&["self", ".", field, "="])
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

    /// What a variable or a field of this name is given, each time.
    pub fn values_of<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a [String]> {
        let is_given =
            move |at: &usize| self.tokens[*at] == name && ["=", ":"].contains(&self.token(*at, 1));
        (0..self.tokens.len()).filter(is_given).map(|at| {
            let value = self.expression_at(at + 2);
            // After a colon may come a type first.
            value.iter().position(|token| token == "=").map_or(value, |sign| &value[sign + 1..])
        })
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

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

/// The value of a literal such as `0.5`, `1e-3` or `255.999_f64`.
pub fn number(text: &str) -> Option<f64> {
    let digits = text.trim_end_matches("f64").trim_end_matches("f32").replace('_', "");
    // A variable may be called `inf` or `infinity`, which would parse.
    digits.parse().ok().filter(|_| !is_name(text))
}
