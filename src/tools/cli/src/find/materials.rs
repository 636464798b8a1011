//! Each material's `scatter`, and the material that a hit record holds.

use raysteps_probe::Function::{self, DielectricNew, LambertianNew, ListHit, MetalNew, SphereHit};
use raysteps_probe::probe::Design;

use super::arguments::{Argument, ArgumentKind, Arguments};
use super::finder::Finder;
use super::hits::call_hit;
use super::roles::TypeVariant;
use super::writer::{Answer, Language, Value, Writer};
use crate::model::names::Kind::{Flag, Number, Ray, Record, Vector};
use crate::model::names::{FRONT, NORMAL, POINT};
use crate::model::words::name_matches;
use crate::model::{Ty, Variable};

const TESTS: [(&str, Function); 3] =
    [("lambertian", LambertianNew), ("metal", MetalNew), ("dielectric", DielectricNew)];
/// The range of `t` for a hit that is only needed to scatter from.
const ANY_RANGE: [&str; 2] = ["0.001", "1000.0"];

impl<L: Language> Finder<'_, L> {
    /// Where the material does not matter, spheres get the first that needs nothing made up.
    pub(super) fn choose_plainest_material(&mut self) {
        let with_guess = |material: TypeVariant| {
            let mut trial = Writer { material: Some(material), ..self.writer() };
            L::convert(&mut trial, &Argument::material(), &self.program.types[material.id].ty)?;
            Some((material, trial.is_guess))
        };
        let possible = self.roles.materials.into_iter().flatten().filter_map(with_guess);
        self.blank_writer.material = possible.min_by_key(|(_, is_guess)| *is_guess).map(|it| it.0);
    }

    pub(super) fn materials(&mut self) {
        for (material, (test, constructor)) in self.roles.materials.into_iter().zip(TESTS) {
            let Some(material) = material else { continue };
            let Some((own, outermost)) = self.scatters_of(material) else { continue };
            let mut writer = Writer { material: Some(material), ..self.writer() };
            let hit = self.hit_to_scatter_from(&mut writer, SphereHit);
            // From here on, this tells whether the material can absorb a ray.
            writer.can_fail = false;
            let scattered = hit
                .and_then(|hit| self.scatter(&mut writer, outermost, &hit, Argument::material()));
            // With the albedo kept apart from `scatter`, `ray_color` is where it shows.
            let usual = if test == "dielectric" { "triple(1.0, 1.0, 1.0)" } else { "ball.color" };
            let answer = scattered.map(|(ray, color)| {
                Answer::Found(vec![ray, Answer::Plain(color.unwrap_or(usual.into()))])
            });
            writer.is_guess |= !self.roles.is_named_material(material);
            self.add(test, Some(own), &writer, answer)
                .through(constructor, Some(material.id), &writer)
                .allow(Design::NoFuzz, test == "metal" && !writer.has_fuzz)
                .allow(Design::NoAbsorption, test == "metal" && !writer.can_fail);
        }
        self.held_material("sphere_material", SphereHit);
        self.held_material("list_material", ListHit);
    }

    /// The material's own `scatter`, and the one to call: that of an enum around it, if there is one.
    fn scatters_of(&self, material: TypeVariant) -> Option<(usize, usize)> {
        let program = self.program;
        let best = |is_own: bool| {
            let takes_it = |(_, ty): &&(usize, &Ty)| {
                self.roles.holds(ty, material.id) && (ty.core().id() == Some(material.id)) == is_own
            };
            let merit = |number: &usize| {
                (
                    program.is_live(*number),
                    name_matches(&program.functions[*number].name, "scatter"),
                )
            };
            self.roles.scatters.iter().filter(takes_it).map(|found| found.0).max_by_key(merit)
        };
        let is_of_enum = |number: &usize| {
            program.functions[*number].owner_id().is_some_and(|id| !program.types[id].is_struct())
        };
        let (own, around) = (best(true), best(false));
        Some((own.or(around)?, around.filter(is_of_enum).or(own).or(around)?))
    }

    /// Calls the sphere's or the list's `hit`, and gives its results.
    fn hit_to_scatter_from(&self, writer: &mut Writer<L>, role: Function) -> Option<Vec<Value>> {
        let object = if role == ListHit { Argument::world() } else { Argument::sphere() };
        call_hit(writer, self.playing(role)?, &object, ANY_RANGE).0
    }

    /// Calls `scatter` on a hit. Gives the scattered ray, and the attenuation if it returns one.
    fn scatter(
        &self,
        writer: &mut Writer<L>,
        function: usize,
        hit: &[Value],
        material: Argument,
    ) -> Option<(Answer, Option<String>)> {
        let record = writer.first(hit, Record)?;
        let whole_record = Argument::new(ArgumentKind::Made(record.ty.clone()), &record.code);
        let mut offered = Arguments::of([material, Argument::plain(Ray, "line", ""), whole_record]);
        // Some take the record's parts instead, or only the ray's direction.
        let part = |kind, names| L::plain(writer, &writer.member(record, kind, names)?);
        for (kind, names) in [(Vector, POINT), (Vector, NORMAL), (Flag, FRONT), (Number, "t")] {
            offered.0.extend(part(kind, names).map(|code| Argument::named(kind, &code, names)));
        }
        let point = part(Vector, POINT);
        let is_read = |it: &Variable| self.roles.kind(&it.ty) == Vector && !it.ty.is_writable();
        if self.program.functions[function].parameters.iter().any(is_read) {
            offered.0.push(Argument::plain(
                Vector,
                "line.direction",
                "incoming|incident|dir|direction",
            ));
        }
        let is_direction = |it: &Value| {
            self.roles.kind(&it.ty) == Vector && name_matches(&it.name, "dir|direction")
        };
        let (directions, rest): (Vec<_>, Vec<_>) =
            writer.call(function, &mut offered)?.into_iter().partition(is_direction);
        let ray = match writer.first_plain(&rest, Ray) {
            Some(ray) => Answer::Plain(ray),
            None => Answer::Ray([point?, writer.first_plain(&directions, Vector)?]),
        };
        Some((ray, writer.first_plain(&rest, Vector)))
    }

    /// Tests that the record of the sphere's or the list's `hit` holds the sphere's material.
    fn held_material(&mut self, test: &str, role: Function) {
        let matte = self.roles.materials[0];
        let Some((_, scatter)) = matte.and_then(|matte| self.scatters_of(matte)) else { return };
        let mut writer = Writer { material: matte, ..self.writer() };
        let Some(hit) = self.hit_to_scatter_from(&mut writer, role) else { return };
        let fields_of = |value: &Value| {
            self.program
                .parts(&value.ty)
                .into_iter()
                .map(|it| writer.field(value, it))
                .collect::<Vec<_>>()
        };
        let mut all = hit.iter().cloned().chain(hit.iter().flat_map(fields_of));
        let Some(held) = all.find(|value| self.roles.is_material(&value.ty)) else { return };
        let code = L::dereference(&mut writer, &held);
        let material = Argument::new(ArgumentKind::Made(held.ty), &code);
        if let Some((_, Some(albedo))) = self.scatter(&mut writer, scatter, &hit, material)
            && writer.has_material
        {
            writer.is_guess |=
                self.tests_of(Function::Lambertian).any(|it| it.finding.subject.is_guess);
            let answer = Answer::Found(vec![Answer::Plain(albedo)]);
            let (maker, made) = match role {
                ListHit => (Function::ListAdd, writer.list.and_then(|list| list.core().id())),
                _ => (Function::SphereNew, self.roles.sphere.map(|sphere| sphere.id)),
            };
            let found = self.add(test, self.playing(role), &writer, Some(answer));
            found.through(maker, made, &writer).finding.is_optional = true;
        }
    }
}
