//! `hit_sphere`, the hit record, and the hits of a sphere and of a list.

use super::finder::Finder;
use crate::find::roles::Kind::{self, Flag, Number, Ray, Record, Vector};
use crate::model::names::{FRONT, HIT, POINT};
use crate::model::words::says;
use crate::rust::call::{Given, Pool, Stuff, Value, Writer};
use crate::rust::source::{Func, Slot, Ty};
use raysteps_probe::Function;
use raysteps_probe::probe::Design;

impl<'a> Finder<'a> {
    pub(super) fn hits(&mut self) {
        let with_ray: Vec<_> =
            self.functions().filter(|(_, function)| self.has_kind(function, Ray)).collect();
        let takes = |function: &'a Func, is_it: &dyn Fn(&Ty) -> bool| {
            function.parameters.iter().map(|p| &p.ty).find(|ty| is_it(ty))
        };
        let is_sphere = |ty: &Ty| {
            ty.core().id().is_some() && ty.core().id() == self.cast.sphere.map(|sphere| sphere.id)
        };
        let cast = self.cast;

        let of_sphere =
            with_ray.iter().filter(|(_, function)| takes(function, &is_sphere).is_some());
        let sphere_hit = self.best_hit(of_sphere.map(|found| found.0), Stuff::Ball);
        for &(number, function) in &with_ray {
            let is_loose = self.has_kind(function, Vector)
                && self.has_kind(function, Number)
                && function.receiver().is_none_or(|own| cast.kind(own) == Ray);
            if is_loose
                && says(&function.name, HIT)
                && cast.kind(&function.output) != Record
                && function.output != Ty::UNIT
            {
                self.hit_sphere(number);
            } else if sphere_hit.is_some() {
                self.record(number, function);
            }
        }
        sphere_hit.into_iter().for_each(|number| self.sphere_hit(number));

        let list_of = |function: &'a Func| takes(function, &|ty| cast.is_list(ty));
        let of_list = with_ray.iter().filter(|(_, function)| list_of(function).is_some());
        let Some(number) = self.best_hit(of_list.map(|found| found.0), Stuff::Balls) else {
            return;
        };
        let function = &self.source.functions[number];
        self.list =
            function.owner.as_ref().filter(|owner| cast.is_list(owner)).or(list_of(function));
        let mut writer = self.writer();
        let (values, has_range) =
            self.call_hit(&mut writer, number, Stuff::Balls, ["t_min", "t_max"]);
        let result = values.and_then(|values| self.as_hit(&writer, &values));
        writer.is_guess |= self.playing(Function::SphereHit).is_none();
        let id = self.list.and_then(|list| list.core().id());
        self.add("list_hit", Some(number), &writer, result)
            .through(Function::ListAdd, id, &writer)
            .given(Design::NoRange, !has_range);
    }

    /// Of those that can say "no hit", the one that says the most and that `main` reaches.
    fn best_hit(&self, candidates: impl Iterator<Item = usize>, stuff: Stuff) -> Option<usize> {
        let merit = |number: usize| {
            let (function, mut writer) = (&self.source.functions[number], self.writer());
            let values = self.call_hit(&mut writer, number, stuff.clone(), ["t_min", "t_max"]).0;
            let gives =
                |kind| values.iter().flatten().any(|value| self.cast.kind(&value.ty) == kind);
            let is_named = says(&function.name, HIT);
            let is_hit = match values {
                Some(_) if gives(Record) => writer.can_fail,
                Some(_) => is_named && (gives(Number) || gives(Flag)),
                None => is_named && self.cast.kind(&function.output) != Vector,
            };
            let is_plain =
                !says(&self.source.outline[number].name.replace(':', "_"), "bvh|tree|node");
            is_hit.then_some((
                (self.is_live(number), gives(Record), is_plain, is_named, !writer.is_guess),
                number,
            ))
        };
        candidates.filter_map(merit).max().map(|(_, number)| number)
    }

    /// Calls a `hit` on `ball` or `balls` with `line`, and says whether it took the whole range.
    pub(super) fn call_hit(
        &self,
        writer: &mut Writer,
        function: usize,
        stuff: Stuff,
        [min, max]: [&str; 2],
    ) -> (Option<Vec<Value>>, bool) {
        let mut pool = Pool::of([
            Given::new(stuff, "ball"),
            Given::plain(Ray, "line", ""),
            Given::plain(Number, min, "min|tmin|near|lo|low|start"),
            Given::plain(Number, max, "max|tmax|far|hi|high|end|closest"),
        ]);
        (writer.call(function, &mut pool), pool.gave(min) && pool.gave(max))
    }

    fn as_hit(&self, writer: &Writer, values: &[Value]) -> Option<String> {
        let hit = match values.iter().find(|value| self.cast.kind(&value.ty) == Record) {
            Some(record) => writer.hit(record)?,
            None => format!(
                "Hit::new({}, [Hit::ABSENT; 3], [Hit::ABSENT; 3], None)",
                writer.first(values, Number)?
            ),
        };
        writer.can_fail.then(|| format!("Some({hit})"))
    }

    fn sphere_hit(&mut self, function: usize) {
        let mut writer = self.writer();
        let (values, has_range) =
            self.call_hit(&mut writer, function, Stuff::Ball, ["t_min", "t_max"]);
        let result = values.as_ref().and_then(|values| self.as_hit(&writer, values));
        if result.is_none() && values.is_some() {
            return self.hit_sphere(function);
        }
        let (id, is_hollowed) =
            (self.cast.sphere.map(|sphere| sphere.id), self.has_negative_radius());
        for test in ["sphere_hit", "negative_radius"].into_iter().take(1 + usize::from(is_hollowed))
        {
            self.add(test, Some(function), &writer, result.clone())
                .through(Function::SphereNew, id, &writer)
                .given(Design::NoRange, !has_range);
        }
    }

    /// Only the 3rd edition's bubble needs a normal that a negative radius turns round.
    fn has_negative_radius(&self) -> bool {
        let Some(sphere) = self.cast.sphere.map(|sphere| &self.source.types[sphere.id]) else {
            return false;
        };
        let is_negative =
            |argument: &[String]| matches!(argument, [minus, _] | [_, _, minus, _] if minus == "-");
        self.functions().filter(|(number, _)| self.is_live(*number)).any(|(_, function)| {
            let calls = [
                function.body.arguments_of(&[&sphere.name]),
                function.body.arguments_of(&[&sphere.name, "::", "new"]),
            ];
            calls.concat().concat().into_iter().any(is_negative)
        })
    }

    /// One that only says whether, or at which `t`.
    fn hit_sphere(&mut self, function: usize) {
        let mut pool = Pool::of([
            Given::new(Stuff::Ball, "ball"),
            Given::plain(Ray, "line", ""),
            Given::plain(Vector, "ball.center", "center|centre"),
            Given::named(Number, "0.001", "min|tmin"),
            Given::named(Number, "100.0", "max|tmax"),
            Given::plain(Number, "ball.radius", "radius|r"),
        ]);
        let mut writer = self.writer();
        let values = writer.call(function, &mut pool);
        let result =
            values.and_then(|values| writer.first(&values, Number).or(writer.first(&values, Flag)));
        let result =
            result.map(|result| if writer.can_fail { format!("Some({result})") } else { result });
        self.add("hit_sphere", Some(function), &writer, result);
    }

    /// A constructor or a setter of the record that is given the ray and the outward normal.
    fn record(&mut self, number: usize, function: &Func) {
        let Some(record) = function.owner.as_ref().filter(|owner| self.cast.kind(owner) == Record)
        else {
            return;
        };
        let is_normal = |parameter: &Slot| {
            says(&parameter.name, "normal|outward|n") && self.cast.kind(&parameter.ty) == Vector
        };
        // A constructor that only stores a ray and a normal leaves the turning to its caller.
        if !function.parameters.iter().any(is_normal)
            || !function.body.has("if")
            || self.has_kind(function, Flag)
        {
            return;
        }
        let mut pool = Pool::of([
            Given::plain(Ray, "line", ""),
            Given::plain(Vector, "point", POINT),
            Given::named(Vector, "outward", "normal|outward|n"),
            Given::plain(Number, "t", "t"),
        ]);
        let mut writer = self.writer();
        let values = writer.call(number, &mut pool).unwrap_or_default();
        let Some(made) = values.iter().find(|value| value.ty.core().id() == record.id()) else {
            return;
        };
        let result = if function.receiver().is_some() {
            // Only the normal and the flag are its work.
            writer.is_guess = false;
            let [normal, front] = [(Vector, "normal|n"), (Flag, FRONT)]
                .map(|(kind, names): (Kind, _)| writer.plain(&writer.member(made, kind, names)?));
            normal.map(|normal| {
                format!("Hit::new(t, point, {normal}, {})", front.as_deref().unwrap_or("None"))
            })
        } else {
            writer.hit(made)
        };
        if !writer.can_fail {
            self.add("hit_record", Some(number), &writer, result);
        }
    }
}
