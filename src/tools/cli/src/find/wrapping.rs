//! What must be known to run the learner's real `main` around a `ray_color` that we control.

use raysteps_probe::Function::RayColor;
use raysteps_probe::reach;

use super::finder::Finder;
use super::preludes::{HitFunction, PreludeLanguage, takes_range};
use crate::model::names::Kind::{Flag, Ray, Record};
use crate::model::names::{FOG, HIERARCHY, HIT, HIT_CALL, SAMPLES, TIME};
use crate::model::words::name_matches;
use crate::model::{Body, Func, Variable};

const BOUNDING_BOX: &str = "aabb|box|bbox|bound|bounds|bounding";
/// Shapes whose normals are often bent on purpose, to make flat faces look round or rough.
const SMOOTH_SHADED: &str = "triangle|tri|mesh|model|bump|smooth|sdf|terrain";
/// What a program does to a finished picture on purpose.
const POST_PROCESSING: &str = "exposure|tonemap|tone|aces|reinhard|filmic|contrast|\
    saturation|denoise|bloom|vignette|dither|sepia|grayscale|greyscale|luminance|postprocess";

/// The functions to wrap, and the code around them. Each function is known by its index.
#[derive(Clone)]
pub struct Wrapping {
    pub ray_color: usize,
    /// Code to put at the start of each function's body. The first is for `ray_color`.
    pub preludes: Vec<(usize, String)>,
    /// Every `hit` that gives a record, with a prelude or without.
    pub hits: Vec<HitFunction>,
    /// The functions that say whether a ray meets a bounding box.
    pub box_tests: Vec<usize>,
    /// The functions from `main` down to the call of `ray_color`, the nearest to that call first.
    pub callers: Vec<usize>,
    /// The other functions that those call.
    pub helpers: Vec<usize>,
    /// Whether `ray_color` is given a depth that counts down.
    pub has_falling_depth: bool,
    /// Whether a ray has a time.
    pub has_time: bool,
    /// The functions that scatter a ray and never mention a time.
    pub timeless_scatters: Vec<usize>,
    /// The functions that give a surface's own light.
    pub emitters: Vec<usize>,
    /// The numbers that calls pass, by position, as a count of samples.
    pub passed_sample_counts: Vec<u32>,
    /// Whether the program seems to change its picture on purpose, as by tone mapping.
    pub has_post_processing: bool,
}

impl Wrapping {
    /// Whether this function has a prelude.
    pub fn wraps(&self, function: usize) -> bool {
        self.preludes.iter().any(|prelude| prelude.0 == function)
    }
}

fn changes_the_picture(body: &Body) -> bool {
    // A lamp has a brightness too.
    body.has_word(POST_PROCESSING) || (body.has_word("brightness") && !body.has_word("light"))
}

impl<L: PreludeLanguage> Finder<'_, L> {
    /// `None` unless there is a `ray_color` that alone decides the colour of each sample.
    pub(super) fn wrapping(&self) -> Option<Wrapping> {
        let program = self.program;
        let ray_color = self.playing(RayColor).filter(|it| program.is_live(*it))?;
        let callers = self.callers_up_to_main(ray_color);
        let hits = self.hit_functions(ray_color);
        // A caller that asks the world itself may colour some samples without `ray_color`.
        if callers.iter().any(|caller| program.functions[*caller].body.calls(HIT_CALL)) {
            return None;
        }
        let box_tests = self.live_where(|number, function| {
            self.roles.takes(function, Ray)
                && !self.roles.takes(function, Record)
                && self.output(function) == Flag
                && name_matches(&self.full_name(number), BOUNDING_BOX)
        });
        let mut preludes = vec![(ray_color, self.ray_color_prelude(ray_color)?)];
        preludes.extend(hits.iter().filter_map(|it| Some((it.function, self.hit_prelude(it)?))));
        preludes.extend(box_tests.iter().map(|test| (*test, L::box_test_prelude())));

        let mut helpers = reach(&program.outline, &callers, |it| it != ray_color);
        helpers.retain(|it| *it != ray_color);
        let mut around = callers.iter().chain(&helpers).map(|it| &program.functions[*it]);
        let scatters = self.roles.scatters.iter().map(|scatter| scatter.0);
        let is_timeless = |it: &usize| {
            let body = &program.functions[*it].body;
            let ray = program.functions[*it].parameters.iter().map(|it| &it.ty);
            let mut ray = ray.filter(|ty| self.roles.kind(ty) == Ray);
            program.is_live(*it)
                && !body.has_word(TIME)
                && ray.any(|ty| body.has(program.name_of(ty)))
        };
        Some(Wrapping {
            ray_color,
            preludes,
            hits,
            box_tests,
            has_falling_depth: self.depth_parameter(ray_color).is_some()
                && !self.depth_rises(ray_color),
            has_time: self.rays_have_time(),
            timeless_scatters: scatters.filter(is_timeless).collect(),
            emitters: self.live_where(|_, it| name_matches(&it.name, "emit|emitted|emission")),
            passed_sample_counts: self.passed_sample_counts(),
            has_post_processing: around.any(|it| changes_the_picture(&it.body)),
            callers,
            helpers,
        })
    }

    fn live_where(&self, is_wanted: impl Fn(usize, &Func) -> bool) -> Vec<usize> {
        let live = self.program.numbered().filter(|it| self.program.is_live(it.0));
        live.filter(|(number, function)| is_wanted(*number, function)).map(|it| it.0).collect()
    }

    /// With its type's name, as words that a pattern can match.
    pub(super) fn full_name(&self, function: usize) -> String {
        self.program.outline[function].name.replace(':', "_")
    }

    fn callers_up_to_main(&self, ray_color: usize) -> Vec<usize> {
        // A call is known by its name alone, so `color` may also be a texture's method.
        let inside = reach(&self.program.outline, &[ray_color], |_| true);
        let (mut found, mut next) = (vec![ray_color], 0);
        while let Some(&callee) = found.get(next) {
            let new = self.live_where(|caller, _| {
                self.program.calls(caller, callee)
                    && !found.contains(&caller)
                    && !inside.contains(&caller)
            });
            found.extend(new);
            next += 1;
        }
        found.split_off(1)
    }

    fn hit_functions(&self, ray_color: usize) -> Vec<HitFunction> {
        let inside = reach(&self.program.outline, &[ray_color], |_| true);
        let found = self.live_where(|number, function| {
            let is_scatter = self.roles.scatters.iter().any(|scatter| scatter.0 == number);
            let fills_record = function
                .parameters
                .iter()
                .any(|it| self.is_record_to_fill(it) && it.name != "self");
            let mut results = self.program.parts(&function.output).into_iter();
            let gives_record = self.output(function) == Record
                || results.any(|part| self.roles.kind(&part.ty) == Record);
            let can_miss = function.output.nullable().is_some() || self.output(function) == Flag;
            inside.contains(&number)
                && self.roles.takes(function, Ray)
                && !is_scatter
                && !name_matches(&function.name, "scatter|record|normal")
                && (gives_record || fills_record)
                && (can_miss || name_matches(&function.name, HIT))
        });
        let describe = |function: usize| {
            let name = self.full_name(function);
            HitFunction {
                function,
                takes_range: takes_range(self.roles, &self.program.functions[function]),
                is_hierarchy: name_matches(&name, HIERARCHY),
                may_bend_normal: name_matches(&name, SMOOTH_SHADED) || name_matches(&name, FOG),
            }
        };
        found.into_iter().map(describe).collect()
    }

    fn passed_sample_counts(&self) -> Vec<u32> {
        let mut counts = Vec::new();
        for (number, callee) in self.program.numbered() {
            let is_count = |it: &Variable| name_matches(&it.name, SAMPLES);
            let Some(place) = callee.parameters.iter().position(is_count) else { continue };
            for Func { body, .. } in self.program.callers(number) {
                let passed = self.program.passed_to(callee, place, body).into_iter();
                let values = passed.filter_map(|value| self.program.number(value, body));
                counts.extend(values.map(|value| value as u32));
            }
        }
        counts
    }
}
