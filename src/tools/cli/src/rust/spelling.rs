//! How a type of the model is written in Rust.

use crate::model::{Ty, Type};

/// The type as it is written from the top of the program. The compiler infers what is generic.
pub fn spelled(ty: &Ty, types: &[Type]) -> String {
    let all = |inner: &[Ty], between| {
        inner.iter().map(|ty| spelled(ty, types)).collect::<Vec<_>>().join(between)
    };
    let with = |path: &str, arguments: &[Ty]| match arguments {
        [] => path.to_owned(),
        _ => format!("{path}<{}>", all(arguments, ", ")),
    };
    match ty {
        Ty::Float(name) | Ty::Integer(name) => name.clone(),
        Ty::Bool => "bool".into(),
        Ty::Text => "String".into(),
        Ty::Reference(inner, true) => format!("&mut ({})", spelled(inner, types)),
        Ty::Reference(inner, false) => format!("&({})", spelled(inner, types)),
        Ty::Constant(inner) => spelled(inner, types),
        Ty::Tuple(inner) => format!("({})", all(inner, ", ")),
        Ty::Array(inner, Some(length)) => format!("[{}; {length}]", spelled(inner, types)),
        Ty::Array(inner, None) => format!("[{}]", spelled(inner, types)),
        Ty::Own(id, arguments) => with(&types[*id].path, arguments),
        Ty::Foreign(path, arguments) => with(path, arguments),
        Ty::Dynamic(bounds) => format!("dyn ({})", all(bounds, ") + (")),
        Ty::Generic(..) => "_".into(),
    }
}
