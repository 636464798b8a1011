//! The function that turns a colour into three whole numbers: returned, written or printed.

use super::arguments::{Argument, Arguments};
use super::camera::camera_settings;
use super::finder::Finder;
use super::writer::Language;
use crate::model::Func;
use crate::model::names::Kind::{Count, Other, Ray, Vector};
use crate::model::words::name_matches;

impl<L: Language> Finder<'_, L> {
    pub(super) fn color_text(&mut self) {
        for (number, function) in self.program.numbered() {
            let inputs = self.roles.kinds.inputs(function);
            let scales_to_a_byte =
                |(_, own): (_, &Func)| own.body.numbers().any(|it| (255.0..=256.0).contains(&it));
            // One that is not in use may be from before the samples or the gamma, and is no loss.
            if self.program.is_live(number)
                && inputs.iter().filter(|kind| **kind == Vector).count() == 1
                && !inputs.contains(&Ray)
                && name_matches(&function.name, "color|colour|rgb|ppm|pixel|write|print")
                && self.program.with_callees(&[number]).any(scales_to_a_byte)
            {
                self.color_function(number, function);
            }
        }
    }

    fn color_function(&mut self, number: usize, function: &Func) {
        let mut offered = Arguments::of([
            Argument::plain(Vector, "color", ""),
            Argument::named(Count, "samples", "samples|spp|n|ns|count"),
        ]);
        let (mut writer, mut settings) = (self.writer(), camera_settings(true));
        // A camera may know the number of samples, and divide by it here.
        if function.receiver().is_some_and(|receiver| self.roles.kind(receiver) == Other) {
            let divides = function.body.own_fields().any(|it| name_matches(it.0, "samples|scale"));
            if let Some(samples) = settings.0.iter_mut().find(|it| it.code == "1" && divides) {
                samples.code = "samples".into();
            }
            let key = if divides { "samples" } else { "()" };
            offered.0.extend(L::set_up(&mut writer, &function.parameters[0], key, &mut settings));
            writer.is_guess |= divides && !settings.gave("samples");
        }
        let Some(text) = L::call_for_text(&mut writer, number, &mut offered) else { return };
        let is_summed = offered.gave("samples") || settings.gave("samples");
        // If it speaks of samples and is given none, it divides by a constant of its own.
        writer.is_guess |= !is_summed && function.body.has_word("samples|spp");
        let test = if is_summed { "samples_to_text" } else { "color_to_text" };
        self.add(test, Some(number), &writer, Some(text));
    }
}
