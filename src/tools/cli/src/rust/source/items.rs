//! Collects the types and the functions of every module.

use quote::ToTokens;
use syn::{FnArg, ImplItem, Item, ItemImpl, Pat, ReturnType, Signature, TraitItem};

use super::modules::Module;
use super::parsed::{Place, Source};
use super::prints::prints_in;
use super::scopes::{Meaning, Namespace, Scopes};
use super::syntax::Context;
use super::tokens::body_of;
use crate::model::Body;
use crate::model::Ty;
use crate::model::{Func, Type, Variable, Variant};
use crate::rust::spelling::spelled;

pub fn collect<'a>(modules: &'a [Module], source: &mut Source) -> Scopes<'a> {
    let items = || {
        modules
            .iter()
            .enumerate()
            .flat_map(|(number, m)| m.items.iter().map(move |item| (number, item)))
    };
    let (mut scopes, mut declared) = (Scopes::new(modules), Vec::new());
    for (module, item) in items() {
        let (name, generics) = match item {
            Item::Struct(item) => (&item.ident, &item.generics),
            Item::Enum(item) => (&item.ident, &item.generics),
            Item::Trait(item) => (&item.ident, &item.generics),
            _ => continue,
        };
        scopes.declare(module, &name.to_string(), Meaning::Type(declared.len()));
        declared.push((module, item, generics));
        let exporter = &modules[scopes.exporter(module, &name.to_string(), Namespace::Types)];
        let (path, lifetimes) =
            (format!("{}::{name}", exporter.path), generics.lifetimes().count());
        let (name, variants) = (name.to_string(), Vec::new());
        source.program.types.push(Type {
            name,
            path,
            lifetimes,
            ty: Ty::UNIT,
            variants,
            is_live: false,
        });
    }
    let traits: Vec<bool> =
        declared.iter().map(|found| matches!(found.1, Item::Trait(_))).collect();
    for (id, (module, item, generics)) in declared.iter().enumerate() {
        let context = Context::new(&scopes, &traits, *module).with(generics);
        let ty = Ty::Own(
            id,
            generics.type_params().map(|p| context.named(&p.ident.to_string())).collect(),
        );
        source.program.types[id].variants = variants(item, &context.naming("Self", ty.clone()));
        source.program.types[id].ty = ty;
    }

    let mut free = Vec::new();
    for (module, item) in items() {
        let (context, file) = (Context::new(&scopes, &traits, module), modules[module].file);
        match item {
            Item::Fn(item) => {
                free.push((module, source.program.functions.len()));
                let (function, place) = function(&item.sig, &item.block, &context, file);
                source.program.functions.push(function);
                source.places.push(place);
            }
            Item::Impl(item) => {
                let context = implementation(item, context, file, source);
                // A trait's own methods count as those of the first type that takes them as they are.
                let of_trait =
                    source.program.implementations.last().filter(|_| item.trait_.is_some());
                let Some(id) = of_trait.and_then(|(of_trait, _)| of_trait.id()) else { continue };
                let (module, Item::Trait(definition), generics) = declared[id] else { continue };
                let context = context.within(module).with(generics);
                add_provided_methods(&definition.items, &context, modules[module].file, source);
            }
            Item::Const(item) => {
                source.program.constants.push((item.ident.to_string(), body_of(&item.expr)))
            }
            Item::Static(item) => source.program.globals.extend(statics(&body_of(item))),
            Item::Macro(item) => {
                source.program.has_macros = true;
                source.program.globals.extend(statics(&body_of(&item.mac.tokens)));
            }
            _ => {}
        }
    }
    for (module, id) in free {
        let Func { name, path, .. } = &mut source.program.functions[id];
        scopes.declare(module, name, Meaning::Function(id));
        *path =
            format!("{}::{name}", modules[scopes.exporter(module, name, Namespace::Values)].path);
    }
    scopes
}

/// The names that follow `static`, as they also do in `thread_local!` and `lazy_static!`. A
/// library's generator is left out, since it works with any seed. Their types are not read.
fn statics(code: &Body) -> Vec<Variable> {
    let is_generator = |token: &String| {
        ["seed_from_u64", "from_seed", "from_entropy", "from_os_rng", "from_rng", "thread_rng"]
            .contains(&&**token)
    };
    let name = |declaration: &[String]| {
        let start = declaration.iter().position(|token| token == "static");
        let start = start.filter(|at| !declaration[..*at].ends_with(&["'".into()]))?;
        let name = declaration[start + 1..].iter().find(|word| *word != "mut" && *word != "ref");
        name.filter(|_| !declaration.iter().any(is_generator))
            .map(|name| Variable::new(name, Ty::UNIT))
    };
    code.tokens.split(|token| token == ";").filter_map(name).collect()
}

fn variants(item: &Item, context: &Context) -> Vec<Variant> {
    let variant = |name: String, fields: &syn::Fields| {
        let variable = |(member, field): (syn::Member, &syn::Field)| {
            Variable::new(&member.to_token_stream().to_string(), context.ty(&field.ty))
        };
        Variant { name, fields: fields.members().zip(fields).map(variable).collect() }
    };
    match item {
        Item::Struct(item) => vec![variant(String::new(), &item.fields)],
        Item::Enum(item) => {
            item.variants.iter().map(|one| variant(one.ident.to_string(), &one.fields)).collect()
        }
        _ => Vec::new(),
    }
}

/// Gives back what names mean inside it.
fn implementation<'a>(
    item: &ItemImpl,
    context: Context<'a>,
    file: usize,
    source: &mut Source,
) -> Context<'a> {
    let mut context = context.with(&item.generics);
    let owner = context.ty(&item.self_ty);
    context = context.naming("Self", owner.clone());
    let of_trait = item.trait_.as_ref().map(|(_, path, _)| context.bound(path));
    source
        .program
        .implementations
        .extend(of_trait.clone().map(|of_trait| (of_trait, owner.clone())));
    for inner in &item.items {
        match inner {
            ImplItem::Type(alias) => {
                let ty = context.ty(&alias.ty);
                context = context.naming(&format!("Self::{}", alias.ident), ty);
            }
            ImplItem::Const(item) => {
                source.program.constants.push((item.ident.to_string(), body_of(&item.expr)))
            }
            _ => {}
        }
    }
    for inner in &item.items {
        if let ImplItem::Fn(inner) = inner {
            add_method(
                function(&inner.sig, &inner.block, &context, file),
                &owner,
                of_trait.clone(),
                source,
            );
        }
    }
    context
}

fn add_provided_methods(items: &[TraitItem], context: &Context, file: usize, source: &mut Source) {
    let Some((of_trait, owner)) = source.program.implementations.last().cloned() else { return };
    for item in items {
        if let TraitItem::Fn(syn::TraitItemFn { sig, default: Some(block), .. }) = item {
            let method = function(sig, block, context, file);
            let is_same = |(other, place): (&Func, &Place)| {
                (place.file, place.line) == (file, method.1.line)
                    || (other.name == method.0.name && other.owner.as_ref() == Some(&owner))
            };
            if !source.program.functions.iter().zip(&source.places).any(is_same) {
                add_method(method, &owner, Some(of_trait.clone()), source);
            }
        }
    }
}

fn add_method(
    (method, place): (Func, Place),
    owner: &Ty,
    of_trait: Option<Ty>,
    source: &mut Source,
) {
    let own = spelled(owner, &source.program.types);
    let start = match &of_trait {
        // The receiver settles which `impl` is meant, even if it is a `dyn`.
        Some(of) if method.receiver().is_some() => {
            spelled(of, &source.program.types).split('<').next().unwrap_or_default().into()
        }
        Some(of) => format!("<{own} as {}>", spelled(of, &source.program.types)),
        None if owner.arguments().is_empty() => own,
        None => format!("<{own}>"),
    };
    let path = format!("{start}::{}", method.name);
    source.program.functions.push(Func { path, owner: Some(owner.clone()), of_trait, ..method });
    source.places.push(place);
}

fn function(
    signature: &Signature,
    block: &syn::Block,
    context: &Context,
    file: usize,
) -> (Func, Place) {
    let context = context.clone().with(&signature.generics);
    let variable = |argument: &FnArg| match argument {
        FnArg::Receiver(receiver) => Variable::new("self", context.ty(&receiver.ty)),
        FnArg::Typed(typed) => {
            let name = if let Pat::Ident(name) = &*typed.pat {
                name.ident.to_string()
            } else {
                String::new()
            };
            Variable::new(&name, context.ty(&typed.ty))
        }
    };
    let function = Func {
        name: signature.ident.to_string(),
        path: String::new(),
        owner: None,
        of_trait: None,
        parameters: signature.inputs.iter().map(variable).collect(),
        output: if let ReturnType::Type(_, ty) = &signature.output {
            context.ty(ty)
        } else {
            Ty::UNIT
        },
        body: body_of(block),
    };
    let (line, prints) = (signature.ident.span().start().line, prints_in(block.to_token_stream()));
    let brace = block.brace_token.span.open();
    let body_start = (brace.byte_range().end, brace.start().line);
    (function, Place { module: context.module, file, line, body_start, prints })
}
