//! `reflect`, `refract` and `reflectance`, which may be methods of a material.

use super::arguments::{Argument, Arguments};
use super::finder::Finder;
use super::writer::{Answer, Language, Writer};
use crate::model::names::Kind::{Number, Ray, Record, Vector};
use crate::model::names::NORMAL;
use crate::model::words::name_matches;

impl<L: Language> Finder<'_, L> {
    pub(super) fn optics(&mut self) {
        let v = Argument::plain(Vector, "v", "v|uv|vec|vector|incoming|incident|dir|direction|ray");
        let normal = Argument::plain(Vector, "normal", NORMAL);
        let ratio = Argument::plain(Number, "ratio", "ratio|index|idx|ior|eta|etai|refraction");
        let cosine = Argument::plain(Number, "cosine", "cos|cosine");
        let [_, metal, glass] = self.roles.materials;
        for (number, function) in self.program.numbered() {
            let inputs = self.roles.kinds.inputs(function);
            let count = |kind| inputs.iter().filter(|input| **input == kind).count();
            let is_named = |pattern| name_matches(&function.name, pattern);
            let (test, arguments, material, output) = match (count(Vector), count(Number)) {
                _ if count(Ray) + count(Record) > 0 => continue,
                (0, 1..=2) if is_named("reflectance|reflectivity|schlick") => {
                    ("reflectance", vec![&cosine, &ratio], glass, Number)
                }
                (2, 0) if is_named("reflect|mirror") => {
                    ("reflect", vec![&v, &normal], metal, Vector)
                }
                (2.., 1) if is_named("refract") => {
                    ("refract", vec![&v, &normal, &ratio], glass, Vector)
                }
                _ => continue,
            };
            let mut offered =
                Arguments::of(arguments.into_iter().cloned().chain([Argument::material()]));
            let mut writer = Writer { material, ..self.writer() };
            let values = writer.call(number, &mut offered);
            let result = values.and_then(|values| writer.first_plain(&values, output));
            self.add(test, Some(number), &writer, result.map(Answer::Plain));
        }
    }
}
