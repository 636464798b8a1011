//! The closure for one test, and a call within it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::find::arguments::{Given, Pool, Stuff};
use crate::find::roles::{Cast, Kind, Shape};
use crate::rust::source::{Slot, Ty};

/// A piece of a result.
#[derive(Clone)]
pub struct Value {
    /// That of its field or its parameter, if it has one.
    pub name: String,
    pub code: String,
    pub ty: Ty,
}

/// The functions between plain numbers and the learner's types. Each is written the first time that it is asked for.
#[derive(Default)]
pub struct Conversions {
    /// Each function's text, by its name.
    pub written: RefCell<BTreeMap<String, String>>,
    /// The types that have been given a name, since two may share theirs.
    pub(super) named: RefCell<Vec<String>>,
}

/// The closure that is being written for one test.
#[derive(Clone)]
pub struct Writer<'a> {
    pub cast: &'a Cast<'a>,
    pub conversions: &'a Conversions,
    /// Its statements so far.
    pub lines: Vec<String>,
    /// What its spheres are made of.
    pub material: Option<Shape>,
    /// The type that stands for a whole world where a trait is asked for.
    pub list: Option<&'a Ty>,
    /// The constructors and setters that it calls, each with the type that it makes.
    pub makers: Vec<(usize, usize)>,
    /// The functions that it calls for their results.
    pub called: Vec<usize>,
    /// Whether some value had to be made up.
    pub is_guess: bool,
    /// Whether a material has been made, and with a fuzz.
    pub has_material: bool,
    pub has_fuzz: bool,
    /// Whether it may return `None` early.
    pub can_fail: bool,
    /// The types that are being made, each inside the one before.
    pub under_way: Vec<usize>,
}

impl<'a> Writer<'a> {
    pub fn new(
        cast: &'a Cast<'a>,
        conversions: &'a Conversions,
        list: Option<&'a Ty>,
    ) -> Writer<'a> {
        let (lines, makers, under_way) = (Vec::new(), Vec::new(), Vec::new());
        Writer {
            cast,
            conversions,
            lines,
            material: None,
            list,
            makers,
            called: Vec::new(),
            is_guess: false,
            has_material: false,
            has_fuzz: false,
            can_fail: false,
            under_way,
        }
    }

    /// Calls the function, and gives all that it returns or fills in.
    pub fn call(&mut self, function: usize, pool: &mut Pool) -> Option<Vec<Value>> {
        self.called.push(function);
        let function = &self.cast.source.functions[function];
        let parameters = self.with_floats(function.parameters.clone());
        let gives_little = matches!(function.output, Ty::Bool) || function.output == Ty::UNIT;
        let is_filled_in = |parameter: &Slot| {
            let is_result =
                matches!(self.cast.kind(&parameter.ty), Kind::Vector | Kind::Ray | Kind::Record);
            is_result
                && parameter.name != "self"
                && (gives_little || self.cast.kind(&parameter.ty) == Kind::Record)
                && matches!(parameter.ty, Ty::Reference(_, true))
        };
        // A record that is only read may be taken by `&mut` all the same.
        let has_record = pool.has_record(self.cast);
        let is_output =
            |p: &Slot| is_filled_in(p) && !(has_record && self.cast.kind(&p.ty) == Kind::Record);
        let outputs: Vec<bool> = parameters.iter().map(is_output).collect();
        let inputs: Vec<Slot> = parameters
            .iter()
            .zip(&outputs)
            .filter(|pair| !pair.1)
            .map(|pair| pair.0.clone())
            .collect();
        let mut givens = pool.share_out(&inputs, self.cast).into_iter();

        let (mut arguments, mut filled) = (Vec::new(), Vec::new());
        for (parameter, is_output) in parameters.iter().zip(outputs) {
            let given = if is_output { None } else { givens.next().flatten() };
            let is_lent = matches!(given, Some(Given { stuff: Stuff::Made(_) | Stuff::Paper, .. }));
            let (Ty::Reference(inner, is_mut), false) =
                (&parameter.ty, is_lent || self.cast.kind(&parameter.ty) == Kind::Generator)
            else {
                arguments.push(self.argument(parameter, given, pool)?);
                continue;
            };
            // It is given a name, since the result may borrow from it.
            let (slot, was_guess) =
                (Slot { name: parameter.name.clone(), ty: (**inner).clone() }, self.is_guess);
            let code =
                if is_output { self.blank(inner)? } else { self.argument(&slot, given, pool)? };
            self.is_guess &= was_guess || !is_output;
            let name = self.bind(&parameter.name, *is_mut, &code);
            arguments.push(format!("{}{name}", if *is_mut { "&mut " } else { "&" }));
            if is_output || (*is_mut && parameter.name == "self" && function.output == Ty::UNIT) {
                filled.push(Value { name: slot.name, code: name, ty: slot.ty });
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
    pub fn remembered(&mut self, parameter: &Slot, key: &str, pool: &mut Pool) -> Option<Given> {
        let (ty, code) = (parameter.ty.core(), self.build(parameter.ty.core(), 0, pool)?);
        let code = match parameter.ty {
            Ty::Reference(_, false) => {
                format!("(*{})", self.bind("camera", false, &format!("remember({key}, || {code})")))
            }
            _ => self.bind("camera", true, &code),
        };
        Some(Given::new(Stuff::Made(ty.clone()), &code))
    }

    /// A generic number is of the same type as those in the vectors beside it.
    pub(super) fn with_floats(&self, mut slots: Vec<Slot>) -> Vec<Slot> {
        let vectors = slots
            .iter()
            .map(|slot| slot.ty.core().clone())
            .filter(|ty| self.cast.kind(ty) == Kind::Vector);
        for general in vectors.collect::<Vec<_>>() {
            let special = self.conversions.concrete(self.cast, &general);
            slots = slots.iter().map(|slot| slot.filled(&general, &special)).collect();
        }
        slots
    }

    /// Adds a `let`, and gives its name.
    pub fn bind(&mut self, hint: &str, is_mut: bool, code: &str) -> String {
        let hint = hint.trim_start_matches("r#").trim_matches('_');
        let name =
            format!("{}_{}", if hint.is_empty() { "value" } else { hint }, self.lines.len() + 1);
        self.lines.push(format!("let {}{name} = {code};", if is_mut { "mut " } else { "" }));
        name
    }

    /// The statements and this result, as a block.
    pub fn block(&self, result: &str) -> String {
        format!("{{ {} {result} }}", self.lines.join(" "))
    }

    pub(super) fn written(&self, ty: &Ty) -> String {
        ty.written(&self.cast.source.types)
    }
}
