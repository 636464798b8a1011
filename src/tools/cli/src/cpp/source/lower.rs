//! Lowers a C++ program to the model that the finder works on.

use super::parsed::{Class, Func, Slot, Source};
use super::tokens::Token;
use super::ty::Ty;
use crate::model::{self, Body, Program, Type, Variable, Variant};

const FLOATS: [&str; 4] = ["double", "float", "double_t", "float_t"];
const INTEGERS: [&str; 9] =
    ["int", "unsigned", "long", "short", "size_t", "uint", "int32_t", "uint32_t", "uint16_t"];
/// Each operator, and the trait that stands for it in the model.
const OPERATORS: [(&str, &str); 9] = [
    ("+", "Add"),
    ("-", "Sub"),
    ("*", "Mul"),
    ("/", "Div"),
    ("+=", "AddAssign"),
    ("-=", "SubAssign"),
    ("*=", "MulAssign"),
    ("/=", "DivAssign"),
    ("[]", "Index"),
];

impl Source {
    /// Classes and functions keep their indices. `files` are the paths that places are given with.
    pub fn lower(&self, files: &[String]) -> Program {
        let outline = self.outline(files);
        let live: Vec<&Func> =
            self.numbered().filter(|it| outline[it.0].is_live).map(|it| it.1).collect();
        let own = |class: &Class| self.lower_type(&Ty::named(&class.name));
        let derivations = self.classes.iter().flat_map(|class| {
            self.lineage(&class.name).into_iter().skip(1).map(move |base| (own(base), own(class)))
        });
        let variables = || self.globals.iter().chain(&self.static_members);
        let constant = |slot: &Slot| {
            Some((
                slot.name.clone(),
                Body { tokens: slot.default.as_ref()?.iter().map(text_of).collect() },
            ))
        };
        Program {
            types: self.classes.iter().map(|class| self.lower_class(class, &live)).collect(),
            functions: self
                .functions
                .iter()
                .map(|function| self.lower_function(function))
                .collect(),
            implementations: derivations.collect(),
            constants: variables().filter_map(constant).collect(),
            globals: variables()
                .filter(|it| !it.ty.is_const)
                .map(|it| self.lower_variable(it))
                .collect(),
            outline,
            has_macros: false,
        }
    }

    /// A `const` counts only where it is behind a reference or a pointer.
    pub fn lower_type(&self, ty: &Ty) -> model::Ty {
        let name = &*ty.name;
        let arguments = || ty.arguments.iter().map(|inner| self.lower_with_const(inner)).collect();
        let lowered =
            match (self.classes.iter().position(|class| class.name == name), &ty.arguments[..]) {
                (Some(id), _) => model::Ty::Own(id, Vec::new()),
                _ if FLOATS.contains(&name) => model::Ty::Float(name.into()),
                _ if INTEGERS.contains(&name) => model::Ty::Integer(name.into()),
                _ if name == "bool" => model::Ty::Bool,
                _ if name == "string" => model::Ty::Text,
                _ if ["void", "pair", "tuple"].contains(&name) => model::Ty::Tuple(arguments()),
                // The 1st edition keeps its objects as a pointer to pointers.
                (_, [each]) if name == "*" && each.name == "*" => {
                    model::Ty::Array(self.lower_type(each).into(), None)
                }
                (_, [each, length]) if name == "array" => {
                    model::Ty::Array(self.lower_type(each).into(), length.name.parse().ok())
                }
                _ if name == "*" => model::Ty::Foreign(name.into(), arguments()),
                _ if ty.namespace.is_empty() => {
                    model::Ty::Foreign(format!("std::{name}"), arguments())
                }
                _ => model::Ty::Foreign(ty.namespace.clone() + name, arguments()),
            };
        if ty.is_reference { model::Ty::Reference(lowered.into(), !ty.is_const) } else { lowered }
    }

    fn lower_with_const(&self, ty: &Ty) -> model::Ty {
        let lowered = self.lower_type(ty);
        if ty.is_const && !ty.is_reference { model::Ty::Constant(lowered.into()) } else { lowered }
    }

    fn lower_variable(&self, Slot { name, ty, default }: &Slot) -> Variable {
        Variable { name: name.clone(), ty: self.lower_type(ty), has_default: default.is_some() }
    }

    fn lower_class(&self, class: &Class, live: &[&Func]) -> Type {
        let field = |slot: &Slot| Variable::new(&slot.name, self.lower_with_const(&slot.ty));
        let fields = self.fields(&class.name).into_iter().map(field).collect();
        Type {
            name: class.name.clone(),
            path: class.path.clone(),
            lifetimes: 0,
            ty: self.lower_type(&Ty::named(&class.name)),
            variants: vec![Variant { name: String::new(), fields }],
            is_live: live.iter().any(|own| own.owner != class.name && own.body.has(&class.name)),
        }
    }

    fn lower_function(&self, function: &Func) -> model::Func {
        let class = self.class(&function.owner);
        let owner = class.map(|class| self.lower_type(&Ty::named(&class.name)));
        let body = self.lower_body(function);
        let output = match &owner {
            Some(owner) if function.is_constructor() => owner.clone(),
            // What `+=` returns is only for chaining.
            _ if function.symbol().is_some_and(|it| it.ends_with('=')) => model::Ty::UNIT,
            _ => self.lower_type(&function.output),
        };
        // Many leave `const` off a method that only reads.
        let may_change_it =
            !function.is_const && (output == model::Ty::UNIT || body.own_fields().any(|it| it.1));
        let receiver = owner.clone().filter(|_| function.is_method());
        let receiver = receiver
            .map(|ty| Variable::new("self", model::Ty::Reference(ty.into(), may_change_it)));
        let others = function.parameters.iter().map(|slot| self.lower_variable(slot));
        let parameters: Vec<Variable> = receiver.into_iter().chain(others).collect();
        let scope = match class {
            // A class's path starts with its key, which is not written before `::`.
            Some(class) => format!("{}::", class.path.split_once(' ').unwrap_or_default().1),
            None => function.namespace.clone(),
        };
        let of_trait =
            operator(function, parameters.len()).or_else(|| self.overridden_base(function));
        model::Func {
            name: function.name.clone(),
            path: scope + &function.name,
            owner,
            of_trait,
            parameters,
            output,
            body,
        }
    }

    /// The furthest base class that declares a method of this name.
    fn overridden_base(&self, method: &Func) -> Option<model::Ty> {
        let declares_it = |base: &&Class| {
            let mut all = self.functions.iter().chain(&self.declared);
            all.any(|other| other.owner == base.name && other.name == method.name)
        };
        let base = self.lineage(&method.owner).into_iter().skip(1).rfind(declares_it)?;
        Some(self.lower_type(&Ty::named(&base.name)))
    }

    /// Writes `self.` before each of the object's own fields, an initialiser as an assignment, and each
    /// way of making an object as `name(…)`.
    fn lower_body(&self, function: &Func) -> Body {
        let (body, fields, mut tokens) = (&function.body, self.fields(&function.owner), Vec::new());
        for (at, token) in body.tokens.iter().enumerate() {
            let [before, text, after] = [-1, 0, 1].map(|offset| body.text(at, offset));
            let is_opened = ["(", "{"].contains(&after);
            let is_field = fields.iter().any(|field| field.name == text)
                && ![".", "->", "::"].contains(&before);
            match text {
                _ if is_field && is_opened && at < body.initialisers => {
                    tokens.extend(["self", ".", text, "="].map(String::from))
                }
                // The middle of `camera cam(…)` and of `make_shared<sphere>(…)`.
                _ if is_opened
                    && self.class(before).is_some()
                    && (token.is_name() || text == ">") => {}
                _ if is_field && function.parameters.iter().all(|slot| slot.name != text) => {
                    tokens.extend(["self", ".", text].map(String::from))
                }
                "this" => tokens.push("self".into()),
                "->" if before == "this" => tokens.push(".".into()),
                _ => tokens.push(text_of(token)),
            }
        }
        Body { tokens }
    }
}

fn operator(function: &Func, operands: usize) -> Option<model::Ty> {
    let (_, name) = OPERATORS.iter().find(|(symbol, _)| function.symbol() == Some(symbol))?;
    let name = if *name == "Sub" && operands == 1 { "Neg" } else { name };
    Some(model::Ty::Foreign(name.into(), Vec::new()))
}

fn text_of(token: &Token) -> String {
    match token.number() {
        Some(_) => token.text.trim_end_matches(['f', 'F']).into(),
        None if token.text.starts_with('"') => '"'.into(),
        None => token.text.clone(),
    }
}
