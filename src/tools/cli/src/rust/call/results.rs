//! Takes a result apart, down to numbers, vectors, rays and hit records.

use super::writer::{Value, Writer};
use crate::find::roles::Kind;
use crate::model::names::{FRONT, NORMAL, POINT};
use crate::model::words::{says, says_only};
use crate::rust::source::{Slot, Ty};

impl Writer<'_> {
    /// An empty `Option` ends the closure with `None`. So does `false`, if `is_verdict`.
    pub(super) fn unpack(&mut self, value: Value, is_verdict: bool) -> Vec<Value> {
        let Value { name, code, ty } = &value;
        if let Some(inner) = ty.optional() {
            // A field that no test reads may well be empty.
            if !name.is_empty()
                && self.cast.kind(inner) == Kind::Other
                && !self.cast.is_material(inner)
            {
                return Vec::new();
            }
            self.can_fail = true;
            let code = self.bind(name, true, &format!("{code}.into_iter().next()?"));
            return self.unpack(Value { name: name.clone(), code, ty: inner.clone() }, is_verdict);
        }
        match (self.cast.kind(ty), self.cast.source.type_of(ty)) {
            (Kind::Flag, _)
                if is_verdict && (name.len() <= 1 || says(name, "hit|scatter|valid|ok")) =>
            {
                self.can_fail = true;
                self.lines.push(format!("if !{code} {{ return None; }}"));
                Vec::new()
            }
            (Kind::Record, _) => {
                let is_verdict = |field: &Slot| {
                    field.ty == Ty::Bool && says(&field.name, "hit|valid !front|face|inside")
                };
                let verdict = self.cast.parts(ty).into_iter().find(is_verdict);
                verdict.into_iter().for_each(|field| drop(self.unpack(value.field(field), true)));
                vec![value]
            }
            (Kind::Other, _) if self.cast.is_material(ty) || self.cast.holds_sphere(ty) => {
                vec![value]
            }
            (Kind::Other, Some(found)) if found.variants.len() > 1 => self.unpack_variant(&value),
            (Kind::Other | Kind::Range, _) if !self.cast.parts(ty).is_empty() => self
                .cast
                .parts(ty)
                .into_iter()
                .flat_map(|part| self.unpack(value.field(part), true))
                .collect(),
            _ if *ty == Ty::UNIT => Vec::new(),
            _ => vec![value],
        }
    }

    /// The variant that says the most is the one for success.
    fn unpack_variant(&mut self, Value { code, ty, .. }: &Value) -> Vec<Value> {
        let Some(found) = self.cast.source.type_of(ty) else { return Vec::new() };
        let fields = |variant| self.cast.source.fields_of(ty, variant);
        let size = |variant: &usize| {
            fields(*variant).iter().filter(|field| field.ty.optional().is_none()).count()
        };
        let variant = (0..found.variants.len()).max_by_key(size).unwrap_or(0);
        let (fields, path) =
            (fields(variant), format!("{}::{}", found.path, found.variants[variant].name));
        let names: Vec<String> =
            fields.iter().map(|field| format!("field_{}", field.name)).collect();
        let pattern: Vec<String> =
            fields.iter().map(|field| format!("{0}: field_{0}", field.name)).collect();
        self.can_fail = true;
        self.lines.push(format!(
            "let {path} {{ {} }} = {code} else {{ return None }};",
            pattern.join(", ")
        ));
        let values =
            fields.into_iter().zip(names).map(|(Slot { name, ty }, code)| Value { name, code, ty });
        values.flat_map(|value| self.unpack(value, true)).collect()
    }

    /// The value as an `f64`, a `bool`, a `Triple` or a `Line`.
    pub fn plain(&self, Value { code, ty, .. }: &Value) -> Option<String> {
        let stars = if matches!(ty, Ty::Reference(..)) { "*" } else { "" };
        match self.cast.kind(ty) {
            Kind::Number | Kind::Count => Some(format!("{stars}{code} as f64")),
            Kind::Flag => Some(format!("{stars}{code}")),
            Kind::Vector => {
                Some(format!("{}(&{code})", self.conversions.of_vector(self, ty.core())?))
            }
            Kind::Ray => Some(format!("{}(&{code})", self.conversions.of_ray(self, ty.core())?)),
            _ => None,
        }
    }

    /// The first of these that is of this kind, as plain numbers.
    pub fn first(&self, values: &[Value], kind: Kind) -> Option<String> {
        self.plain(values.iter().find(|value| self.cast.kind(&value.ty) == kind)?)
    }

    /// The getter or else the field that is of this kind and has such a name.
    pub fn member(&self, value: &Value, kind: Kind, names: &str) -> Option<Value> {
        let is_it = |name: &str, ty: &Ty| self.cast.kind(ty) == kind && says(name, names);
        let field =
            self.cast.parts(&value.ty).into_iter().find(|field| is_it(&field.name, &field.ty));
        let getter = self.getter(&value.ty, kind, names).map(|number| {
            let getter = &self.cast.source.functions[number];
            let ty =
                getter.output.filled(getter.owner.as_ref().unwrap_or(&value.ty), value.ty.core());
            Value {
                name: getter.name.clone(),
                code: format!("{}.{}()", value.code, getter.name),
                ty,
            }
        });
        getter.or(field.map(|field| value.field(field)))
    }

    pub fn getter(&self, ty: &Ty, kind: Kind, names: &str) -> Option<usize> {
        let found = self.cast.source.functions_of(ty).find(|(_, getter)| {
            let only_reads = getter.parameters.len() == 1
                && !matches!(getter.receiver(), None | Some(Ty::Reference(_, true)));
            only_reads
                && getter.of_trait.is_none()
                && self.cast.kind(&getter.output) == kind
                && says_only(&getter.name, names)
        });
        found.map(|(number, _)| number)
    }

    /// The record as a `Hit`.
    pub fn hit(&self, record: &Value) -> Option<String> {
        let only = |kind, other: &str| {
            let fields = self.cast.parts(&record.ty).into_iter();
            let rest: Vec<Slot> = fields
                .filter(|field| self.cast.kind(&field.ty) == kind && !says(&field.name, other))
                .collect();
            <[Slot; 1]>::try_from(rest).ok().map(|[field]| record.field(field))
        };
        let plain = |value: Option<Value>| {
            value.filter(|value| value.ty.optional().is_none()).and_then(|value| self.plain(&value))
        };
        let t = plain(
            self.member(record, Kind::Number, "t|dist|distance|root")
                .or_else(|| only(Kind::Number, "u|v")),
        );
        let point = plain(
            self.member(record, Kind::Vector, POINT)
                .or_else(|| only(Kind::Vector, "normal|n|norm|color|colour|albedo")),
        );
        let normal = plain(self.member(record, Kind::Vector, NORMAL))?;
        let front = plain(self.member(record, Kind::Flag, FRONT));
        let back =
            plain(self.member(record, Kind::Flag, "inside|back")).map(|back| format!("!{back}"));
        (t.is_some() || point.is_some()).then(|| {
            format!(
                "Hit::new({}, {}, {normal}, {})",
                t.as_deref().unwrap_or("Hit::ABSENT"),
                point.as_deref().unwrap_or("[Hit::ABSENT; 3]"),
                front.or(back).as_deref().unwrap_or("None"),
            )
        })
    }
}

impl Value {
    pub fn field(&self, Slot { name, ty }: Slot) -> Value {
        let is_array = matches!(self.ty.core(), Ty::Array(..));
        let code = if is_array {
            format!("{}[{name}]", self.code)
        } else {
            format!("{}.{name}", self.code)
        };
        Value { name, code, ty }
    }
}
