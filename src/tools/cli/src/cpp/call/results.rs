//! Reads what a call has given back.

use super::value::Value;
use super::writer::Writer;
use crate::cpp::source::Slot;
use crate::model::names::Kind::{self, Count, Flag, Number, Other, Ray, Record, Text, Vector};
use crate::model::words::says;

impl Writer<'_> {
    /// Takes a result out of an `optional`, a pointer, a tuple or a struct of the learner's own.
    pub(super) fn unpack(&mut self, value: Value, values: &mut Vec<Value>) {
        let Value { code, ty } = &value;
        if let Some(inner) = ty.held_by(&["optional"]).or(ty.pointee()) {
            self.require(code);
            self.unpack(Value { code: format!("(*{code})"), ty: inner.clone() }, values);
        } else if ty.held_by(&["pair", "tuple"]).is_some() {
            for (place, ty) in ty.arguments.iter().enumerate() {
                let code = format!("std::get<{place}>({code})");
                self.unpack(Value { code, ty: ty.clone() }, values);
            }
        } else {
            let kind = self.cast.kind(ty);
            let says_whether = |field: &Slot| {
                self.cast.kind(&field.ty) == Flag && says(&field.name, "hit|valid|found")
            };
            let is_result =
                |field: &&Slot| kind == Other || (kind == Record && says_whether(field));
            let fields = self.cast.source.fields(&ty.name).into_iter().filter(is_result);
            values.extend(fields.map(|field| value.field(field)));
            values.push(value);
        }
    }

    pub fn first<'v>(&self, values: &'v [Value], kind: Kind) -> Option<&'v Value> {
        values.iter().find(|value| self.cast.kind(&value.ty) == kind)
    }

    /// If a flag is among the values, the others only count when it is true.
    pub fn require_flag(&mut self, values: &[Value]) {
        if let Some(flag) = self.first(values, Flag) {
            self.require(&flag.code);
        }
    }

    /// The first value of this kind, as plain numbers.
    pub fn plain_of(&self, values: &[Value], kind: Kind) -> Option<String> {
        self.plain(self.first(values, kind)?)
    }

    pub fn plain(&self, value: &Value) -> Option<String> {
        let Value { code, ty } = value;
        Some(match self.cast.kind(ty) {
            Number | Count | Flag => format!("double({code})"),
            Text => format!("{code}.c_str()"),
            Vector => {
                let components = self.cast.components(&ty.core().name).0;
                format!("triple({})", components.map(|name| format!("{code}.{name}")).join(", "))
            }
            Ray => {
                let [origin, direction] = self
                    .cast
                    .ray_fields(&ty.core().name)
                    .map(|field| self.plain(&value.field(field)));
                format!("Line{{{}, {}}}", origin?, direction?)
            }
            _ => return None,
        })
    }
}
