//! The lab: a step's picture, rendered a little at a time, under dials that can be turned.

mod benches;
mod dials;
mod experiment;
mod section;
mod settings;
mod side_view;
mod steps;
mod story;
#[cfg(test)]
mod tests;

use jzon::{JsonValue, object};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::film::Film;
use crate::{dial, language};
use benches::{BENCHES, Bench};
use experiment::Experiment;
use raysteps::series::{self, Entry};
use settings::Settings;

/// One of the first book's labs, with its dials at one setting.
#[wasm_bindgen]
pub struct Lab {
    bench: &'static Bench,
    settings: Settings,
    experiment: Experiment,
    film: Film,
}

fn step(name: &str) -> &'static Entry {
    series::find(name).expect("a bench names only steps")
}

#[wasm_bindgen]
impl Lab {
    /// `query` is as in an address: `depth=50&gamma=1`. A value that is not on its dial is ignored.
    pub fn open(chapter: u32, query: &str) -> Option<Lab> {
        let bench = BENCHES.iter().find(|bench| bench.chapter == chapter)?;
        let last = step(bench.steps.last()?);
        let turned = |step| dial::turned(bench.dials, Settings::of(step), query);
        let stage = settings::stages(chapter).get(turned(last).stage as usize);
        let start = stage.map_or(last, |name| step(name));
        let settings = turned(start);
        let experiment = Experiment::new(start, settings);
        let film = Film::new(experiment.frame);
        Some(Lab { bench, settings, experiment, film })
    }

    /// The JSON that the page's controls are made from, and that `dials.js` knows as `Panel`.
    pub fn panel(&self, tag: &str) -> String {
        let steps =
            self.bench.steps.iter().map(|name| object! { name: *name, query: self.query_of(name) });
        let (frame, [english, chinese]) = (self.experiment.frame, self.bench.hint);
        let panel: JsonValue = object! {
            dials: dial::describe(self.bench.dials, self.settings, language(tag)),
            steps: steps.collect::<Vec<_>>(),
            step: self.bench.steps[self.bench.steps.len() - 1],
            width: frame.width,
            height: frame.height,
            samples: frame.samples,
            pixel: &self.bench.pixel[..],
            zoom: self.bench.zoom,
            hint: language(tag).pick(english, chinese),
        };
        panel.dump()
    }

    fn query_of(&self, name: &str) -> String {
        dial::query_for(self.bench.dials, Settings::of(step(name)))
    }

    /// Takes up to this many more samples.
    pub fn advance(&mut self, count: usize) {
        self.film.advance(count, &|samples| self.experiment.lights(samples));
    }

    /// How many samples every pixel has by now.
    pub fn passes(&self) -> usize {
        self.film.passes()
    }

    /// The picture so far, as RGBA.
    pub fn picture(&self) -> Vec<u8> {
        let experiment = &self.experiment;
        self.film.picture(&|samples| experiment.lights(samples), &|light| experiment.bytes(light))
    }

    /// The JSON of a pixel's paths, one of them in full. A place outside the picture counts as its edge.
    pub fn side_view(&self, column: u32, row: u32, path: usize, tag: &str) -> String {
        let frame = self.experiment.frame;
        let pixel = row.min(frame.height - 1) * frame.width + column.min(frame.width - 1);
        side_view::describe(&self.experiment, pixel as usize, path, language(tag)).dump()
    }
}
