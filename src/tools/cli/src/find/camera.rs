//! The camera of any edition: fixed or movable, given `u` and `v` or a pixel.

use std::f64::consts::PI;

use super::finder::Finder;
use crate::find::roles::Kind::{self, Count, Number, Ray, Vector};
use crate::model::names::{CAMERA_SETTINGS, FIELD_OF_VIEW};
use crate::model::words::says;
use crate::rust::call::{Given, Pool, Writer};
use crate::rust::source::{Func, Slot};
use raysteps_probe::Function::{CameraNew, InUnitDisk, WithLens};
use raysteps_probe::probe::Design;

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

/// What writing a call of a camera has shown of it.
struct Reading<'a> {
    get_ray: usize,
    counts_pixels: bool,
    /// It knows which of them the camera took.
    settings: Pool,
    own_code: Vec<&'a Func>,
}

impl Reading<'_> {
    fn is_movable(&self) -> bool {
        ["view.from", "view.at", "view.vfov"].iter().all(|code| self.settings.gave(code))
    }

    fn has_opening(&self) -> bool {
        ["view.aperture", LENS_RADIUS, LENS_ANGLE].iter().any(|code| self.settings.gave(code))
    }

    fn names(&self, pattern: &str) -> bool {
        self.own_code.iter().any(|own| own.body.tokens.iter().any(|token| says(token, pattern)))
    }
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
        let is_made = made.is_some() == camera.is_some();
        let result = self.call_get_ray(number, counts_pixels, made, &mut writer);
        let result = result.filter(|_| is_made && self.is_ready(number, &writer));
        writer.lines.insert(0, "let depth = 10;".into());

        let own_code = self.own_code(number, &writer);
        let reading = Reading { get_ray: number, counts_pixels, settings: pool, own_code };
        writer.is_guess |= self.is_camera_in_doubt(&reading);
        let takes_point = self.has_kind(function, Vector);
        let test = match (counts_pixels, reading.is_movable()) {
            (true, _) => "pixel_camera",
            (_, true) if takes_point && !reading.settings.gave("view.up") => "upright_lens",
            (_, true) => "camera",
            _ => {
                writer.lines.insert(0, "let view = View::FIXED;".into());
                if camera.is_some() { "fixed_camera" } else { "get_ray" }
            }
        };
        let design = self.camera_design(&reading, &writer);
        let id = camera.and_then(|camera| camera.ty.core().id());
        let found = self.add(test, Some(number), &writer, result).through(CameraNew, id, &writer);
        found.design.extend(design);
        // The last thing that the pages' camera is given is its lens.
        if let ("upright_lens", Some(last)) = (test, found.finding.subject.parts.get_mut(1)) {
            last.0 = WithLens;
        }
    }

    /// Writes the call, and returns the code of its ray.
    fn call_get_ray(
        &self,
        get_ray: usize,
        counts_pixels: bool,
        camera: Option<Given>,
        writer: &mut Writer,
    ) -> Option<String> {
        let function = &self.source.functions[get_ray];
        let mut places = if counts_pixels {
            Pool::of([
                Given::named(Count, "column", "x|col|column|i|u|px"),
                Given::named(Count, "row", "y|row|j|v|py"),
            ])
        } else {
            Pool::of([Given::plain(Number, "u", "u|s|x"), Given::plain(Number, "v", "v|t|y")])
        };
        for place in &mut places.0 {
            place.goes_by_order = self.has_kind(function, Count) || !counts_pixels;
        }
        places.0.extend(camera);
        if self.has_kind(function, Vector)
            && let Some(disk) = self.playing(InUnitDisk)
        {
            let point = writer
                .call(disk, &mut Pool::default())
                .and_then(|values| writer.first(&values, Vector));
            places.0.extend(point.map(|point| Given::plain(Vector, &point, "")));
        }
        writer.call(get_ray, &mut places).and_then(|values| writer.first(&values, Ray))
    }

    /// `get_ray`, what makes the camera, and the camera's methods that those call.
    fn own_code(&self, get_ray: usize, writer: &Writer) -> Vec<&'a Func> {
        let makers = || writer.makers.iter().map(|maker| maker.0);
        let owner = &self.source.functions[get_ray].owner;
        let called = makers().chain([get_ray]).flat_map(|own| self.with_callees(own));
        called
            .filter(|(callee, own)| own.owner == *owner || makers().any(|maker| maker == *callee))
            .map(|found| found.1)
            .collect()
    }

    fn is_camera_in_doubt(&self, camera: &Reading) -> bool {
        // A view or a lens that is written into it is not the one that the tests expect.
        let has_own_view = !camera.is_movable() && camera.names("cross");
        let has_own_lens = !camera.has_opening()
            && self.is_random(camera.get_ray)
            && camera.names("aperture|lens|defocus");
        // Places under other names may run from -1 to 1, or count pixels.
        let has_own_places = !camera.counts_pixels && !self.takes(camera.get_ray, "u|s");
        has_own_view || has_own_lens || has_own_places
    }

    /// What the tests must allow it.
    fn camera_design(&self, camera: &Reading, writer: &Writer) -> Vec<Design> {
        let (is_movable, counts_pixels) = (camera.is_movable(), camera.counts_pixels);
        let gave = |setting| camera.settings.gave(setting);
        let has_aspect = gave("view.aspect")
            || gave(VIEWPORT_WIDTH)
            || (is_movable && gave(WIDTH) && gave(HEIGHT));
        let is_vertical = camera.names("vfov|fovy|yfov") || camera.names("vertical fov|field");
        let has_axis_names = self.takes(camera.get_ray, "x|col|column|px");
        let choices = [
            (Design::NoLens, !(camera.has_opening() && gave("view.focus"))),
            (Design::FixedView, !is_movable),
            (Design::FixedUp, is_movable && !gave("view.up")),
            (Design::FixedAspect, !has_aspect),
            (Design::FixedWidth, counts_pixels && !gave(WIDTH)),
            (Design::MaybeRadians, is_movable && !self.is_given_degrees(writer)),
            (Design::MaybeHorizontal, is_movable && !is_vertical),
            (Design::EitherWayUp, !self.is_way_up_known(camera)),
            (Design::MaybeRowFirst, counts_pixels && !has_axis_names),
        ];
        choices.into_iter().filter_map(|(choice, applies)| applies.then_some(choice)).collect()
    }

    /// Whether its names and the loop that calls it agree on which way the rows run.
    fn is_way_up_known(&self, camera: &Reading) -> bool {
        let mains = self.functions().map(|found| found.1).filter(|any| any.name == "main");
        let mut callers = self.source.callers(camera.get_ray).chain(mains);
        let loops_backward = callers.any(|caller| caller.body.has("rev"));
        if camera.counts_pixels {
            camera.names("upper|top|00") && !loops_backward
        } else {
            camera.names("lower|bottom") && loops_backward
        }
    }

    fn takes(&self, function: usize, pattern: &str) -> bool {
        let parameters = &self.source.functions[function].parameters;
        parameters.iter().any(|parameter| says(&parameter.name, pattern))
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
