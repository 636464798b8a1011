//! Vectors, and the functions that only take and give vectors and numbers.

use raysteps_probe::{function_of, parameters_of};

use super::arguments::{Argument, Arguments};
use super::finder::{Finder, FoundTest};
use super::writer::{Answer, Language, Value, Writer};
use crate::model::names::Kind::{Count, Number, Vector};
use crate::model::names::{ARITHMETIC, COMPONENTS, Signature};
use crate::model::words::{name_is, name_matches};
use crate::model::{Func, Ty, Variable};

/// Every tracer has these, under some name.
const NEEDED: [&str; 8] = [
    "add",
    "sub",
    "vector_times_number",
    "dot",
    "cross",
    "length_squared",
    "length",
    "unit_vector",
];
/// Names that are known to be none of those.
const OTHER_NAMES: &str = "x|y|z|r|g|b|rand|random|reflect|refract|color|colour|sky|background|gamma|clamp|sqrt|abs|copy|clone";
/// For operators that a macro has made: the test, and its result from its parameters.
const MACRO_OPERATORS: [(&str, &str); 6] = [
    ("add", "a + b"),
    ("sub", "a - b"),
    ("mul", "a * b"),
    ("vector_times_number", "v * t"),
    ("number_times_vector", "t * v"),
    ("div", "v / t"),
];

impl<L: Language> Finder<'_, L> {
    pub(super) fn vectors(&mut self) {
        let roles = self.roles;
        let types = self.program.types.iter().map(|found| &found.ty);
        let mut vectors = types.filter(|ty| roles.kind(ty) == Vector);
        for ty in vectors.clone().filter(|ty| !self.is_color(ty)).collect::<Vec<_>>() {
            self.vector_type(ty);
        }
        let named = self.named_arithmetic();
        self.unnamed_arithmetic(&named);
        if let Some(ty) = vectors.next().filter(|_| self.program.has_macros) {
            self.macro_operators(ty);
        }
    }

    /// A colour type may clamp as it goes, and so be wrong as a vector but right as a colour.
    fn is_color(&self, ty: &Ty) -> bool {
        name_matches(self.program.name_of(ty), "color|colour|rgb")
    }

    /// Adds a test whose answer is the function's first result.
    pub(super) fn add_plain_call(
        &mut self,
        test: &str,
        function: usize,
        mut offered: Arguments,
        is_guess: bool,
    ) -> &mut FoundTest {
        let mut writer = Writer { is_guess, ..self.writer() };
        let values = writer.call(function, &mut offered);
        let result = values.and_then(|values| L::plain(&writer, values.first()?));
        self.add(test, Some(function), &writer, result.map(Answer::Plain))
    }

    /// Tests making a vector or a ray and reading it back. Gives the functions that this goes through.
    pub(super) fn round_trip(&mut self, test: &str, argument: &Argument, ty: &Ty) -> Vec<usize> {
        let mut writer = self.writer();
        let functions = L::conversion_functions(&writer, argument, ty);
        if let Some(role) = function_of(test).filter(|_| !functions.is_empty()) {
            let made = L::convert(&mut writer, argument, ty);
            let value = made.map(|code| Value { name: String::new(), code, ty: ty.clone() });
            let result = value.and_then(|value| L::plain(&writer, &value));
            self.add(test, None, &writer, result.map(Answer::Plain)).finding.subject.parts =
                functions.iter().map(|own| (role, *own)).collect();
        }
        functions
    }

    /// Tests its constructor, and each getter and index operator.
    fn vector_type(&mut self, ty: &Ty) {
        let v = Argument::plain(Vector, "v", "");
        let tested = self.round_trip("vector", &v, ty);
        for (number, method) in self.program.functions_of(ty).filter(|it| !tested.contains(&it.0)) {
            let (inputs, is_index) =
                (self.roles.kinds.inputs(method), method.operator() == "Index");
            // One that computes may be something else, such as a radius called `r`.
            let axis = COMPONENTS.iter().position(|names| name_is(&method.name, names));
            let axis =
                axis.filter(|_| inputs == [Vector] && !self.program.outline[number].has_logic);
            if self.output(method) != Number
                || !(axis.is_some() || is_index && inputs == [Vector, Count])
            {
                continue;
            }
            let mut writer = self.writer();
            let read = |at: usize| {
                if !is_index && axis != Some(at) {
                    return Some(L::component("v", at));
                }
                let index = Argument::plain(Count, &at.to_string(), "");
                let values = writer.call(number, &mut Arguments::of([v.clone(), index]))?;
                writer.first_plain(&values, Number)
            };
            let [x, y, z] = [0, 1, 2].map(read);
            let answer = x.zip(y).zip(z).map(|((x, y), z)| Answer::Vector([x, y, z]));
            self.add("vector", Some(number), &writer, answer);
        }
    }

    /// Tests the operators, and the functions with a name that we know. Gives those functions.
    fn named_arithmetic(&mut self) -> Vec<usize> {
        let mut named = Vec::new();
        for signature in &ARITHMETIC {
            for (number, function) in self.program.numbered() {
                let is_named = match function.operator() {
                    "" => name_is(&function.name, signature.names),
                    operator => operator == signature.operator,
                };
                if is_named && self.fits(function, signature) {
                    let is_guess = function.parameters.iter().any(|it| self.is_color(&it.ty));
                    self.add_plain_call(signature.test, number, arguments_of(signature), is_guess);
                    named.push(number);
                }
            }
        }
        named
    }

    /// What is still missing may go by a name that we do not know. Any function that passes is it.
    fn unnamed_arithmetic(&mut self, named: &[usize]) {
        for signature in
            ARITHMETIC.iter().filter(|it| NEEDED.contains(&it.test) && it.output.is_some())
        {
            if self.tests.iter().any(|found| found.finding.test == signature.test) {
                continue;
            }
            for (number, function) in self.program.numbered().filter(|it| !named.contains(&it.0)) {
                let is_own = |it: &Variable| it.ty.core().id().is_some() && !self.is_color(&it.ty);
                if self.fits(function, signature)
                    && function.parameters.iter().any(is_own)
                    && function.owner.as_ref().is_none_or(|owner| self.roles.kind(owner) == Vector)
                    && function.of_trait.is_none()
                    && !name_matches(&function.name, OTHER_NAMES)
                {
                    let found =
                        self.add_plain_call(signature.test, number, arguments_of(signature), true);
                    found.finding.is_optional = true;
                }
            }
        }
    }

    fn fits(&self, function: &Func, Signature { inputs, output, .. }: &Signature) -> bool {
        let changes_first = || {
            let is_subject = function.receiver().is_some()
                || inputs.len() == 1
                || !function.operator().is_empty();
            function.output == Ty::UNIT && is_subject && function.parameters[0].ty.is_writable()
        };
        let gives = |kind| self.output(function) == kind && function.output.optional().is_none();
        function.parameters.len() == inputs.len()
            && self.roles.kinds.inputs(function) == *inputs
            && output.map_or_else(changes_first, gives)
    }

    fn macro_operators(&mut self, ty: &Ty) {
        for (test, expression) in MACRO_OPERATORS {
            let is_found = |it: &FoundTest| it.finding.test == test && !it.finding.is_optional;
            let writer = self.writer();
            if !self.tests.iter().any(is_found)
                && let Some(result) = L::apply_operator(&writer, ty, test, expression)
            {
                self.add(test, None, &writer, Some(Answer::Plain(result))).finding.is_optional =
                    true;
            }
        }
    }
}

fn arguments_of(signature: &Signature) -> Arguments {
    let argument =
        |name: &&str| Argument::plain(if *name == "t" { Number } else { Vector }, name, "");
    Arguments::of(parameters_of(signature.test).iter().map(argument))
}
