//! Two correct designs that the cases must allow for: rays that are always of unit length, and
//! Russian roulette.

use raysteps_probe::Function::{GetRay, RayColor, RayNew};
use raysteps_probe::probe::Design;
use raysteps_probe::{parameters_of, reach};

use super::finder::{Finder, FoundTest};
use super::writer::Language;
use crate::model::Body;
use crate::model::names::Kind::{Count, Flag, Number, Ray, Vector};
use crate::model::names::RANDOM;
use crate::model::words::name_matches;

const UNIT: &str = "unit|normalize|normalise|normalized|norm !rand|disk|sphere|square";
const LENGTH: &str = "len|length|lenght|mag|magnitude !sq|sqr|square|2|focal";
const ROULETTE: &str = "roulette|russian|rr|survive|survival|terminate";
const GENERATOR: &str = "rng|gen|generator|engine";

impl<L: Language> Finder<'_, L> {
    /// If every ray is made unit when it is made, the rest of the code may count on it.
    pub(super) fn allow_for_unit_rays(&mut self) {
        let makers_in = |test: &FoundTest| {
            [RayNew, GetRay]
                .into_iter()
                .flat_map(|role| test.finding.subject.playing(role))
                .collect::<Vec<_>>()
        };
        let makers: Vec<usize> = self.tests.iter().flat_map(makers_in).collect();
        let without_camera = self.playing(RayColor).filter(|_| self.playing(GetRay).is_none());
        if makers.into_iter().any(|maker| self.makes_unit_rays(maker))
            || without_camera.is_some_and(|ray_color| self.is_given_unit_rays(ray_color))
        {
            for test in &mut self.tests {
                test.allow(Design::UnitRays, parameters_of(&test.finding.test).contains(&"line"));
            }
        }
    }

    /// Whether this maker of rays makes their directions unit, itself or through a helper.
    fn makes_unit_rays(&self, maker: usize) -> bool {
        let is_helper = |number: usize| {
            let helper = &self.program.functions[number];
            matches!(self.output(helper), Vector | Ray)
                && !name_matches(&helper.name, RANDOM)
                && !name_matches(&helper.name, "disk|disc")
        };
        let called = reach(&self.program.outline, &[maker], is_helper);
        called.into_iter().filter(|it| is_helper(*it)).chain([maker]).any(|it| self.normalizes(it))
    }

    /// Whether a caller of this `ray_color` makes its rays unit. A caller does much else, so only a
    /// statement that names a ray or a direction counts.
    fn is_given_unit_rays(&self, ray_color: usize) -> bool {
        let makes_unit = |name: &String| {
            let mut named = self.program.numbered().filter(|(_, own)| own.name == *name);
            name_matches(name, UNIT)
                || named.any(|(number, own)| {
                    self.roles.kinds.inputs(own) == [Vector] && self.normalizes(number)
                })
        };
        let callers = self.program.callers(ray_color);
        callers.flat_map(|caller| caller.body.tokens.split(|token| token == ";")).any(|statement| {
            statement.iter().any(|token| name_matches(token, "ray|dir|direction"))
                && statement.windows(2).any(|run| run[1] == "(" && makes_unit(&run[0]))
        })
    }

    /// Whether it makes a unit vector, by calling a function that does or by dividing by a length.
    fn normalizes(&self, number: usize) -> bool {
        let function = &self.program.functions[number];
        let body = &function.body;
        let takes_length = body.calls(LENGTH)
            || (self.roles.kinds.inputs(function) == [Vector] && body.calls("sqrt"));
        body.calls(UNIT) || (takes_length && (body.has("/") || body.has("/=")))
    }

    /// The conventions to allow for, if this `ray_color` ends paths at random.
    pub(super) fn roulette(&self, ray_color: usize) -> Vec<Design> {
        let decides = |number: &usize| {
            let helper = &self.program.functions[*number];
            name_matches(&helper.name, ROULETTE)
                || (self.output(helper) == Flag && self.is_a_draw(*number))
        };
        let helpers = self.program.outline[ray_color].calls.iter().copied().filter(decides);
        let code: Vec<&Body> =
            helpers.chain([ray_color]).map(|it| &self.program.functions[it].body).collect();
        if !code.iter().any(|body| (0..body.tokens.len()).any(|at| self.draws_number(body, at))) {
            Vec::new()
        } else if code.into_iter().any(divides) {
            vec![Design::Roulette]
        } else {
            vec![Design::Roulette, Design::NoDivision]
        }
    }

    /// Whether its result is random, and not about any ray.
    fn is_a_draw(&self, number: usize) -> bool {
        let function = &self.program.functions[number];
        !self.roles.takes(function, Ray)
            && (name_matches(&function.name, RANDOM) || self.is_random(number))
    }

    /// Whether the token at this place starts a call that gives one random number, and not a point.
    fn draws_number(&self, body: &Body, at: usize) -> bool {
        let [owner, name, next, argument] = [-2, 0, 1, 2].map(|offset| body.token(at, offset));
        let own: Vec<_> = self.program.numbered().filter(|(_, own)| own.name == name).collect();
        let is_own_draw = own.iter().any(|(at, own)| {
            matches!(self.output(own), Number | Count | Flag) && self.is_a_draw(*at)
        });
        let is_a_librarys =
            own.is_empty() || owner == "rand" || (name_matches(owner, "rng") && name == "random");
        // As in `fastrand::f64()`, `rng.gen()` and `distribution(engine)`, but not `rand::rng()`.
        let is_named_as_draw = match next {
            "::" => name_matches(name, "rand|gen") && ["<", "f32", "f64"].contains(&argument),
            _ => name_matches(name, "rand|gen !rng") || name_matches(argument, GENERATOR),
        };
        ["(", "::"].contains(&next) && (is_own_draw || (is_a_librarys && is_named_as_draw))
    }
}

/// Whether it divides by anything but 2, which the sky does.
fn divides(body: &Body) -> bool {
    let is_two = |token: &str| token.trim_end_matches(['.', '0']) == "2";
    let is_division = |run: &[String]| ["/", "/="].contains(&&*run[0]) && !is_two(&run[1]);
    body.tokens.windows(2).any(is_division) || body.calls("recip|div|divide")
}
