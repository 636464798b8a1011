//! One call of a learner's function.

use super::state::Rust;
use crate::find::{Argument, ArgumentKind, Arguments, Value, Writer};
use crate::model::names::Kind;
use crate::model::{Ty, Variable};

impl Writer<'_, Rust> {
    /// Calls the function, and gives all that it returns or fills in.
    pub(super) fn write_call(
        &mut self,
        function: usize,
        offered: &mut Arguments,
    ) -> Option<Vec<Value>> {
        let function = &self.program.functions[function];
        let parameters = self.with_floats(function.parameters.clone());
        let gives_little = matches!(function.output, Ty::Bool) || function.output == Ty::UNIT;
        let is_subject = |parameter: &Variable| parameter.name == "self" || parameters.len() == 1;
        let is_filled_in = |parameter: &Variable| {
            let is_result =
                matches!(self.roles.kind(&parameter.ty), Kind::Vector | Kind::Ray | Kind::Record);
            is_result
                && !is_subject(parameter)
                && (gives_little || self.roles.kind(&parameter.ty) == Kind::Record)
                && matches!(parameter.ty, Ty::Reference(_, true))
        };
        // A record that is only read may be taken by `&mut` all the same.
        let has_record = offered.0.iter().any(
            |it| matches!(&it.kind, ArgumentKind::Made(ty) if self.roles.kind(ty) == Kind::Record),
        );
        let is_output = |p: &Variable| {
            is_filled_in(p) && !(has_record && self.roles.kind(&p.ty) == Kind::Record)
        };
        let outputs: Vec<bool> = parameters.iter().map(is_output).collect();
        let inputs: Vec<Variable> = parameters
            .iter()
            .zip(&outputs)
            .filter(|pair| !pair.1)
            .map(|pair| pair.0.clone())
            .collect();
        let mut assigned = offered.assign(&inputs, self.roles).into_iter();

        let (mut arguments, mut filled) = (Vec::new(), Vec::new());
        for (parameter, is_output) in parameters.iter().zip(outputs) {
            let passed = if is_output { None } else { assigned.next().flatten() };
            let is_lent = matches!(
                passed,
                Some(Argument { kind: ArgumentKind::Made(_) | ArgumentKind::Stream(_), .. })
            );
            let (Ty::Reference(inner, is_mut), false) =
                (&parameter.ty, is_lent || self.roles.kind(&parameter.ty) == Kind::Generator)
            else {
                arguments.push(self.argument(parameter, passed, offered)?);
                continue;
            };
            // The argument is given a name, since the result may borrow from it.
            let (variable, was_guess) =
                (Variable::new(&parameter.name, (**inner).clone()), self.is_guess);
            let code = if is_output {
                self.blank(inner)?
            } else {
                self.argument(&variable, passed, offered)?
            };
            self.is_guess &= was_guess || !is_output;
            let name = self.bind(&parameter.name, *is_mut, &code);
            arguments.push(format!("{}{name}", if *is_mut { "&mut " } else { "&" }));
            if is_output || (*is_mut && is_subject(parameter) && function.output == Ty::UNIT) {
                filled.push(Value { name: variable.name, code: name, ty: variable.ty });
            }
        }
        let code =
            self.bind("result", false, &format!("{}({})", function.path, arguments.join(", ")));
        let result = Value { name: String::new(), code, ty: function.output.clone() };
        let is_verdict = !filled.is_empty();
        let mut values = self.unpack(result, is_verdict);
        values.extend(filled.into_iter().flat_map(|value| self.unpack(value, true)));
        Some(values)
    }

    /// Makes this parameter's struct once for each `key`, since a camera may hold a whole canvas.
    pub(super) fn remembered(
        &mut self,
        parameter: &Variable,
        key: &str,
        offered: &mut Arguments,
    ) -> Option<Argument> {
        let (ty, code) = (parameter.ty.core(), self.build(parameter.ty.core(), 0, offered)?);
        let code = match parameter.ty {
            Ty::Reference(_, false) => {
                format!("(*{})", self.bind("camera", false, &format!("remember({key}, || {code})")))
            }
            _ => self.bind("camera", true, &code),
        };
        Some(Argument::new(ArgumentKind::Made(ty.clone()), &code))
    }

    /// A generic number is of the same type as those in the vectors beside it.
    pub(super) fn with_floats(&self, mut variables: Vec<Variable>) -> Vec<Variable> {
        let vectors = variables
            .iter()
            .map(|variable| variable.ty.core().clone())
            .filter(|ty| self.roles.kind(ty) == Kind::Vector);
        for general in vectors.collect::<Vec<_>>() {
            let special = self.language.conversions.concrete(self.roles, &general);
            variables =
                variables.iter().map(|variable| variable.filled(&general, &special)).collect();
        }
        variables
    }
}
