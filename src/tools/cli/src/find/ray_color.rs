//! `ray_color`: which function it is, which chapter's shading it has, and how it counts its depth.

use raysteps_probe::Function::{self, HitSphere, InHemisphere, Metal, RandomUnitVector, SphereHit};
use raysteps_probe::probe::Design;

use super::arguments::{Argument, Arguments};
use super::camera::camera_settings;
use super::chapter::{FIRST_WITH_BOUNCE, FIRST_WITH_MATERIALS, FIRST_WITH_WORLD};
use super::finder::Finder;
use super::writer::{Answer, Language, Writer};
use crate::model::names::Kind::{
    Count, Flag, Generator, Number, Other, Range, Ray, Record, Vector,
};
use crate::model::names::{DEPTH, HIT_CALL, RAY_COLOR};
use crate::model::words::name_matches;
use crate::model::{Func, Variable};

/// A smaller number than this that is given to `hit`, if not 0, can only be `t_min`.
const LARGEST_T_MIN: f64 = 0.25;
/// The green of the book's sky, by which a `ray_color` of any name is known before it has a world.
const SKY_GREEN: f64 = 0.7;

impl<'a, L: Language> Finder<'a, L> {
    /// Adds its test, and gives the chapter of its shading.
    pub(super) fn ray_color(&mut self) -> Option<u32> {
        let number = self.best_ray_color()?;
        let (function, shading) = (&self.program.functions[number], self.shading(number));
        let (has_materials, [matte, metal, _]) =
            (shading >= FIRST_WITH_MATERIALS, self.roles.materials);
        let mut writer = self.writer();
        if has_materials {
            writer.material = metal.or(matte);
        }
        let mut settings = camera_settings(true);
        let mut offered = self.ray_color_arguments(number, shading, &mut writer, &mut settings);
        let global = self.global_world(function);
        let has_global =
            global.is_some_and(|global| L::assign_world(&mut writer, global).is_some());
        let values = writer.call(number, &mut offered).filter(|_| !writer.can_fail);
        let color = values.and_then(|values| writer.first_plain(&values, Vector));

        let reads_own_depth =
            function.body.own_fields().any(|(field, _)| name_matches(field, DEPTH));
        let obeys_depth = offered.gave("depth") || (settings.gave("depth") && reads_own_depth);
        let has_counter = self.roles.takes(function, Count) || self.roles.takes(function, Number);
        let has_no_limit = self.is_recursive(number) && !has_counter;
        let has_tested_world =
            (offered.gave("balls") || has_global) && self.playing(SphereHit).is_some();
        writer.is_guess |= function.body.has_word("emit|light")
            || self.reads_other_settings(function)
            || (shading < FIRST_WITH_WORLD && !name_matches(&function.name, RAY_COLOR))
            || (shading >= FIRST_WITH_WORLD && !has_tested_world)
            || (has_materials && !writer.has_material)
            || (has_materials && self.tests_of(Metal).any(|test| test.code.is_none()));
        // `ray_color` is given the same spheres as were tested, which follow the same conventions.
        let same_spheres = self.tests_of(Metal).chain(self.tests_of(SphereHit).take(1));
        let conventions =
            same_spheres.flat_map(|test| test.design.clone()).chain(self.roulette(number));
        let conventions = conventions.collect();
        if let Some(global) = global.filter(|_| has_global) {
            self.globals.mark_as_set(&global.name);
        }
        let found = self.add("ray_color", Some(number), &writer, color.map(Answer::Plain));
        found.design = conventions;
        found
            .allow(Design::NoMetal, has_materials && metal.is_none())
            .allow(Design::NoDepth, has_no_limit)
            .allow(Design::OwnDepth, shading >= FIRST_WITH_BOUNCE && !obeys_depth && !has_no_limit);
        Some(shading)
    }

    fn best_ray_color(&self) -> Option<usize> {
        let is_candidate = |(_, function): &(usize, &Func)| {
            let has_sky = function.body.numbers().any(|number| number == SKY_GREEN);
            self.roles.takes(function, Ray)
                && !self.roles.takes(function, Record)
                && self.output(function) == Vector
                && (self.has_world(function) || has_sky || name_matches(&function.name, RAY_COLOR))
        };
        let candidates: Vec<usize> =
            self.program.numbered().filter(is_candidate).map(|it| it.0).collect();
        candidates.iter().copied().max_by_key(|&number| {
            let is_helper = candidates
                .iter()
                .any(|&other| other != number && self.program.calls(other, number));
            (
                self.program.is_live(number),
                self.shading(number),
                self.is_recursive(number),
                !is_helper,
            )
        })
    }

    /// What it is offered. A camera that it takes is made here, from the settings.
    fn ray_color_arguments(
        &self,
        number: usize,
        shading: u32,
        writer: &mut Writer<L>,
        settings: &mut Arguments,
    ) -> Arguments {
        let function = &self.program.functions[number];
        let mut offered = Arguments::of([Argument::world(), Argument::plain(Ray, "line", "")]);
        let is_camera =
            |it: &&Variable| self.roles.kind(&it.ty) == Other && !self.roles.holds_sphere(&it.ty);
        if let Some(camera) = function.parameters.iter().find(is_camera) {
            offered.0.extend(L::set_up(writer, camera, "depth", settings));
            // How well its view was set up does not matter here, but a parameter may be anything.
            writer.is_guess = camera.name != "self";
        }
        if self.depth_rises(number) {
            offered.0.extend([
                Argument::named(Count, "depth", "max|limit"),
                Argument::plain(Count, "0", DEPTH),
            ]);
        } else {
            offered.0.push(Argument::plain(Count, "depth", DEPTH));
        }
        if shading < FIRST_WITH_WORLD {
            offered.0.push(Argument::named(Vector, "triple(0.0, 0.0, -1.0)", "center|centre"));
            offered.0.push(Argument::named(Number, "0.5", "radius"));
        } else if !self.roles.takes(function, Vector) && !self.roles.takes(function, Number) {
            // The world may come in one struct with the camera.
            offered.0.extend(settings.0.iter().filter(|setting| setting.code != "depth").cloned());
        }
        offered
    }

    /// Whether it reads a field of its object that may change the shading, such as a background.
    fn reads_other_settings(&self, function: &Func) -> bool {
        let object = function.receiver().filter(|receiver| self.roles.kind(receiver) == Other);
        let may_matter = |field: &Variable| {
            !name_matches(&field.name, DEPTH)
                && !self.roles.holds_sphere(&field.ty)
                && self.roles.kind(&field.ty) != Generator
                && function.body.own_fields().any(|(name, _)| name == field.name)
        };
        object.is_some_and(|object| self.program.fields(object).iter().any(may_matter))
    }

    fn has_world(&self, function: &Func) -> bool {
        function.parameters.iter().any(|it| Argument::world().suits(&it.ty, self.roles))
            || self.global_world(function).is_some()
    }

    /// The global that holds the spheres, if this function reads one.
    fn global_world(&self, function: &Func) -> Option<&'a Variable> {
        self.program.globals.iter().find(|global| {
            function.body.has(&global.name)
                && function.parameters.iter().all(|parameter| parameter.name != global.name)
                && Argument::world().suits(&global.ty, self.roles)
        })
    }

    fn is_recursive(&self, function: usize) -> bool {
        self.program.calls(function, function)
    }

    /// The chapter whose `ray_color` this function is.
    fn shading(&self, number: usize) -> u32 {
        let function = &self.program.functions[number];
        let called: Vec<usize> =
            self.program.with_callees(&[number]).map(|callee| callee.0).collect();
        let has_loop = ["for", "while", "loop"].iter().any(|word| function.body.has(word));
        let mut hits = [HitSphere, SphereHit].into_iter().filter_map(|role| self.playing(role));
        if self.roles.scatters.iter().any(|(scatter, _)| called.contains(scatter)) {
            FIRST_WITH_MATERIALS
        } else if self.is_recursive(number) || (has_loop && self.is_random(number)) {
            FIRST_WITH_BOUNCE + u32::from(self.is_past_acne(number))
        } else if self.has_world(function) {
            FIRST_WITH_WORLD
        } else if let Some(hit) = hits.find(|hit| called.contains(hit)) {
            if self.output(&self.program.functions[hit]) == Flag { 3 } else { 4 }
        } else {
            2
        }
    }

    /// Whether it has a `t_min`, or a bounce that comes after that cure. The articles and the 3rd
    /// edition cure acne before they change the bounce, and the 4th edition does so after.
    fn is_past_acne(&self, number: usize) -> bool {
        let function = &self.program.functions[number];
        let body = &function.body;
        let is_t_min = |token: &String| {
            let value = self.program.number(std::slice::from_ref(token), body);
            value.is_some_and(|value| 0.0 < value && value < LARGEST_T_MIN)
        };
        // A small number elsewhere is an albedo, a colour or a chance.
        let own_hit = self.playing(SphereHit).map(|hit| &self.program.functions[hit]);
        let is_hit = |name: &String| {
            own_hit.is_some_and(|it| it.name == *name) || name_matches(name, HIT_CALL)
        };
        let calls = (0..body.tokens.len()).filter(|at| is_hit(&body.tokens[*at]));
        let arguments = calls.flat_map(|at| body.arguments_after(at));
        let ranges = arguments.clone().filter_map(|name| body.values_of(name).next()).flatten();
        let compared =
            body.tokens.windows(3).filter(|run| run[0] == "t" && run[1].starts_with('>'));
        let mut limits = arguments.chain(ranges).chain(compared.map(|run| &run[2]));

        let calls =
            |role: Function| self.playing(role).is_some_and(|own| self.program.calls(number, own));
        let is_fourth_edition = own_hit.is_some_and(|hit| self.roles.takes(hit, Range))
            || self.tests.iter().any(|test| test.finding.test == "pixel_camera");
        let has_new_bounce = calls(RandomUnitVector) || calls(InHemisphere);
        limits.any(is_t_min)
            || (has_new_bounce && !is_fourth_edition && self.roles.takes(function, Count))
    }

    /// Whether its depth starts low and is held to a limit. Its callers tell, or else its own code.
    pub(super) fn depth_rises(&self, number: usize) -> bool {
        let function = &self.program.functions[number];
        let is_counter = |it: &Variable| {
            self.roles.kind(&it.ty) == Count && !name_matches(&it.name, "max|limit")
        };
        let Some(place) = function.parameters.iter().position(is_counter) else { return false };
        let (counter, body) = (&function.parameters[place].name, &function.body);
        let first_values = self.program.callers(number).flat_map(|Func { body, .. }| {
            let passed = self.program.passed_to(function, place, body).into_iter();
            passed.filter_map(|first| self.program.number(first, body))
        });
        let starts_low = first_values.reduce(f64::min).map(|first| first <= 1.0);
        let counts_up = body.has_run(&[counter, "+", "1"]) || body.has_run(&["++", counter]);
        let is_compared = |limit| {
            ["==", "!=", "<=", "<", ">", ">="].iter().any(|it| body.has_run(&[counter, it, limit]))
        };
        // A depth that stops at 0 or 1 is meant to fall, even if the code raises it.
        !is_compared("0") && !is_compared("1") && starts_low.unwrap_or(counts_up)
    }
}
