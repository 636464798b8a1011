//! One of the learner's structs or variants: made as their own code would make it, then given the
//! rest of its settings.

use std::cmp::Reverse;

use super::writer::Writer;
use crate::find::arguments::{Given, Pool, Stuff};
use crate::find::roles::{Kind, Shape};
use crate::model::words::says;
use crate::rust::source::{Func, Slot, Ty};

/// A method that assigns to this many fields, and takes nothing, works out the rest of its object.
const LEAST_DERIVED: usize = 3;

impl Writer<'_> {
    pub(super) fn build(&mut self, ty: &Ty, variant: usize, pool: &mut Pool) -> Option<String> {
        self.object(ty, Shape { id: ty.id()?, variant, constructor: None }, pool)
    }

    /// Tries each constructor, and keeps the one that takes the most without making anything up.
    pub(super) fn object(&mut self, ty: &Ty, shape: Shape, pool: &mut Pool) -> Option<String> {
        if self.under_way.contains(&shape.id)
            || self.cast.source.types[shape.id].variants.is_empty()
        {
            return None;
        }
        let functions = &self.cast.source.functions;
        let attempt = |constructor: Option<usize>| {
            let (mut writer, mut pool) = (Writer { is_guess: false, ..self.clone() }, pool.clone());
            writer.under_way.push(shape.id);
            let start = match constructor {
                Some(constructor) => writer.construct(constructor, ty, &mut pool)?,
                None => writer.literal(ty, shape.variant, &mut pool)?,
            };
            let code = writer.complete(start, ty, &mut pool)?;
            writer.under_way.pop();
            Some((constructor, writer, pool, code))
        };
        let constructors = (0..functions.len()).filter(|&number| match shape.constructor {
            Some(only) => number == only,
            None => self.is_constructor(&functions[number], shape),
        });
        let merit = |(constructor, writer, pool, _): &(Option<usize>, Writer, Pool, String)| {
            let habit = constructor.map(|number| {
                let Func { name, body, .. } = &functions[number];
                (
                    self.cast.source.outline[number].is_live,
                    name == "new",
                    Reverse(body.tokens.len()),
                )
            });
            (!writer.is_guess, pool.taken(), habit)
        };
        let mut best = constructors.filter_map(|number| attempt(Some(number))).max_by_key(merit);
        // A literal would skip whatever the constructors work out.
        let works_things_out = |number: usize| {
            self.cast.source.outline[number].has_logic || self.initialiser(ty).is_some()
        };
        if best.as_ref().is_none_or(|best| best.1.is_guess && !best.0.is_some_and(works_things_out))
        {
            best = best.into_iter().chain(attempt(None)).max_by_key(merit);
        }
        let (_, writer, taken, code) = best?;
        *self = Writer { is_guess: self.is_guess || writer.is_guess, ..writer };
        *pool = taken;
        Some(code)
    }

    fn is_constructor(&self, function: &Func, shape: Shape) -> bool {
        let (found, owner) =
            (&self.cast.source.types[shape.id], function.owner.as_ref().and_then(Ty::id));
        let is_own = owner == Some(shape.id) && function.receiver().is_none();
        let is_builder = owner != Some(shape.id)
            && function.receiver().is_some()
            && says(&function.name, "build|finish");
        let makes =
            |variant: usize| found.is_struct() || function.body.has(&found.variants[variant].name);
        let is_copy =
            function.parameters.iter().any(|parameter| parameter.ty.core().id() == Some(shape.id));
        // A list that comes with spheres in it is the learner's scene.
        let sphere = self
            .cast
            .sphere
            .filter(|sphere| sphere.id != shape.id)
            .map(|sphere| &self.cast.source.types[sphere.id]);
        let is_ready_made = says(&function.name, "rand|random|scene")
            || sphere.is_some_and(|sphere| function.body.has(&sphere.name));
        function.output.core().id() == Some(shape.id)
            && (is_own || is_builder)
            && !is_copy
            && !is_ready_made
            && (0..found.variants.len()).all(|variant| makes(variant) == (variant == shape.variant))
    }

    fn arguments(&mut self, slots: &[Slot], pool: &mut Pool) -> Option<Vec<String>> {
        let slots = &self.with_floats(slots.to_vec());
        let givens = pool.share_out(slots, self.cast);
        slots.iter().zip(givens).map(|(slot, given)| self.argument(slot, given, pool)).collect()
    }

    fn parameters(function: &Func, ty: &Ty) -> Vec<Slot> {
        let general = function.owner.as_ref().unwrap_or(ty);
        function.parameters.iter().map(|parameter| parameter.filled(general, ty)).collect()
    }

    fn construct(&mut self, number: usize, ty: &Ty, pool: &mut Pool) -> Option<String> {
        let constructor = &self.cast.source.functions[number];
        let arguments = self.arguments(&Self::parameters(constructor, ty), pool)?;
        self.makers.push((number, ty.id()?));
        let call = format!("{}({})", constructor.path, arguments.join(", "));
        Some(match constructor.output.foreign_name() {
            "Box" => format!("*{call}"),
            "Rc" | "Arc" => {
                format!("<{}>::try_unwrap({call}).ok().unwrap()", self.written(&constructor.output))
            }
            "Option" | "Result" => format!("{call}.into_iter().next().unwrap()"),
            _ => call,
        })
    }

    fn literal(&mut self, ty: &Ty, variant: usize, pool: &mut Pool) -> Option<String> {
        let (found, fields) =
            (self.cast.source.type_of(ty)?, self.cast.source.fields_of(ty, variant));
        let (derived, settings): (Vec<Slot>, Vec<Slot>) =
            fields.into_iter().partition(|field| self.is_derived(ty, field));
        let mut values = self.arguments(&settings, pool)?;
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

    /// Hands what is left in the pool to setters and to fields, and then calls the initialiser.
    fn complete(&mut self, start: String, ty: &Ty, pool: &mut Pool) -> Option<String> {
        let mut steps = Vec::new();
        for (number, method) in self.cast.source.functions_of(ty) {
            let (mut writer, mut rest) = (Writer { is_guess: false, ..self.clone() }, pool.clone());
            if let Some(step) = writer.set(method, ty, &mut rest).filter(|_| !writer.is_guess) {
                writer.makers.extend(ty.id().map(|id| (number, id)));
                (*self, *pool) = (Writer { is_guess: self.is_guess, ..writer }, rest);
                steps.push(step);
            }
        }
        // If the constructor has already used its fields, it is too late to change them.
        let has_used_them = self
            .makers
            .iter()
            .any(|&(maker, id)| Some(id) == ty.id() && self.cast.source.outline[maker].has_logic);
        let is_settable = self.initialiser(ty).is_some()
            || !says(self.cast.name(ty), "camera !builder|config|settings|options|params");
        for field in self
            .cast
            .source
            .fields(ty)
            .iter()
            .filter(|field| !self.is_derived(ty, field))
            .collect::<Vec<_>>()
        {
            let is_read_later = says(&field.name, "depth|bounce")
                || self.initialiser(ty).is_some()
                || self.cast.is_list(&field.ty);
            if (is_read_later || (is_settable && !has_used_them))
                && let Some(given) = pool.take_by_name(field, self.cast)
            {
                steps.push(format!(
                    "it.{} = {};",
                    field.name,
                    self.argument(field, Some(given), pool)?
                ));
            }
        }
        if let Some(number) = self.initialiser(ty) {
            self.makers.extend(ty.id().map(|id| (number, id)));
            steps.push(format!("{}(&mut it);", self.cast.source.functions[number].path));
        }
        Some(if steps.is_empty() {
            start
        } else {
            format!("{{ let mut it = {start}; {} it }}", steps.join(" "))
        })
    }

    /// A statement that calls this method on `it`, if the method only takes what is in the pool.
    fn set(&mut self, method: &Func, ty: &Ty, pool: &mut Pool) -> Option<String> {
        let is_lent = matches!(method.receiver()?, Ty::Reference(_, true));
        let gives_itself = method.output.core().id() == ty.id()
            && !matches!(method.receiver()?, Ty::Reference(..));
        let mut slots = Self::parameters(method, ty).split_off(1);
        if slots.is_empty()
            || !(is_lent || gives_itself)
            || says(&method.name, "render|hit|color|colour|move|translate")
        {
            return None;
        }
        let one = Given::new(Stuff::Ball, "ball");
        let adds_one = matches!(&slots[..], [only] if one.suits(&only.ty, self.cast))
            && pool.take(|given| given.stuff == Stuff::Balls).is_some();
        if let [only] = &mut slots[..] {
            only.name = format!("{}_{}", method.name, only.name);
        }
        let mut argument = |slot: &Slot| {
            let given = if adds_one { one.clone() } else { pool.take_by_name(slot, self.cast)? };
            self.argument(slot, Some(given), pool)
        };
        let arguments = slots.iter().map(&mut argument).collect::<Option<Vec<_>>>()?.join(", ");
        let call = if is_lent {
            format!("{}(&mut it, {arguments});", method.path)
        } else {
            format!("it = {}(it, {arguments});", method.path)
        };
        Some(if adds_one { format!("for &ball in balls {{ {call} }}") } else { call })
    }

    /// The 4th edition's `initialize`, whatever it is called.
    pub fn initialiser(&self, ty: &Ty) -> Option<usize> {
        let is_it = |(_, method): &(usize, &Func)| {
            matches!(&method.parameters[..], [only] if matches!(only.ty, Ty::Reference(_, true)))
                && method.body.own_fields().filter(|field| field.1).count() >= LEAST_DERIVED
                && self.cast.kind(ty) == Kind::Other
                && !says(&method.name, "render|clear|reset")
        };
        self.cast.source.functions_of(ty).find(is_it).map(|(number, _)| number)
    }

    /// Whether the initialiser sets it before it reads it.
    fn is_derived(&self, ty: &Ty, field: &Slot) -> bool {
        let Some(initialiser) = self.initialiser(ty) else { return false };
        let mut uses = self.cast.source.functions[initialiser].body.own_fields();
        uses.find(|(name, _)| *name == field.name).is_some_and(|(_, is_assigned)| is_assigned)
    }
}
