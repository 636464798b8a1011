//! One test's code: what is set up once, and the call that is repeated.

use super::given::{Given, Pool};
use super::value::Value;
use crate::cpp::cast::{Cast, is_material};
use crate::cpp::source::{Func, Slot, Ty};
use crate::model::names::Kind::{Count, Flag, Generator, Number, Range, Ray, Record, Text, Vector};
use crate::model::names::{DIRECTION, ORIGIN, TIME};
use crate::model::words::says;

#[derive(Clone)]
pub struct Writer<'a> {
    pub cast: &'a Cast<'a>,
    lines: Vec<String>,
    /// Where the repeated part starts. An object outlives the calls, since it may hold a generator.
    repeats_from: Option<usize>,
    /// The constructors and other functions that have been called to make objects.
    pub makers: Vec<usize>,
    /// Those that the repeated part calls.
    pub called: Vec<usize>,
    /// Whether something had to be made up, so that a failure shows nothing.
    pub is_guess: bool,
    /// Whether a sphere has been made with no material.
    pub lacks_material: bool,
    /// The global or the field that has been given the spheres.
    pub world: Option<String>,
}

impl<'a> Writer<'a> {
    pub fn new(cast: &'a Cast<'a>) -> Writer<'a> {
        let (lines, makers, called) = Default::default();
        Writer {
            cast,
            lines,
            repeats_from: None,
            makers,
            called,
            is_guess: false,
            lacks_material: false,
            world: None,
        }
    }

    pub fn line(&mut self, line: String) {
        self.lines.push(line);
    }

    /// A new variable, which refers to this value.
    pub fn variable(&mut self, value: &str) -> String {
        let name = format!("value_{}", self.lines.len());
        self.line(format!("auto&& {name} = {value};"));
        name
    }

    /// Unless this holds, the call has no result.
    pub fn require(&mut self, condition: &str) {
        self.line(format!("if (!({condition})) {{ put(false); continue; }}"));
    }

    /// The test's body, which ends each call by sending these.
    pub fn finish(&self, results: &[String]) -> String {
        let (once, repeated) = self.lines.split_at(self.repeats_from.unwrap_or(0));
        let sent: Vec<String> = results.iter().map(|result| format!("put({result});")).collect();
        let lines = [once, &["while (is_wanted()) {".into()], repeated, &sent, &["}\n".into()]];
        lines.concat().join("\n")
    }

    /// Calls it in the repeated part, and gives all that it returns or writes.
    pub fn call(&mut self, function: usize, pool: &mut Pool) -> Option<Vec<Value>> {
        self.call_through(&self.cast.source.functions[function].owner, function, pool)
    }

    /// The same, as a member of this class: its own, or one that it derives from.
    pub fn call_through(
        &mut self,
        class: &str,
        function: usize,
        pool: &mut Pool,
    ) -> Option<Vec<Value>> {
        self.repeats_from.get_or_insert(self.lines.len());
        self.called.push(function);
        self.call_here(
            &Func { owner: class.into(), ..self.cast.source.functions[function].clone() },
            pool,
        )
    }

    /// Calls it once, to get an object ready.
    pub fn set_up_with(&mut self, function: usize, pool: &mut Pool) -> Option<()> {
        self.makers.push(function);
        self.call_here(&self.cast.source.functions[function], pool).map(drop)
    }

    fn call_here(&mut self, function: &Func, pool: &mut Pool) -> Option<Vec<Value>> {
        let this = Slot { ty: Ty::named(&function.owner), ..Slot::default() };
        let slots = function.is_method().then_some(&this).into_iter().chain(&function.parameters);
        let (arguments, written) = self.arguments(&Vec::from_iter(slots), pool)?;
        let (name, all) = (&function.name, arguments.join(", "));
        let call = match (function.symbol(), &arguments[..]) {
            (Some("-"), [only]) => format!("-{only}"),
            (Some("[]"), [vector, index]) => format!("{vector}[{index}]"),
            (Some(symbol), [left, right]) if symbol != "()" => format!("({left} {symbol} {right})"),
            (_, [this, rest @ ..]) if function.is_method() => {
                format!("{this}.{name}({})", rest.join(", "))
            }
            _ if function.owner.is_empty() => format!("{}{name}({all})", function.namespace),
            _ => format!("{}::{name}({all})", self.path_of(&function.owner)),
        };
        let mut values = Vec::new();
        if function.output.name == "void" {
            self.line(format!("{call};"));
        } else {
            let code = self.variable(&call);
            self.unpack(Value { code, ty: function.output.clone() }, &mut values);
        }
        values.extend(written);
        // With nothing else to show for itself, it has changed its first argument.
        let is_in_place = values.is_empty() || function.symbol().is_some_and(|s| s.ends_with('='));
        if let Some(code) = arguments.into_iter().next().filter(|_| is_in_place) {
            let first = if function.is_method() { &this } else { &function.parameters[0] };
            values = vec![Value { code, ty: first.ty.clone() }];
        }
        Some(values)
    }

    /// The class as it is written before `::`.
    fn path_of(&self, class: &str) -> String {
        let spelled = self.cast.spelled(&Ty::named(class));
        spelled.split_once(' ').map_or(spelled.clone(), |(_, path)| path.into())
    }

    /// The code for each slot up to those that keep their defaults, and the results among them.
    pub(super) fn arguments(
        &mut self,
        slots: &[&Slot],
        pool: &mut Pool,
    ) -> Option<(Vec<String>, Vec<Value>)> {
        let (mut arguments, mut written) = (Vec::new(), Vec::new());
        for (slot, given) in slots.iter().zip(pool.deal(slots, self.cast)) {
            let (ty, kind) = (&slot.ty, self.cast.kind(&slot.ty));
            let argument = match given {
                Some(given) => self.convert(&given, ty)?,
                None if kind == Range => self.construct_value(ty.core(), pool)?,
                None if slot.default.is_some() => break,
                None if ty.is_writable() && matches!(kind, Number | Vector | Ray | Record) => {
                    let code = self.blank(ty.core())?;
                    written.push(Value { code: code.clone(), ty: ty.core().clone() });
                    if ty.name == "*" { format!("&{code}") } else { code }
                }
                None => self.filler(slot)?,
            };
            arguments.push(argument);
        }
        Some((arguments, written))
    }

    /// An argument that has no bearing on the test.
    fn filler(&mut self, slot: &Slot) -> Option<String> {
        let (ty, spelled) = (&slot.ty, self.cast.spelled(slot.ty.core()));
        match self.cast.kind(ty) {
            Number if says(&slot.name, TIME) || says(&slot.name, "t 0|1") => Some("0".into()),
            Text => Some("\"picture.ppm\"".into()),
            Generator => {
                let generator = self.variable(&format!("lasting<{spelled}>()"));
                Some(if ty.name == "*" { format!("&{generator}") } else { generator })
            }
            _ if is_material(ty) && ty.pointee().is_some() => Some("nullptr".into()),
            _ if is_material(ty) => self.blank(ty),
            _ if ty.core().name == "FILE" => Some("stdout".into()),
            _ if ty.name == "ostream" => Some("std::cout".into()),
            _ if ty.name.ends_with("stream") => {
                Some(self.variable(&format!("printing<{spelled}>(std::cout)")))
            }
            _ => None,
        }
    }

    /// A variable for a function to write to.
    fn blank(&mut self, ty: &Ty) -> Option<String> {
        match self.cast.kind(ty) {
            Vector => self.convert(&Given::plain(Vector, "Triple()", ""), ty),
            Ray => self.convert(&Given::plain(Ray, "Line()", ""), ty),
            _ => Some(self.variable(&format!("same<{}>()", self.cast.spelled(ty)))),
        }
    }

    /// The given as an argument of exactly this type, so that the overload that we mean is called.
    pub fn convert(&mut self, given: &Given, ty: &Ty) -> Option<String> {
        let (code, core) = (&given.code, ty.core());
        let pool = match given.kind {
            _ if given.class.is_some() => return Some(self.point_to(code, ty)),
            Number | Count | Flag => {
                let spelled = self.cast.spelled(core);
                return Some(self.variable(&format!("static_cast<{spelled}>({code})")));
            }
            Vector => {
                ["x", "y", "z"].map(|n| Given::plain(Number, &format!("{code}.{n}"), "")).into()
            }
            Ray => vec![
                Given::plain(Vector, &format!("{code}.origin"), ORIGIN),
                Given::plain(Vector, &format!("{code}.direction"), DIRECTION),
            ],
            _ => return Some(code.clone()),
        };
        let value = self.construct_value(core, &mut Pool(pool))?;
        Some(if ty.name == "*" { format!("&{value}") } else { value })
    }

    /// An object as itself or behind any kind of pointer. A smart one is leaked, and so keeps it.
    fn point_to(&mut self, pointer: &str, ty: &Ty) -> String {
        let spelled = self.cast.spelled(ty);
        match &*ty.name {
            "*" => self.variable(&format!("static_cast<{spelled}>({pointer})")),
            "unique_ptr" if !ty.is_reference => format!("{spelled}({pointer})"),
            _ if ty.is_smart_pointer() => self.variable(&format!("*new {spelled}({pointer})")),
            _ => self.variable(&format!("static_cast<{spelled}&>(*{pointer})")),
        }
    }
}
