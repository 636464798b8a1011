//! Which chapter a project has reached, from the functions that it has.

use raysteps_probe::Function::{self, *};
use raysteps_probe::probe::Design;

use super::finder::{Finder, FoundTest};
use super::writer::Language;
use crate::model::names::Kind;

/// The chapter that brings the world and `Sphere::hit`.
pub const FIRST_WITH_WORLD: u32 = 6;
/// The chapter in which a ray first bounces.
pub const FIRST_WITH_BOUNCE: u32 = 8;
/// The chapter from which a material decides the bounce.
pub const FIRST_WITH_MATERIALS: u32 = 10;

impl<L: Language> Finder<'_, L> {
    /// `shading` is the chapter of its `ray_color`.
    pub(super) fn chapter(&self, shading: Option<u32>) -> u32 {
        let program = self.program;
        let has = |role: Function| self.tests_of(role).next().is_some();
        let has_geometry = (program.types.iter())
            .any(|found| matches!(self.roles.kind(&found.ty), Kind::Vector | Kind::Ray));
        let hit_sphere = self.playing(HitSphere).map(|own| &program.functions[own]);
        let gives_t = hit_sphere.is_some_and(|own| self.output(own) != Kind::Flag);
        // Halving b cancels the 4 of the discriminant.
        let halves_b = hit_sphere.is_some_and(|own| !own.body.numbers().any(|it| it == 4.0));
        let is_sampled =
            program.numbered().any(|(at, own)| own.name == "main" && self.is_random(at));
        // Some let the camera move long before its chapter, which comes after the materials.
        let has_materials = has(Lambertian) || has(Metal);
        let can_move = has_materials
            && self.tests_of(GetRay).any(|it| !it.design.contains(&Design::FixedView));
        let mut cameras = self.tests_of(GetRay).chain(self.tests_of(GetRayFromLens));
        let has_lens = can_move && cameras.any(|it| !it.design.contains(&Design::NoLens));
        let signs = [
            (2, has_geometry),
            (3, hit_sphere.is_some()),
            (4, gives_t),
            (5, gives_t && halves_b),
            (6, has(SphereHit)),
            (7, has(SphereHit) && is_sampled),
            (10, has_materials),
            (11, has(Dielectric)),
            (12, can_move),
            (13, has_lens),
            (14, has_lens && self.scatters_spheres()),
        ];
        signs.into_iter().filter(|sign| sign.1).map(|sign| sign.0).chain(shading).max().unwrap_or(1)
    }

    /// Whether it makes spheres in a loop, with random numbers.
    fn scatters_spheres(&self) -> bool {
        let sphere = self.roles.sphere.map(|sphere| &self.program.types[sphere.id].name);
        self.program.numbered().any(|(number, function)| {
            let mut after_loop = function.body.tokens.iter().skip_while(|token| *token != "for");
            after_loop.any(|token| Some(token) == sphere)
                && self.program.is_live(number)
                && self.is_random(number)
        })
    }

    /// The sphere's own `hit` replaces `hit_sphere`, which many leave lying about.
    pub(super) fn drop_stale_hit_sphere(&mut self, shading: Option<u32>) {
        let program = self.program;
        let is_dead = |test: &FoundTest| {
            test.finding.subject.playing(HitSphere).any(|own| !program.is_live(own))
        };
        self.tests.retain(|test| !is_dead(test) || shading < Some(FIRST_WITH_WORLD));
    }
}
