//! Takes out what stands under a false `#[cfg]`, as the compiler does.

use std::cell::OnceCell;
use std::mem;
use std::path::Path;

use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Block, Fields, ImplItem, Item, Meta, Signature, Token, TraitItem};

use super::features::Options;

/// The conditions that hold in one crate.
#[derive(Clone, Copy)]
pub struct Cfg<'a> {
    /// Asked for at the first condition that needs them, since most projects have none.
    pub options: &'a OnceCell<Options>,
    /// The folder of the program's package, and this crate's top file.
    pub folder: &'a Path,
    pub root: &'a Path,
}

impl Cfg<'_> {
    /// Leaves only what is built, down to the statements of a function's outermost block.
    pub fn strip(self, items: &mut Vec<Item>) {
        items.retain(|item| self.is_built(item));
        for item in items {
            match item {
                Item::Fn(function) => self.strip_function(&mut function.sig, &mut function.block),
                Item::Struct(item) => self.strip_fields(&mut item.fields),
                Item::Enum(item) => {
                    self.strip_list(&mut item.variants);
                    item.variants.iter_mut().for_each(|one| self.strip_fields(&mut one.fields));
                }
                Item::Trait(item) => item.items.retain(|inner: &TraitItem| self.is_built(inner)),
                Item::Impl(item) => {
                    item.items.retain(|inner| self.is_built(inner));
                    for inner in &mut item.items {
                        if let ImplItem::Fn(method) = inner {
                            self.strip_function(&mut method.sig, &mut method.block);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// Whether what has these attributes is built. A `#[test]` is not.
    pub fn allows(self, attributes: &[Attribute]) -> bool {
        self.in_force(attributes).iter().all(|attribute| {
            let is_false = || !arguments(attribute).iter().all(|condition| self.holds(condition));
            !(attribute.path().is_ident("test") || (attribute.path().is_ident("cfg") && is_false()))
        })
    }

    /// The attributes, with each `cfg_attr` replaced by what it stands for.
    pub fn in_force(self, attributes: &[Attribute]) -> Vec<Meta> {
        attributes.iter().flat_map(|attribute| self.expand(&attribute.meta)).collect()
    }

    fn expand(self, attribute: &Meta) -> Vec<Meta> {
        if !attribute.path().is_ident("cfg_attr") {
            return vec![attribute.clone()];
        }
        match arguments(attribute).split_first() {
            Some((condition, inner)) if self.holds(condition) => {
                inner.iter().filter_map(meta).flat_map(|inner| self.expand(&inner)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn holds(self, condition: &Argument) -> bool {
        let text = condition.to_string().replace(' ', "");
        let inner = meta(condition).map(|list| arguments(&list)).unwrap_or_default();
        match text.split('(').next().unwrap_or_default() {
            "all" => inner.iter().all(|one| self.holds(one)),
            "any" => inner.iter().any(|one| self.holds(one)),
            "not" => !inner.iter().all(|one| self.holds(one)),
            "true" => true,
            "false" | "test" => false,
            _ => self.options.get_or_init(|| Options::ask(self.folder)).is_set(&text, self.root),
        }
    }

    /// For any piece of syntax, whose attributes are always its first tokens.
    fn is_built(self, syntax: &impl ToTokens) -> bool {
        let leading = |input: ParseStream| {
            let attributes = Attribute::parse_outer(input)?;
            input.parse::<Argument>().map(|_| attributes)
        };
        self.allows(&leading.parse2(syntax.to_token_stream()).unwrap_or_default())
    }

    fn strip_list(self, list: &mut Punctuated<impl ToTokens, Token![,]>) {
        *list = mem::take(list).into_iter().filter(|one| self.is_built(one)).collect();
    }

    fn strip_fields(self, fields: &mut Fields) {
        match fields {
            Fields::Named(fields) => self.strip_list(&mut fields.named),
            Fields::Unnamed(fields) => self.strip_list(&mut fields.unnamed),
            Fields::Unit => {}
        }
    }

    fn strip_function(self, signature: &mut Signature, block: &mut Block) {
        self.strip_list(&mut signature.inputs);
        block.stmts.retain(|statement| self.is_built(statement));
    }
}

/// What lies between an attribute's brackets and commas. `true` and `false` are no `Meta`.
type Argument = proc_macro2::TokenStream;

fn arguments(attribute: &Meta) -> Vec<Argument> {
    let Meta::List(list) = attribute else { return Vec::new() };
    let trees: Vec<_> = list.tokens.clone().into_iter().collect();
    let each = trees.split(|tree| tree.to_string() == ",").filter(|trees| !trees.is_empty());
    each.map(|trees| trees.iter().cloned().collect()).collect()
}

fn meta(argument: &Argument) -> Option<Meta> {
    syn::parse2(argument.clone()).ok()
}
