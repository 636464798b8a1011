//! Which chapter a project has reached, from the functions that it has.

use super::finder::Finder;
use crate::find::roles::Kind;
use raysteps_probe::Function::{self, *};
use raysteps_probe::probe::Design;

impl Finder<'_> {
    pub(super) fn chapter(&self, shading: Option<u32>) -> u32 {
        let has = |role: Function| self.tests_of(role).next().is_some();
        let mut cameras = self.tests_of(GetRay).chain(self.tests_of(GetRayFromLens));
        let can_move =
            self.tests_of(GetRay).any(|camera| !camera.design.contains(&Design::FixedView));
        let has_lens = can_move && cameras.any(|camera| !camera.design.contains(&Design::NoLens));
        let hit_sphere = self.playing(HitSphere).map(|own| &self.source.functions[own]);
        let gives_t = hit_sphere.is_some_and(|own| self.cast.kind(&own.output) != Kind::Flag);
        let has_no_four = hit_sphere
            .is_some_and(|own| !own.body.tokens.iter().any(|token| token.starts_with('4')));
        let is_sampled = self
            .functions()
            .any(|(number, function)| function.name == "main" && self.is_random(number));
        let scatters_spheres = self.functions().any(|(number, function)| {
            let sphere = self.cast.sphere.map(|sphere| &self.source.types[sphere.id].name);
            let after_loop = function.body.tokens.iter().skip_while(|token| *token != "for");
            after_loop.into_iter().any(|token| Some(token) == sphere)
                && self.is_live(number)
                && self.is_random(number)
        });
        let marks = [
            (
                2,
                self.source
                    .types
                    .iter()
                    .any(|found| matches!(self.cast.kind(&found.ty), Kind::Vector | Kind::Ray)),
            ),
            (3, hit_sphere.is_some()),
            (4, gives_t),
            (5, gives_t && has_no_four),
            (6, has(SphereHit)),
            (7, has(SphereHit) && is_sampled),
            (10, has(Lambertian) || has(Metal)),
            (11, has(Dielectric)),
            (12, can_move),
            (13, has_lens),
            (14, has_lens && scatters_spheres),
        ];
        marks.into_iter().filter(|mark| mark.1).map(|mark| mark.0).chain(shading).max().unwrap_or(1)
    }
}
