//! One of the learner's structs or variants: made as their own code would make it, then given the
//! rest of its settings.

use std::cmp::Reverse;

use super::state::Rust;
use crate::find::{Argument, ArgumentKind, Arguments, TypeVariant, Writer};
use crate::model::words::name_matches;
use crate::model::{Func, Ty, Variable};

impl Writer<'_, Rust> {
    pub(super) fn build(
        &mut self,
        ty: &Ty,
        variant: usize,
        offered: &mut Arguments,
    ) -> Option<String> {
        self.object(ty, TypeVariant { id: ty.id()?, variant, constructor: None }, offered)
    }

    /// Tries each constructor, and keeps the one that takes the most without making anything up.
    pub(super) fn object(
        &mut self,
        ty: &Ty,
        wanted: TypeVariant,
        offered: &mut Arguments,
    ) -> Option<String> {
        if self.language.under_way.contains(&wanted.id)
            || self.program.types[wanted.id].variants.is_empty()
        {
            return None;
        }
        let functions = &self.program.functions;
        let attempt = |constructor: Option<usize>| {
            let (mut writer, mut offered) =
                (Writer { is_guess: false, ..self.clone() }, offered.clone());
            writer.language.under_way.push(wanted.id);
            let start = match constructor {
                Some(constructor) => writer.construct(constructor, ty, &mut offered)?,
                None => writer.literal(ty, wanted.variant, &mut offered)?,
            };
            let code = writer.complete(start, ty, &mut offered)?;
            writer.language.under_way.pop();
            Some((constructor, writer, offered, code))
        };
        let constructors = (0..functions.len()).filter(|&number| match wanted.constructor {
            Some(only) => number == only,
            None => self.is_constructor(&functions[number], wanted),
        });
        let merit =
            |(constructor, writer, offered, _): &(Option<usize>, Self, Arguments, String)| {
                let habit = constructor.map(|number| {
                    let Func { name, body, .. } = &functions[number];
                    (
                        self.program.outline[number].is_live,
                        name == "new",
                        Reverse(body.tokens.len()),
                    )
                });
                (!writer.is_guess, offered.taken(), habit)
            };
        let mut best = constructors.filter_map(|number| attempt(Some(number))).max_by_key(merit);
        // A literal would skip whatever the constructors work out.
        let works_things_out = |number: usize| {
            self.program.outline[number].has_logic || self.roles.initialiser(ty).is_some()
        };
        if best.as_ref().is_none_or(|best| best.1.is_guess && !best.0.is_some_and(works_things_out))
        {
            best = best.into_iter().chain(attempt(None)).max_by_key(merit);
        }
        let (_, writer, taken, code) = best?;
        *self = Writer { is_guess: self.is_guess || writer.is_guess, ..writer };
        *offered = taken;
        Some(code)
    }

    fn is_constructor(&self, function: &Func, wanted: TypeVariant) -> bool {
        let (found, owner) =
            (&self.program.types[wanted.id], function.owner.as_ref().and_then(Ty::id));
        let is_own = owner == Some(wanted.id) && function.receiver().is_none();
        let is_builder = owner != Some(wanted.id)
            && function.receiver().is_some()
            && name_matches(&function.name, "build|finish");
        let makes =
            |variant: usize| found.is_struct() || function.body.has(&found.variants[variant].name);
        let is_copy =
            function.parameters.iter().any(|parameter| parameter.ty.core().id() == Some(wanted.id));
        // A list that comes with spheres in it is the learner's scene.
        let sphere = self
            .roles
            .sphere
            .filter(|sphere| sphere.id != wanted.id)
            .map(|sphere| &self.program.types[sphere.id]);
        let is_ready_made = name_matches(&function.name, "rand|random|scene")
            || sphere.is_some_and(|sphere| function.body.has(&sphere.name));
        function.output.core().id() == Some(wanted.id)
            && (is_own || is_builder)
            && !is_copy
            && !is_ready_made
            && (0..found.variants.len())
                .all(|variant| makes(variant) == (variant == wanted.variant))
    }

    fn arguments(
        &mut self,
        variables: &[Variable],
        offered: &mut Arguments,
    ) -> Option<Vec<String>> {
        let variables = &self.with_floats(variables.to_vec());
        let assigned = offered.assign(variables, self.roles);
        variables
            .iter()
            .zip(assigned)
            .map(|(variable, passed)| self.argument(variable, passed, offered))
            .collect()
    }

    fn parameters(function: &Func, ty: &Ty) -> Vec<Variable> {
        let general = function.owner.as_ref().unwrap_or(ty);
        function.parameters.iter().map(|parameter| parameter.filled(general, ty)).collect()
    }

    fn construct(&mut self, number: usize, ty: &Ty, offered: &mut Arguments) -> Option<String> {
        let constructor = &self.program.functions[number];
        let arguments = self.arguments(&Self::parameters(constructor, ty), offered)?;
        self.makers.push((number, ty.id()?));
        let call = format!("{}({})", constructor.path, arguments.join(", "));
        Some(match constructor.output.foreign_name() {
            "Box" => format!("*{call}"),
            "Rc" | "Arc" => {
                format!("<{}>::try_unwrap({call}).ok().unwrap()", self.spelled(&constructor.output))
            }
            "Option" | "Result" => format!("{call}.into_iter().next().unwrap()"),
            _ => call,
        })
    }

    fn literal(&mut self, ty: &Ty, variant: usize, offered: &mut Arguments) -> Option<String> {
        let (found, fields) = (self.program.type_of(ty)?, self.program.fields_of(ty, variant));
        let (derived, settings): (Vec<Variable>, Vec<Variable>) =
            fields.into_iter().partition(|field| self.roles.is_derived(ty, field));
        let mut values = self.arguments(&settings, offered)?;
        for field in &derived {
            values.push(self.harmless_blank(&field.ty)?);
        }
        let fields = settings
            .iter()
            .chain(&derived)
            .zip(values)
            .map(|(field, value)| format!("{}: {value}", field.name));
        let name = if found.is_struct() {
            String::new()
        } else {
            format!("::{}", found.variants[variant].name)
        };
        Some(format!("{}{name} {{ {} }}", found.path, fields.collect::<Vec<_>>().join(", ")))
    }

    /// Hands what is still offered to setters and to fields, and then calls the initialiser.
    fn complete(&mut self, start: String, ty: &Ty, offered: &mut Arguments) -> Option<String> {
        let mut steps = Vec::new();
        for (number, method) in self.program.functions_of(ty) {
            let (mut writer, mut rest) =
                (Writer { is_guess: false, ..self.clone() }, offered.clone());
            if let Some(step) = writer.set(method, ty, &mut rest).filter(|_| !writer.is_guess) {
                writer.makers.extend(ty.id().map(|id| (number, id)));
                (*self, *offered) = (Writer { is_guess: self.is_guess, ..writer }, rest);
                steps.push(step);
            }
        }
        // If the constructor has already used its fields, it is too late to change them.
        let has_used_them = self
            .makers
            .iter()
            .any(|&(maker, id)| Some(id) == ty.id() && self.program.outline[maker].has_logic);
        let is_settable = self.roles.initialiser(ty).is_some()
            || !name_matches(
                self.program.name_of(ty),
                "camera !builder|config|settings|options|params",
            );
        for field in self
            .roles
            .program
            .fields(ty)
            .iter()
            .filter(|field| !self.roles.is_derived(ty, field))
            .collect::<Vec<_>>()
        {
            let is_read_later = name_matches(&field.name, "depth|bounce")
                || self.roles.initialiser(ty).is_some()
                || self.roles.is_list(&field.ty);
            if (is_read_later || (is_settable && !has_used_them))
                && let Some(passed) = offered.take_by_name(field, self.roles)
            {
                steps.push(format!(
                    "it.{} = {};",
                    field.name,
                    self.argument(field, Some(passed), offered)?
                ));
            }
        }
        if let Some(number) = self.roles.initialiser(ty) {
            self.makers.extend(ty.id().map(|id| (number, id)));
            steps.push(format!("{}(&mut it);", self.program.functions[number].path));
        }
        Some(if steps.is_empty() {
            start
        } else {
            format!("{{ let mut it = {start}; {} it }}", steps.join(" "))
        })
    }

    /// A statement that calls this method on `it`, if the method only takes what is offered.
    fn set(&mut self, method: &Func, ty: &Ty, offered: &mut Arguments) -> Option<String> {
        let is_lent = matches!(method.receiver()?, Ty::Reference(_, true));
        let gives_itself = method.output.core().id() == ty.id()
            && !matches!(method.receiver()?, Ty::Reference(..));
        let mut variables = Self::parameters(method, ty).split_off(1);
        if variables.is_empty()
            || !(is_lent || gives_itself)
            || name_matches(&method.name, "render|hit|color|colour|move|translate")
        {
            return None;
        }
        let one = Argument::sphere();
        let adds_one = matches!(&variables[..], [only] if one.suits(&only.ty, self.roles))
            && offered.take(|passed| passed.kind == ArgumentKind::World).is_some();
        if let [only] = &mut variables[..] {
            only.name = format!("{}_{}", method.name, only.name);
        }
        let mut argument = |variable: &Variable| {
            let passed =
                if adds_one { one.clone() } else { offered.take_by_name(variable, self.roles)? };
            self.argument(variable, Some(passed), offered)
        };
        let arguments = variables.iter().map(&mut argument).collect::<Option<Vec<_>>>()?.join(", ");
        let call = if is_lent {
            format!("{}(&mut it, {arguments});", method.path)
        } else {
            format!("it = {}(it, {arguments});", method.path)
        };
        Some(if adds_one { format!("for &ball in balls {{ {call} }}") } else { call })
    }
}
