//! The paths through one rectangle of the picture, traced once and coloured later.
//!
//! Paths are grouped by how often they bounce off each sphere. A group's colour can be multiplied
//! in afterwards, so one render serves every albedo, sky colour and tone.

use super::path::{BounceCounts, Ending, Path};
use super::program::Program;
use super::random_numbers::{SAMPLES, sample};
use super::view::View;
use raysteps::Color;

/// With no bounces there is no noise, and this many samples cover an area.
const MOST_FLAT_SAMPLES: usize = 128;
/// An area is open sky if its first samples all are: one in so many, but this many at least.
const SKY_ONE_IN: usize = 4;
const LEAST_SKY_SAMPLES: usize = 16;
/// An area belongs to whatever this share of it shows.
const PURE: f64 = 0.9;
/// How much a path that no sample took may differ from the others in its light.
const RARE_LIGHT: f64 = 0.25;
/// The light of the final scene's small spheres and their ground, and how far off that may be.
const SMALL_SPHERES_LIGHT: f64 = 0.22;
const SMALL_SPHERES_UNCERTAINTY: f64 = 0.2;

/// A rectangle of the picture to be rendered as one.
#[derive(Clone, Copy)]
pub struct Area {
    pub corner: [f64; 2],
    pub size: [f64; 2],
    /// Picks which run of samples the area uses.
    pub seed: usize,
}

/// What the camera sees in an area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SceneRegion {
    Sky,
    Sphere(usize),
    /// More than one thing.
    Outline,
    SmallSpheres,
}

/// A render's mean light over an area.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub light: Color,
    /// The variance that this mean would have if the samples were random.
    pub variance: Color,
    /// The light of an event that is too rare for its samples to have met.
    pub unsampled: f64,
    /// How much of the light is guessed, because it comes from among the small spheres.
    pub uncertainty: f64,
}

/// The paths of an area that have the same bounces and the same kind of ending.
struct PathGroup {
    bounces: BounceCounts,
    count: f64,
    /// The sum of their endings.
    ending: Ending,
}

/// The paths of one area.
pub struct AreaPaths {
    groups: Vec<PathGroup>,
    samples: f64,
    /// How many rays it took.
    pub rays: usize,
    pub region: SceneRegion,
    /// In green: the squared change in the mean over the second half of the samples, and what
    /// random samples would give on average. Their ratio is what even spreading leaves of the
    /// noise.
    pub split_half: [f64; 2],
}

impl Area {
    fn place(&self, number: usize) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + sample(number).place[axis] * self.size[axis])
    }
}

impl AreaPaths {
    pub fn trace(
        program: &Program,
        view: &View,
        attenuations: &[Color],
        area: &Area,
        samples: usize,
    ) -> AreaPaths {
        let samples = if program.bounces() { samples } else { samples.min(MOST_FLAT_SAMPLES) };
        let mut paths = AreaPaths {
            groups: Vec::new(),
            samples: 0.0,
            rays: 0,
            region: SceneRegion::Sky,
            split_half: [0.0; 2],
        };
        let mut halfway = None;
        let mut seen: Vec<(SceneRegion, f64)> = Vec::new();
        let enough_sky = (samples / SKY_ONE_IN).max(LEAST_SKY_SAMPLES);
        for (done, number) in (area.seed % SAMPLES * samples..).take(samples).enumerate() {
            if done == enough_sky && matches!(seen[..], [(SceneRegion::Sky, _)]) {
                break;
            }
            if done == samples / 2 {
                halfway = Some(paths.estimate(program, attenuations));
            }
            let path = program.path(view, area.place(number), number);
            let region = match (path.first, path.ending) {
                (Some(sphere), _) => SceneRegion::Sphere(sphere),
                (None, Ending::SmallSpheres) => SceneRegion::SmallSpheres,
                (None, _) => SceneRegion::Sky,
            };
            match seen.iter_mut().find(|(known, _)| *known == region) {
                Some((_, count)) => *count += 1.0,
                None => seen.push((region, 1.0)),
            }
            paths.rays += path.rays;
            paths.add(path, program.tone.clips);
        }
        if let Some(halfway) = halfway {
            let whole = paths.estimate(program, attenuations);
            paths.split_half = [(whole.light.y - halfway.light.y).powi(2), whole.variance.y];
        }
        let pure = seen.iter().find(|(_, count)| *count >= PURE * paths.samples);
        paths.region = pure.map_or(SceneRegion::Outline, |(region, _)| *region);
        paths
    }

    fn add(&mut self, Path { bounces, mut ending, .. }: Path, clips: bool) {
        if let Ending::Color(color) = &mut ending {
            // A colour with no bounce is about even over a pixel, so each sample can be clipped.
            let [red, green, blue] = color.to_array().map(|light| match light {
                _ if light.is_nan() => 0.0,
                _ if clips && bounces == BounceCounts::default() => light.clamp(0.0, 1.0),
                _ => light,
            });
            *color = Color::new(red, green, blue);
        }
        self.samples += 1.0;
        for group in self.groups.iter_mut().filter(|group| group.bounces == bounces) {
            match (&mut group.ending, ending) {
                (Ending::Sky(sum), Ending::Sky(t)) => *sum += t,
                (Ending::Color(sum), Ending::Color(color)) => *sum += color,
                (Ending::SmallSpheres, Ending::SmallSpheres) => {}
                _ => continue,
            }
            group.count += 1.0;
            return;
        }
        self.groups.push(PathGroup { bounces, count: 1.0, ending });
    }

    /// The area's mean light in this program's colours. `attenuations` must be the program's own.
    pub fn estimate(&self, program: &Program, attenuations: &[Color]) -> Estimate {
        let (mut light, mut squares, mut uncertainty) = (Color::BLACK, Color::BLACK, 0.0);
        for PathGroup { bounces, count, ending } in &self.groups {
            let (throughput, share) = (bounces.attenuation(attenuations), count / self.samples);
            let source = match *ending {
                Ending::Sky(sum) => program.sky(sum / count),
                Ending::Color(sum) => (1.0 / count) * sum,
                Ending::SmallSpheres => {
                    uncertainty += share
                        * SMALL_SPHERES_UNCERTAINTY
                        * throughput.x.max(throughput.y).max(throughput.z);
                    SMALL_SPHERES_LIGHT * Color::WHITE
                }
            };
            let each = program.tone.term_in_sum(throughput * source);
            light += share * each;
            squares += share * each * each;
        }
        let variance = (squares - light * light) / self.samples;
        Estimate { light, variance, unsampled: RARE_LIGHT / self.samples, uncertainty }
    }
}
