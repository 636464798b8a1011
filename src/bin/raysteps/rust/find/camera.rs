//! The camera of any edition: fixed or movable, given `u` and `v` or a pixel.

use std::f64::consts::PI;

use super::finder::Finder;
use crate::functions::names::{CAMERA_SETTINGS, FIELD_OF_VIEW};
use crate::functions::words::says;
use crate::probe::Design;
use crate::probe::function::Function::{CameraNew, InUnitDisk, WithLens};
use crate::rust::call::{Given, Pool, Writer};
use crate::rust::cast::Kind::{self, Count, Number, Ray, Vector};
use crate::rust::source::{Func, Slot};

const WIDTH: &str = "View::PIXELS_ACROSS";
const HEIGHT: &str = "(View::PIXELS_ACROSS as f64 / view.aspect).round()";
const LENS_RADIUS: &str = "view.aperture / 2.0";
const LENS_ANGLE: &str = "2.0 * (view.aperture / 2.0 / view.focus).atan().to_degrees()";
const VIEWPORT_WIDTH: &str = "2.0 * view.aspect";

/// The viewport itself, for a fixed camera that is handed one.
#[rustfmt::skip]
const VIEWPORT: [(Kind, &str, &str); 5] = [
    (Number, VIEWPORT_WIDTH, "width !image|img"),
    (Number, "2.0", "height !image|img"),
    (Vector, "[-view.aspect, -1.0, -1.0]", "lower|bottom"),
    (Vector, "[2.0 * view.aspect, 0.0, 0.0]", "horizontal"),
    (Vector, "[0.0, 2.0, 0.0]", "vertical"),
];

/// The settings of a camera that is given a pixel, or else `u` and `v`.
pub fn settings(counts_pixels: bool) -> Pool {
    let viewport = VIEWPORT.iter().filter(|_| !counts_pixels);
    let in_rust = |value| match value {
        "view.lens_radius" => LENS_RADIUS,
        "view.lens_angle" => LENS_ANGLE,
        "view.width" => WIDTH,
        "view.height" => HEIGHT,
        _ => value,
    };
    let all = viewport.chain(&CAMERA_SETTINGS);
    Pool(all.map(|&(kind, value, names)| Given::named(kind, in_rust(value), names)).collect())
}

impl<'a> Finder<'a> {
    pub(super) fn cameras(&mut self) {
        let is_get_ray = |(_, function): &(usize, &Func)| {
            let places = self
                .cast
                .inputs(function)
                .into_iter()
                .filter(|kind| matches!(kind, Number | Count));
            let is_rays_own =
                function.owner.as_ref().is_some_and(|owner| self.cast.kind(owner) == Ray);
            self.cast.kind(&function.output) == Ray
                && places.count() >= 2
                && !self.has_kind(function, Ray)
                && !is_rays_own
        };
        // The pages' second one is handed its point of the lens.
        let (with_point, plain): (Vec<_>, Vec<_>) =
            self.functions().filter(is_get_ray).partition(|(_, f)| self.has_kind(f, Vector));
        let best = |all: Vec<(usize, &Func)>| {
            all.into_iter().map(|found| found.0).max_by_key(|number| self.is_live(*number))
        };
        let (with_point, plain) =
            (best(with_point).filter(|_| self.playing(InUnitDisk).is_some()), best(plain));
        plain.into_iter().for_each(|function| self.camera(function, with_point.is_none()));
        with_point.into_iter().for_each(|function| self.camera(function, true));
    }

    fn camera(&mut self, number: usize, tries_lens: bool) {
        let function = &self.source.functions[number];
        let is_pixel_sized = function.body.tokens.iter().any(|token| says(token, "delta|00"));
        let counts_pixels = self.has_kind(function, Count) || is_pixel_sized;
        let mut pool = settings(counts_pixels);
        pool.0.retain(|given| tries_lens || !given.code.contains("aperture"));
        let mut writer = self.writer();
        let camera = function
            .parameters
            .iter()
            .find(|parameter| self.cast.kind(&parameter.ty) == Kind::Other);
        let made = camera.and_then(|camera| writer.remembered(camera, "view", &mut pool));
        let is_movable = ["view.from", "view.at", "view.vfov"].iter().all(|code| pool.gave(code));
        let has_opening =
            ["view.aperture", LENS_RADIUS, LENS_ANGLE].iter().any(|code| pool.gave(code));

        let mut places = if counts_pixels {
            Pool::of([
                Given::named(Count, "column", "x|col|column|i|u|px"),
                Given::named(Count, "row", "y|row|j|v|py"),
            ])
        } else {
            Pool::of([Given::plain(Number, "u", "u|s|x"), Given::plain(Number, "v", "v|t|y")])
        };
        let has_axis_names =
            function.parameters.iter().any(|parameter| says(&parameter.name, "x|col|column|px"));
        places.0.iter_mut().for_each(|place| {
            place.goes_by_order = self.has_kind(function, Count) || !counts_pixels
        });
        places.0.extend(made.clone());
        let takes_point = self.has_kind(function, Vector);
        if takes_point && let Some(disk) = self.playing(InUnitDisk) {
            let point = writer
                .call(disk, &mut Pool::default())
                .and_then(|values| writer.first(&values, Vector));
            places.0.extend(point.map(|point| Given::plain(Vector, &point, "")));
        }
        let values =
            writer.call(number, &mut places).filter(|_| made.is_some() == camera.is_some());
        let result = values
            .and_then(|values| writer.first(&values, Ray))
            .filter(|_| self.is_ready(number, &writer));
        writer.lines.insert(0, "let depth = 10;".into());

        let called = writer
            .makers
            .iter()
            .map(|maker| maker.0)
            .chain([number])
            .flat_map(|own| self.with_callees(own));
        let is_own = |(callee, own): &(usize, &Func)| {
            own.owner == function.owner || writer.makers.iter().any(|maker| maker.0 == *callee)
        };
        let own_code: Vec<&Func> = called.filter(is_own).map(|found| found.1).collect();
        let names = |pattern| {
            own_code.iter().any(|own| own.body.tokens.iter().any(|token| says(token, pattern)))
        };
        // A view or a lens that is written into it is not the one that the tests expect.
        let draws_from_lens = self.is_random(number) && names("aperture|lens|defocus");
        writer.is_guess |= (!is_movable && names("cross")) || (!has_opening && draws_from_lens);
        // Then they may run from -1 to 1, or count pixels.
        writer.is_guess |= !counts_pixels
            && !function.parameters.iter().any(|parameter| says(&parameter.name, "u|s"));
        let test = match (counts_pixels, is_movable) {
            (true, _) => "pixel_camera",
            (_, true) if takes_point && !pool.gave("view.up") => "upright_lens",
            (_, true) => "camera",
            _ => {
                writer.lines.insert(0, "let view = View::FIXED;".into());
                if camera.is_some() { "fixed_camera" } else { "get_ray" }
            }
        };
        let mut callers = self
            .source
            .callers(number)
            .chain(self.functions().map(|found| found.1).filter(|any| any.name == "main"));
        let loops_backward = callers.any(|caller| caller.body.has("rev"));
        let way_is_known = if counts_pixels {
            names("upper|top|00") && !loops_backward
        } else {
            names("lower|bottom") && loops_backward
        };
        let may_be_radians = !self.is_given_degrees(&writer);
        let may_be_horizontal = !names("vfov|fovy|yfov")
            && !own_code
                .iter()
                .any(|own| own.body.tokens.iter().any(|token| says(token, "vertical fov|field")));
        let has_aspect = pool.gave("view.aspect")
            || pool.gave(VIEWPORT_WIDTH)
            || (is_movable && pool.gave(WIDTH) && pool.gave(HEIGHT));
        let id = camera.and_then(|camera| camera.ty.core().id());
        let found = self.add(test, Some(number), &writer, result).through(CameraNew, id, &writer);
        // The last thing that the pages' camera is given is its lens.
        found
            .finding
            .subject
            .parts
            .iter_mut()
            .skip(1)
            .take(usize::from(test == "upright_lens"))
            .for_each(|part| part.0 = WithLens);
        found
            .given(Design::NoLens, !(has_opening && pool.gave("view.focus")))
            .given(Design::FixedView, !is_movable)
            .given(Design::FixedUp, is_movable && !pool.gave("view.up"))
            .given(Design::FixedAspect, !has_aspect)
            .given(Design::FixedWidth, counts_pixels && !pool.gave(WIDTH))
            .given(Design::MaybeRadians, is_movable && may_be_radians)
            .given(Design::MaybeHorizontal, is_movable && may_be_horizontal)
            .given(Design::EitherWayUp, !way_is_known)
            .given(Design::MaybeRowFirst, counts_pixels && !has_axis_names);
    }

    /// False if a method that we do not call, such as `render`, first works out what `get_ray` reads.
    fn is_ready(&self, get_ray: usize, writer: &Writer) -> bool {
        let function = &self.source.functions[get_ray];
        let is_read = |field: &str| function.body.own_fields().any(|(other, _)| other == field);
        let sets_it = |method: &Func| {
            method.body.own_fields().any(|(field, is_assigned)| is_assigned && is_read(field))
        };
        let is_made = writer.makers.iter().any(|maker| self.source.outline[maker.0].has_logic);
        is_made
            || !function
                .owner
                .iter()
                .flat_map(|owner| self.source.functions_of(owner))
                .any(|(_, method)| sets_it(method))
    }

    /// Whether the learner's own code gives the field of view as a number too large for radians.
    fn is_given_degrees(&self, writer: &Writer) -> bool {
        let is_degrees = |text: String| {
            text.trim_end_matches("f64")
                .trim_end_matches("f32")
                .replace('_', "")
                .parse()
                .is_ok_and(|angle: f64| angle > PI)
        };
        let is_angle =
            |slot: &Slot| says(&slot.name, FIELD_OF_VIEW) && self.cast.kind(&slot.ty) == Number;
        let gives_degrees = |maker: &Func, caller: &Func| {
            let (body, converts) = (&caller.body, |token: &String| says(token, "radians|rad|pi"));
            let calls = body.arguments_of(&[&maker.name]);
            let from_end = maker.parameters.iter().rev().position(is_angle);
            let as_argument =
                calls.iter().filter_map(|call| call.iter().nth_back(from_end?).copied());
            // Or it is given to a field or to a setter of that name.
            let names = body.tokens.iter().filter(|token| says(token, FIELD_OF_VIEW));
            let by_name = names.flat_map(|name| {
                body.arguments_of(&[name]).concat().into_iter().chain(body.assigned_to(name))
            });
            !body.tokens.iter().any(converts)
                && as_argument
                    .chain(by_name)
                    .any(|value| is_degrees(self.source.value_of(value, body)))
        };
        let mut makers =
            writer.makers.iter().map(|maker| (maker.0, &self.source.functions[maker.0]));
        let main = self
            .functions()
            .map(|found| found.1)
            .filter(|any| any.name == "main")
            .collect::<Vec<_>>();
        makers.any(|(number, maker)| {
            self.source
                .callers(number)
                .chain(main.clone())
                .any(|caller| gives_degrees(maker, caller))
        })
    }
}
