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
const SMART_POINTERS: [&str; 2] = ["shared_ptr", "unique_ptr"];

#[derive(Clone, Default)]
pub struct Ty {
    /// Without its namespace. A pointer is `*` and an array is `array`, with the rest as arguments.
    pub name: String,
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
        let mut ty = Ty::default();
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
                _ if is_qualifier || token.is_any(&SPECIFIERS) => {}
                name => {
                    let named = aliases.get(name).cloned().unwrap_or(Ty::named(name));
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

    /// The first argument, if it is one of these templates.
    pub fn held_by(&self, names: &[&str]) -> Option<&Ty> {
        self.arguments.first().filter(|_| names.contains(&&*self.name))
    }

    pub fn is_smart_pointer(&self) -> bool {
        self.held_by(&SMART_POINTERS).is_some()
    }

    pub fn pointee(&self) -> Option<&Ty> {
        self.held_by(&["*"]).or(self.held_by(&SMART_POINTERS))
    }

    /// What it points to, or else itself.
    pub fn core(&self) -> &Ty {
        self.pointee().unwrap_or(self)
    }

    /// What a `std::vector` or its like holds, or a pointer to pointers.
    pub fn element(&self) -> Option<&Ty> {
        self.held_by(&["vector", "list", "deque"])
            .or(self.held_by(&["*"]).filter(|inner| inner.name == "*"))
    }

    /// Whether a function can give a result through a parameter of this type.
    pub fn is_writable(&self) -> bool {
        (self.is_reference || self.name == "*") && !self.core().is_const
    }
}
