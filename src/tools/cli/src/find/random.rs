//! The functions that give random numbers and points.

use raysteps_probe::parameters_of;

use super::arguments::{Argument, Arguments};
use super::finder::Finder;
use super::writer::Language;
use crate::model::Func;
use crate::model::names::Kind::{self, Generator, Number, Vector};
use crate::model::names::{NORMAL, RANDOM, random_test};
use crate::model::words::name_matches;

impl<L: Language> Finder<'_, L> {
    pub(super) fn random_shapes(&mut self) {
        for (number, function) in self.program.numbered() {
            let is_random =
                name_matches(&function.name, RANDOM) || self.roles.takes(function, Generator);
            if !is_random || function.output.optional().is_some() {
                continue;
            }
            // One that is written as a method but ignores its object is called on any vector.
            let ignores_object = !function.body.has("self")
                && function.receiver().is_some_and(|own| self.roles.kind(own) == Vector);
            for inputs in self.ways_to_call(function, ignores_object) {
                if let Some(test) = random_test(&function.name, &inputs, self.output(function)) {
                    self.random_shape(test, number, ignores_object);
                }
            }
        }
    }

    /// The kinds that it can be given. With default values, it serves with a range and without.
    fn ways_to_call(&self, function: &Func, ignores_object: bool) -> Vec<Vec<Kind>> {
        let inputs = self.roles.kinds.inputs(function).split_off(usize::from(ignores_object));
        let has_defaults = !inputs.is_empty() && function.required() == usize::from(ignores_object);
        has_defaults.then(Vec::new).into_iter().chain([inputs]).collect()
    }

    fn random_shape(&mut self, test: &str, function: usize, ignores_object: bool) {
        let arguments = parameters_of(test).iter().map(|&name| match name {
            "min" => Argument::plain(Number, name, "min|low|lo"),
            "max" => Argument::plain(Number, name, "max|high|hi"),
            _ => Argument::plain(Vector, name, NORMAL),
        });
        let object =
            ignores_object.then(|| Argument::named(Vector, "triple(0.0, 0.0, 0.0)", "self"));
        self.add_plain_call(test, function, Arguments::of(arguments.chain(object)), false);
    }
}
