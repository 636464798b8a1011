//! Each material's `scatter`, and the material that a hit record holds.

use super::finder::Finder;
use crate::find::roles::Kind::{Flag, Number, Ray, Record, Vector};
use crate::find::roles::Shape;
use crate::model::names::{FRONT, NORMAL, POINT};
use crate::model::words::says;
use crate::rust::call::{Given, Pool, Stuff, Value, Writer};
use crate::rust::source::Ty;
use raysteps_probe::Function::{self, DielectricNew, LambertianNew, ListHit, MetalNew, SphereHit};
use raysteps_probe::probe::Design;

const TESTS: [(&str, Function); 3] =
    [("lambertian", LambertianNew), ("metal", MetalNew), ("dielectric", DielectricNew)];

impl Finder<'_> {
    pub(super) fn materials(&mut self) {
        for (shape, (test, constructor)) in self.cast.materials.into_iter().zip(TESTS) {
            let Some((own, outermost)) = shape.and_then(|shape| self.scatters_of(shape)) else {
                continue;
            };
            let mut writer = Writer { material: shape, ..self.writer() };
            let record = self.hit_for(&mut writer, SphereHit);
            writer.can_fail = false;
            let result = record.and_then(|hit| {
                self.scatter(&mut writer, outermost, &hit, Given::new(Stuff::Material, "ball"))
            });
            writer.is_guess |= !shape.is_some_and(|shape| self.cast.is_named_material(shape));
            let result = result.map(|(ray, color)| format!("Some(({ray}, {color}))"));
            self.add(test, Some(own), &writer, result)
                .through(constructor, shape.map(|shape| shape.id), &writer)
                .given(Design::NoFuzz, test == "metal" && !writer.has_fuzz)
                .given(Design::NoAbsorption, test == "metal" && !writer.can_fail);
        }
        self.held_material("sphere_material", SphereHit);
        self.held_material("list_material", ListHit);
    }

    /// The first that can be made without making anything up.
    pub(super) fn plainest_material(&self) -> Option<Shape> {
        self.cast.materials.into_iter().flatten().min_by_key(|&shape| {
            let mut writer = Writer { material: Some(shape), ..self.writer() };
            let (ty, given) =
                (&self.source.types[shape.id].ty, Given::new(Stuff::Material, "ball"));
            writer.made_from(ty, &given, &mut Pool::default()).is_none() || writer.is_guess
        })
    }

    /// The material's own `scatter`, and the one to call: that of an enum around it, if there is one.
    fn scatters_of(&self, shape: Shape) -> Option<(usize, usize)> {
        let merit = |number: &usize| {
            (self.is_live(*number), says(&self.source.functions[*number].name, "scatter"))
        };
        let best = |is_own: bool| {
            let takes_it = |ty: &Ty| {
                self.cast.holds(ty, shape.id) && (ty.core().id() == Some(shape.id)) == is_own
            };
            self.cast
                .scatters
                .iter()
                .filter(|(_, ty)| takes_it(ty))
                .map(|found| found.0)
                .max_by_key(merit)
        };
        let is_enum = |number: &usize| {
            self.source.functions[*number]
                .owner
                .as_ref()
                .and_then(|owner| self.source.type_of(owner))
                .is_some_and(|found| !found.is_struct())
        };
        let (own, around) = (best(true), best(false));
        Some((own.or(around)?, around.filter(is_enum).or(own).or(around)?))
    }

    /// Calls the sphere's or the list's hit, and gives its results.
    fn hit_for(&self, writer: &mut Writer, role: Function) -> Option<Vec<Value>> {
        let stuff = if role == ListHit { Stuff::Balls } else { Stuff::Ball };
        self.call_hit(writer, self.playing(role)?, stuff, ["0.001", "1000.0"]).0
    }

    /// Calls `scatter` on a hit, and gives the ray and the attenuation.
    fn scatter(
        &self,
        writer: &mut Writer,
        function: usize,
        hit: &[Value],
        material: Given,
    ) -> Option<(String, String)> {
        let record = hit.iter().find(|value| self.cast.kind(&value.ty) == Record)?;
        let mut pool = Pool::of([
            material,
            Given::plain(Ray, "line", ""),
            Given::new(Stuff::Made(record.ty.clone()), &record.code),
        ]);
        // Some take the record's pieces instead.
        for (kind, names) in [(Vector, POINT), (Vector, NORMAL), (Flag, FRONT), (Number, "t")] {
            let piece = writer.member(record, kind, names).and_then(|piece| writer.plain(&piece));
            pool.0.extend(piece.map(|code| Given::named(kind, &code, names)));
        }
        let point =
            pool.0.iter().find(|given| given.names == POINT).map(|given| given.code.clone());
        pool.0.push(Given::plain(Vector, "line.direction", "incoming|incident|dir|direction"));

        let (directions, rest): (Vec<_>, Vec<_>) =
            writer.call(function, &mut pool)?.into_iter().partition(|value| {
                self.cast.kind(&value.ty) == Vector && says(&value.name, "dir|direction")
            });
        let ray = match writer.first(&rest, Ray) {
            Some(ray) => ray,
            None => format!("Line::new({}, {})", point?, writer.first(&directions, Vector)?),
        };
        // With the albedo kept apart, `ray_color` is where it shows.
        let is_glass = writer.material == self.cast.materials[2];
        Some((
            ray,
            writer
                .first(&rest, Vector)
                .unwrap_or(if is_glass { "[1.0; 3]" } else { "ball.color" }.into()),
        ))
    }

    fn held_material(&mut self, test: &str, role: Function) {
        let Some((_, scatter)) = self.cast.materials[0].and_then(|matte| self.scatters_of(matte))
        else {
            return;
        };
        let mut writer = Writer { material: self.cast.materials[0], ..self.writer() };
        let Some(hit) = self.hit_for(&mut writer, role) else { return };
        let fields = hit.iter().flat_map(|value| {
            self.cast.parts(&value.ty).into_iter().map(|field| value.field(field))
        });
        let Some(held) =
            hit.iter().cloned().chain(fields).find(|value| self.cast.is_material(&value.ty))
        else {
            return;
        };
        let material = Given::new(Stuff::Made(held.ty.clone()), &unwrapped(held.code, &held.ty));
        let albedo = self.scatter(&mut writer, scatter, &hit, material).map(|(_, albedo)| albedo);
        if albedo.as_ref().is_some_and(|albedo| albedo != "ball.color") && writer.has_material {
            writer.is_guess |=
                self.tests_of(Function::Lambertian).any(|matte| matte.finding.subject.is_guess);
            let result = albedo.map(|albedo| format!("Some({albedo})"));
            self.add(test, self.playing(role), &writer, result).finding.is_hunch = true;
        }
    }
}

/// The place behind every reference, pointer, cell and `Option`.
fn unwrapped(code: String, ty: &Ty) -> String {
    match (ty, ty.pointee(), ty.optional(), ty.in_cell()) {
        (Ty::Reference(inner, _), ..) => unwrapped(format!("(*{code})"), inner),
        (_, Some(inner), ..) => unwrapped(format!("(*{code})"), inner),
        (_, _, Some(inner), _) => unwrapped(format!("(*{code}.as_ref()?)"), inner),
        (.., Some(inner)) => unwrapped(format!("(*{code}.borrow())"), inner),
        _ => code,
    }
}
