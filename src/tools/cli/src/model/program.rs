//! The types and the functions of a program.

use raysteps_probe::{Definition, reach};

use super::body::{Body, number};
use super::ty::Ty;

/// All that was read. A type or a function is known by its index here.
#[derive(Default)]
pub struct Program {
    pub types: Vec<Type>,
    pub functions: Vec<Func>,
    /// Each trait or base class, with a type that implements it or derives from it.
    pub implementations: Vec<(Ty, Ty)>,
    /// Each constant's name and value.
    pub constants: Vec<(String, Body)>,
    /// The variables outside any function that may start without a usable value.
    pub globals: Vec<Variable>,
    /// The functions' places and calls, in the same order as `functions`.
    pub outline: Vec<Definition>,
    /// Whether any item is made by a macro, which we cannot look into.
    pub has_macros: bool,
}

/// A struct, a class, an enum or a trait.
pub struct Type {
    pub name: String,
    /// How code anywhere in the program can write it.
    pub path: String,
    /// How many lifetime parameters it has.
    pub lifetimes: usize,
    /// The type itself, with its type parameters.
    pub ty: Ty,
    /// A struct or a class has one, with no name. A trait has none.
    pub variants: Vec<Variant>,
    /// Whether code that `main` reaches names it.
    pub is_live: bool,
}

/// The fields of a struct, or of one variant of an enum.
pub struct Variant {
    pub name: String,
    /// Its fields, inherited ones included. A tuple's are named 0, 1 and so on.
    pub fields: Vec<Variable>,
}

/// A field, a parameter or a global.
#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Ty,
    /// Whether a call may leave this parameter out.
    pub has_default: bool,
}

/// A function, a method, an operator or a constructor.
pub struct Func {
    pub name: String,
    /// What to write to call it.
    pub path: String,
    /// The type that it belongs to.
    pub owner: Option<Ty>,
    /// The trait or base class whose method it implements. An operator has Rust's trait for it.
    pub of_trait: Option<Ty>,
    /// A method's object comes first, named `self`.
    pub parameters: Vec<Variable>,
    pub output: Ty,
    pub body: Body,
}

impl Program {
    /// The functions, each with its index.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Func)> + Clone {
        self.functions.iter().enumerate()
    }

    /// The learner's own type behind any references and pointers.
    pub fn type_of(&self, ty: &Ty) -> Option<&Type> {
        ty.core().id().map(|id| &self.types[id])
    }

    /// The name of the type behind any references and pointers.
    pub fn name_of<'a>(&'a self, ty: &'a Ty) -> &'a str {
        self.type_of(ty).map_or(ty.core().foreign_name(), |found| &found.name)
    }

    /// A struct's fields, with its type parameters filled in.
    pub fn fields(&self, ty: &Ty) -> Vec<Variable> {
        match self.type_of(ty) {
            Some(found) if found.is_struct() => self.fields_of(ty, 0),
            _ => Vec::new(),
        }
    }

    /// One variant's fields, with the type parameters filled in.
    pub fn fields_of(&self, ty: &Ty, variant: usize) -> Vec<Variable> {
        let Some(found) = self.type_of(ty) else { return Vec::new() };
        let filled = |field: &Variable| field.filled(&found.ty, ty.core());
        found.variants.get(variant).iter().flat_map(|variant| &variant.fields).map(filled).collect()
    }

    /// The fields of a struct, or the members of a tuple or of an array of three.
    pub fn parts(&self, ty: &Ty) -> Vec<Variable> {
        let part = |(at, ty): (usize, &Ty)| Variable::new(&at.to_string(), ty.clone());
        match ty.core() {
            Ty::Tuple(members) => members.iter().enumerate().map(part).collect(),
            Ty::Array(each, Some(3)) => [&**each; 3].into_iter().enumerate().map(part).collect(),
            _ => self.fields(ty),
        }
    }

    /// The functions that belong to this type, each with its index.
    pub fn functions_of(&self, ty: &Ty) -> impl Iterator<Item = (usize, &Func)> + Clone + use<'_> {
        let id = ty.core().id();
        self.numbered().filter(move |(_, function)| id.is_some() && function.owner_id() == id)
    }

    /// The types that can stand where this trait, type parameter or base class is asked for.
    pub fn implementors(&self, ty: &Ty) -> Vec<&Ty> {
        let is_asked_for = |of: &Ty| {
            of.id().is_some() && ty.bounds().iter().chain([ty]).any(|bound| bound.id() == of.id())
        };
        self.implementations.iter().filter(|(of, _)| is_asked_for(of)).map(|(_, ty)| ty).collect()
    }

    /// Whether `main` may reach this function.
    pub fn is_live(&self, function: usize) -> bool {
        self.outline[function].is_live
    }

    /// The functions that `main` may reach.
    pub fn live_functions(&self) -> impl Iterator<Item = &Func> {
        self.numbered().filter(|(number, _)| self.is_live(*number)).map(|(_, function)| function)
    }

    /// Whether the first function may call the second directly.
    pub fn calls(&self, caller: usize, callee: usize) -> bool {
        self.outline[caller].calls.contains(&callee)
    }

    /// The other functions that may call this one.
    pub fn callers(&self, callee: usize) -> impl Iterator<Item = &Func> {
        let calls_it =
            move |(caller, _): &(usize, _)| *caller != callee && self.calls(*caller, callee);
        self.numbered().filter(calls_it).map(|(_, caller)| caller)
    }

    /// These functions and all that they may call, each with its index.
    pub fn with_callees(
        &self,
        functions: &[usize],
    ) -> impl Iterator<Item = (usize, &Func)> + use<'_> {
        let all = [functions, &reach(&self.outline, functions, |_| true)].concat();
        all.into_iter().map(|number| (number, &self.functions[number]))
    }

    /// What each call of `callee` in `body` passes for the parameter at this index.
    pub fn passed_to<'b>(&self, callee: &Func, index: usize, body: &'b Body) -> Vec<&'b [String]> {
        // Every type has a `new`, so only its owner's name tells which is meant.
        let calls = match callee.owner.as_ref().filter(|_| callee.name == "new") {
            Some(owner) => body.arguments_of(&[self.name_of(owner), "::", "new"]),
            None => body.arguments_of(&[&callee.name]),
        };
        let before_the_dot = usize::from(callee.receiver().is_some());
        let passed = |call: Vec<&'b [String]>| {
            let count = call.len() + before_the_dot;
            let fits = (callee.required()..=callee.parameters.len()).contains(&count);
            call.get(index.checked_sub(before_the_dot)?).copied().filter(|_| fits)
        };
        calls.into_iter().filter_map(passed).collect()
    }

    /// The number that this expression is: a literal, a constant, or a variable of this body.
    pub fn number(&self, expression: &[String], body: &Body) -> Option<f64> {
        let name = match expression {
            [name] => name,
            [_, colons, name] if colons == "::" => name,
            _ => return number(&expression.concat()),
        };
        let constant = self.constants.iter().find(|constant| constant.0 == *name);
        let value = body.values_of(name).next().or(constant.map(|found| &found.1.tokens[..]));
        number(&value.unwrap_or(expression).concat())
    }
}

impl Type {
    /// Whether it is a struct or a class.
    pub fn is_struct(&self) -> bool {
        matches!(&self.variants[..], [only] if only.name.is_empty())
    }
}

impl Variable {
    /// One with no default value.
    pub fn new(name: &str, ty: Ty) -> Variable {
        Variable { name: name.into(), ty, has_default: false }
    }

    /// With the type parameters of `general` replaced by what `special` has in their places.
    pub fn filled(&self, general: &Ty, special: &Ty) -> Variable {
        Variable { ty: self.ty.filled(general, special), ..self.clone() }
    }
}

impl Func {
    /// The type of `self`, if it is a method.
    pub fn receiver(&self) -> Option<&Ty> {
        self.parameters.first().filter(|first| first.name == "self").map(|first| &first.ty)
    }

    /// The index of the type that it belongs to.
    pub fn owner_id(&self) -> Option<usize> {
        self.owner.as_ref()?.id()
    }

    /// Rust's name for the operator or the library's trait that it implements, or else nothing.
    pub fn operator(&self) -> &str {
        self.of_trait.as_ref().map_or("", Ty::foreign_name)
    }

    /// How many arguments a call must have.
    pub fn required(&self) -> usize {
        self.parameters.iter().take_while(|parameter| !parameter.has_default).count()
    }
}
