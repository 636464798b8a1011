//! From a type as it is written to the type that it means.

use quote::ToTokens;
use syn::{GenericArgument, Generics, Path, PathArguments, TypeParamBound, WherePredicate};

use super::scopes::{Meaning, Namespace, Scopes};
use crate::model::Ty;

const INTEGERS: [&str; 12] =
    ["u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize"];
/// A longer chain of aliases is one that names itself.
const MOST_ALIASES: usize = 8;

/// The place where a type is written.
#[derive(Clone)]
pub struct Context<'a> {
    scopes: &'a Scopes<'a>,
    /// Which of the learner's types are traits.
    traits: &'a [bool],
    pub module: usize,
    /// `Self` and the type parameters, the innermost last.
    names: Vec<(String, Ty)>,
    aliases: usize,
}

impl<'a> Context<'a> {
    pub fn new(scopes: &'a Scopes<'a>, traits: &'a [bool], module: usize) -> Context<'a> {
        Context { scopes, traits, module, names: Vec::new(), aliases: 0 }
    }

    pub fn within(self, module: usize) -> Context<'a> {
        Context { module, ..self }
    }

    pub fn naming(mut self, name: &str, ty: Ty) -> Context<'a> {
        self.names.push((name.into(), ty));
        self
    }

    pub fn named(&self, name: &str) -> Ty {
        let found = self.names.iter().rfind(|known| known.0 == name);
        found.map_or(Ty::Generic(name.into(), Vec::new()), |known| known.1.clone())
    }

    /// With these type parameters, and their bounds from both places where those may stand.
    pub fn with(mut self, generics: &Generics) -> Context<'a> {
        for parameter in generics.type_params() {
            let name = parameter.ident.to_string();
            self = self.naming(&name, Ty::Generic(name.clone(), Vec::new()));
            let clauses = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
            let later = clauses.filter_map(|clause| match clause {
                WherePredicate::Type(clause)
                    if clause.bounded_ty.to_token_stream().to_string() == name =>
                {
                    Some(&clause.bounds)
                }
                _ => None,
            });
            let ty = self.generic(&name, parameter.bounds.iter().chain(later.flatten()));
            self = self.naming(&name, ty);
        }
        self
    }

    fn generic<'b>(&self, name: &str, bounds: impl IntoIterator<Item = &'b TypeParamBound>) -> Ty {
        let bounds = self.bounds(bounds);
        // Whatever takes `impl Into<T>` takes a `T`.
        let plain = bounds.iter().find_map(|bound| bound.held_by(&["Into"])).cloned();
        plain
            .filter(|ty| !matches!(ty, Ty::Generic(..)))
            .unwrap_or(Ty::Generic(name.into(), bounds))
    }

    fn bounds<'b>(&self, bounds: impl IntoIterator<Item = &'b TypeParamBound>) -> Vec<Ty> {
        let of_trait = |bound: &TypeParamBound| match bound {
            TypeParamBound::Trait(bound) => Some(self.bound(&bound.path)),
            _ => None,
        };
        bounds.into_iter().filter_map(of_trait).collect()
    }

    pub fn ty(&self, written: &syn::Type) -> Ty {
        match written {
            syn::Type::Reference(to) => {
                Ty::Reference(self.ty(&to.elem).into(), to.mutability.is_some())
            }
            syn::Type::Tuple(tuple) => {
                Ty::Tuple(tuple.elems.iter().map(|ty| self.ty(ty)).collect())
            }
            syn::Type::Array(array) => {
                let length = array.len.to_token_stream().to_string().parse().unwrap_or(0);
                Ty::Array(self.ty(&array.elem).into(), Some(length))
            }
            syn::Type::Slice(slice) => Ty::Array(self.ty(&slice.elem).into(), None),
            syn::Type::Paren(inner) => self.ty(&inner.elem),
            syn::Type::TraitObject(object) => Ty::Dynamic(self.bounds(&object.bounds)),
            syn::Type::ImplTrait(any) => self.generic("", &any.bounds),
            syn::Type::Path(path) => match self.bound(&path.path) {
                // The 2015 edition has no `dyn`.
                Ty::Own(id, arguments) if self.traits.get(id) == Some(&true) => {
                    Ty::Dynamic(vec![Ty::Own(id, arguments)])
                }
                ty => ty,
            },
            _ => Ty::Foreign("_".into(), Vec::new()),
        }
    }

    /// The type or the trait at this path.
    pub fn bound(&self, path: &Path) -> Ty {
        let words: Vec<String> = path.segments.iter().map(|step| step.ident.to_string()).collect();
        let (name, mut arguments) = (words.join("::"), Vec::new());
        if let Some(PathArguments::AngleBracketed(given)) =
            path.segments.last().map(|last| &last.arguments)
        {
            for argument in &given.args {
                if let GenericArgument::Type(ty) = argument {
                    arguments.push(self.ty(ty));
                }
            }
        }
        match &*name {
            "f32" | "f64" => Ty::Float(name),
            "bool" => Ty::Bool,
            "String" | "str" => Ty::Text,
            _ if INTEGERS.contains(&&*name) => Ty::Integer(name),
            _ if self.names.iter().any(|known| known.0 == name) => self.named(&name),
            _ => match self.scopes.resolve(self.module, &words, Namespace::Types) {
                Meaning::Type(id) => Ty::Own(id, arguments),
                Meaning::Foreign(path) => Ty::Foreign(path, arguments),
                Meaning::Alias(alias, module) if self.aliases < MOST_ALIASES => {
                    let names = alias
                        .generics
                        .type_params()
                        .map(|p| p.ident.to_string())
                        .zip(arguments)
                        .collect();
                    Context { module, names, aliases: self.aliases + 1, ..*self }.ty(&alias.ty)
                }
                _ => Ty::Foreign("_".into(), Vec::new()),
            },
        }
    }
}
