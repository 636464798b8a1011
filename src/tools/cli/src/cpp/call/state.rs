//! What is kept while C++ is being written, and the simplest ways to add to it.

use crate::find::Writer;
use crate::model::Ty;

/// The C++ side of a [`Writer`], whose own lines are those that every call repeats.
#[derive(Clone, Default)]
pub struct Cpp {
    /// The lines that run once, before the calls. Objects are made here, since one may hold a
    /// generator that has to move on from call to call.
    pub(super) setup: Vec<String>,
    is_setting_up: bool,
}

impl Writer<'_, Cpp> {
    /// Adds a statement.
    pub(super) fn line(&mut self, line: String) {
        if self.language.is_setting_up { &mut self.language.setup } else { &mut self.lines }
            .push(line);
    }

    /// Has all that `write` adds run once, before the calls.
    pub(super) fn once<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let was_setting_up = std::mem::replace(&mut self.language.is_setting_up, true);
        let written = write(self);
        self.language.is_setting_up = was_setting_up;
        written
    }

    /// Adds a variable that refers to this value, and gives its name.
    pub(super) fn variable(&mut self, value: &str) -> String {
        let name = format!("value_{}", self.lines.len() + self.language.setup.len());
        self.line(format!("auto&& {name} = {value};"));
        name
    }

    /// The type as our own code can write it, without its `&`.
    pub(super) fn spelled(&self, ty: &Ty) -> String {
        let all =
            |types: &[Ty]| types.iter().map(|it| self.spelled(it)).collect::<Vec<_>>().join(", ");
        match ty {
            Ty::Float(name) | Ty::Integer(name) => name.clone(),
            Ty::Bool => "bool".into(),
            Ty::Text => "std::string".into(),
            Ty::Reference(inner, _) => self.spelled(inner),
            Ty::Constant(inner) => format!("{} const", self.spelled(inner)),
            Ty::Tuple(members) => format!("std::tuple<{}>", all(members)),
            Ty::Array(each, Some(length)) => {
                format!("std::array<{}, {length}>", self.spelled(each))
            }
            Ty::Array(each, None) => format!("{}*", self.spelled(each)),
            Ty::Own(id, _) => self.program.types[*id].path.clone(),
            Ty::Foreign(path, target) if path == "*" => format!("{}*", all(target)),
            Ty::Foreign(path, arguments) if arguments.is_empty() => path.clone(),
            Ty::Foreign(path, arguments) => format!("{path}<{}>", all(arguments)),
            Ty::Dynamic(_) | Ty::Generic(..) => unreachable!("C++ is lowered to neither"),
        }
    }
}

/// The type without its `&`.
pub fn without_reference(ty: &Ty) -> &Ty {
    if let Ty::Reference(inner, _) = ty { inner } else { ty }
}

/// The variable, or its address if a pointer is wanted.
pub fn passed_as(variable: String, ty: &Ty) -> String {
    if ty.foreign_name() == "*" { format!("&{variable}") } else { variable }
}
