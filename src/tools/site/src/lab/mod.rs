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

use super::language;
use benches::{BENCHES, Bench};
use experiment::Experiment;
use raysteps::Color;
use raysteps::series::{self, Entry};
use settings::Settings;

/// A preview has one sample for a square of this many pixels each way.
const PREVIEW_BLOCK: usize = 6;

#[wasm_bindgen]
pub struct Lab {
    bench: &'static Bench,
    settings: Settings,
    experiment: Experiment,
    /// Samples are added in a step's own order, so the last pass leaves that step's very sums.
    sums: Vec<Color>,
    /// How many samples have been taken, a pixel at a time and pass after pass.
    taken: usize,
}

fn step(name: &str) -> &'static Entry {
    series::find(name).expect("a bench names only steps")
}

/// The step's settings, with the dials turned as the query says.
fn turned(bench: &Bench, step: &Entry, query: &str) -> Settings {
    let mut settings = Settings::of(step);
    for (name, value) in query.split('&').filter_map(|pair| pair.split_once('=')) {
        let dial = bench.dials.iter().find(|dial| dial.name == name);
        if let (Some(dial), Ok(value)) = (dial, value.parse())
            && dial.stops.contains(&value)
        {
            *(dial.setting)(&mut settings) = value;
        }
    }
    settings
}

#[wasm_bindgen]
impl Lab {
    /// `query` is as in an address: `depth=50&gamma=1`. A value that is not on its dial is ignored.
    pub fn open(chapter: u32, query: &str) -> Option<Lab> {
        let bench = BENCHES.iter().find(|bench| bench.chapter == chapter)?;
        let last = step(bench.steps.last()?);
        let stage = settings::stages(chapter).get(turned(bench, last, query).stage as usize);
        let start = stage.map_or(last, |name| step(name));
        let settings = turned(bench, start, query);
        let experiment = Experiment::new(start, settings);
        let sums = vec![Color::BLACK; experiment.frame.pixel_count()];
        Some(Lab { bench, settings, experiment, sums, taken: 0 })
    }

    /// The JSON that `dials.js` describes as `Panel`.
    pub fn panel(&self, tag: &str) -> String {
        let spoken = |words: &[&'static str; 2]| language(tag).pick(words[0], words[1]);
        let dials = self.bench.dials.iter().map(|dial| {
            object! {
                name: dial.name,
                label: spoken(&dial.label),
                stops: dial.stops,
                choices: dial.choices.iter().map(spoken).collect::<Vec<_>>(),
                value: *(dial.setting)(&mut { self.settings }),
                line: (dial.line)(&self.settings),
            }
        });
        let steps =
            self.bench.steps.iter().map(|name| object! { name: *name, query: self.query_of(name) });
        let frame = self.experiment.frame;
        let panel: JsonValue = object! {
            dials: dials.collect::<Vec<_>>(),
            steps: steps.collect::<Vec<_>>(),
            width: frame.width,
            height: frame.height,
            samples: frame.samples,
            pixel: &self.bench.pixel[..],
            zoom: self.bench.zoom,
            hint: spoken(&self.bench.hint),
        };
        panel.dump()
    }

    fn query_of(&self, name: &str) -> String {
        let mut settings = Settings::of(step(name));
        let pairs = self
            .bench
            .dials
            .iter()
            .map(|dial| format!("{}={}", dial.name, (dial.setting)(&mut settings)));
        pairs.collect::<Vec<_>>().join("&")
    }

    /// Takes up to this many more samples.
    pub fn advance(&mut self, count: usize) {
        let pixels = self.sums.len();
        let end =
            (pixels * self.experiment.frame.samples as usize).min(self.taken.saturating_add(count));
        for number in self.taken..end {
            let (pixel, sample) = (number % pixels, number / pixels);
            self.sums[pixel] += self.experiment.light(pixel, sample as u32);
        }
        self.taken = end;
    }

    /// How many samples every pixel has by now.
    pub fn passes(&self) -> usize {
        self.taken / self.sums.len()
    }

    /// The picture so far, as RGBA. Until each pixel has a sample, it is a coarse preview.
    pub fn picture(&self) -> Vec<u8> {
        let opaque = |light: Color| {
            let [red, green, blue] = self.experiment.bytes(light);
            [red, green, blue, 255]
        };
        if self.passes() == 0 {
            return self.preview(opaque);
        }
        let ahead = self.taken % self.sums.len();
        let mean = |(pixel, sum): (usize, &Color)| {
            *sum / (self.passes() + usize::from(pixel < ahead)) as f64
        };
        self.sums.iter().enumerate().map(mean).map(opaque).collect::<Vec<_>>().into_flattened()
    }

    fn preview(&self, opaque: impl Fn(Color) -> [u8; 4]) -> Vec<u8> {
        let width = self.experiment.frame.width as usize;
        let mut rgba = Vec::new();
        for first in (0..self.sums.len()).step_by(PREVIEW_BLOCK * width) {
            let blocks = (first..first + width).step_by(PREVIEW_BLOCK);
            let row =
                blocks.flat_map(|pixel| [opaque(self.experiment.light(pixel, 0)); PREVIEW_BLOCK]);
            rgba.extend(row.take(width).collect::<Vec<_>>().repeat(PREVIEW_BLOCK));
        }
        rgba.truncate(self.sums.len());
        rgba.into_flattened()
    }

    /// The JSON of a pixel's paths, one of them in full. A place outside the picture counts as its edge.
    pub fn side_view(&self, column: u32, row: u32, path: usize, tag: &str) -> String {
        let frame = self.experiment.frame;
        let pixel = row.min(frame.height - 1) * frame.width + column.min(frame.width - 1);
        side_view::describe(&self.experiment, pixel as usize, path, language(tag)).dump()
    }
}
