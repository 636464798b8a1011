//! Splits C++ into tokens, before or after the preprocessor.

/// `>>` is left as two, since it mostly ends two templates.
const PAIRS: [&str; 15] =
    ["::", "->", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "<<"];

#[derive(Clone)]
pub struct Token {
    pub text: String,
    /// The number that the caller of [`lex`] has given its file.
    pub file: usize,
    pub line: usize,
}

impl PartialEq<str> for Token {
    fn eq(&self, text: &str) -> bool {
        self.text == text
    }
}

impl Token {
    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    pub fn number(&self) -> Option<f64> {
        self.text.trim_end_matches(['f', 'F']).parse().ok().filter(|_| !self.is_name())
    }
}

pub struct Include {
    pub name: String,
    pub is_quoted: bool,
}

#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub includes: Vec<Include>,
}

/// `file_number` is asked about each file that the preprocessor names, and gives none to skip it.
pub fn lex(text: &str, mut file_number: impl FnMut(&str) -> Option<usize>) -> Lexed {
    let (mut lexed, mut file, mut line) = (Lexed::default(), Some(0), 0);
    let (mut is_in_comment, mut is_continued) = (false, false);
    for rest in text.lines().map(str::trim) {
        line += 1;
        if is_continued || (rest.starts_with('#') && !is_in_comment) {
            is_continued = rest.ends_with('\\');
            let directive = rest.trim_start_matches(['#', ' ', '\t']);
            lexed.includes.extend(include(directive));
            if let Some((next, path)) = line_marker(directive) {
                (file, line) = (file_number(&path), next.saturating_sub(1));
            }
            continue;
        }
        let Some(file) = file else { continue };
        let mut rest = &*with_letters(rest);
        while !rest.is_empty() && (is_in_comment || !rest.starts_with("//")) {
            if is_in_comment || rest.starts_with("/*") {
                let after = rest[if is_in_comment { 0 } else { 2 }..].split_once("*/");
                is_in_comment = after.is_none();
                rest = after.unwrap_or_default().1;
            } else {
                let (text, after) = rest.split_at(token_length(rest));
                lexed.tokens.push(Token { text: text.into(), file, line });
                rest = after;
            }
            rest = rest.trim_start();
        }
    }
    lexed
}

/// g++'s preprocessor writes each letter of a name that is not ASCII as `\U` and eight hex digits.
fn with_letters(line: &str) -> String {
    let mut parts = line.split("\\U");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |done, part| {
        let code = part.get(..8).and_then(|digits| u32::from_str_radix(digits, 16).ok());
        match code.and_then(char::from_u32) {
            Some(letter) => format!("{done}{letter}{}", &part[8..]),
            None => format!("{done}\\U{part}"),
        }
    })
}

fn include(directive: &str) -> Option<Include> {
    let named = directive.strip_prefix("include")?.trim_start();
    let name = named.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
    Some(Include { name: name.into(), is_quoted: named.starts_with('"') })
}

/// Reads `12 "path"`, where a backslash comes before itself or before a byte in octal.
fn line_marker(directive: &str) -> Option<(usize, String)> {
    let (line, quoted) = directive.split_once(" \"")?;
    let (mut rest, mut path) = (quoted.rsplit_once('"')?.0, Vec::new());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let octal = escaped.get(..3).and_then(|digits| u8::from_str_radix(digits, 8).ok());
        path.extend(plain.bytes().chain(octal.or(escaped.bytes().next())));
        rest = escaped.get(if octal.is_some() { 3 } else { 1 }..)?;
    }
    path.extend(rest.bytes());
    Some((line.parse().ok()?, String::from_utf8_lossy(&path).into()))
}

fn token_length(text: &str) -> usize {
    let first = text.chars().next().unwrap_or_default();
    let is_number =
        text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit());
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut last, mut is_escaped) = (first, false);
    for (at, c) in text.char_indices().skip(1) {
        if matches!(first, '"' | '\'') {
            if c == first && !is_escaped {
                return at + 1;
            }
            is_escaped = c == '\\' && !is_escaped;
        } else if is_number {
            let is_exponent = matches!((last, c), ('e' | 'E', '+' | '-'));
            if !(is_word(c) || c == '.' || c == '\'' || is_exponent) {
                return at;
            }
        } else if !(is_word(first) && is_word(c)) {
            return if PAIRS.iter().any(|pair| text.starts_with(pair)) { 2 } else { at };
        }
        last = c;
    }
    text.len()
}

/// Where the bracket at `open` is closed, or the end if it never is.
pub fn closing(tokens: &[Token], open: usize) -> usize {
    let (opens, closes): (&[&str], &[&str]) = match tokens.get(open) {
        Some(token) if token == "<" => (&["<"], &[">"]),
        _ => (&["(", "[", "{"], &[")", "]", "}"]),
    };
    let mut depth = 0;
    let closes_it = |at: &usize| {
        depth += i32::from(tokens[*at].is_any(opens)) - i32::from(tokens[*at].is_any(closes));
        depth <= 0
    };
    (open..tokens.len()).find(closes_it).unwrap_or(tokens.len())
}

/// What lies between the bracket at `open` and its partner, and what comes after.
pub fn enclosed(tokens: &[Token], open: usize) -> (&[Token], &[Token]) {
    let close = closing(tokens, open);
    (tokens.get(open + 1..close).unwrap_or_default(), tokens.get(close + 1..).unwrap_or_default())
}

/// The first of these tokens that lies in no bracket. A `<` that is never closed is no bracket.
pub fn outermost(tokens: &[Token], wanted: &[&str]) -> Option<usize> {
    let mut at = 0;
    while !tokens.get(at)?.is_any(wanted) {
        if tokens[at].is_any(&["(", "[", "{", "<"]) {
            let close = closing(tokens, at);
            let is_comparison = &tokens[at] == "<"
                && (close == tokens.len() || tokens[at..close].iter().any(|token| token == ";"));
            at = if is_comparison { at } else { close };
        }
        at += 1;
    }
    Some(at)
}

/// The items of a list with commas between them.
pub fn items(mut tokens: &[Token]) -> Vec<&[Token]> {
    let mut items = Vec::new();
    while let Some(comma) = outermost(tokens, &[","]) {
        items.push(&tokens[..comma]);
        tokens = &tokens[comma + 1..];
    }
    items.extend((!tokens.is_empty()).then_some(tokens));
    items
}
