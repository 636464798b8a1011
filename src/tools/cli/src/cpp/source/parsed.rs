//! What a program declares.

use super::body::Body;
use super::tokens::Token;
use super::ty::Ty;

/// A parameter, a field or a global variable.
#[derive(Clone, Default)]
pub struct Slot {
    pub name: String,
    pub ty: Ty,
    /// Its default value, if it has one.
    pub default: Option<Vec<Token>>,
}

pub struct Class {
    pub name: String,
    /// As code anywhere can write it, such as `class ::rt::Vec3<float>`.
    pub path: String,
    pub bases: Vec<String>,
    /// Its own, without the static ones.
    pub fields: Vec<Slot>,
}

#[derive(Clone, Default)]
pub struct Func {
    /// An operator's is as in `operator+=`, and a constructor's is its class's.
    pub name: String,
    /// Its class, or else empty.
    pub owner: String,
    /// What comes before its name in a call from elsewhere. A friend has nothing there.
    pub namespace: String,
    pub parameters: Vec<Slot>,
    pub output: Ty,
    pub is_static: bool,
    pub is_const: bool,
    /// With a constructor's list of initialisers.
    pub body: Body,
    pub file: usize,
    pub line: usize,
}

#[derive(Default)]
pub struct Source {
    pub classes: Vec<Class>,
    /// The functions that have a body.
    pub functions: Vec<Func>,
    /// The functions that are declared with no body.
    pub declared: Vec<Func>,
    /// The variables outside any class.
    pub globals: Vec<Slot>,
    /// The `static` ones inside a class.
    pub static_members: Vec<Slot>,
}

impl Func {
    pub fn is_constructor(&self) -> bool {
        self.name == self.owner
    }

    /// Whether it is called on an object.
    pub fn is_method(&self) -> bool {
        !self.owner.is_empty() && !self.is_static && !self.is_constructor()
    }

    pub fn symbol(&self) -> Option<&str> {
        self.name.strip_prefix("operator").filter(|rest| !rest.contains(char::is_alphabetic))
    }

    pub fn full_name(&self) -> String {
        if self.owner.is_empty() {
            self.name.clone()
        } else {
            format!("{}::{}", self.owner, self.name)
        }
    }

    /// Whether the two are one function's declaration and definition.
    pub fn is_same_as(&self, other: &Func) -> bool {
        let types = |function: &Func| -> Vec<String> {
            function.parameters.iter().map(|slot| slot.ty.core().name.clone()).collect()
        };
        self.name == other.name && self.owner == other.owner && types(self) == types(other)
    }

    /// Whether it names this field or global, and not a parameter or another object's field.
    pub fn reads(&self, variable: &Slot) -> bool {
        self.parameters.iter().all(|slot| slot.name != variable.name)
            && self.body.runs(&[&variable.name]).iter().any(|at| !self.body.is_of_another(*at))
    }

    /// How many arguments a call must have.
    pub fn required(&self) -> usize {
        self.parameters.iter().take_while(|slot| slot.default.is_none()).count()
    }
}

impl Source {
    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }

    /// The class and all that it derives from, nearest first.
    pub fn lineage(&self, name: &str) -> Vec<&Class> {
        let mut found = Vec::from_iter(self.class(name));
        for next in 0..self.classes.len() {
            let bases = found.get(next).map(|class| &class.bases[..]).unwrap_or_default();
            found.extend(bases.iter().filter_map(|base| self.class(base)));
        }
        found
    }

    /// With those that it inherits.
    pub fn fields(&self, class: &str) -> Vec<&Slot> {
        self.lineage(class).into_iter().flat_map(|class| &class.fields).collect()
    }

    /// The functions, each with its place among them.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Func)> + Clone {
        self.functions.iter().enumerate()
    }

    pub fn members<'a>(
        &'a self,
        class: &'a str,
    ) -> impl Iterator<Item = (usize, &'a Func)> + Clone {
        self.numbered().filter(move |(_, function)| function.owner == class)
    }

    pub fn is_defined(&self, declared: &Func) -> bool {
        self.functions.iter().any(|function| function.is_same_as(declared))
    }
}
