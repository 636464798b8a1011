//! A C++ type, with its aliases followed.

use std::collections::HashMap;

use super::tokens::{Token, enclosed, items};

/// Words before a declaration that are no part of its type.
pub const SPECIFIERS: [&str; 14] = [
    "static",
    "inline",
    "virtual",
    "explicit",
    "friend",
    "extern",
    "constexpr",
    "mutable",
    "volatile",
    "thread_local",
    "typename",
    "struct",
    "class",
    "const",
];

#[derive(Clone, Default)]
pub struct Ty {
    /// Without its namespace. A pointer is `*` and an array is `array`, with the rest as arguments.
    pub name: String,
    /// What was written before the name, such as `glm::`.
    pub namespace: String,
    pub arguments: Vec<Ty>,
    pub is_const: bool,
    pub is_reference: bool,
}

impl Ty {
    pub fn named(name: &str) -> Ty {
        Ty { name: name.into(), ..Ty::default() }
    }

    /// Reads a type that has no variable's name in it.
    pub fn read(mut tokens: &[Token], aliases: &HashMap<String, Ty>) -> Ty {
        let (mut ty, mut namespace) = (Ty::default(), String::new());
        while let [token, rest @ ..] = tokens {
            let is_qualifier = token == "::" || rest.first().is_some_and(|next| next == "::");
            match &*token.text {
                "<" => {
                    let (inside, after) = enclosed(tokens, 0);
                    ty.arguments = items(inside).iter().map(|ty| Ty::read(ty, aliases)).collect();
                    tokens = after;
                    continue;
                }
                "*" => ty = ty.inside("*"),
                "&" | "&&" => ty.is_reference = true,
                "const" => ty.is_const = true,
                _ if token.is_any(&SPECIFIERS) => {}
                text if is_qualifier => namespace += text,
                name => {
                    let unaliased = Ty { namespace: namespace.clone(), ..Ty::named(name) };
                    let named = aliases.get(name).cloned().unwrap_or(unaliased);
                    ty = Ty { is_const: ty.is_const, ..named };
                }
            }
            tokens = rest;
        }
        ty
    }

    /// The type of this name that holds or points to it.
    pub fn inside(self, name: &str) -> Ty {
        Ty { arguments: vec![self], ..Ty::named(name) }
    }

    /// What it points to, or else itself.
    pub fn core(&self) -> &Ty {
        let is_pointer = ["*", "shared_ptr", "unique_ptr"].contains(&&*self.name);
        self.arguments.first().filter(|_| is_pointer).unwrap_or(self)
    }
}
