//! The types and the functions that were read.

use std::ops::Range;
use std::path::PathBuf;

use crate::model::body::Body;
use crate::model::ty::Ty;
use raysteps_probe::Definition;

#[derive(Default)]
pub struct Source {
    pub files: Vec<File>,
    pub types: Vec<Type>,
    pub functions: Vec<Func>,
    /// Each trait, and a type that implements it.
    pub implementations: Vec<(Ty, Ty)>,
    /// Each constant's name and value.
    pub constants: Vec<(String, Body)>,
    /// The names of the `static` variables that may start without a usable value.
    pub statics: Vec<String>,
    /// The same functions, in the same order, as the reports see them.
    pub outline: Vec<Definition>,
    /// Whether any item is made by a macro, which we cannot look into.
    pub has_macros: bool,
}

#[derive(Default)]
pub struct File {
    pub path: PathBuf,
    pub text: String,
    /// What to replace, and with what, to make every item public. No line changes its number.
    pub openings: Vec<Edit>,
    /// The same, to silence debug prints.
    pub silencings: Vec<Edit>,
    /// The same, to move `main` out of the driver's way.
    pub without_main: Option<Edit>,
}

pub type Edit = (Range<usize>, &'static str);

/// A struct, an enum or a trait.
pub struct Type {
    pub name: String,
    /// As it is written from the top of the program.
    pub path: String,
    pub lifetimes: usize,
    /// Itself, with its type parameters.
    pub ty: Ty,
    /// A struct has one, with no name. A trait has none.
    pub variants: Vec<Variant>,
    /// Whether code that `main` reaches names it.
    pub is_live: bool,
}

pub struct Variant {
    pub name: String,
    /// Those of a tuple are named 0, 1 and so on.
    pub fields: Vec<Slot>,
}

/// A field or a parameter.
#[derive(Clone)]
pub struct Slot {
    pub name: String,
    pub ty: Ty,
}

pub struct Func {
    pub name: String,
    /// What to write to call it.
    pub path: String,
    /// The type and the trait of the `impl` that it stands in.
    pub owner: Option<Ty>,
    pub of_trait: Option<Ty>,
    /// A receiver comes first, named `self`.
    pub parameters: Vec<Slot>,
    pub output: Ty,
    pub body: Body,
    pub(super) prints: Vec<Print>,
    pub(super) module: usize,
    pub(super) file: usize,
    pub(super) line: usize,
}

impl Source {
    /// The struct, enum or trait behind any references and pointers.
    pub fn type_of(&self, ty: &Ty) -> Option<&Type> {
        ty.core().id().map(|id| &self.types[id])
    }

    /// A struct's fields, with its type parameters filled in.
    pub fn fields(&self, ty: &Ty) -> Vec<Slot> {
        match self.type_of(ty) {
            Some(found) if found.is_struct() => self.fields_of(ty, 0),
            _ => Vec::new(),
        }
    }

    /// The same for one variant.
    pub fn fields_of(&self, ty: &Ty, variant: usize) -> Vec<Slot> {
        let Some(found) = self.type_of(ty) else { return Vec::new() };
        let filled = |field: &Slot| field.filled(&found.ty, ty.core());
        found.variants.get(variant).iter().flat_map(|variant| &variant.fields).map(filled).collect()
    }

    /// The functions in any `impl` of this type, with their numbers.
    pub fn functions_of(&self, ty: &Ty) -> impl Iterator<Item = (usize, &Func)> {
        let id = ty.core().id();
        let is_own = move |owner: &Ty| id.is_some() && owner.id() == id;
        self.functions.iter().enumerate().filter(move |(_, f)| f.owner.as_ref().is_some_and(is_own))
    }

    /// The types that implement one of the learner's own traits among these bounds.
    pub fn implementors(&self, bounds: &[Ty]) -> Vec<&Ty> {
        let is_bound = |of: &Ty| of.id().is_some() && bounds.iter().any(|b| b.id() == of.id());
        self.implementations.iter().filter(|(of, _)| is_bound(of)).map(|(_, ty)| ty).collect()
    }

    /// The functions that may call this one.
    pub fn callers(&self, callee: usize) -> impl Iterator<Item = &Func> {
        let calls = move |(caller, _): &(usize, _)| {
            *caller != callee && self.outline[*caller].calls.contains(&callee)
        };
        self.functions.iter().enumerate().filter(calls).map(|(_, caller)| caller)
    }

    /// The text of an expression in this body, with a lone name replaced by what it stands for.
    pub fn value_of(&self, tokens: &[String], body: &Body) -> String {
        let name = match tokens {
            [name] | [_, _, name] if tokens.len() == 1 || tokens[1] == "::" => name,
            _ => return tokens.concat(),
        };
        let constant = self.constants.iter().find(|constant| constant.0 == *name);
        let value = body.assigned_to(name).or(constant.map(|constant| &constant.1.tokens[..]));
        value.unwrap_or(tokens).concat()
    }
}

impl Type {
    pub fn is_struct(&self) -> bool {
        matches!(&self.variants[..], [only] if only.name.is_empty())
    }
}

impl Slot {
    /// With the type parameters of `general` replaced by what `special` has in their places.
    pub fn filled(&self, general: &Ty, special: &Ty) -> Slot {
        Slot { name: self.name.clone(), ty: self.ty.filled(general, special) }
    }
}

impl Func {
    pub fn receiver(&self) -> Option<&Ty> {
        self.parameters.first().filter(|first| first.name == "self").map(|first| &first.ty)
    }
}

impl File {
    /// Its text as the driver is built with it.
    pub fn for_driver(&self, is_opened: bool) -> String {
        let mut edits: Vec<&Edit> =
            self.openings.iter().chain(&self.silencings).filter(|_| is_opened).collect();
        edits.extend(&self.without_main);
        edits.sort_by_key(|edit| edit.0.start);
        let mut text = self.text.clone();
        edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range.clone(), new));
        text
    }
}

impl Ty {
    /// As it is written from the top of the program. The compiler infers what is generic.
    pub fn written(&self, types: &[Type]) -> String {
        let all = |inner: &[Ty], between| {
            inner.iter().map(|ty| ty.written(types)).collect::<Vec<_>>().join(between)
        };
        let with = |path: &str, arguments: &[Ty]| match arguments {
            [] => path.to_owned(),
            _ => format!("{path}<{}>", all(arguments, ", ")),
        };
        match self {
            Ty::Float(name) | Ty::Integer(name) => name.clone(),
            Ty::Bool => "bool".into(),
            Ty::Text => "String".into(),
            Ty::Reference(inner, true) => format!("&mut ({})", inner.written(types)),
            Ty::Reference(inner, false) => format!("&({})", inner.written(types)),
            Ty::Tuple(inner) => format!("({})", all(inner, ", ")),
            Ty::Array(inner, Some(length)) => format!("[{}; {length}]", inner.written(types)),
            Ty::Array(inner, None) => format!("[{}]", inner.written(types)),
            Ty::Own(id, arguments) => with(&types[*id].path, arguments),
            Ty::Foreign(path, arguments) => with(path, arguments),
            Ty::Dynamic(bounds) => format!("dyn ({})", all(bounds, ") + (")),
            Ty::Generic(..) => "_".into(),
        }
    }
}

/// A call of a printing macro.
pub(super) struct Print {
    pub is_to_stdout: bool,
    /// They leave its arguments to be worked out, and change no line's number.
    pub silencing: Vec<Edit>,
}
