//! Collects the types and the functions of every module.

use quote::ToTokens;
use syn::{FnArg, ImplItem, Item, ItemImpl, Pat, ReturnType, Signature, TraitItem};

use super::model::{Func, Slot, Source, Type, Variant};
use super::modules::Module;
use super::prints::prints_in;
use super::scopes::{Meaning, Namespace, Scopes};
use super::syntax::Context;
use crate::model::body::Body;
use crate::model::ty::Ty;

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
        source.types.push(Type { name, path, lifetimes, ty: Ty::UNIT, variants, is_live: false });
    }
    let traits: Vec<bool> =
        declared.iter().map(|found| matches!(found.1, Item::Trait(_))).collect();
    for (id, (module, item, generics)) in declared.iter().enumerate() {
        let context = Context::new(&scopes, &traits, *module).with(generics);
        let ty = Ty::Own(
            id,
            generics.type_params().map(|p| context.named(&p.ident.to_string())).collect(),
        );
        source.types[id].variants = variants(item, &context.naming("Self", ty.clone()));
        source.types[id].ty = ty;
    }

    let mut free = Vec::new();
    for (module, item) in items() {
        let (context, file) = (Context::new(&scopes, &traits, module), modules[module].file);
        match item {
            Item::Fn(item) => {
                free.push((module, source.functions.len()));
                source.functions.push(function(&item.sig, &item.block, &context, file));
            }
            Item::Impl(item) => {
                let context = implementation(item, context, file, source);
                // A trait's own methods count as those of the first type that takes them as they are.
                let of_trait = source.implementations.last().filter(|_| item.trait_.is_some());
                let Some(id) = of_trait.and_then(|(of_trait, _)| of_trait.id()) else { continue };
                let (module, Item::Trait(definition), generics) = declared[id] else { continue };
                let context = context.within(module).with(generics);
                add_provided_methods(&definition.items, &context, modules[module].file, source);
            }
            Item::Const(item) => {
                source.constants.push((item.ident.to_string(), Body::new(&item.expr)))
            }
            Item::Static(item) => source.statics.extend(statics(&Body::new(item))),
            Item::Macro(item) => {
                source.has_macros = true;
                source.statics.extend(statics(&Body::new(&item.mac.tokens)));
            }
            _ => {}
        }
    }
    for (module, id) in free {
        let Func { name, path, .. } = &mut source.functions[id];
        scopes.declare(module, name, Meaning::Function(id));
        *path =
            format!("{}::{name}", modules[scopes.exporter(module, name, Namespace::Values)].path);
    }
    scopes
}

/// The names that follow `static`, as they also do in `thread_local!` and `lazy_static!`. A
/// library's generator is left out, since it works with any seed.
fn statics(code: &Body) -> Vec<String> {
    let is_generator = |token: &String| {
        ["seed_from_u64", "from_seed", "from_entropy", "from_os_rng", "from_rng", "thread_rng"]
            .contains(&&**token)
    };
    let name = |declaration: &[String]| {
        let start = declaration.iter().position(|token| token == "static");
        let start = start.filter(|at| !declaration[..*at].ends_with(&["'".into()]))?;
        let name = declaration[start + 1..].iter().find(|word| *word != "mut" && *word != "ref");
        name.filter(|_| !declaration.iter().any(is_generator)).cloned()
    };
    code.tokens.split(|token| token == ";").filter_map(name).collect()
}

fn variants(item: &Item, context: &Context) -> Vec<Variant> {
    let variant = |name: String, fields: &syn::Fields| {
        let slot = |(member, field): (syn::Member, &syn::Field)| Slot {
            name: member.to_token_stream().to_string(),
            ty: context.ty(&field.ty),
        };
        Variant { name, fields: fields.members().zip(fields).map(slot).collect() }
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
    source.implementations.extend(of_trait.clone().map(|of_trait| (of_trait, owner.clone())));
    for inner in &item.items {
        match inner {
            ImplItem::Type(alias) => {
                let ty = context.ty(&alias.ty);
                context = context.naming(&format!("Self::{}", alias.ident), ty);
            }
            ImplItem::Const(item) => {
                source.constants.push((item.ident.to_string(), Body::new(&item.expr)))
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
    let Some((of_trait, owner)) = source.implementations.last().cloned() else { return };
    for item in items {
        if let TraitItem::Fn(syn::TraitItemFn { sig, default: Some(block), .. }) = item {
            let method = function(sig, block, context, file);
            let is_same = |other: &Func| {
                (other.file, other.line) == (file, method.line)
                    || (other.name == method.name && other.owner.as_ref() == Some(&owner))
            };
            if !source.functions.iter().any(is_same) {
                add_method(method, &owner, Some(of_trait.clone()), source);
            }
        }
    }
}

fn add_method(method: Func, owner: &Ty, of_trait: Option<Ty>, source: &mut Source) {
    let own = owner.written(&source.types);
    let start = match &of_trait {
        // The receiver settles which `impl` is meant, even if it is a `dyn`.
        Some(of) if method.receiver().is_some() => {
            of.written(&source.types).split('<').next().unwrap_or_default().into()
        }
        Some(of) => format!("<{own} as {}>", of.written(&source.types)),
        None if owner.arguments().is_empty() => own,
        None => format!("<{own}>"),
    };
    let path = format!("{start}::{}", method.name);
    source.functions.push(Func { path, owner: Some(owner.clone()), of_trait, ..method });
}

fn function(signature: &Signature, block: &syn::Block, context: &Context, file: usize) -> Func {
    let context = context.clone().with(&signature.generics);
    let slot = |argument: &FnArg| match argument {
        FnArg::Receiver(receiver) => Slot { name: "self".into(), ty: context.ty(&receiver.ty) },
        FnArg::Typed(typed) => {
            let name = if let Pat::Ident(name) = &*typed.pat {
                name.ident.to_string()
            } else {
                String::new()
            };
            Slot { name, ty: context.ty(&typed.ty) }
        }
    };
    Func {
        name: signature.ident.to_string(),
        path: String::new(),
        owner: None,
        of_trait: None,
        parameters: signature.inputs.iter().map(slot).collect(),
        output: if let ReturnType::Type(_, ty) = &signature.output {
            context.ty(ty)
        } else {
            Ty::UNIT
        },
        body: Body::new(block),
        prints: prints_in(block.to_token_stream()),
        module: context.module,
        file,
        line: signature.ident.span().start().line,
    }
}
