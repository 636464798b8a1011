//! Vectors and rays, and the functions that only take and give those and numbers.

use super::finder::Finder;
use crate::find::roles::Kind::{self, Number, Ray, Vector};
use crate::model::names::{ARITHMETIC, NORMAL, Row};
use crate::model::words::{says, says_only};
use crate::rust::call::{COMPONENTS, Conversions, Given, Pool, Stuff, Writer};
use crate::rust::source::{Func, Slot, Ty};
use raysteps_probe::Function;
use raysteps_probe::parameters_of;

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
/// For operators that a macro has made: the test, and its result from its parameters.
const UNSEEN_OPERATORS: [(&str, &str); 6] = [
    ("add", "a + b"),
    ("sub", "a - b"),
    ("mul", "a * b"),
    ("vector_times_number", "v * t"),
    ("number_times_vector", "t * v"),
    ("div", "v / t"),
];

impl Finder<'_> {
    pub(super) fn vectors(&mut self) {
        let own_types = || self.source.types.iter().map(|found| &found.ty);
        // A colour type may clamp as it goes, and so be wrong as a vector but right as a colour.
        let is_color = |ty: &Ty| says(self.cast.name(ty), "color|colour|rgb");
        for ty in own_types().filter(|ty| self.cast.kind(ty) == Vector && !is_color(ty)) {
            self.vector_type(ty);
        }
        let mut claimed = Vec::new();
        for row @ (test, _, _, of_trait, names) in ARITHMETIC {
            let is_named = |function: &Func| match &function.of_trait {
                Some(Ty::Foreign(path, _)) => path.rsplit("::").next() == Some(of_trait),
                _ => says_only(&function.name, names),
            };
            for (number, function) in self
                .functions()
                .filter(|(_, f)| self.fits(f, row) && is_named(f))
                .collect::<Vec<_>>()
            {
                let is_guess = function.parameters.iter().any(|parameter| is_color(&parameter.ty));
                self.arithmetic(test, number, is_guess);
                claimed.push(number);
            }
        }
        // What is still missing may go by a name that we do not know. A pass will show it.
        for row @ (test, ..) in
            ARITHMETIC.into_iter().filter(|row| NEEDED.contains(&row.0) && row.2.is_some())
        {
            let is_candidate = |(number, function): &(usize, &Func)| {
                let is_own = |parameter: &Slot| {
                    parameter.ty.core().id().is_some() && !is_color(&parameter.ty)
                };
                let is_near = function.parameters.iter().any(is_own)
                    && function.owner.as_ref().is_none_or(|owner| self.cast.kind(owner) == Vector);
                let is_other = says(
                    &function.name,
                    "x|y|z|r|g|b|rand|random|reflect|refract|color|colour|sky|background|gamma|clamp|sqrt|abs|copy|clone",
                );
                is_near
                    && !is_other
                    && function.of_trait.is_none()
                    && self.fits(function, row)
                    && !claimed.contains(number)
            };
            let is_missing = !self.tests.iter().any(|found| found.finding.test == test);
            for (number, _) in
                self.functions().filter(|_| is_missing).filter(is_candidate).collect::<Vec<_>>()
            {
                self.arithmetic(test, number, true);
                self.tests.last_mut().into_iter().for_each(|found| found.finding.is_hunch = true);
            }
        }
        if let Some(ty) =
            own_types().find(|ty| self.source.has_macros && self.cast.kind(ty) == Vector)
        {
            self.unseen_operators(ty);
        }
        own_types().filter(|ty| self.cast.kind(ty) == Ray).for_each(|ty| self.ray_type(ty));
        self.optics();
    }

    fn fits(&self, function: &Func, (_, inputs, output, ..): Row) -> bool {
        let gives = match output {
            Some(kind) => {
                self.cast.kind(&function.output) == kind && function.output.optional().is_none()
            }
            None => {
                function.output == Ty::UNIT
                    && matches!(function.receiver(), Some(Ty::Reference(_, true)))
            }
        };
        gives && function.parameters.len() == inputs.len() && self.cast.inputs(function) == inputs
    }

    fn vector_type(&mut self, ty: &Ty) {
        let writer = self.writer();
        let [to, of] = [Conversions::to_vector, Conversions::of_vector]
            .map(|way| way(self.conversions, &writer, ty));
        let new = Conversions::vector_constructor(self.cast, ty).map(|(number, _)| number);
        let getters = COMPONENTS.iter().filter_map(|names| writer.getter(ty, Number, names));
        let parts: Vec<_> =
            new.into_iter().chain(getters).map(|own| (Function::New, own)).collect();
        if !parts.is_empty() {
            let result = to.zip(of).map(|(to, of)| format!("{of}(&{to}(v))"));
            self.add("vector", None, &writer, result).finding.subject.parts = parts;
        }
    }

    fn arithmetic(&mut self, test: &str, function: usize, is_guess: bool) {
        let givens = parameters_of(test)
            .iter()
            .map(|name| Given::plain(if *name == "t" { Number } else { Vector }, name, ""));
        let mut pool = Pool(givens.collect());
        let mut writer = Writer { is_guess, ..self.writer() };
        let result =
            writer.call(function, &mut pool).and_then(|values| writer.plain(values.first()?));
        self.add(test, Some(function), &writer, result);
    }

    fn unseen_operators(&mut self, ty: &Ty) {
        let writer = self.writer();
        let [to, of] = [Conversions::to_vector, Conversions::of_vector]
            .map(|way| way(self.conversions, &writer, ty));
        let Some((to, of)) = to.zip(of) else { return };
        for (test, result) in UNSEEN_OPERATORS {
            if !self.tests.iter().any(|found| found.finding.test == test && !found.finding.is_hunch)
            {
                let float = self.conversions.float_for(&writer, ty);
                let made = parameters_of(test).iter().map(|&name| match name {
                    "t" => format!("let t = t as {float};"),
                    _ => format!("let {name} = {to}({name});"),
                });
                let result = format!("{} {of}(&({result}))", made.collect::<String>());
                self.add(test, None, &writer, Some(result)).finding.is_hunch = true;
            }
        }
    }

    fn ray_type(&mut self, ty: &Ty) {
        let writer = self.writer();
        let [to, of] = [Conversions::to_ray, Conversions::of_ray]
            .map(|way| way(self.conversions, &writer, ty));
        let new = Conversions::new_ray(&writer, ty).and_then(|(_, constructor)| constructor);
        let parts: Vec<_> = new
            .into_iter()
            .chain(Conversions::ray_getters(&writer, ty))
            .map(|own| (Function::RayNew, own))
            .collect();
        if !parts.is_empty() {
            let result = to.zip(of).map(|(to, of)| format!("{of}(&{to}(line))"));
            self.add("ray", None, &writer, result).finding.subject.parts = parts;
        }
        let is_at = |(_, function): &(usize, &Func)| {
            let takes_it =
                function.parameters.iter().any(|parameter| parameter.ty.core().id() == ty.id());
            let is_elsewhere = function.owner.as_ref().is_some_and(|owner| owner.id() != ty.id());
            takes_it
                && !is_elsewhere
                && self.fits(function, ("", &[Ray, Number], Some(Vector), "", ""))
        };
        for (number, function) in self.functions().filter(is_at).collect::<Vec<_>>() {
            let mut writer = Writer {
                is_guess: function.owner.is_none() && !says(&function.name, "at"),
                ..self.writer()
            };
            let mut pool = Pool::of([Given::plain(Ray, "line", ""), Given::plain(Number, "t", "")]);
            let result =
                writer.call(number, &mut pool).and_then(|values| writer.first(&values, Vector));
            self.add("ray_at", Some(number), &writer, result);
        }
    }

    /// `reflect`, `refract` and `reflectance`, which may be methods of the glass.
    fn optics(&mut self) {
        let directions = [
            Given::plain(Vector, "v", "v|uv|vec|vector|incoming|incident|dir|direction|ray"),
            Given::plain(Vector, "normal", NORMAL),
        ];
        let ratio = Given::plain(Number, "ratio", "ratio|index|idx|ior|eta|etai|refraction");
        for (number, function) in self.functions() {
            let inputs = self.cast.inputs(function);
            let count = |kind| inputs.iter().filter(|input| **input == kind).count();
            let (test, mut givens) = match (count(Vector), count(Number)) {
                _ if count(Ray) > 0 || count(Kind::Record) > 0 => continue,
                (0, 1..=2) if says(&function.name, "reflectance|reflectivity|schlick") => (
                    "reflectance",
                    vec![Given::plain(Number, "cosine", "cos|cosine"), ratio.clone()],
                ),
                (2, 0) if says(&function.name, "reflect|mirror") => {
                    ("reflect", directions.to_vec())
                }
                (2.., 1) if says(&function.name, "refract") => {
                    ("refract", [&directions[..], std::slice::from_ref(&ratio)].concat())
                }
                _ => continue,
            };
            givens.push(Given::new(Stuff::Material, "ball"));
            let material = self.cast.materials[if test == "reflect" { 1 } else { 2 }];
            let mut writer = Writer { material, ..self.writer() };
            let index = if test == "reflect" { "" } else { "ball.index = ratio;" };
            let values = writer.call(number, &mut Pool(givens));
            if writer.has_material {
                writer.lines.insert(0, format!("let mut ball = Ball::GREY; {index}"));
            }
            let mut result = values.and_then(|values| writer.plain(values.first()?));
            // The first edition's `refract` gives nothing where it cannot refract.
            if writer.can_fail {
                result = result.map(|result| {
                    format!(
                        "(|| {})().unwrap_or([f64::NAN; 3])",
                        writer.block(&format!("Some({result})"))
                    )
                });
                writer.lines.clear();
            }
            self.add(test, Some(number), &writer, result);
        }
    }
}
