//! `hit_sphere`, the hit record, and the hits of a sphere and of a list.

use raysteps_probe::Function;
use raysteps_probe::probe::Design;

use super::arguments::{Argument, Arguments};
use super::finder::Finder;
use super::writer::{Answer, Language, Value, Writer};
use crate::model::names::Kind::{self, Flag, Number, Ray, Record, Vector};
use crate::model::names::{FRONT, HIT, NORMAL, POINT};
use crate::model::words::name_matches;
use crate::model::{Func, Ty, Variable};

/// The range of `t` in the tests of a `hit` itself, whose cases choose it.
const TESTED_RANGE: [&str; 2] = ["t_min", "t_max"];

/// Calls a `hit` on this object with `line`, and says whether it took both ends of the range.
pub fn call_hit<L: Language>(
    writer: &mut Writer<L>,
    function: usize,
    object: &Argument,
    [min, max]: [&str; 2],
) -> (Option<Vec<Value>>, bool) {
    let mut offered = Arguments::of([
        object.clone(),
        Argument::plain(Ray, "line", ""),
        Argument::plain(Number, min, "min|tmin|near|lo|low|start"),
        Argument::plain(Number, max, "max|tmax|far|hi|high|end|closest"),
    ]);
    (writer.call(function, &mut offered), offered.gave(min) && offered.gave(max))
}

impl<'a, L: Language> Finder<'a, L> {
    pub(super) fn hits(&mut self) {
        let roles = self.roles;
        let sphere = roles.sphere.map(|sphere| sphere.id);
        let is_sphere = |ty: &Ty| sphere.is_some() && ty.core().id() == sphere;
        let sphere_hit = self.best_hit(&is_sphere, &Argument::sphere());
        for (number, function) in self.program.numbered().filter(|it| roles.takes(it.1, Ray)) {
            let takes_center_and_radius = roles.takes(function, Vector)
                && roles.takes(function, Number)
                && function.receiver().is_none_or(|own| roles.kind(own) == Ray);
            if takes_center_and_radius
                && name_matches(&function.name, HIT)
                && self.output(function) != Record
                && function.output != Ty::UNIT
            {
                self.hit_sphere(number);
            } else if sphere_hit.is_some() {
                self.record(number, function);
            }
        }
        if let Some((number, _)) = sphere_hit {
            self.sphere_hit(number);
        }
        if let Some((number, list)) = self.best_hit(&|ty| roles.is_list(ty), &Argument::world()) {
            self.list_hit(number, list);
        }
    }

    /// The `hit` for objects of such a type, and that type. Of the functions that can say "no hit", it
    /// is the one that `main` reaches and that says the most.
    fn best_hit(
        &self,
        is_object: &dyn Fn(&Ty) -> bool,
        object: &Argument,
    ) -> Option<(usize, &'a Ty)> {
        let with_merit = |(number, function): (usize, &'a Func)| {
            let ty = function.parameters.iter().map(|it| &it.ty).find(|ty| is_object(ty))?;
            let mut writer = self.writer();
            let (values, _) = call_hit(&mut writer, number, object, TESTED_RANGE);
            let gives = |kind| values.as_ref().is_some_and(|all| writer.first(all, kind).is_some());
            let is_named = name_matches(&function.name, HIT);
            let is_hit = match values {
                Some(_) if gives(Record) => writer.can_fail,
                Some(_) => is_named && (gives(Number) || gives(Flag)),
                None => is_named && self.output(function) != Vector,
            };
            // A box of the second book has a list inside, and a hierarchy is a kind of list.
            let full_name = self.program.outline[number].name.replace(':', "_");
            let is_plain = !name_matches(&full_name, "bvh|tree|node|box|cube|cuboid|mesh");
            let is_in_use = self.program.type_of(ty).is_none_or(|found| found.is_live);
            let is_live = self.program.is_live(number);
            let merit = (is_live, gives(Record), is_plain, is_in_use, is_named, !writer.is_guess);
            is_hit.then_some((
                merit,
                number,
                function.owner.as_ref().filter(|it| is_object(it)).unwrap_or(ty),
            ))
        };
        let with_ray =
            self.program.numbered().filter(|(_, function)| self.roles.takes(function, Ray));
        let best = with_ray.filter_map(with_merit).max_by_key(|(merit, ..)| *merit);
        best.map(|(_, number, ty)| (number, ty))
    }

    fn sphere_hit(&mut self, function: usize) {
        let mut writer = self.writer();
        let (values, has_range) =
            call_hit(&mut writer, function, &Argument::sphere(), TESTED_RANGE);
        let answer = values.as_ref().and_then(|values| self.found_hit(&writer, values));
        if answer.is_none() && values.is_some() {
            return self.hit_sphere(function);
        }
        let bubble = self.has_negative_radius().then_some("negative_radius");
        let sphere = self.roles.sphere.map(|sphere| sphere.id);
        for test in ["sphere_hit"].into_iter().chain(bubble) {
            self.add(test, Some(function), &writer, answer.clone())
                .through(Function::SphereNew, sphere, &writer)
                .allow(Design::NoRange, !has_range);
        }
    }

    fn list_hit(&mut self, function: usize, list: &'a Ty) {
        self.blank_writer.list = Some(list);
        let mut writer = self.writer();
        let (values, has_range) = call_hit(&mut writer, function, &Argument::world(), TESTED_RANGE);
        let answer = values.and_then(|values| self.found_hit(&writer, &values));
        writer.is_guess |= self.playing(Function::SphereHit).is_none();
        self.add("list_hit", Some(function), &writer, answer)
            .through(Function::ListAdd, list.core().id(), &writer)
            .allow(Design::NoRange, !has_range);
    }

    /// The answer of a `hit` that gives a record or a `t`, and can also tell of a miss.
    fn found_hit(&self, writer: &Writer<L>, values: &[Value]) -> Option<Answer> {
        let hit = match writer.first(values, Record) {
            Some(record) => self.plain_record(writer, record)?,
            None => {
                let t = Some(writer.first_plain(values, Number)?);
                Answer::Hit { t, point: None, normal: None, front_face: None }
            }
        };
        writer.can_fail.then(|| Answer::Found(vec![hit]))
    }

    /// The record's parts. A field that no code in use mentions counts as absent, since nothing sets it.
    pub(super) fn plain_record(&self, writer: &Writer<L>, record: &Value) -> Option<Answer> {
        let only = |kind: Kind, other_names: &str| {
            let mut fields = self.program.parts(&record.ty);
            fields.retain(|it| {
                self.roles.kind(&it.ty) == kind && !name_matches(&it.name, other_names)
            });
            <[Variable; 1]>::try_from(fields).ok().map(|[field]| writer.field(record, field))
        };
        let is_in_use = |name: &str| {
            let called = self.program.with_callees(&writer.called).map(|(_, callee)| callee);
            self.program.live_functions().chain(called).any(|own| own.body.has(name))
        };
        let plain = |value: Option<Value>| {
            let is_there = |it: &Value| {
                it.ty.optional().is_none() && (it.code.ends_with("()") || is_in_use(&it.name))
            };
            L::plain(writer, &value.filter(is_there)?)
        };
        let member = |kind, names| writer.member(record, kind, names);
        let t = plain(member(Number, "t|dist|distance|root").or_else(|| only(Number, "u|v")));
        let point =
            member(Vector, POINT).or_else(|| only(Vector, "normal|n|norm|color|colour|albedo"));
        let (point, normal) = (plain(point), plain(member(Vector, NORMAL)));
        let is_inside = plain(member(Flag, "inside|back"));
        let front_face = plain(member(Flag, FRONT)).or(is_inside.map(|flag| format!("!{flag}")));
        (t.is_some() || point.is_some()).then_some(Answer::Hit { t, point, normal, front_face })
    }

    /// Only the 3rd edition's bubble needs a normal that a negative radius turns round.
    fn has_negative_radius(&self) -> bool {
        let Some(sphere) = self.roles.sphere else { return false };
        let name = &self.program.types[sphere.id].name;
        // The longer form is a named field, as in `radius: -0.4`.
        let is_negative =
            |argument: &[String]| matches!(argument, [minus, _] | [_, _, minus, _] if minus == "-");
        self.program.live_functions().any(|Func { body, .. }| {
            let calls = [body.arguments_of(&[name]), body.arguments_of(&[name, "::", "new"])];
            calls.concat().concat().into_iter().any(is_negative)
        })
    }

    /// Tests a function that only says whether a sphere is hit, or at which `t`.
    fn hit_sphere(&mut self, function: usize) {
        let mut offered = Arguments::of([
            Argument::sphere(),
            Argument::plain(Ray, "line", ""),
            Argument::plain(Vector, "ball.center", "center|centre"),
            Argument::named(Number, "0.001", "min|tmin"),
            Argument::named(Number, "100.0", "max|tmax"),
            Argument::plain(Number, "ball.radius", "radius|r"),
        ]);
        let mut writer = self.writer();
        let answer = writer.call(function, &mut offered).and_then(|values| {
            let t = writer.first_plain(&values, Number).map(Answer::Root);
            t.or(writer.first_plain(&values, Flag).map(Answer::IsHit))
        });
        self.add("hit_sphere", Some(function), &writer, answer);
    }

    /// Tests a constructor or a setter of the record that is given the ray and the outward normal.
    fn record(&mut self, number: usize, function: &Func) {
        let Some(record) = function.owner.as_ref().filter(|owner| self.roles.kind(owner) == Record)
        else {
            return;
        };
        let is_setter = function.receiver().is_some();
        let is_normal = |name: &str| name_matches(name, "normal|outward|n");
        let is_vector = |it: &&Variable| self.roles.kind(&it.ty) == Vector;
        let vectors: Vec<_> = function.parameters.iter().filter(is_vector).collect();
        let takes_normal =
            vectors.iter().any(|it| is_normal(&it.name)) || (is_setter && vectors.len() == 1);
        // A constructor that only stores a ray and a normal leaves the turning to its caller.
        let turns_it = function.body.has("if")
            || function.body.has("?")
            || (is_setter
                && function.body.own_fields().any(|(name, is_set)| is_set && is_normal(name)));
        if !takes_normal || !turns_it || self.roles.takes(function, Flag) {
            return;
        }
        let mut offered = Arguments::of([
            Argument::plain(Ray, "line", ""),
            Argument { goes_by_order: !is_setter, ..Argument::plain(Vector, "point", POINT) },
            Argument {
                goes_by_order: is_setter,
                ..Argument::plain(Vector, "outward", "normal|outward|n")
            },
            Argument::plain(Number, "t", "t"),
        ]);
        let mut writer = self.writer();
        let values = writer.call(number, &mut offered).unwrap_or_default();
        let Some(made) = values.iter().find(|value| value.ty.core().id() == record.id()) else {
            return;
        };
        let answer = if is_setter {
            // Only the normal and the flag are its work, so the rest of the record may be made up.
            writer.is_guess = false;
            let [normal, front_face] = [(Vector, NORMAL), (Flag, FRONT)]
                .map(|(kind, names)| L::plain(&writer, &writer.member(made, kind, names)?));
            let (t, point) = (Some("t".into()), Some("point".into()));
            normal.is_some().then_some(Answer::Hit { t, point, normal, front_face })
        } else {
            self.plain_record(&writer, made)
        };
        if !writer.can_fail {
            self.add("hit_record", Some(number), &writer, answer);
        }
    }
}
