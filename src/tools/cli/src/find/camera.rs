//! The camera of any edition: fixed or movable, given `u` and `v` or a pixel.

use std::f64::consts::PI;

use raysteps_probe::Function::{CameraNew, InUnitDisk, WithLens};
use raysteps_probe::probe::Design;

use super::arguments::{Argument, Arguments};
use super::finder::Finder;
use super::writer::{Answer, Language, Writer};
use crate::model::Func;
use crate::model::names::Kind::{Count, Number, Other, Ray, Vector};
use crate::model::names::{CAMERA_SETTINGS, FIELD_OF_VIEW, VIEWPORT_SETTINGS, VIEWPORT_WIDTH};
use crate::model::words::name_matches;

/// The three ways in which a camera is told the size of its lens.
const LENS_SIZES: [&str; 3] = ["view.aperture", "view.lens_radius", "view.lens_angle"];

/// The settings for a camera that is given a pixel, or else for one that is given `u` and `v`.
pub fn camera_settings(counts_pixels: bool) -> Arguments {
    let all = VIEWPORT_SETTINGS.iter().filter(|_| !counts_pixels).chain(&CAMERA_SETTINGS);
    Arguments::of(all.map(|&(kind, code, names)| Argument::named(kind, code, names)))
}

/// What we have learnt about a camera by writing a call of it.
struct Camera<'a> {
    get_ray: usize,
    /// Whether `get_ray` takes a column and a row, and not `u` and `v`.
    counts_pixels: bool,
    /// The settings that it was offered, marked with those that it took.
    settings: Arguments,
    /// The constructors and setters that it was made with.
    makers: Vec<&'a Func>,
    /// `get_ray`, the makers, and the camera's other functions that those call.
    own_code: Vec<&'a Func>,
}

impl Camera<'_> {
    fn is_movable(&self) -> bool {
        ["view.from", "view.at", "view.vfov"].iter().all(|code| self.settings.gave(code))
    }

    fn takes_lens_size(&self) -> bool {
        LENS_SIZES.iter().any(|code| self.settings.gave(code))
    }

    fn has_word(&self, pattern: &str) -> bool {
        self.own_code.iter().any(|own| own.body.has_word(pattern))
    }
}

impl<'a, L: Language> Finder<'a, L> {
    pub(super) fn cameras(&mut self) {
        let is_get_ray = |(_, function): &(usize, &Func)| {
            let inputs = self.roles.kinds.inputs(function);
            self.output(function) == Ray
                && inputs.iter().filter(|kind| matches!(kind, Number | Count)).count() >= 2
                && !inputs.contains(&Ray)
                && function.owner.as_ref().is_none_or(|owner| self.roles.kind(owner) != Ray)
        };
        // The chapters' own camera has a second one, which is handed its point on the lens.
        let (with_point, plain): (Vec<_>, Vec<_>) = self
            .program
            .numbered()
            .filter(is_get_ray)
            .partition(|it| self.roles.takes(it.1, Vector));
        let best = |all: Vec<(usize, &Func)>| {
            all.into_iter().map(|found| found.0).max_by_key(|number| self.program.is_live(*number))
        };
        let (plain, with_point) =
            (best(plain), best(with_point).filter(|_| self.playing(InUnitDisk).is_some()));
        plain.into_iter().for_each(|get_ray| self.camera(get_ray, with_point.is_none()));
        with_point.into_iter().for_each(|get_ray| self.camera(get_ray, true));
    }

    fn camera(&mut self, get_ray: usize, tries_lens: bool) {
        let (function, mut writer) = (&self.program.functions[get_ray], self.writer());
        let counts_pixels = self.roles.takes(function, Count) || function.body.has_word("delta|00");
        let mut settings = camera_settings(counts_pixels);
        settings.0.retain(|setting| tries_lens || !LENS_SIZES.contains(&&*setting.code));
        let object = function.parameters.iter().find(|it| self.roles.kind(&it.ty) == Other);
        let made = object.and_then(|object| L::set_up(&mut writer, object, "view", &mut settings));
        let is_made = made.is_some() == object.is_some();
        let ray = self.call_get_ray(get_ray, counts_pixels, made, &mut writer);
        let ray = ray.filter(|_| is_made && self.is_ready(function, &writer));

        let makers: Vec<usize> = writer.makers.iter().map(|maker| maker.0).collect();
        let is_own =
            |(number, own): &(usize, &Func)| own.owner == function.owner || makers.contains(number);
        let called = self.program.with_callees(&[&makers[..], &[get_ray]].concat());
        let own_code = called.filter(is_own).map(|(_, own)| own).collect();
        let makers = makers.iter().map(|number| &self.program.functions[*number]).collect();
        let camera = Camera { get_ray, counts_pixels, settings, makers, own_code };
        writer.is_guess |= self.may_differ_on_purpose(&camera);
        let takes_lens_point = self.roles.takes(function, Vector);
        let test = match (counts_pixels, camera.is_movable()) {
            (true, _) => "pixel_camera",
            (_, true) if takes_lens_point && !camera.settings.gave("view.up") => "upright_lens",
            (_, true) => "camera",
            _ if object.is_some() => "fixed_camera",
            _ => "get_ray",
        };
        let conventions = self.camera_conventions(&camera);
        let found = self.add(test, Some(get_ray), &writer, ray.map(Answer::Plain));
        found.through(CameraNew, object.and_then(|it| it.ty.core().id()), &writer).design =
            conventions;
        // The last thing that the chapters' own camera is given is its lens.
        if let ("upright_lens", Some(last)) = (test, found.finding.subject.parts.get_mut(1)) {
            last.0 = WithLens;
        }
    }

    /// Writes the call, and gives the code of its ray.
    fn call_get_ray(
        &self,
        get_ray: usize,
        counts_pixels: bool,
        camera: Option<Argument>,
        writer: &mut Writer<L>,
    ) -> Option<String> {
        let function = &self.program.functions[get_ray];
        let mut offered = Arguments::of(if counts_pixels {
            [
                Argument::plain(Count, "column", "x|col|column|i|u|px"),
                Argument::plain(Count, "row", "y|row|j|v|py"),
            ]
        } else {
            [Argument::plain(Number, "u", "u|s|x"), Argument::plain(Number, "v", "v|t|y")]
        });
        offered.0.extend(camera);
        if let Some(disk) = self.playing(InUnitDisk).filter(|_| self.roles.takes(function, Vector))
        {
            let values = writer.call(disk, &mut Arguments::default());
            let point = values.and_then(|values| writer.first_plain(&values, Vector));
            offered.0.extend(point.map(|point| Argument::plain(Vector, &point, "")));
        }
        let values = writer.call(get_ray, &mut offered)?;
        writer.first_plain(&values, Ray)
    }

    fn may_differ_on_purpose(&self, camera: &Camera) -> bool {
        // A view or a lens that is written into the camera is not the one that the tests expect.
        let has_own_view = !camera.is_movable() && camera.has_word("cross");
        let has_own_lens = !camera.takes_lens_size()
            && self.is_random(camera.get_ray)
            && camera.has_word("aperture|lens|defocus");
        // Coordinates under other names may run from -1 to 1, or count pixels.
        let has_own_coordinates =
            !camera.counts_pixels && !self.has_parameter(camera.get_ray, "u|s");
        has_own_view || has_own_lens || has_own_coordinates
    }

    /// The conventions that this camera follows, which its tests must allow for.
    fn camera_conventions(&self, camera: &Camera) -> Vec<Design> {
        let (is_movable, counts_pixels) = (camera.is_movable(), camera.counts_pixels);
        let took = |setting| camera.settings.gave(setting);
        let has_aspect = took("view.aspect")
            || took(VIEWPORT_WIDTH)
            || (is_movable && took("view.width") && took("view.height"));
        let is_vertical =
            camera.has_word("vfov|fovy|yfov") || camera.has_word("vertical fov|field");
        let has_axis_names = self.has_parameter(camera.get_ray, "x|col|column|px");
        let conventions = [
            (Design::NoLens, !(camera.takes_lens_size() && took("view.focus"))),
            (Design::FixedView, !is_movable),
            (Design::FixedUp, is_movable && !took("view.up")),
            (Design::FixedAspect, !has_aspect),
            (Design::FixedWidth, counts_pixels && !took("view.width")),
            (Design::MaybeRadians, is_movable && !self.is_given_degrees(camera)),
            (Design::MaybeHorizontal, is_movable && !is_vertical),
            (Design::EitherWayUp, !self.is_way_up_known(camera)),
            (Design::MaybeRowFirst, counts_pixels && !has_axis_names),
        ];
        conventions.into_iter().filter_map(|(design, applies)| applies.then_some(design)).collect()
    }

    /// Whether the camera's names and the loop that calls it agree on which way the rows run.
    fn is_way_up_known(&self, camera: &Camera) -> bool {
        let mains = self.program.functions.iter().filter(|function| function.name == "main");
        let mut callers = self.program.callers(camera.get_ray).chain(mains);
        let loops_backward = callers.any(|caller| caller.body.has("rev") || caller.body.has("--"));
        if camera.counts_pixels {
            camera.has_word("upper|top|00") && !loops_backward
        } else {
            camera.has_word("lower|bottom") && loops_backward
        }
    }

    fn has_parameter(&self, function: usize, pattern: &str) -> bool {
        self.program.functions[function].parameters.iter().any(|it| name_matches(&it.name, pattern))
    }

    /// False if a method that we do not call, such as `render`, first works out what `get_ray` reads.
    fn is_ready(&self, get_ray: &Func, writer: &Writer<L>) -> bool {
        let has_logic = |function: usize| self.program.outline[function].has_logic;
        let works_it_out = |(number, method): (usize, &Func)| {
            has_logic(number)
                && method.receiver().is_some()
                && get_ray.body.own_fields().any(|(field, _)| method.body.assigns(field))
        };
        let mut methods = get_ray.owner.iter().flat_map(|owner| self.program.functions_of(owner));
        writer.makers.iter().any(|maker| has_logic(maker.0)) || !methods.any(works_it_out)
    }

    /// Whether every field of view that the program gives is a number too large for radians.
    fn is_given_degrees(&self, camera: &Camera) -> bool {
        let is_angle =
            |name: &str| name_matches(name, FIELD_OF_VIEW) && !name_matches(name, "theta");
        let owners: Vec<_> = camera.own_code.iter().filter_map(|own| own.owner_id()).collect();
        let is_outside = |own: &&Func| own.owner_id().is_none_or(|id| !owners.contains(&id));
        let mut angles = Vec::new();
        for Func { body, .. } in self.program.live_functions().filter(is_outside) {
            let mut given = Vec::new();
            for maker in &camera.makers {
                let place =
                    maker.parameters.iter().position(|it| name_matches(&it.name, FIELD_OF_VIEW));
                given.extend(
                    place.iter().flat_map(|place| self.program.passed_to(maker, *place, body)),
                );
            }
            // The angle may also be given to a field or to a setter of that name.
            for name in body.tokens.iter().filter(|token| is_angle(token)) {
                given.extend(
                    body.arguments_of(&[name]).concat().into_iter().chain(body.values_of(name)),
                );
            }
            angles.extend(given.into_iter().map(|value| self.program.number(value, body)));
        }
        !angles.is_empty() && angles.iter().all(|angle| angle.is_some_and(|angle| angle > PI))
    }
}
