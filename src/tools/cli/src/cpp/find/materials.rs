//! Each material's `scatter`, and the material that a hit record holds.

use super::finder::Finder;
use super::hits::hit;
use crate::cpp::call::{Given, Pool, Stage, Value, Writer};
use crate::cpp::source::{Func, Ty};
use crate::model::names::Kind::{Flag, Ray, Record, Vector};
use crate::model::names::MATERIALS;
use crate::model::words::says;
use raysteps_probe::Function::{ListHit, SphereHit};
use raysteps_probe::probe::Design;

const TESTS: [&str; 3] = ["lambertian", "metal", "dielectric"];
const ANY_RANGE: [&str; 2] = ["0.001", "1000.0"];

impl<'a> Finder<'a> {
    pub(super) fn is_scatter(&self, function: &Func) -> bool {
        let takes = |kind| self.cast.takes(function, kind);
        function.is_method()
            && takes(Ray)
            && takes(Record)
            && says(&function.name, "scatter|bounce|sample !pdf")
    }

    fn scatter_of(&self, class: &str) -> Option<usize> {
        let is_it = |(_, own): &(_, &Func)| own.owner == class && self.is_scatter(own);
        self.source.numbered().find(is_it).map(|(number, _)| number)
    }

    /// The classes for matte, metal and glass, each with its place among the three.
    pub(super) fn material_classes(&self) -> [Option<(&'a str, usize)>; 3] {
        [0, 1, 2].map(|which| {
            let names = self.source.classes.iter().rev().map(|class| &*class.name);
            let named = names
                .filter(|name| says(name, MATERIALS[which]) && self.scatter_of(name).is_some());
            Some((named.max_by_key(|name| self.is_in_use(name))?, which))
        })
    }

    /// The first that can be made without making anything up.
    pub(super) fn plainest_material(&self) -> Option<(&'a str, usize)> {
        self.material_classes().into_iter().flatten().find(|material| {
            let mut trial = self.writer();
            trial.material(*material).is_some() && !trial.is_guess
        })
    }

    pub(super) fn materials(&mut self) {
        for material @ (class, which) in self.material_classes().into_iter().flatten() {
            let Some(number) = self.scatter_of(class) else { continue };
            let (mut has_fuzz, mut can_absorb) = (false, false);
            self.add(TESTS[which], number, |finder, writer| {
                let own;
                (own, has_fuzz) = writer.material(material)?;
                let sphere = writer.sphere(Stage { material: Some(material), ..finder.stage })?;
                let record = hit(writer, finder.playing(SphereHit)?, sphere, ANY_RANGE)?;
                let values = finder.scatter(writer, number, &own.code, &record)?;
                can_absorb = writer.first(&values, Flag).is_some() || values[0].code.contains("(*");
                // With the albedo kept apart, `ray_color` is where it shows.
                let usual = if which == 2 { "triple(1, 1, 1)" } else { "ball.color" };
                let kept = writer.plain_of(&values, Vector).unwrap_or(usual.into());
                Some(vec!["true".into(), writer.plain_of(&values, Ray)?, kept])
            })
            .given(Design::NoFuzz, which == 1 && !has_fuzz)
            .given(Design::NoAbsorption, which == 1 && !can_absorb);
        }
        self.held_material();
    }

    /// Calls it as `ray_color` does, through the base class: one that fails to override is not called.
    fn scatter(
        &self,
        writer: &mut Writer,
        number: usize,
        pointer: &str,
        record: &Value,
    ) -> Option<Vec<Value>> {
        let (source, own) = (self.source, &self.source.functions[number]);
        let declares_it = |class: &str| {
            let mut all = source.functions.iter().chain(&source.declared);
            all.any(|other| other.owner == class && other.name == own.name)
        };
        let base =
            source.lineage(&own.owner).into_iter().rfind(|class| declares_it(&class.name))?;
        let mut pool = Pool::of([
            Given::object(&base.name, pointer),
            Given::plain(Ray, "line", ""),
            Given::object(&record.ty.name, &format!("&{}", record.code)),
        ]);
        let values = writer.call_through(&base.name, number, &mut pool)?;
        writer.require_flag(&values);
        Some(values)
    }

    /// The albedo of the material that a sphere's record holds, and a list's.
    fn held_material(&mut self) {
        let Some(scatter) =
            self.material_classes()[0].and_then(|(matte, _)| self.scatter_of(matte))
        else {
            return;
        };
        for (test, role) in [("sphere_material", SphereHit), ("list_material", ListHit)] {
            let Some(number) = self.playing(role) else { continue };
            let found = self.add(test, number, |finder, writer| {
                let make = if role == SphereHit { Writer::sphere } else { Writer::list };
                let object = make(writer, finder.stage)?;
                let record = hit(writer, number, object, ANY_RANGE)?;
                let field = finder.cast.record_fields(&record.ty.name).material;
                let held =
                    record.field(field.filter(|field| Ty::pointee(&field.ty).is_some())?).code;
                writer.require(&held);
                let values = finder.scatter(writer, scatter, &format!("&*{held}"), &record)?;
                Some(vec!["true".into(), writer.plain_of(&values, Vector)?])
            });
            found.finding.is_hunch = true;
        }
    }
}
