//! The ray: its constructor, its getters, and its point at `t`.

use super::arguments::{Argument, Arguments};
use super::finder::Finder;
use super::writer::{Answer, Language};
use crate::model::Ty;
use crate::model::names::Kind::{Count, Number, Ray, Vector};
use crate::model::names::{DIRECTION, ORIGIN};
use crate::model::words::{name_is, name_matches};

impl<L: Language> Finder<'_, L> {
    pub(super) fn rays(&mut self) {
        for found in &self.program.types {
            if self.roles.kind(&found.ty) == Ray {
                self.ray_type(&found.ty);
            }
        }
    }

    fn ray_type(&mut self, ty: &Ty) {
        let line = Argument::plain(Ray, "line", "");
        let tested = self.round_trip("ray", &line, ty);
        for (number, function) in self.program.numbered().filter(|it| !tested.contains(&it.0)) {
            let is_about_it = function.parameters.iter().any(|it| it.ty.core().id() == ty.id())
                && function.owner.as_ref().is_none_or(|owner| owner.id() == ty.id());
            if !is_about_it
                || self.output(function) != Vector
                || function.output.optional().is_some()
            {
                continue;
            }
            let part = [ORIGIN, DIRECTION].iter().position(|names| name_is(&function.name, names));
            let is_named_at = name_matches(&function.name, "at");
            let kinds: Vec<_> =
                function.parameters.iter().map(|it| self.roles.kind(&it.ty)).collect();
            match (&kinds[..], part) {
                ([Ray], Some(part)) if function.receiver().is_some() => {
                    self.ray_getter(number, part)
                }
                // A `t` that is an integer is a slip, if the name shows that this is the function.
                ([Ray, t], _) if *t == Number || (*t == Count && is_named_at) => {
                    let offered = Arguments::of([line.clone(), Argument::plain(Number, "t", "t")]);
                    let is_guess = function.owner.is_none() && !is_named_at;
                    self.add_plain_call("ray_at", number, offered, is_guess);
                }
                _ => {}
            }
        }
    }

    /// `part` is 0 for the origin, and 1 for the direction.
    fn ray_getter(&mut self, getter: usize, part: usize) {
        let mut writer = self.writer();
        let values = writer.call(getter, &mut Arguments::of([Argument::plain(Ray, "line", "")]));
        let answer = values.and_then(|values| {
            let mut parts = ["line.origin", "line.direction"].map(String::from);
            parts[part] = writer.first_plain(&values, Vector)?;
            Some(Answer::Ray(parts))
        });
        self.add("ray", Some(getter), &writer, answer);
    }
}
