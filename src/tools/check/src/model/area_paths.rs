//! A render with its colours left out.
//!
//! Paths that bounce off the same spheres equally often differ only in where they end. Kept apart by
//! that, one render serves every albedo, sky colour and tone.

use super::path::{Bounces, Ending, Path};
use super::program::Program;
use super::random_numbers::{SAMPLES, sample};
use super::view::View;
use raysteps::Color;

/// With no bounces there is no noise, and this many samples cover an area.
const MOST_FLAT_SAMPLES: usize = 128;
/// An area is open sky if its first samples are: one in so many, but this many at least.
const SKY_SAMPLES: (usize, usize) = (4, 16);
/// An area belongs to whatever this share of it shows.
const PURE: f64 = 0.9;
/// How much a path that no sample took may differ from the others in its light.
const RARE_LIGHT: f64 = 0.25;
/// The light of the final scene's small spheres and their ground, and how far off that may be.
const CLUTTER_LIGHT: f64 = 0.22;
const CLUTTER_DOUBT: f64 = 0.2;

/// A rectangle of the picture to be rendered as one.
#[derive(Clone, Copy)]
pub struct Area {
    pub corner: [f64; 2],
    pub size: [f64; 2],
    /// Picks its run of samples.
    pub seed: usize,
}

/// What the camera sees in an area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Region {
    Sky,
    Sphere(usize),
    /// More than one thing.
    Outline,
    Clutter,
}

/// A render's mean light over an area.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub light: Color,
    /// The variance that this mean would have if the samples were random.
    pub variance: Color,
    /// The light of an event that is too rare for its samples to have met.
    pub unsampled: f64,
    /// How much of the light is only guessed.
    pub doubt: f64,
}

/// The paths of an area that have the same bounces and the same kind of ending.
struct Bundle {
    bounces: Bounces,
    count: f64,
    /// The sum of their endings.
    ending: Ending,
}

/// The paths of one area.
pub struct Transport {
    bundles: Vec<Bundle>,
    samples: f64,
    /// How many rays it took.
    pub rays: usize,
    pub region: Region,
    /// In green: the square of how far the second half of the samples moved the mean, and what that
    /// would be on average for random ones. Together they show what spreading them evenly has gained.
    pub split_half: [f64; 2],
}

impl Area {
    fn place(&self, number: usize) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + sample(number).place[axis] * self.size[axis])
    }
}

impl Transport {
    pub fn trace(
        program: &Program,
        view: &View,
        attenuations: &[Color],
        area: &Area,
        samples: usize,
    ) -> Transport {
        let samples = if program.bounces() { samples } else { samples.min(MOST_FLAT_SAMPLES) };
        let mut transport = Transport {
            bundles: Vec::new(),
            samples: 0.0,
            rays: 0,
            region: Region::Sky,
            split_half: [0.0; 2],
        };
        let mut halfway = None;
        let mut seen: Vec<(Region, f64)> = Vec::new();
        let enough_sky = (samples / SKY_SAMPLES.0).max(SKY_SAMPLES.1);
        for (done, number) in (area.seed % SAMPLES * samples..).take(samples).enumerate() {
            if done == enough_sky && matches!(seen[..], [(Region::Sky, _)]) {
                break;
            }
            if done == samples / 2 {
                halfway = Some(transport.estimate(program, attenuations));
            }
            let path = program.path(view, area.place(number), number);
            let region = match (path.first, path.ending) {
                (Some(sphere), _) => Region::Sphere(sphere),
                (None, Ending::Clutter) => Region::Clutter,
                (None, _) => Region::Sky,
            };
            match seen.iter_mut().find(|(known, _)| *known == region) {
                Some((_, count)) => *count += 1.0,
                None => seen.push((region, 1.0)),
            }
            transport.rays += path.rays;
            transport.add(path, program.tone.clips);
        }
        if let Some(halfway) = halfway {
            let whole = transport.estimate(program, attenuations);
            transport.split_half = [(whole.light.y - halfway.light.y).powi(2), whole.variance.y];
        }
        let pure = seen.iter().find(|(_, count)| *count >= PURE * transport.samples);
        transport.region = pure.map_or(Region::Outline, |(region, _)| *region);
        transport
    }

    fn add(&mut self, Path { bounces, mut ending, .. }: Path, clips: bool) {
        if let Ending::Color(color) = &mut ending {
            // A colour that is shown as it is, is about the same all over a pixel.
            let [red, green, blue] = color.to_array().map(|light| match light {
                _ if light.is_nan() => 0.0,
                _ if clips && bounces == Bounces::default() => light.clamp(0.0, 1.0),
                _ => light,
            });
            *color = Color::new(red, green, blue);
        }
        self.samples += 1.0;
        for bundle in self.bundles.iter_mut().filter(|bundle| bundle.bounces == bounces) {
            match (&mut bundle.ending, ending) {
                (Ending::Sky(sum), Ending::Sky(t)) => *sum += t,
                (Ending::Color(sum), Ending::Color(color)) => *sum += color,
                (Ending::Clutter, Ending::Clutter) => {}
                _ => continue,
            }
            bundle.count += 1.0;
            return;
        }
        self.bundles.push(Bundle { bounces, count: 1.0, ending });
    }

    /// The light, in the colours of this program, whose `attenuations` these are.
    pub fn estimate(&self, program: &Program, attenuations: &[Color]) -> Estimate {
        let (mut light, mut squares, mut doubt) = (Color::BLACK, Color::BLACK, 0.0);
        for Bundle { bounces, count, ending } in &self.bundles {
            let (kept, share) = (bounces.attenuation(attenuations), count / self.samples);
            let source = match *ending {
                Ending::Sky(sum) => program.sky(sum / count),
                Ending::Color(sum) => (1.0 / count) * sum,
                Ending::Clutter => {
                    doubt += share * CLUTTER_DOUBT * kept.x.max(kept.y).max(kept.z);
                    CLUTTER_LIGHT * Color::WHITE
                }
            };
            let each = program.tone.summand(kept * source);
            light += share * each;
            squares += share * each * each;
        }
        let variance = (squares - light * light) / self.samples;
        Estimate { light, variance, unsampled: RARE_LIGHT / self.samples, doubt }
    }
}
