//! The file that `init` writes, and what the learner has changed in it since.

use std::fs;

use quote::ToTokens;
use raysteps::runner::failure::Failure;
use raysteps::say;
use syn::spanned::Spanned;
use syn::{Item, Stmt};

use super::package::{Package, Target};
use super::source::body_of;
use crate::model::Body;

pub const MODULE: &str = "raysteps_tests";
pub const FILE: &str = "src/raysteps_tests.rs";
/// The file as it would be with no edits, by which those are told.
pub const AS_WRITTEN: &str = ".raysteps/as-written.txt";

/// An item of the file, or a statement of its test function.
#[derive(Clone)]
pub struct Piece {
    pub role: Role,
    /// With its comments.
    pub text: String,
    /// A comment counts as an edit, and layout does not.
    pub is_edited: bool,
    tokens: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub enum Role {
    /// With its name, which is empty for `use` and the like.
    Item(String),
    /// A statement, with the name that it binds.
    Local(String),
    /// With the name of its method on `Probe`.
    Test(String),
}

#[derive(Default)]
pub struct Edits {
    /// Empty if the file is absent, or as it was written.
    pub pieces: Vec<Piece>,
    /// The tests that have been deleted.
    pub taken_out: Vec<String>,
}

impl Edits {
    /// A file that cannot be read is refused: without its edits, a right function might be blamed.
    pub fn read(package: &Package) -> Result<Edits, Failure> {
        if !package.folder.join(FILE).exists() {
            return Ok(Edits::default());
        }
        let read = |file: &str| {
            pieces(
                fs::read_to_string(package.folder.join(file)).ok()?.trim_start_matches('\u{feff}'),
            )
        };
        let mut pieces = read(FILE).ok_or(Failure::Run(say!(
            "{FILE} does not parse, or has lost `Probe::chapter`; mend it or move it away",
            "{FILE} 有语法错误，或者找不到 `Probe::chapter` 了；请改好它，或者把它移走"
        )))?;
        let written = read(AS_WRITTEN).unwrap_or_default();
        for piece in &mut pieces {
            let is_same = |old: &Piece| {
                old.tokens == piece.tokens && (old.text == piece.text || !piece.text.contains("//"))
            };
            piece.is_edited = !written.iter().any(is_same);
        }
        let gone = written.iter().filter(|old| pieces.iter().all(|piece| piece.role != old.role));
        let taken_out = gone.filter_map(|old| old.test().map(String::from)).collect();
        if pieces.iter().all(|piece| !piece.is_edited) {
            pieces.clear();
        }
        Ok(Edits { pieces, taken_out })
    }

    /// The helpers that these pieces use, directly or not, in the order of the file.
    pub fn needed_by(&self, users: &[&Piece]) -> Vec<&Piece> {
        let mut is_needed = vec![false; self.pieces.len()];
        loop {
            let needed =
                self.pieces.iter().zip(&is_needed).filter(|pair| *pair.1).map(|pair| pair.0);
            let tokens: Vec<&String> =
                users.iter().copied().chain(needed.clone()).flat_map(|user| &user.tokens).collect();
            let is_used = |piece: &Piece| match &piece.role {
                Role::Item(name) | Role::Local(name) => {
                    (name.is_empty() && !users.is_empty()) || tokens.contains(&name)
                }
                Role::Test(_) => false,
            };
            let now: Vec<bool> = self.pieces.iter().map(is_used).collect();
            if now == is_needed {
                return self
                    .pieces
                    .iter()
                    .zip(now)
                    .filter(|pair| pair.1)
                    .map(|pair| pair.0)
                    .collect();
            }
            is_needed = now;
        }
    }
}

impl Piece {
    pub fn test(&self) -> Option<&str> {
        if let Role::Test(name) = &self.role { Some(name) } else { None }
    }
}

/// The library, if the file is or must be one of its modules and not the program's.
pub fn host_library(package: &Package) -> Option<&Target> {
    let has_program = package.program.as_ref().is_some_and(|program| program.kind == "bin");
    package.library.as_ref().filter(|library| !has_program || is_declared_in(library))
}

pub fn is_declared_in(root: &Target) -> bool {
    let file = fs::read_to_string(&root.file).ok().and_then(|text| syn::parse_file(&text).ok());
    file.is_some_and(|file| {
        file.items.iter().any(|item| matches!(item, Item::Mod(module) if module.ident == MODULE))
    })
}

fn pieces(text: &str) -> Option<Vec<Piece>> {
    let (file, mut pieces, mut has_tests) =
        (syn::parse_str::<syn::File>(text).ok()?, Vec::new(), false);
    // A piece takes the comments above it and the one at the end of its line.
    let mut done = file.attrs.last().map_or(0, |last| last.span().byte_range().end);
    let mut up_to = |end: usize| {
        let rest = text[end..].split_inclusive('\n').next().unwrap_or_default();
        let end = if rest.trim().is_empty() || rest.trim().starts_with("//") {
            end + rest.len()
        } else {
            end
        };
        text[std::mem::replace(&mut done, end).min(end)..end].trim_end().replace("\r\n", "\n")
    };
    let mut add = |role: Option<Role>, code: &dyn ToTokens, end: usize| {
        // A formatter may add or drop commas and braces.
        let tokens =
            body_of(&code).tokens.into_iter().filter(|token| !",{}".contains(&**token)).collect();
        let text = up_to(end).trim_start_matches('\n').to_owned();
        pieces.extend(role.map(|role| Piece { role, text, is_edited: false, tokens }));
    };
    for item in &file.items {
        let (body, end) = (body_of(item), item.span().byte_range().end);
        match item {
            Item::Fn(test) if body.has_run(&["Probe", "::", "chapter"]) => {
                has_tests = true;
                add(None, item, test.block.brace_token.span.open().byte_range().end);
                test.block.stmts.iter().for_each(|statement| {
                    add(role_of(statement), statement, statement.span().byte_range().end)
                });
                add(None, item, end);
            }
            Item::Fn(helper) => add(Some(Role::Item(helper.sig.ident.to_string())), item, end),
            Item::Use(_) if imports_tests(&body) => add(None, item, end),
            _ => add(Some(Role::Item(String::new())), item, end),
        }
    }
    has_tests.then_some(pieces)
}

/// `None` for the two that make the list of tests and run it.
fn role_of(statement: &Stmt) -> Option<Role> {
    let body = body_of(statement);
    match statement {
        _ if body.has_run(&["Probe", "::", "chapter"]) || body.has_run(&["tests", ".", "run"]) => {
            None
        }
        Stmt::Expr(syn::Expr::MethodCall(call), _) if body.tokens[0] == "tests" => {
            Some(Role::Test(call.method.to_string()))
        }
        Stmt::Local(_) => body
            .tokens
            .iter()
            .find(|word| !["let", "mut"].contains(&word.as_str()))
            .map(|name| Role::Local(if name == "(" { String::new() } else { name.clone() })),
        _ => Some(Role::Local(String::new())),
    }
}

/// Whether this `use` is of the function tests, under either name that `init` gives them.
fn imports_tests(item: &Body) -> bool {
    ["raysteps", "raysteps_probe"].iter().any(|name| item.has_run(&[name, "::", "probe"]))
}
