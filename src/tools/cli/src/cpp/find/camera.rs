//! The camera of any edition: made by its constructor, or set up field by field.

use std::f64::consts::PI;

use super::finder::Finder;
use crate::cpp::call::{Given, Pool, Writer};
use crate::cpp::source::{Func, Slot};
use crate::model::names::Kind::{Count, Number, Ray};
use crate::model::names::{CAMERA_SETTINGS, FIELD_OF_VIEW};
use crate::model::words::says;
use raysteps_probe::probe::Design;

/// A method that works out fewer fields than this only resets or sets something.
const LEAST_INITIALISED: usize = 2;

pub fn settings() -> Pool {
    Pool::of(CAMERA_SETTINGS.map(|(kind, value, names)| Given::named(kind, value, names)))
}

impl<'a> Finder<'a> {
    pub(super) fn camera(&mut self) {
        let is_get_ray = |(_, function): &(usize, &Func)| {
            let inputs = self.cast.inputs(function);
            self.cast.kind(&function.output) == Ray
                && function.is_method()
                && inputs.len() >= 2
                && inputs.iter().all(|kind| matches!(kind, Number | Count))
        };
        let candidates = self.source.numbered().filter(is_get_ray);
        let Some((number, function)) = candidates.max_by_key(|(at, _)| self.is_live(*at)) else {
            return;
        };
        let counts_pixels = self.cast.takes(function, Count) || function.body.says("delta|00");
        let (mut pool, mut trial) = (settings(), self.writer());
        self.make_camera(&mut trial, &function.owner, &mut pool);
        let is_movable = ["view.from", "view.at", "view.vfov"].iter().all(|it| pool.gave(it));
        let has_opening =
            ["view.aperture", "view.lens_radius", "view.lens_angle"].iter().any(|it| pool.gave(it));
        let has_aspect = pool.gave("view.aspect")
            || (is_movable && pool.gave("view.width") && pool.gave("view.height"));

        let mut own_code = self.with_callees(&[&[number], &trial.makers[..]].concat());
        own_code.retain(|own| own.owner == function.owner);
        let names = |pattern| own_code.iter().any(|own| own.body.says(pattern));
        let has_parameter = |names| function.parameters.iter().any(|slot| says(&slot.name, names));
        let calls_it = |(at, _): &(usize, &Func)| self.outline[*at].calls.contains(&number);
        let loops_backward =
            self.source.numbered().filter(calls_it).any(|(_, it)| it.body.has("--"));
        let way_is_known = if counts_pixels {
            names("upper|top|00") && !loops_backward
        } else {
            names("lower|bottom") && loops_backward
        };
        let may_be_radians = !self.is_given_degrees(&function.owner);
        let test = match (counts_pixels, is_movable) {
            (true, _) => "pixel_camera",
            (_, true) => "camera",
            _ => "fixed_camera",
        };
        self.add(test, number, |finder, writer| {
            let camera = finder.make_camera(writer, &function.owner, &mut settings())?;
            let [across, up] = if counts_pixels {
                [Given::plain(Count, "column", "x|col|column"), Given::plain(Count, "row", "y|row")]
            } else {
                [Given::plain(Number, "u", "u|s|x"), Given::plain(Number, "v", "v|t|y")]
            };
            let values = writer.call(number, &mut Pool::of([camera, across, up]))?;
            Some(vec![writer.plain_of(&values, Ray)?])
        })
        // A view or a lens that is written into it is not the one that the tests expect.
        .is_guess_if(
            (!is_movable && names("cross")) || (!has_opening && names("aperture|lens|defocus")),
        )
        // Then they may run from -1 to 1, or count pixels.
        .is_guess_if(!counts_pixels && !has_parameter("u|s"))
        .given(Design::NoLens, !(has_opening && pool.gave("view.focus")))
        .given(Design::FixedView, !is_movable)
        .given(Design::FixedUp, is_movable && !pool.gave("view.up"))
        .given(Design::FixedAspect, !has_aspect)
        .given(Design::FixedWidth, counts_pixels && !pool.gave("view.width"))
        .given(Design::MaybeRadians, is_movable && may_be_radians)
        .given(
            Design::MaybeHorizontal,
            is_movable && !names("vfov|fovy|yfov") && !names("vertical fov|field"),
        )
        .given(Design::EitherWayUp, !way_is_known)
        .given(Design::MaybeRowFirst, counts_pixels && !has_parameter("x|col|column"));
    }

    /// Constructs it, sets its fields as `main` does, and calls what `render` calls to get it ready.
    pub(super) fn make_camera(
        &self,
        writer: &mut Writer,
        class: &str,
        pool: &mut Pool,
    ) -> Option<Given> {
        let camera = writer.construct(class, pool)?;
        let is_constructor = |own: &Func| own.owner == class && own.is_constructor();
        let used = writer.makers.last().map(|own| &self.source.functions[*own]);
        let used = used.filter(|own| is_constructor(own));
        // The one that the program uses may take something that we do not have.
        let taken = used.map_or(0, |own| own.parameters.len());
        let mut constructors = self.source.functions.iter().filter(|own| is_constructor(own));
        writer.is_guess |= constructors.any(|other| other.required() > taken);

        let (fields, initialiser) = (self.source.fields(class), self.initialiser(class));
        let mut setting_up = self.with_callees(&Vec::from_iter(initialiser));
        setting_up.retain(|own| own.owner == class);
        // With no such method, only the constructor can work anything out.
        let workers = if initialiser.is_some() { &setting_up[..] } else { used.as_slice() };
        let is_worked_out = |field: &Slot| workers.iter().any(|own| own.body.assigns(&field.name));
        let is_from_main = |field: &Slot| {
            let is_set = |own: &Func| {
                own.body.has_run(&[".", &field.name, "="])
                    || own.body.has_run(&["->", &field.name, "="])
            };
            self.source.functions.iter().any(|own| own.owner != class && is_set(own))
        };
        let is_left_to_another = |field: &Slot| {
            let mut methods = self.source.members(class).map(|(_, own)| own);
            methods.any(|own| !own.is_constructor() && own.body.assigns(&field.name))
        };
        let mut inputs = fields;
        inputs.retain(|field| !is_worked_out(field) && !field.ty.is_const);
        inputs.sort_by_key(|field| !is_from_main(field));
        let dealt = pool.clone().deal(&inputs, self.cast);
        let mut unset = inputs.iter().zip(dealt).filter(|(_, given)| given.is_none());
        let matters = |field: &Slot| {
            let mut readers = self.source.members(class).map(|(_, own)| own);
            setting_up.iter().any(|own| own.body.has(&field.name))
                || readers
                    .any(|own| self.cast.kind(&own.output) == Ray && own.body.has(&field.name))
        };
        writer.is_guess |= unset
            .any(|(field, _)| matters(field) && (is_from_main(field) || is_left_to_another(field)));
        writer.set_fields(&format!("(*{})", camera.code), &inputs, pool)?;
        if let Some(number) = initialiser {
            writer.set_up_with(number, &mut Pool::of([camera.clone()]))?;
        }
        Some(camera)
    }

    /// The method with no arguments that works out the most fields, and draws nothing.
    fn initialiser(&self, class: &str) -> Option<usize> {
        let fields = self.source.fields(class);
        let worked_out = |number: usize| {
            let mut code = self.with_callees(&[number]);
            code.retain(|own| own.owner == class);
            let is_assigned = |field: &&&Slot| code.iter().any(|own| own.body.assigns(&field.name));
            let draws = code.iter().any(|own| self.cast.kind(&own.output) == Ray);
            if draws { 0 } else { fields.iter().filter(is_assigned).count() }
        };
        let methods =
            self.source.members(class).filter(|(_, own)| own.is_method() && own.required() == 0);
        let best =
            methods.map(|(number, _)| number).max_by_key(|at| (worked_out(*at), self.is_live(*at)));
        best.filter(|number| worked_out(*number) >= LEAST_INITIALISED)
    }

    /// Whether every field of view that the program gives is a number too large for radians.
    fn is_given_degrees(&self, class: &str) -> bool {
        let is_angle =
            |slot: &&Slot| says(&slot.name, FIELD_OF_VIEW) && self.cast.kind(&slot.ty) == Number;
        let fields: Vec<&Slot> = self.source.fields(class).into_iter().filter(is_angle).collect();
        let constructors = self.source.members(class).filter(|(_, own)| own.is_constructor());
        let places: Vec<usize> = constructors
            .filter_map(|(_, own)| own.parameters.iter().position(|slot| is_angle(&slot)))
            .collect();
        let mut angles = Vec::new();
        for (_, Func { body, .. }) in self.source.numbered().filter(|(_, own)| own.owner != class) {
            let calls = body.calls_of(class);
            let passed =
                calls.iter().filter_map(|arguments| arguments.get(*places.last()?).copied());
            let assigned = fields.iter().flat_map(|field| body.values_of(&field.name));
            angles.extend(passed.chain(assigned).map(|value| body.number(value)));
        }
        !angles.is_empty() && angles.iter().all(|angle| angle.is_some_and(|angle| angle > PI))
    }
}
