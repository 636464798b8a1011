//! `ray_color`: which function it is, which chapter's shading it has, and how it counts its depth.

use super::camera::settings;
use super::finder::Finder;
use crate::cpp::call::{Given, Pool, Stage, Writer};
use crate::cpp::source::{Func, Slot, Token};
use crate::model::names::Kind::{Count, Flag, Number, Range, Ray, Record, Vector};
use crate::model::names::{DEPTH, HIT_CALL, LARGEST_T_MIN, RAY_COLOR};
use crate::model::words::says;
use raysteps_probe::Function::{self, HitSphere, InHemisphere, Metal, RandomUnitVector, SphereHit};
use raysteps_probe::probe::Design;

impl<'a> Finder<'a> {
    /// Gives the chapter of its shading.
    pub(super) fn ray_color(&mut self) -> Option<u32> {
        let is_candidate = |(_, function): &(usize, &'a Func)| {
            self.cast.takes(function, Ray)
                && !self.cast.takes(function, Record)
                && self.cast.kind(&function.output) == Vector
                && (self.world_of(function).is_some() || says(&function.name, RAY_COLOR))
        };
        let merit =
            |(at, _): &(usize, _)| (self.is_live(*at), self.shading(*at), self.is_recursive(*at));
        let (number, function) = self.source.numbered().filter(is_candidate).max_by_key(merit)?;
        let (shading, [matte, metal, _]) = (self.shading(number), self.material_classes());
        let material = if shading >= 10 { metal.or(matte) } else { self.stage.material };
        let stage = Stage { material, ..self.stage };

        let world = self.world_of(function);
        let fields =
            if function.is_method() { self.source.fields(&function.owner) } else { Vec::new() };
        let is_setting =
            |field: &&Slot| function.reads(field) && world.is_none_or(|it| it.name != field.name);
        let (limits, others): (Vec<&Slot>, Vec<&Slot>) =
            fields.into_iter().filter(is_setting).partition(|field| says(&field.name, DEPTH));
        let (rises, mut obeys_depth) = (self.depth_rises(number), !limits.is_empty());
        let has_counter = self.cast.takes(function, Count) || self.cast.takes(function, Number);
        let has_no_limit = self.is_recursive(number) && !has_counter;
        // It bounces off the same spheres as were tested, with the same limits.
        let same_spheres = self.tests_of(Metal).chain(self.tests_of(SphereHit).take(1));
        let design = same_spheres
            .flat_map(|test| test.design.clone())
            .chain(self.bodies.roulette(number))
            .collect();
        let is_metal_untested = self.tests_of(Metal).any(|test| test.code.is_none());
        let mut records =
            self.cast.classes_of(Record).map(|class| self.cast.record_fields(&class.name));
        let has_materials = shading >= 10 || records.any(|fields| fields.material.is_some());
        let lacks_material = has_materials && material.is_none();

        let found = self.add("ray_color", number, |finder, writer| {
            let mut pool = finder.surroundings(writer, function, stage)?;
            pool.0.push(Given::plain(Ray, "line", ""));
            pool.0.extend(rises.then(|| Given::named(Count, "depth", "max|limit")));
            pool.0.push(Given::plain(Count, if rises { "0" } else { "depth" }, DEPTH));
            let values = writer.call(number, &mut pool)?;
            obeys_depth |= pool.gave("depth");
            Some(vec![writer.plain_of(&values, Vector)?])
        });
        found.design = design;
        found
            .is_guess_if(function.body.says("emit|light") || !others.is_empty())
            .is_guess_if(shading >= 6 && world.is_none())
            .is_guess_if((shading >= 10 && is_metal_untested) || lacks_material)
            .given(Design::NoMetal, shading >= 10 && metal.is_none())
            .given(Design::NoDepth, has_no_limit)
            .given(Design::OwnDepth, shading >= 8 && !obeys_depth && !has_no_limit);
        Some(shading)
    }

    /// Makes its world, and the camera that it may be a method of.
    fn surroundings(&self, writer: &mut Writer, function: &'a Func, stage: Stage) -> Option<Pool> {
        let world = self.world_of(function);
        let spheres = match world {
            Some(Slot { ty, .. }) if ty.element().is_some() => Some(writer.container(ty, stage)?),
            Some(_) => Some(writer.list(stage)?),
            None => None,
        };
        let (mut pool, mut holder) = (Pool::of(spheres.clone()), "::".to_owned());
        if function.is_method() {
            let (was_guess, mut settings) = (writer.is_guess, settings());
            settings.0.extend(spheres.clone());
            let camera = self.make_camera(writer, &function.owner, &mut settings)?;
            // How well its view was set up does not matter here.
            writer.is_guess = was_guess;
            let fields = self.source.fields(&function.owner);
            if world.is_some_and(|world| fields.iter().any(|field| field.name == world.name)) {
                holder = format!("{}->", camera.code);
            }
            pool.0.push(camera);
        }
        let outside = world.filter(|world| function.reads(world) && !world.ty.is_reference);
        if let Some((world, spheres)) = outside.zip(spheres) {
            let value = writer.convert(&spheres, &world.ty)?;
            writer.line(format!("{holder}{} = {value};", world.name));
            writer.world = Some(world.name.clone());
        }
        Some(pool)
    }

    /// The parameter, the field or the global that holds its spheres.
    fn world_of(&self, function: &'a Func) -> Option<&'a Slot> {
        let outside = self.source.fields(&function.owner).into_iter().chain(&self.source.globals);
        function.parameters.iter().chain(outside.filter(|slot| function.reads(slot))).find(|slot| {
            self.stage.list.is_some_and(|list| self.cast.accepts(&slot.ty, list))
                || self.writer().holds_spheres(&slot.ty, self.stage)
        })
    }

    fn is_recursive(&self, function: usize) -> bool {
        self.outline[function].calls.contains(&function)
    }

    fn shading(&self, number: usize) -> u32 {
        let (function, called) = (&self.source.functions[number], self.with_callees(&[number]));
        let has_loop = function.body.has("for") || function.body.has("while");
        let own = |role| self.playing(role).map(|own| &self.source.functions[own]);
        let is_called = |own: &&Func| called.iter().any(|callee| callee.is_same_as(own));
        if called.iter().any(|callee| self.is_scatter(callee))
            || function.body.says("scatter") && self.stage.material.is_some()
        {
            10
        } else if self.is_recursive(number)
            || (has_loop && called.iter().any(|it| it.body.says("rand")))
        {
            if self.is_past_acne(number) { 9 } else { 8 }
        } else if self.world_of(function).is_some() || own(SphereHit).filter(is_called).is_some() {
            6
        } else if let Some(hit_sphere) = own(HitSphere).filter(is_called) {
            if self.cast.kind(&hit_sphere.output) == Flag { 3 } else { 4 }
        } else {
            2
        }
    }

    /// The 3rd edition cures acne before it changes the bounce. The 4th, which has an interval,
    /// starts with a hemisphere.
    fn is_past_acne(&self, number: usize) -> bool {
        let body = &self.source.functions[number].body;
        let own_hit = self.playing(SphereHit).map(|hit| &self.source.functions[hit].name);
        let is_hit = |name: &&Token| Some(&name.text) == own_hit || says(&name.text, HIT_CALL);
        let hits = body.tokens.iter().filter(is_hit);
        let arguments = hits.flat_map(|hit| body.calls_of(&hit.text).concat().concat());
        let mut numbers = arguments.filter_map(|token| body.number(&[token]));
        let is_called = |role: Function| {
            self.playing(role).is_some_and(|own| self.outline[number].calls.contains(&own))
        };
        let is_fourth = self.cast.classes_of(Range).next().is_some();
        numbers.any(|t_min| 0.0 < t_min && t_min < LARGEST_T_MIN)
            || (!is_fourth && (is_called(RandomUnitVector) || is_called(InHemisphere)))
    }

    /// Whether its depth starts low and is held to a limit. Its callers tell, or else its own code.
    fn depth_rises(&self, number: usize) -> bool {
        let function = &self.source.functions[number];
        let is_counter =
            |slot: &Slot| self.cast.kind(&slot.ty) == Count && !says(&slot.name, "max|limit");
        let Some(place) = function.parameters.iter().position(is_counter) else { return false };
        let (counter, body) = (&function.parameters[place].name, &function.body);
        let starts_low = self.source.functions.iter().any(|Func { body, .. }| {
            let is_low = |first: &&[Token]| body.number(first).is_some_and(|depth| depth <= 1.0);
            body.calls_of(&function.name).iter().any(|call| call.get(place).is_some_and(is_low))
        });
        let is_held_to_zero =
            ["==", "<=", "<", ">"].iter().any(|sign| body.has_run(&[counter, sign, "0"]));
        let counts_up = body.has_run(&[counter, "+", "1"]) || body.has_run(&["++", counter]);
        !is_held_to_zero && !body.has_run(&[counter, "-", "1"]) && (starts_low || counts_up)
    }
}
