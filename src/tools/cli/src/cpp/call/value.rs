//! Something that a call has given back.

use crate::cpp::source::{Slot, Ty};

/// The C++ that reaches it, and its type.
#[derive(Clone)]
pub struct Value {
    pub code: String,
    pub ty: Ty,
}

impl Value {
    pub fn field(&self, field: &Slot) -> Value {
        Value { code: format!("{}.{}", self.code, field.name), ty: field.ty.clone() }
    }
}
