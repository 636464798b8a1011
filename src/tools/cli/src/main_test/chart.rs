//! What happens inside a pixel: where its samples go, how they are averaged, and light above 1.
//!
//! The chart has upright stripes in red and level ones in green, whose edges only jitter can soften.
//! Its blue is 1 at the top left, above 1 at the top right, and black or bright by chance below.

use raysteps::section::{GAMMA, SAMPLES};
use raysteps::{Color, say};
use raysteps_check::{Format, Picture};

use super::grid::{Grid, moves};
use super::log::{Log, median};
use super::orders::{Orders, Plane};
use super::places::Spot;
use super::subject::{Fault, Halt, Note, Runner, Subject};
use super::tone::{self, Curve, channels};
use super::viewport::Viewport;

/// A stripe's width in pixels. It is no whole number, so that edges fall on every part of a pixel.
const STRIPE: f64 = 4.3;
/// The light of a dark stripe and of a bright one.
const STRIPES: [f64; 2] = [0.1, 0.7];
/// A pixel that is this near to one of those has no edge in it, as a share of their difference.
const WITHOUT_EDGE: f64 = 0.03;
/// The width that jitter may have, in pixels. The book's is 1, and a soft filter's up to 2.
const JITTER: [f64; 2] = [0.3, 3.0];
/// The blue that half of the samples get in the chart's lower half.
const BY_CHANCE: f64 = 0.8;
/// The light of the second book's first lamp.
const LAMP: f64 = 4.0;
/// Fewer samples than this may lie on a diagonal on purpose, or be too few to count.
const LEAST_SAMPLES: u64 = 4;
/// Two offsets that differ by less than this share of their size come from one random number.
const SAME_NUMBER: f64 = 0.1;
/// A clamp to 0.99 is only a shade darker than one to 0.999.
const LEAST_WHITE: f64 = 250.0;
/// Light above this comes from a lamp, and not from rounding.
const MOST_WITHOUT_LAMP: f64 = 1.1;

/// The checks that need a sound grid.
pub struct Test<'a> {
    pub subject: &'a Subject<'a>,
    pub log: &'a Log,
    pub viewport: &'a Viewport,
    pub grid: &'a Grid,
    pub curve: Curve,
    pub samples: u64,
}

/// Whether a pixel gets its samples one after another. If not, each ray is a pixel on from the last.
pub fn samples_come_together(viewport: &Viewport, grid: &Grid, log: &Log) -> bool {
    let usual = |axis: usize| median(moves(viewport, grid, log).map(|it| it[axis]));
    (0..2).all(|axis| usual(axis).is_some_and(|it| it.abs() < 0.5))
}

impl Test<'_> {
    /// Makes each check in turn.
    pub fn check(&self, run: Runner, notes: &mut Vec<Note>) -> Result<(), Halt> {
        // A program may refuse light above 1, which the first book never has.
        let picture = match run(&self.orders(LAMP)) {
            Err(Halt::Unclear) => run(&self.orders(1.0))?,
            other => other?,
        };
        // Compression and filters spread an edge as jitter does.
        if picture.levels.len() != self.grid.size[0] * self.grid.size[1]
            || picture.format == Format::Jpeg
            || self.subject.wrapping.has_post_processing
        {
            return Err(Halt::Unclear);
        }
        self.check_average(&picture)?;
        self.check_jitter(&picture)?;
        self.check_diagonal()?;
        self.check_white(&picture, run, notes)
    }

    fn orders(&self, brightest: f64) -> Orders {
        let Grid { size, center, steps } = *self.grid;
        // An even number of cells each way puts the quarters' borders in the middle.
        let cells = size.map(|side| 2 * (side as f64 / 2.0 / STRIPE).ceil() as usize + 2);
        let half = |axis: usize| steps[axis] * (STRIPE * cells[axis] as f64 / 2.0);
        let axes = steps.map(|step| step / (STRIPE * step.length_squared()));
        let plane =
            Plane { corner: center - half(0) - half(1), axes, normal: self.viewport.forward };
        Orders::chart(plane, cells, |x, y| {
            let blues = match (x < cells[0] / 2, y < cells[1] / 2) {
                (true, true) => [1.0; 2],
                (false, true) => [brightest; 2],
                (_, false) => [0.0, BY_CHANCE],
            };
            blues.map(|blue| Color::new(STRIPES[x % 2], STRIPES[y % 2], blue))
        })
    }

    /// One channel's level in each pixel of these rows.
    fn levels(&self, picture: &Picture, channel: usize, first_row: usize) -> Vec<f64> {
        tone::pixels(picture).skip(first_row * self.grid.size[0]).map(|it| it[channel]).collect()
    }

    fn check_average(&self, picture: &Picture) -> Result<(), Halt> {
        let levels = self.levels(picture, 2, self.grid.size[1] * 2 / 3);
        let lights: Vec<f64> = levels.iter().map(|level| self.curve.light(*level)).collect();
        let mean = lights.iter().sum::<f64>() / lights.len() as f64;
        let variance =
            lights.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / lights.len() as f64;
        let (right, samples) = (BY_CHANCE / 2.0, self.samples);
        let counted = right * right / variance;
        let input = say!(
            "`ray_color` gives 0 or {BY_CHANCE} at random; samples a pixel: {samples}",
            "让 `ray_color` 随机返回 0 或 {BY_CHANCE}；每个像素采样 {samples} 次"
        );
        // Jitter that is far too wide brings in the light of the upper half, and has its own check.
        if samples < LEAST_SAMPLES || mean > 1.2 * right {
            Ok(())
        } else if counted < (samples as f64 / 3.0).min(LEAST_SAMPLES as f64) {
            Err(Halt::from(Fault {
                input,
                got: say!(
                    "as much noise as from a mean of {counted:.0}",
                    "噪点多得像是只平均了 {counted:.0} 次采样"
                ),
                expected: say!(
                    "the noise of a mean of {samples}",
                    "{samples} 次采样平均之后的噪点"
                ),
                why: say!(
                    "Every sample must count alike. Add each to the sum with `+=`, and divide once, at the end.",
                    "每次采样的分量必须相同。请用 `+=` 把它们加起来，最后只除一次。"
                ),
                spot: Spot::Sum,
                section: SAMPLES,
            }))
        } else if mean < 0.75 * right {
            Err(Halt::from(Fault {
                input,
                got: say!(
                    "pixels near the level {:.0}",
                    "像素值在 {:.0} 左右",
                    self.curve.level(mean)
                ),
                expected: say!(
                    "pixels near the level {:.0}",
                    "像素值在 {:.0} 左右",
                    self.curve.level(right)
                ),
                why: say!(
                    "Gamma is applied to each sample. Average the light first, and take the square root last.",
                    "对每次采样都做了伽马校正。请先求平均，最后再开平方。"
                ),
                spot: Spot::Output,
                section: GAMMA,
            }))
        } else {
            Ok(())
        }
    }

    /// How wide the samples of a pixel are spread along this axis, in pixels.
    ///
    /// If a share p of them lands beyond an edge, p(1 - p) adds up to a sixth of that width for each edge.
    fn jitter(&self, picture: &Picture, axis: usize) -> f64 {
        let levels = self.levels(picture, axis, 0);
        let mixing = |level: &f64| {
            let share = (self.curve.light(*level) - STRIPES[0]) / (STRIPES[1] - STRIPES[0]);
            if (WITHOUT_EDGE..1.0 - WITHOUT_EDGE).contains(&share) {
                share * (1.0 - share)
            } else {
                0.0
            }
        };
        let (edges, samples) = (levels.len() as f64 / STRIPE, self.samples as f64);
        6.0 * levels.iter().map(mixing).sum::<f64>() / edges * samples / (samples - 1.0)
    }

    fn check_jitter(&self, picture: &Picture) -> Result<(), Halt> {
        let widths = [0, 1].map(|axis| self.jitter(picture, axis));
        let is_wrong = |axis: &usize| !(JITTER[0]..=JITTER[1]).contains(&widths[*axis]);
        // Two or three samples may be meant for anything, such as the colours of a prism.
        let Some(axis) = (0..2).find(is_wrong).filter(|_| self.samples >= LEAST_SAMPLES) else {
            return Ok(());
        };
        let got = match (widths.map(|width| width < JITTER[0]), widths[axis] > JITTER[1]) {
            (_, true) => say!("they are spread over many pixels", "它们散落在许多个像素里"),
            ([true, true], _) => say!("they all go through one point", "它们都穿过同一个点"),
            ([true, false], _) => {
                say!("they do not spread from left to right", "它们在左右方向上没有散开")
            }
            _ => say!("they do not spread from top to bottom", "它们在上下方向上没有散开"),
        };
        let why = if widths[axis] > JITTER[1] {
            say!(
                "That blurs the picture. Add the random number to the column or the row before dividing by the size.",
                "这样图片会变模糊。随机数要先加到列号或行号上，再除以宽度或高度。"
            )
        } else {
            say!(
                "So edges stay jagged. Each sample needs two new random fractions, drawn inside the loop \
                 over the samples, and added to its column and its row.",
                "所以边缘仍然有锯齿。每次采样都要在采样循环里重新取两个随机小数，分别加到列号和行号上。"
            )
        };
        Err(self.jitter_fault(got, why, if axis == 0 { Spot::Across } else { Spot::Down }))
    }

    fn check_diagonal(&self) -> Result<(), Halt> {
        let moves = moves(self.viewport, self.grid, self.log);
        let inside: Vec<[f64; 2]> =
            moves.filter(|it| it[0].abs() < 2.0 && it[1].abs() < 2.0).collect();
        let size = |axis: usize| median(inside.iter().map(|it| it[axis].abs())).unwrap_or_default();
        // A move to the next pixel is off the diagonal, so it is the usual move that counts.
        let off = |sign: f64| median(inside.iter().map(|it| (it[0] - sign * it[1]).abs()));
        let is_diagonal =
            |sign| off(sign).is_some_and(|it| it < SAME_NUMBER * size(0).min(size(1)));
        if self.samples < LEAST_SAMPLES || !(is_diagonal(1.0) || is_diagonal(-1.0)) {
            return Ok(());
        }
        let got = say!("they all lie on its diagonal", "它们都落在像素的对角线上");
        let why = say!(
            "One random number is used for both directions. Draw one for the column and another for the row.",
            "两个方向用了同一个随机数。列号和行号要各取一个随机数。"
        );
        Err(self.jitter_fault(got, why, Spot::Down))
    }

    fn jitter_fault(&self, got: String, why: String, spot: Spot) -> Halt {
        let input = say!("the {} rays of one pixel", "同一个像素的 {} 条光线", self.samples);
        let expected = say!("they fill the pixel's square", "它们布满这个像素的方格");
        Fault { input, got, expected, why, spot, section: SAMPLES }.into()
    }

    /// Light of 1 or more must be written as white.
    fn check_white(
        &self,
        picture: &Picture,
        run: Runner,
        notes: &mut Vec<Note>,
    ) -> Result<(), Halt> {
        let [width, height] = self.grid.size;
        let blue_at = |x: usize| f64::from(picture.levels[height / 4 * width + x][2]);
        let fault = |light: f64, level: f64| {
            Halt::from(Fault {
                input: say!(
                    "`ray_color` gives {light} in a channel",
                    "让 `ray_color` 在某个通道上返回 {light}"
                ),
                got: say!("that channel is written as {level:.0}", "这个通道被写成了 {level:.0}"),
                expected: "255".into(),
                why: say!(
                    "Clamp each channel to at most 0.999 before it is multiplied by 256 and becomes a byte.",
                    "每个通道在乘以 256 并转成字节之前，都要先限制在 0.999 以内。"
                ),
                spot: Spot::Scale,
                section: SAMPLES,
            })
        };
        let is_clamped = |level: f64| (LEAST_WHITE..=255.0).contains(&level);
        if !is_clamped(blue_at(width / 4)) {
            return Err(fault(1.0, blue_at(width / 4)));
        }
        if self.log.colors().flat_map(channels).any(|light| light > MOST_WITHOUT_LAMP) {
            let levels = tone::pixels(&run(&Orders::flat(Color::new(LAMP, LAMP, LAMP)))?).next();
            let wrong = levels.into_iter().flatten().find(|level| !is_clamped(*level));
            return wrong.map_or(Ok(()), |level| Err(fault(LAMP, level)));
        } else if !is_clamped(blue_at(3 * width / 4)) && self.samples > 1 {
            // The book brings in the clamp together with the samples.
            let message = say!(
                "Light above 1 is not clamped. This scene has none, but a lamp would give values above 255.",
                "大于 1 的亮度没有被限制。这个场景里还用不到，但加了光源之后就会写出大于 255 的值。"
            );
            notes.push(self.subject.note(Spot::Scale, message));
        }
        Ok(())
    }
}
