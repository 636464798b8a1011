//! The random numbers and shapes. Their signatures are all alike, so here the names decide.

use super::finder::Finder;
use crate::rust::call::{Given, NORMAL, Pool, Writer};
use crate::rust::cast::Kind::{self, Number, Range, Vector};
use crate::rust::source::Func;
use crate::rust::words::{says, says_only};

const RANDOM: &str = "rand|rnd|rng|sample|uniform";
const FRACTION: &str = "rand|rnd|next|gen|fraction|number|num|real|uniform|proportion";
const RANGE: &str =
    "rand|rnd|next|gen|range|between|in|interval|min|max|minmax|number|num|uniform|bounded|vector";

impl Finder<'_> {
    pub(super) fn random_shapes(&mut self) {
        for (number, function) in self.functions() {
            let has_generator = function.parameters.len() > self.cast.inputs(function).len();
            if (says(&function.name, RANDOM) || has_generator)
                && function.output.optional().is_none()
                && let Some(test) = self.shape_of(function)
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

    fn shape_of(&self, function: &Func) -> Option<&'static str> {
        let name = &function.name;
        Some(match (&self.cast.inputs(function)[..], self.cast.kind(&function.output)) {
            ([], Number) if says_only(name, FRACTION) => "random_fraction",
            ([Number, Number] | [Range], Number) if says_only(name, RANGE) => "random_between",
            ([Number, Number] | [Range], Vector) if says_only(name, RANGE) => "random_range",
            ([], Vector) if says(name, "disk|disc|circle !defocus|lens|on") => {
                "random_in_unit_disk"
            }
            ([], Vector) if says(name, "sphere|ball !hemi|on|surface") => "random_in_unit_sphere",
            ([], Vector)
                if says(name, "unit|normalized|sphere !in|hemi|square|cube|disk|circle") =>
            {
                "random_unit_vector"
            }
            ([], Vector) if says_only(name, FRACTION) => "random",
            ([Vector], Vector) if says(name, "hemisphere|hemi !cos|cosine") => {
                "random_in_hemisphere"
            }
            _ => return None,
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
