//! Takes a call's result apart, down to numbers, vectors, rays and hit records.

use super::writer::{Language, Value, Writer};
use crate::model::names::Kind;
use crate::model::words::{name_is, name_matches};
use crate::model::{Ty, Variable};

impl<L: Language> Writer<'_, L> {
    /// The parts of this result. One that is empty ends the test with no result, and so does a flag
    /// that is false, if `is_verdict`.
    pub fn unpack(&mut self, value: Value, is_verdict: bool) -> Vec<Value> {
        let (Value { name, code, ty }, roles) = (&value, self.roles);
        if let Some(inner) = ty.nullable() {
            // A field that no test reads may well be empty.
            if !name.is_empty() && roles.kind(inner) == Kind::Other && !roles.is_material(inner) {
                return Vec::new();
            }
            self.can_fail = true;
            let code = L::unwrap(self, &value);
            return self.unpack(Value { name: name.clone(), code, ty: inner.clone() }, is_verdict);
        }
        let parts = self.program.parts(ty);
        let variants = self.program.type_of(ty).map_or(0, |found| found.variants.len());
        match roles.kind(ty) {
            Kind::Flag
                if is_verdict
                    && (name.len() <= 1 || name_matches(name, "hit|scatter|valid|ok|found")) =>
            {
                self.can_fail = true;
                L::require(self, code);
                Vec::new()
            }
            Kind::Record => {
                let is_verdict = |field: &Variable| {
                    field.ty == Ty::Bool
                        && name_matches(&field.name, "hit|valid|found !front|face|inside")
                };
                if let Some(verdict) = parts.into_iter().find(is_verdict) {
                    self.unpack(self.field(&value, verdict), true);
                }
                vec![value]
            }
            Kind::Other if roles.is_material(ty) || roles.holds_sphere(ty) => vec![value],
            Kind::Other if variants > 1 => {
                // The variant that says the most is the one for success.
                let size = |variant: &usize| {
                    let fields = self.program.fields_of(ty, *variant);
                    fields.iter().filter(|field| field.ty.optional().is_none()).count()
                };
                let success = (0..variants).max_by_key(size).unwrap_or_default();
                self.can_fail = true;
                let fields = L::match_variant(self, &value, success);
                fields.into_iter().flat_map(|field| self.unpack(field, true)).collect()
            }
            Kind::Other | Kind::Range if !parts.is_empty() => {
                parts.into_iter().flat_map(|it| self.unpack(self.field(&value, it), true)).collect()
            }
            _ if *ty == Ty::UNIT => Vec::new(),
            _ => vec![value],
        }
    }

    /// One of the value's fields or members.
    pub fn field(&self, value: &Value, Variable { name, ty, .. }: Variable) -> Value {
        let code = match value.ty.core() {
            Ty::Array(..) => format!("{}[{name}]", value.code),
            Ty::Tuple(_) => L::tuple_member(&value.code, &name),
            _ => format!("{}.{name}", value.code),
        };
        Value { name, code, ty }
    }

    /// The first of these values that is of this kind.
    pub fn first<'v>(&self, values: &'v [Value], kind: Kind) -> Option<&'v Value> {
        values.iter().find(|value| self.roles.kind(&value.ty) == kind)
    }

    /// The first of these values that is of this kind, as plain numbers.
    pub fn first_plain(&self, values: &[Value], kind: Kind) -> Option<String> {
        L::plain(self, self.first(values, kind)?)
    }

    /// What the getter, or else the field, of this kind and of such a name gives.
    pub fn member(&self, value: &Value, kind: Kind, names: &str) -> Option<Value> {
        if let Some(number) = self.getter(&value.ty, kind, names) {
            let getter = &self.program.functions[number];
            let ty = getter.output.filled(getter.owner.as_ref()?, value.ty.core());
            let code = format!("{}.{}()", value.code, getter.name);
            return Some(Value { name: getter.name.clone(), code, ty });
        }
        let is_it =
            |it: &Variable| self.roles.kind(&it.ty) == kind && name_matches(&it.name, names);
        Some(self.field(value, self.program.parts(&value.ty).into_iter().find(is_it)?))
    }

    /// The method of such a name that only gives a value of this kind.
    pub fn getter(&self, ty: &Ty, kind: Kind, names: &str) -> Option<usize> {
        let found = self.program.functions_of(ty).find(|(_, getter)| {
            getter.parameters.len() == 1
                && getter.receiver().is_some_and(|receiver| !receiver.is_writable())
                && getter.of_trait.is_none()
                && self.roles.kind(&getter.output) == kind
                && name_is(&getter.name, names)
        });
        found.map(|(number, _)| number)
    }
}
