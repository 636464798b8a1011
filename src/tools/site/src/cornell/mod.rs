//! The lab of the later books: the Cornell box by three ways of aiming, with the mean and the noise of each.

mod dials;
mod meter;
mod steps;
#[cfg(test)]
mod tests;

use jzon::{JsonValue, object};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::film::Film;
use crate::{dial, language};
use dials::{DIALS, Settings, WIDTH};
use meter::{Meter, Reading};
use raysteps::frame::{DEFAULT_SEED, Frame};
use raysteps::{clamped_bytes, gamma_2};
use steps::{MAINS, lights};

/// The chapter whose page has this lab.
pub const CHAPTER: u32 = 27;

/// The Cornell box, with its dials at one setting.
#[wasm_bindgen]
pub struct CornellLab {
    settings: Settings,
    film: Film,
    /// One for each step, whichever is shown, so that they can be compared.
    meters: Vec<Meter>,
}

#[wasm_bindgen]
impl CornellLab {
    /// `query` is as in an address: `aim=1&lamp=0.5`. A value that is not on its dial is ignored.
    pub fn open(query: &str) -> CornellLab {
        let settings = dial::turned(&DIALS, Settings::of_step(0), query);
        // The steps have their own depth.
        let frame = Frame {
            width: WIDTH,
            height: WIDTH,
            samples: settings.samples as u32,
            depth: 0,
            seed: DEFAULT_SEED,
        };
        let meters = MAINS.iter().map(|_| Meter::new(frame)).collect();
        CornellLab { settings, film: Film::new(frame), meters }
    }

    /// The JSON that the page's controls are made from, and that `dials.js` knows as `Panel`.
    pub fn panel(&self, tag: &str) -> String {
        let steps = MAINS.iter().enumerate().map(|(number, (name, _))| {
            object! { name: *name, query: dial::query_for(&DIALS, Settings::of_step(number)) }
        });
        let panel = object! {
            dials: dial::describe(&DIALS, self.settings, language(tag)),
            steps: steps.collect::<Vec<_>>(),
            step: MAINS[0].0,
            width: WIDTH,
            height: WIDTH,
            samples: self.settings.samples,
            hint: language(tag).pick(
                "Change the aim: the noise falls, and the mean stays. Then shrink the lamp, so that chance finds it even less often.",
                "换一种瞄准方式：噪点少了，平均亮度却不变。再把光源调小，凭运气就更难打中它了。",
            ),
        };
        panel.dump()
    }

    /// Takes up to this many more samples for the picture, and keeps the meters level with it.
    pub fn advance(&mut self, count: usize) {
        let Settings { aim, lamp, .. } = self.settings;
        self.film.advance(count, &|samples| lights(aim as usize, lamp, samples));
        for (step, meter) in self.meters.iter_mut().enumerate() {
            while (meter.passes as usize) < self.film.passes() {
                meter.advance(&|samples| lights(step, lamp, samples));
            }
        }
    }

    /// How many samples every pixel has by now.
    pub fn passes(&self) -> usize {
        self.film.passes()
    }

    /// The picture so far, as RGBA.
    pub fn picture(&self) -> Vec<u8> {
        let Settings { aim, lamp, .. } = self.settings;
        self.film.picture(&|samples| lights(aim as usize, lamp, samples), &|light| {
            clamped_bytes(gamma_2(light))
        })
    }

    /// The JSON of each way's `Reading`, as `cornell-lab.js` describes it.
    pub fn readings(&self) -> String {
        let described =
            |Reading { mean, margin, noise }| object! { mean: mean, margin: margin, noise: noise };
        let readings = self.meters.iter().map(|meter| meter.reading().map(described));
        JsonValue::from(readings.collect::<Vec<_>>()).dump()
    }
}
