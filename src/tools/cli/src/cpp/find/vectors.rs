//! Vectors and rays, and the functions that only take and give those and numbers.

use super::finder::Finder;
use crate::cpp::call::{Given, Pool, Value, Writer};
use crate::cpp::source::{Func, Ty};
use crate::model::names::Kind::{self, Count, Generator, Number, Ray, Record, Vector};
use crate::model::names::{ARITHMETIC, DIRECTION, NORMAL, ORIGIN, RANDOM, Row, random_test};
use crate::model::words::{says, says_only};
use raysteps_probe::parameters_of;

/// Each operator, by its name in Rust.
const SYMBOLS: [(&str, &str); 9] = [
    ("Neg", "-"),
    ("Add", "+"),
    ("Sub", "-"),
    ("Mul", "*"),
    ("Div", "/"),
    ("AddAssign", "+="),
    ("SubAssign", "-="),
    ("MulAssign", "*="),
    ("DivAssign", "/="),
];
const AXES: [&str; 3] = ["x|r|red", "y|g|green", "z|b|blue"];

/// Calls it with these, and sends its first result.
fn first_result(writer: &mut Writer, function: usize, givens: Vec<Given>) -> Option<Vec<String>> {
    let values = writer.call(function, &mut Pool(givens))?;
    Some(vec![writer.plain(values.first()?)?])
}

impl Finder<'_> {
    pub(super) fn vectors(&mut self) {
        // A colour type may clamp as it goes, and so be wrong as a vector but right as a colour.
        let is_color = |class: &str| says(class, "color|colour|rgb");
        for class in self.cast.classes_of(Vector).filter(|class| !is_color(&class.name)) {
            self.constructor("vector", &class.name, Given::plain(Vector, "v", ""));
            self.source.members(&class.name).for_each(|member| self.component(member));
        }
        for (row, (number, function)) in
            ARITHMETIC.into_iter().flat_map(|row| self.source.numbered().map(move |f| (row, f)))
        {
            if self.fits(function, row) {
                let given = |name: &&str| {
                    Given::plain(if *name == "t" { Number } else { Vector }, name, "")
                };
                let givens = parameters_of(row.0).iter().map(given).collect();
                let mut types = function.parameters.iter().map(|slot| &slot.ty.core().name);
                self.add(row.0, number, |_, writer| first_result(writer, number, givens))
                    .is_guess_if(is_color(&function.owner) || types.any(|name| is_color(name)));
            }
        }
    }

    fn fits(&self, function: &Func, (_, inputs, output, operator, names): Row) -> bool {
        let is_named = match function.symbol() {
            Some(symbol) => SYMBOLS.contains(&(operator, symbol)),
            None => says_only(&function.name, names),
        };
        let can_change_it = match function.parameters.first() {
            Some(first) if !function.is_method() => first.ty.is_writable(),
            _ => !function.is_const,
        };
        let is_in_place = function.symbol().is_some_and(|symbol| symbol.ends_with('='))
            || (function.output.name == "void" && can_change_it);
        let gives = output
            .map_or(is_in_place, |kind| self.cast.kind(&function.output) == kind && !is_in_place);
        is_named && gives && !function.is_constructor() && self.cast.inputs(function) == inputs
    }

    /// Makes a vector or a ray, and reads its fields.
    fn constructor(&mut self, test: &str, class: &str, given: Given) {
        let (ty, mut trial) = (Ty::named(class), self.writer());
        trial.convert(&given, &ty);
        if let Some(&own) =
            trial.makers.last().filter(|own| self.source.functions[**own].owner == class)
        {
            self.add(test, own, |_, writer| {
                let code = writer.convert(&given, &ty)?;
                Some(vec![writer.plain(&Value { code, ty })?])
            });
        }
    }

    /// `x()` and its like, and `operator[]`.
    fn component(&mut self, (number, function): (usize, &Func)) {
        let axis = AXES.iter().position(|names| says_only(&function.name, names));
        let is_index = function.symbol() == Some("[]");
        let is_getter = axis.is_some() && function.parameters.is_empty();
        if self.cast.kind(&function.output) != Number || !(is_getter || is_index) {
            return;
        }
        self.add("vector", number, |_, writer| {
            let read = |(at, own): (usize, &str)| {
                let index = Given::plain(Count, &at.to_string(), "");
                let givens = vec![Given::plain(Vector, "v", ""), index];
                let is_read = is_index || axis == Some(at);
                if is_read { first_result(writer, number, givens)?.pop() } else { Some(own.into()) }
            };
            ["v.x", "v.y", "v.z"].into_iter().enumerate().map(read).collect()
        });
    }

    pub(super) fn rays(&mut self) {
        let line = || Given::plain(Ray, "line", "");
        for class in self.cast.classes_of(Ray) {
            self.constructor("ray", &class.name, line());
            let gives_vector = |(_, own): &(_, &Func)| self.cast.kind(&own.output) == Vector;
            for (number, method) in self.source.members(&class.name).filter(gives_vector) {
                let part = [ORIGIN, DIRECTION].iter().position(|it| says_only(&method.name, it));
                match (&self.cast.inputs(method)[..], part) {
                    ([Ray], Some(part)) => self.add("ray", number, |_, writer| {
                        let mut parts = vec!["line.origin".into(), "line.direction".into()];
                        parts[part] = first_result(writer, number, vec![line()])?.pop()?;
                        Some(parts)
                    }),
                    ([Ray, Number | Count], _) => self.add("ray_at", number, |_, writer| {
                        first_result(writer, number, vec![line(), Given::plain(Number, "t", "")])
                    }),
                    _ => continue,
                };
            }
        }
    }

    pub(super) fn random_shapes(&mut self) {
        for (number, function) in self.source.numbered() {
            let mut kinds: Vec<Kind> =
                function.parameters.iter().map(|slot| self.cast.kind(&slot.ty)).collect();
            kinds.retain(|kind| *kind != Generator);
            // With defaults, one function serves both with a range and without.
            let has_defaults = function.required() == 0 && !kinds.is_empty();
            for inputs in [has_defaults.then_some(&[][..]), Some(&kinds)].into_iter().flatten() {
                let test = random_test(&function.name, inputs, self.cast.kind(&function.output));
                let Some(test) = test.filter(|_| says(&function.name, RANDOM)) else { continue };
                let given = |name: &&'static str| match *name {
                    "normal" => Given::plain(Vector, name, NORMAL),
                    _ => Given::plain(Number, name, name),
                };
                let mut givens: Vec<Given> = parameters_of(test).iter().map(given).collect();
                // One that is not static is called on any vector.
                givens.extend(function.is_method().then(|| Given::plain(Vector, "Triple()", "")));
                self.add(test, number, |_, writer| first_result(writer, number, givens));
            }
        }
    }

    /// `reflect`, `refract` and `reflectance`, which may be methods of a material.
    pub(super) fn optics(&mut self) {
        let v = Given::plain(Vector, "v", "v|uv|vec|vector|incoming|incident|dir|direction|ray");
        let normal = Given::plain(Vector, "normal", NORMAL);
        let ratio = Given::plain(Number, "ratio", "ratio|index|idx|ior|eta|etai|refraction");
        for (number, function) in self.source.numbered() {
            let inputs = self.cast.inputs(function);
            let count = |kind| inputs.iter().filter(|input| **input == kind).count();
            let (test, kind, mut givens) = match (count(Vector), count(Number)) {
                _ if count(Ray) + count(Record) > 0 => continue,
                (0, 1..=2) if says(&function.name, "reflectance|reflectivity|schlick") => {
                    let cosine = Given::plain(Number, "cosine", "cos|cosine");
                    ("reflectance", Number, vec![cosine, ratio.clone()])
                }
                (2, 0) if says(&function.name, "reflect|mirror") => {
                    ("reflect", Vector, vec![v.clone(), normal.clone()])
                }
                (2.., 1) if says(&function.name, "refract") => {
                    ("refract", Vector, vec![v.clone(), normal.clone(), ratio.clone()])
                }
                _ => continue,
            };
            let mut materials = self.material_classes().into_iter().flatten();
            let owner =
                materials.find(|(class, _)| function.is_method() && *class == function.owner);
            self.add(test, number, |_, writer| {
                if let Some(material) = owner {
                    let index = if test == "reflect" { "1.5" } else { "ratio" };
                    writer.line(format!("Ball ball = Ball(); ball.index = {index};"));
                    givens.push(writer.material(material)?.0);
                }
                let values = writer.call(number, &mut Pool(givens))?;
                // The 1st edition's `refract` says whether it could.
                writer.require_flag(&values);
                Some(vec![writer.plain_of(&values, kind)?])
            });
        }
    }
}
