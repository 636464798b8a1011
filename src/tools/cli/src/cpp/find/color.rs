//! The function that turns a colour into three whole numbers: written, printed or returned.

use super::finder::Finder;
use crate::cpp::call::{Given, Pool};
use crate::cpp::source::Func;
use crate::model::names::Kind::{Count, Ray, Text, Vector};
use crate::model::words::says;

const SAMPLES: &str = "samples|spp|n|ns|count";

impl Finder<'_> {
    pub(super) fn color_text(&mut self) {
        for (number, function) in self.source.numbered() {
            let vectors = self.cast.inputs(function).into_iter().filter(|kind| *kind == Vector);
            let scales = |own: &Func| {
                let mut numbers = own.body.tokens.iter().filter_map(|token| token.number());
                numbers.any(|number| (255.0..=256.0).contains(&number))
            };
            // What is not in use may be from before the samples or the gamma, and is no loss.
            if vectors.count() == 1
                && self.is_live(number)
                && says(&function.name, "color|colour|rgb|ppm|pixel|write|print")
                && !self.cast.takes(function, Ray)
                && (function.body.has("<<") || function.body.says("printf|string"))
                && self.with_callees(&[number]).into_iter().any(scales)
            {
                self.color_function(number, function);
            }
        }
    }

    fn color_function(&mut self, number: usize, function: &Func) {
        let is_summed = function.parameters.iter().any(|slot| says(&slot.name, SAMPLES));
        let test = if is_summed { "samples_to_text" } else { "color_to_text" };
        self.add(test, number, |_, writer| {
            let color = Given::plain(Vector, "color", "");
            let mut pool = Pool::of([color, Given::named(Count, "samples", SAMPLES)]);
            let values = writer.call(number, &mut pool)?;
            Some(Vec::from_iter(writer.plain_of(&values, Text)))
        })
        // Then it divides by a constant of its own.
        .is_guess_if(!is_summed && function.body.says("samples|spp"));
    }
}
