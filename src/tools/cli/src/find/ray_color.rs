//! `ray_color`: which function it is, which chapter's shading it has, and how it counts its depth.

use super::camera::settings;
use super::finder::{Finder, FoundTest};
use crate::find::roles::Kind::{self, Count, Ray, Record, Vector};
use crate::model::names::{DEPTH, HIT_CALL, LARGEST_T_MIN, RAY_COLOR};
use crate::model::words::says;
use crate::rust::call::{Given, Pool, Stuff, Writer};
use crate::rust::source::{Func, Slot};
use raysteps_probe::Function::{self, GetRay, HitSphere, Metal, RayNew, SphereHit};
use raysteps_probe::probe::Design;

impl Finder<'_> {
    /// Gives the chapter of its shading.
    pub(super) fn ray_color(&mut self) -> Option<u32> {
        let candidates: Vec<usize> = self
            .functions()
            .filter(|(_, function)| self.may_be_ray_color(function))
            .map(|found| found.0)
            .collect();
        let merit = |number: &usize| {
            let is_helper = candidates
                .iter()
                .any(|other| other != number && self.source.outline[*other].calls.contains(number));
            (self.is_live(*number), self.shading(*number), self.is_recursive(*number), !is_helper)
        };
        let number = candidates.iter().copied().max_by_key(merit)?;
        let (function, shading) = (&self.source.functions[number], self.shading(number));

        let (matte, metal) = (self.cast.materials[0], self.cast.materials[1]);
        let mut writer = Writer {
            material: if shading >= 10 { metal.or(matte) } else { self.material },
            ..self.writer()
        };
        writer.lines.push("let view = View::FIXED;".into());
        let mut pool = Pool::of([Given::new(Stuff::Balls, "balls"), Given::plain(Ray, "line", "")]);
        let mut settings = settings(true);
        let reads_own = |names| function.body.own_fields().any(|(field, _)| says(field, names));
        if let Some(camera) = function
            .parameters
            .iter()
            .find(|p| self.cast.kind(&p.ty) == Kind::Other && !self.cast.holds_sphere(&p.ty))
        {
            pool.0.extend(writer.remembered(camera, "depth", &mut settings));
            // What is in it may change the shading, unless only the depth is read.
            let reads_more = function.body.own_fields().any(|(field, _)| !says(field, DEPTH));
            writer.is_guess = camera.name != "self" || reads_more;
        }
        let rises = self.depth_rises(number);
        pool.0.extend(rises.then(|| Given::named(Count, "depth", "max|limit")));
        pool.0.push(Given::plain(Count, if rises { "0" } else { "depth" }, DEPTH));
        if shading < 6 {
            pool.0.extend([
                Given::named(Vector, "[0.0, 0.0, -1.0]", "center|centre"),
                Given::named(Kind::Number, "0.5", "radius"),
            ]);
        } else if !self.has_kind(function, Vector) && !self.has_kind(function, Kind::Number) {
            // The world may come in one struct with the camera.
            pool.0.extend(settings.0.iter().filter(|given| given.code != "depth").cloned());
        }
        let result = writer
            .call(number, &mut pool)
            .and_then(|values| writer.first(&values, Vector))
            .filter(|_| !writer.can_fail);

        let obeys_depth = pool.gave("depth") || (settings.gave("depth") && reads_own(DEPTH));
        let has_no_limit = self.is_recursive(number)
            && !self.has_kind(function, Count)
            && !self.cast.inputs(function).contains(&Kind::Number);
        let has_lights = function.body.tokens.iter().any(|token| says(token, "emit|light"));
        let is_named = says(&function.name, RAY_COLOR) || shading >= 6;
        writer.is_guess |= has_lights
            || !is_named
            || (shading >= 10 && !writer.has_material)
            || (shading >= 6 && !(pool.gave("balls") && self.playing(SphereHit).is_some()));
        // It bounces off the same spheres as were tested, with the same limits.
        let limits: Vec<Design> = self
            .tests_of(Metal)
            .chain(self.tests_of(SphereHit).take(1))
            .flat_map(|test| test.design.clone())
            .chain(self.bodies.roulette(number))
            .collect();
        let found = self.add("ray_color", Some(number), &writer, result);
        found.design = limits;
        found
            .given(Design::NoMetal, shading >= 10 && metal.is_none())
            .given(Design::NoDepth, has_no_limit)
            .given(Design::OwnDepth, shading >= 8 && !obeys_depth && !has_no_limit);
        Some(shading)
    }

    fn may_be_ray_color(&self, function: &Func) -> bool {
        let takes_world = function.parameters.iter().any(|parameter| self.takes_world(parameter));
        let is_sky = function.body.has("0.7") || says(&function.name, RAY_COLOR);
        self.has_kind(function, Ray)
            && !self.has_kind(function, Record)
            && self.cast.kind(&function.output) == Vector
            && (takes_world || is_sky)
    }

    fn takes_world(&self, parameter: &Slot) -> bool {
        Given::new(Stuff::Balls, "").suits(&parameter.ty, self.cast)
    }

    fn is_recursive(&self, function: usize) -> bool {
        self.source.outline[function].calls.contains(&function)
    }

    fn shading(&self, number: usize) -> u32 {
        let function = &self.source.functions[number];
        let reaches =
            |own: Option<usize>| self.with_callees(number).any(|(callee, _)| Some(callee) == own);
        let has_loop = ["for", "while", "loop"].iter().any(|word| function.body.has(word));
        if self.cast.scatters.iter().any(|(scatter, _)| reaches(Some(*scatter))) {
            10
        } else if self.is_recursive(number) || (has_loop && self.is_random(number)) {
            if self.is_past_acne(number) { 9 } else { 8 }
        } else if function.parameters.iter().any(|parameter| self.takes_world(parameter)) {
            6
        } else if let Some(own) = [HitSphere, SphereHit]
            .into_iter()
            .map(|role| self.playing(role))
            .find(|own| reaches(*own))
            .flatten()
        {
            if self.cast.kind(&self.source.functions[own].output) == Kind::Flag { 3 } else { 4 }
        } else {
            2
        }
    }

    /// The articles cure acne before they change the bounce. The 4th edition does so after, and
    /// is told by its `Interval` or its camera.
    fn is_past_acne(&self, number: usize) -> bool {
        let function = &self.source.functions[number];
        let body = &function.body;
        let is_t_min = |token: &String| {
            let value = self.source.value_of(std::slice::from_ref(token), body);
            let number = value.trim_end_matches("f64").trim_end_matches("f32").replace('_', "");
            number.parse().is_ok_and(|value: f64| 0.0 < value && value < LARGEST_T_MIN)
        };
        // A small number elsewhere is an albedo, a colour or a chance.
        let own_hit = self.playing(SphereHit).map(|hit| &self.source.functions[hit].name);
        let is_hit = |name: &&String| Some(*name) == own_hit || says(name, HIT_CALL);
        let calls = (0..body.tokens.len()).filter(|at| is_hit(&&body.tokens[*at]));
        let arguments = calls.flat_map(|at| body.arguments_after(at));
        let ranges = arguments.clone().filter_map(|name| body.assigned_to(name)).flatten();
        let compared =
            body.tokens.windows(3).filter(|run| run[0] == "t" && run[1].starts_with('>'));
        let mut limits = arguments.chain(ranges).chain(compared.map(|run| &run[2]));
        let is_called = |role: Function| {
            self.playing(role).is_some_and(|own| self.source.outline[number].calls.contains(&own))
        };
        let is_fourth = self
            .playing(SphereHit)
            .is_some_and(|hit| self.has_kind(&self.source.functions[hit], Kind::Range));
        let is_fourth =
            is_fourth || self.tests.iter().any(|test| test.finding.test == "pixel_camera");
        let has_new_bounce =
            is_called(Function::RandomUnitVector) || is_called(Function::InHemisphere);
        limits.any(is_t_min) || (has_new_bounce && !is_fourth && self.has_kind(function, Count))
    }

    /// Whether its depth starts low and is held to a limit. Its callers tell, or else its own code.
    fn depth_rises(&self, number: usize) -> bool {
        let function = &self.source.functions[number];
        let is_counter =
            |slot: &&Slot| self.cast.kind(&slot.ty) == Count && !says(&slot.name, "max|limit");
        let Some(counter) = function.parameters.iter().find(is_counter) else { return false };
        let from_end =
            function.parameters.iter().rev().take_while(|slot| slot.name != counter.name).count();
        let starts_low = self.source.callers(number).any(|caller| {
            let calls = caller.body.arguments_of(&[&function.name]);
            let mut firsts = calls.iter().filter_map(|call| call.iter().nth_back(from_end));
            firsts.any(|first| ["0", "1"].contains(&&*self.source.value_of(first, &caller.body)))
        });
        let is_held_to_zero = ["==", "<=", "<", ">"]
            .iter()
            .any(|sign| function.body.has_run(&[&counter.name, sign, "0"]));
        !is_held_to_zero && (starts_low || function.body.has_run(&[&counter.name, "+", "1"]))
    }

    /// If every ray is made unit when it is made, the rest of the code may count on it.
    pub(super) fn allow_for_unit_rays(&mut self) {
        let mut makers = [RayNew, GetRay].into_iter().filter_map(|role| self.playing(role));
        let ray_color = self.playing(Function::RayColor).filter(|_| self.playing(GetRay).is_none());
        if makers.any(|maker| self.bodies.makes_unit_rays(maker))
            || ray_color.is_some_and(|own| self.bodies.is_given_unit_rays(own))
        {
            let takes_rays = |test: &&mut FoundTest| {
                test.closure.as_ref().is_some_and(|closure| closure.contains("line"))
            };
            self.tests
                .iter_mut()
                .filter(takes_rays)
                .for_each(|test| test.design.push(Design::UnitRays));
        }
    }
}
