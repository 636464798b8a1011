//! Code from beyond the first book, which has no function tests.

use raysteps_probe::Function::RayColor;

use super::finder::Finder;
use super::preludes::PreludeLanguage;
use crate::model::names::Kind::{Ray, Record};
use crate::model::names::{FOG, HIERARCHY, HIT};
use crate::model::words::name_matches;

/// What only the second book has. A hierarchy is not among them, since chapter 14 has one too.
const SECOND_BOOK: &str = "texture|perlin|quad|xyrect|xzrect|yzrect|translate|rotate|emit|emitted";
const THIRD_BOOK: &str = "pdf|onb";
/// Further things that decide how a surface looks or where it is.
const OTHER_PARTS: &str = "noise|turb|turbulence|uv|light|checker|aabb|bounding|bbox";

impl<L: PreludeLanguage> Finder<'_, L> {
    /// Which of the three books the program has reached.
    pub(super) fn book(&self) -> u32 {
        let has = |pattern| {
            let mut live = self.program.numbered().filter(|it| self.program.is_live(it.0));
            live.any(|(number, _)| name_matches(&self.full_name(number), pattern))
        };
        if has(THIRD_BOOK) {
            3
        } else if has(SECOND_BOOK) || has(FOG) || self.rays_have_time() {
            2
        } else {
            1
        }
    }

    /// The functions in use that shape the picture, and that no test is about.
    pub(super) fn without_a_test(&self) -> Vec<usize> {
        let findings = self.tests.iter().map(|test| &test.finding).filter(|it| !it.is_optional);
        let parts = findings.flat_map(|finding| &finding.subject.parts);
        let tested: Vec<usize> = parts.map(|part| part.1).collect();
        let ray_color = Vec::from_iter(self.playing(RayColor));
        let traced: Vec<usize> = self.program.with_callees(&ray_color).map(|it| it.0).collect();
        let shapes_the_picture = |number: &usize| {
            let (function, name) = (&self.program.functions[*number], self.full_name(*number));
            let has_record = self.roles.takes(function, Record) || self.output(function) == Record;
            let is_hit = self.roles.takes(function, Ray) && has_record && function.name != "new";
            // One that only hands the call on to another type's function has nothing to get wrong.
            let does_arithmetic = ["+", "-", "*", "/"].iter().any(|it| function.body.has(it));
            let is_of_a_tested_type = function.owner_id().is_some()
                && tested
                    .iter()
                    .any(|it| self.program.functions[*it].owner_id() == function.owner_id());
            let is_named = [SECOND_BOOK, THIRD_BOOK, OTHER_PARTS, FOG, HIERARCHY]
                .iter()
                .any(|pattern| name_matches(&name, pattern));
            let is_in_use = function.owner_id().is_none_or(|id| self.program.types[id].is_live);
            let is_new_kind = is_hit
                && does_arithmetic
                && function.receiver().is_some()
                && name_matches(&function.name, &format!("{HIT}|scatter"))
                && !is_of_a_tested_type;
            // A function such as `two_perlin_spheres` only sets up a scene.
            let is_scenery =
                !traced.contains(number) && (function.owner.is_none() || !does_arithmetic);
            (is_new_kind && is_in_use)
                || (is_named && self.program.outline[*number].has_logic && !is_scenery)
        };
        (0..self.program.functions.len())
            .filter(|number| self.program.is_live(*number) && !tested.contains(number))
            .filter(shapes_the_picture)
            .collect()
    }
}
