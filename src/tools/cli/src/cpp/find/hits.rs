//! `hit_sphere`, the hit record, and the hits of a sphere and of a list.

use super::finder::{Finder, FoundTest};
use crate::cpp::call::{Given, Pool, Value, Writer};
use crate::cpp::source::{Func, Slot, Token};
use crate::model::names::Kind::{Flag, Number, Range, Ray, Record, Vector};
use crate::model::names::{HIT, NORMAL, SPHERE};
use crate::model::words::says;
use raysteps_probe::Function::SphereHit;
use raysteps_probe::probe::Design;

const TESTED_RANGE: [&str; 2] = ["t_min", "t_max"];

/// Calls a `hit` of this object with `line`, and gives its record.
pub fn hit(
    writer: &mut Writer,
    function: usize,
    object: Given,
    [min, max]: [&str; 2],
) -> Option<Value> {
    let mut pool = Pool::of([
        object,
        Given::plain(Ray, "line", ""),
        Given::plain(Number, min, "min|tmin|near|lo|low|start"),
        Given::plain(Number, max, "max|tmax|far|hi|high|end|closest"),
    ]);
    let values = writer.call(function, &mut pool)?;
    writer.require_flag(&values);
    let record = writer.first(&values, Record)?.clone();
    // A miss may be told in some way that we do not see, such as a negative `t`.
    let is_bare = values.len() == 1 && !record.code.starts_with("(*");
    (!is_bare).then_some(record)
}

impl<'a> Finder<'a> {
    pub(super) fn hits(&mut self) {
        let has_sphere_fields = |class: &str| {
            [Vector, Number].map(|kind| self.cast.fields_of(class, kind).len()) == [1, 1]
        };
        let named = self.best_hit(|class| says(class, SPHERE));
        if let Some((number, function)) = named.or_else(|| self.best_hit(has_sphere_fields)) {
            self.stage.sphere = Some(&function.owner);
            let tests = ["sphere_hit", "negative_radius"];
            for test in &tests[..1 + usize::from(self.has_negative_radius(&function.owner))] {
                self.hit_test(test, number, |writer, finder| writer.sphere(finder.stage))
                    .is_guess_if(named.is_none());
            }
        }
        let is_list = |class: &str| {
            let holds_spheres = |field: &&Slot| self.writer().holds_spheres(&field.ty, self.stage);
            self.source.fields(class).iter().any(holds_spheres) && !says(class, "bvh|tree|node")
        };
        if let Some((number, function)) = self.best_hit(is_list) {
            self.stage.list = Some(&function.owner);
            self.hit_test("list_hit", number, |writer, finder| writer.list(finder.stage));
        }
        for (number, function) in self.source.numbered() {
            let inputs = self.cast.inputs(function);
            let is_of_record = self.cast.classes_of(Record).any(|it| it.name == function.owner);
            if is_of_record && function.is_method() && inputs == [Ray, Vector] {
                self.record(number, function);
            } else if says(&function.name, HIT)
                && inputs.len() == 3
                && [Ray, Vector, Number].iter().all(|kind| inputs.contains(kind))
                // The sphere's own `hit` replaces it, and many leave it lying about.
                && (self.is_live(number) || self.playing(SphereHit).is_none())
            {
                self.hit_sphere(number);
            }
        }
    }

    /// The `hit` of such a class, and of one that is used if there is a choice.
    fn best_hit(&self, is_class: impl Fn(&str) -> bool) -> Option<(usize, &'a Func)> {
        let is_hit = |(_, own): &(usize, &Func)| {
            let fills_record = self.cast.takes(own, Record) && self.cast.kind(&own.output) == Flag;
            (says(&own.name, HIT) || (fills_record && !self.cast.takes(own, Vector)))
                && self.cast.takes(own, Ray)
                && is_class(&own.owner)
        };
        let merit =
            |(_, own): &(usize, &Func)| (self.is_in_use(&own.owner), self.cast.takes(own, Record));
        self.source.numbered().filter(is_hit).max_by_key(merit)
    }

    fn hit_test(
        &mut self,
        test: &str,
        number: usize,
        make: fn(&mut Writer<'a>, &Self) -> Option<Given>,
    ) -> &mut FoundTest {
        let inputs = self.cast.inputs(&self.source.functions[number]);
        let has_range =
            inputs.contains(&Range) || inputs.iter().filter(|it| **it == Number).count() > 1;
        self.add(test, number, |finder, writer| {
            let object = make(writer, finder)?;
            let record = hit(writer, number, object, TESTED_RANGE)?;
            Some([vec!["true".into()], finder.plain_hit(writer, &record)].concat())
        })
        .given(Design::NoRange, !has_range)
    }

    /// The record as a `Hit`. A field that the program never uses is taken as absent.
    fn plain_hit(&self, writer: &Writer, record: &Value) -> Vec<String> {
        let fields = self.cast.record_fields(&record.ty.name);
        let read = |field: Option<&Slot>| {
            writer.plain(&record.field(field.filter(|field| self.is_in_use(&field.name))?))
        };
        let nowhere = || "triple(absent, absent, absent)".into();
        let front_face = read(fields.front_face);
        let hit = [
            read(fields.t).unwrap_or("absent".into()),
            read(fields.point).unwrap_or_else(nowhere),
            read(fields.normal).unwrap_or_else(nowhere),
            front_face.is_some().to_string(),
        ];
        hit.into_iter().chain(front_face).collect()
    }

    /// Only the 3rd edition's bubble needs a normal that a negative radius turns round.
    fn has_negative_radius(&self, sphere: &str) -> bool {
        let is_negative = |radius: &&[Token]| match radius {
            [minus, size] => minus == "-" && size.number().is_some(),
            _ => false,
        };
        let live = self.source.numbered().filter(|(number, _)| self.is_live(*number));
        let mut calls = live.flat_map(|(_, function)| function.body.calls_of(sphere));
        calls.any(|arguments| arguments.len() <= 3 && arguments.get(1).is_some_and(is_negative))
    }

    /// One that only says whether, or at which `t`.
    fn hit_sphere(&mut self, number: usize) {
        self.add("first_root", number, |_, writer| {
            let mut pool = Pool::of([
                Given::plain(Ray, "line", ""),
                Given::plain(Vector, "ball.center", ""),
                Given::plain(Number, "ball.radius", ""),
            ]);
            let values = writer.call(number, &mut pool)?;
            let Some(t) = writer.plain_of(&values, Number) else {
                writer.require(&writer.first(&values, Flag)?.code);
                return Some(vec!["true".into(), "false".into()]);
            };
            writer.require(&format!("!({t} <= 0)"));
            Some(vec!["true".into(), "true".into(), t])
        });
    }

    /// `set_face_normal`, whose work is only the normal and the flag.
    fn record(&mut self, number: usize, function: &Func) {
        let fields = self.cast.record_fields(&function.owner);
        let Some(normal) = fields.normal.filter(|normal| function.body.assigns(&normal.name))
        else {
            return;
        };
        self.add("hit_record", number, |_, writer| {
            let record = writer.construct(&function.owner, &mut Pool::default())?;
            let (line, outward) =
                (Given::plain(Ray, "line", ""), Given::plain(Vector, "outward", NORMAL));
            writer.call(number, &mut Pool::of([record.clone(), line, outward]))?;
            let read = |field: &Slot| {
                let code = format!("{}->{}", record.code, field.name);
                writer.plain(&Value { code, ty: field.ty.clone() })
            };
            let front_face = fields.front_face.and_then(read);
            let hit = ["t".into(), "point".into(), read(normal)?, front_face.is_some().to_string()];
            Some(hit.into_iter().chain(front_face).collect())
        });
    }
}
