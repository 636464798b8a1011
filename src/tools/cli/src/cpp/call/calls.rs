//! One call of a learner's function, and its arguments.

use super::state::{Cpp, passed_as, without_reference};
use crate::find::{Argument, ArgumentKind, Arguments, Value, Writer};
use crate::model::names::Kind::{Count, Flag, Generator, Number, Range, Ray, Record, Text, Vector};
use crate::model::names::TIME;
use crate::model::words::name_matches;
use crate::model::{Ty, Variable};

impl Writer<'_, Cpp> {
    /// Calls the function, and gives all that it returns or writes.
    pub(super) fn write_call(
        &mut self,
        number: usize,
        offered: &mut Arguments,
    ) -> Option<Vec<Value>> {
        let function = &self.program.functions[number];
        let mut parameters = function.parameters.clone();
        // `ray_color` calls `scatter` through the base class, so one that fails to override is not called.
        if let Some(base) = &function.of_trait
            && self.roles.scatters.iter().any(|scatter| scatter.0 == number)
        {
            parameters[0].ty = Ty::Reference(base.clone().into(), true);
        }
        let (arguments, written) = self.arguments(&parameters, offered)?;
        let (name, all) = (&function.name, arguments.join(", "));
        let symbol = name.strip_prefix("operator").filter(|it| !it.contains(char::is_alphabetic));
        let call = match (symbol, &arguments[..]) {
            (Some("-"), [only]) => format!("-{only}"),
            (Some("[]"), [vector, index]) => format!("{vector}[{index}]"),
            (Some(symbol), [left, right]) if symbol != "()" => format!("({left} {symbol} {right})"),
            (_, [this, rest @ ..]) if function.receiver().is_some() => {
                format!("{this}.{name}({})", rest.join(", "))
            }
            _ if self.is_constructor(function) => {
                format!("same<{}>({all})", self.spelled(&function.output))
            }
            _ => format!("{}({all})", function.path),
        };
        if function.output != Ty::UNIT {
            let result = Value {
                name: String::new(),
                code: self.variable(&call),
                ty: function.output.clone(),
            };
            let returned = self.unpack(result, !written.is_empty());
            return Some([returned, written].concat());
        }
        self.line(format!("{call};"));
        // With nothing else to show for itself, it has changed its first argument.
        let changed = arguments
            .into_iter()
            .zip(parameters)
            .map(|(code, Variable { name, ty, .. })| Value { name, code, ty });
        Some(if written.is_empty() { changed.take(1).collect() } else { written })
    }

    /// The code for each parameter up to those that keep their defaults, and the results among them.
    pub(super) fn arguments(
        &mut self,
        parameters: &[Variable],
        offered: &mut Arguments,
    ) -> Option<(Vec<String>, Vec<Value>)> {
        let (mut arguments, mut written) = (Vec::new(), Vec::new());
        for (parameter, assigned) in parameters.iter().zip(offered.assign(parameters, self.roles)) {
            let (ty, kind) = (&parameter.ty, self.roles.kind(&parameter.ty));
            arguments.push(match assigned {
                Some(argument) => self.converted(&argument, ty, offered)?,
                None if kind == Range => self.construct_value(ty.core(), offered)?,
                None if parameter.has_default => break,
                None if ty.is_writable() && matches!(kind, Number | Vector | Ray | Record) => {
                    let code = self.blank(ty.core())?;
                    written.push(Value {
                        name: parameter.name.clone(),
                        code: code.clone(),
                        ty: ty.core().clone(),
                    });
                    passed_as(code, ty)
                }
                None => self.filler(parameter)?,
            });
        }
        Some((arguments, written))
    }

    /// An argument that has no bearing on the test.
    fn filler(&mut self, Variable { name, ty, .. }: &Variable) -> Option<String> {
        let (spelled, library_name) = (self.spelled(ty.core()), ty.core().foreign_name());
        match self.roles.kind(ty) {
            Number if name_matches(name, TIME) || name_matches(name, "t 0|1") => Some("0".into()),
            Text => Some("\"picture.ppm\"".into()),
            Generator => Some(passed_as(self.variable(&format!("lasting<{spelled}>()")), ty)),
            _ if self.roles.may_be_material(ty) => match without_reference(ty).pointee() {
                Some(_) => Some("nullptr".into()),
                None => self.blank(ty),
            },
            _ if library_name == "FILE" => Some("stdout".into()),
            _ if library_name == "ostream" => Some("std::cout".into()),
            _ if library_name.ends_with("stream") => {
                Some(self.variable(&format!("printing<{spelled}>(std::cout)")))
            }
            _ => None,
        }
    }

    /// A variable for a function to write to.
    fn blank(&mut self, ty: &Ty) -> Option<String> {
        let zero = match self.roles.kind(ty) {
            Vector => Argument::plain(Vector, "Triple()", ""),
            Ray => Argument::plain(Ray, "Line()", ""),
            _ => return Some(self.variable(&format!("same<{}>()", self.spelled(ty)))),
        };
        self.converted(&zero, ty, &mut Arguments::default())
    }

    /// The argument as a value of exactly this type, so that the overload that we mean is called.
    /// An object that holds the world takes its other settings from `rest`.
    pub(super) fn converted(
        &mut self,
        argument: &Argument,
        ty: &Ty,
        rest: &mut Arguments,
    ) -> Option<String> {
        let (code, core) = (&argument.code, ty.core());
        let object = match argument.kind {
            ArgumentKind::Plain(Number | Count | Flag) => {
                let cast = format!("static_cast<{}>({code})", self.spelled(core));
                return Some(passed_as(self.variable(&cast), ty));
            }
            ArgumentKind::Plain(kind) => {
                let number = |axis| Argument::plain(Number, &format!("{code}.{axis}"), "");
                let mut parts = if kind == Ray {
                    Arguments::for_ray(code)
                } else {
                    Arguments::of(["x", "y", "z"].map(number))
                };
                return Some(passed_as(self.construct_value(core, &mut parts)?, ty));
            }
            ArgumentKind::World if self.roles.is_collection(ty) => {
                return self.once(|it| it.container(core));
            }
            ArgumentKind::World => self.once(|writer| writer.world(core, rest))?,
            ArgumentKind::Sphere => self.once(Self::sphere)?,
            ArgumentKind::Material => self.once(Self::new_material)?,
            ArgumentKind::Made(_) | ArgumentKind::Stream(_) => code.clone(),
        };
        Some(self.point_to(&object, ty))
    }

    /// An object as itself or behind any kind of pointer. A smart one is leaked, and so keeps it.
    fn point_to(&mut self, object: &str, ty: &Ty) -> String {
        let (spelled, core) = (self.spelled(ty), self.spelled(ty.core()));
        let pointer = format!("const_cast<{core}*>(static_cast<const {core}*>(&{object}))");
        match without_reference(ty).foreign_name() {
            "*" => self.variable(&format!("static_cast<{spelled}>({pointer})")),
            "unique_ptr" if !matches!(ty, Ty::Reference(..)) => format!("{spelled}({pointer})"),
            "unique_ptr" | "shared_ptr" => self.variable(&format!("*new {spelled}({pointer})")),
            _ => self.variable(&format!("*{pointer}")),
        }
    }
}
