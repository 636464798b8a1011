//! The random numbers and shapes.

use super::finder::Finder;
use crate::find::roles::Kind::{self, Number, Vector};
use crate::model::names::{NORMAL, RANDOM, random_test};
use crate::model::words::says;
use crate::rust::call::{Given, Pool, Writer};

impl Finder<'_> {
    pub(super) fn random_shapes(&mut self) {
        for (number, function) in self.functions() {
            let has_generator = function.parameters.len() > self.cast.inputs(function).len();
            if (says(&function.name, RANDOM) || has_generator)
                && function.output.optional().is_none()
                && let Some(test) = random_test(
                    &function.name,
                    &self.cast.inputs(function),
                    self.cast.kind(&function.output),
                )
            {
                self.shape(test, number);
            }
        }
    }

    /// Whether it, or anything that it calls, draws a random number.
    pub(super) fn is_random(&self, function: usize) -> bool {
        self.with_callees(function).any(|(_, callee)| {
            callee
                .parameters
                .iter()
                .any(|parameter| self.cast.kind(&parameter.ty) == Kind::Generator)
                || callee.body.tokens.iter().any(|token| says(token, "rand|rng"))
        })
    }

    fn shape(&mut self, test: &str, function: usize) {
        let mut pool = Pool::of([
            Given::plain(Number, "min", "min|low|lo"),
            Given::plain(Number, "max", "max|high|hi"),
            Given::plain(Vector, "normal", NORMAL),
        ]);
        let mut writer: Writer = self.writer();
        let result =
            writer.call(function, &mut pool).and_then(|values| writer.plain(values.first()?));
        self.add(test, Some(function), &writer, result);
    }
}
