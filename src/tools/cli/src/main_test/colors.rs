//! The sum, its divisor, gamma and bytes: when every ray has one colour, so must every pixel.

use raysteps::section::{PPM, SAMPLES};
use raysteps::{Color, say};
use raysteps_check::Picture;
use raysteps_probe::Function::RayColor;

use super::flat_picture::{FlatPicture, GIVEN, is_unscaled, usual_pixel};
use super::log::{Log, median};
use super::places::Spot;
use super::subject::{Halt, Note, Runner, Subject};
use super::tone::{self, Curve, Levels, are_close, pixels};
use crate::find::FIRST_WITH_BOUNCE;

/// A `ray_color` whose colours are mostly above this works from 0 to 255, and not from 0 to 1.
const MOST_USUAL_LIGHT: f64 = 2.0;
/// Dithering moves a pixel by no more levels than this.
const MOST_DITHER: f64 = 4.0;

/// The curve with which the program writes light.
pub fn check(
    subject: &Subject,
    picture: &Picture,
    log: &Log,
    samples: u64,
    run: Runner,
) -> Result<Curve, Halt> {
    let test = FlatPicture {
        subject,
        picture,
        levels: usual_pixel(picture),
        slack: tone::slack(picture),
        samples,
    };
    let brightest = |color: Color| color.x.max(color.y).max(color.z);
    let may_be_meant = subject.wrapping.has_post_processing
        || (!subject.has_passed(RayColor)
            && median(log.colors().map(brightest)).is_none_or(|it| it > MOST_USUAL_LIGHT));
    match test.check(run) {
        Err(Halt::Fault(_)) if may_be_meant || test.is_due_to_fewer_samples(run)? => {
            Err(Halt::Unclear)
        }
        other => other,
    }
}

/// What may be meant, but often is not.
pub fn notes(subject: &Subject, curve: Curve, samples: u64) -> Vec<Note> {
    let mut notes = Vec::new();
    if curve.gamma() == 1.0
        && subject.plan.shading >= FIRST_WITH_BOUNCE
        && subject.has_passed(RayColor)
    {
        let message = say!(
            "Colours are written with no gamma, so the picture is darker than the book's. Take the \
             square root of each channel before it becomes a byte.",
            "输出颜色时没有做伽马校正，所以图片比书里的暗。每个通道转成字节之前，请先开平方。"
        );
        notes.push(subject.note(Spot::Output, message));
    }
    let meant = subject.declared_samples.iter().min().copied();
    let asked = subject.lowered_samples.into_iter().chain(meant).min();
    if let Some(meant) = meant.filter(|_| asked.is_some_and(|it| 2 * samples <= u64::from(it))) {
        let message = say!(
            "Your code asks for {meant} samples a pixel, but the number that it takes is {samples}.",
            "代码里写的是每个像素采样 {meant} 次，实际却只采样了 {samples} 次。"
        );
        notes.push(subject.note(Spot::SampleCount, message));
    }
    notes
}

impl FlatPicture<'_> {
    fn check(&self, run: Runner) -> Result<Curve, Halt> {
        if is_unscaled(self.picture) {
            return Err(self.explain_unscaled(run)?);
        }
        // The square root of a negative sum is no number, and so is like no other.
        if !self.levels.iter().any(|level| level.is_nan()) {
            self.check_that_all_are_alike()?;
        }
        match Curve::correct_for(GIVEN, self.levels, self.slack) {
            Some(curve) => self.check_the_last_sample(curve).map(|()| curve),
            None => Err(self.explain(run)?),
        }
    }

    fn check_that_all_are_alike(&self) -> Result<(), Halt> {
        let (width, height) = (self.picture.width, self.picture.height);
        let all: Vec<Levels> = pixels(self.picture).collect();
        let is_right = |levels: Levels| Curve::correct_for(GIVEN, levels, self.slack).is_some();
        let unlike = |slack: f64| all.iter().filter(move |it| !are_close(**it, self.levels, slack));

        // The first pixel to be drawn is a corner, and has nothing left over from another.
        let corners = [0, width - 1, all.len() - width, all.len() - 1].map(|at| all[at]);
        let is_first = |it: &Levels| is_right(*it) && *it != self.levels;
        let is_rest_alike = unlike(0.0).count() <= width.max(height);
        if let Some(first) = corners.into_iter().find(is_first)
            && self.levels != [0.0; 3]
            && (is_rest_alike || !are_close(first, self.levels, MOST_DITHER))
            && first.iter().sum::<f64>() != self.levels.iter().sum::<f64>()
        {
            let [first, later] = [first, self.levels].map(tone::shown);
            let got = say!(
                "the first pixel is {first}, but later ones are {later}",
                "第一个像素是 {first}，后面的却是 {later}"
            );
            let why = say!(
                "Something is left over from the pixel before. Set the sum back to 0 for each pixel.",
                "上一个像素的颜色留了下来。每个像素开始时都要把和清零。"
            );
            return Err(self.fault_with(got, why, Spot::Sum, SAMPLES));
        }

        let black = all.iter().filter(|it| **it == [0.0; 3]).count();
        let right = all.iter().filter(|it| **it != [0.0; 3] && is_right(**it)).count();
        if right > 0 && black >= width.min(height) && right + black == all.len() {
            let at = all.iter().position(|it| *it == [0.0; 3]).unwrap_or_default();
            let (column, row) = (at % width, at / width);
            let got = say!(
                "{black} pixels stay black, the first in column {column} of row {row}",
                "有 {black} 个像素仍是黑的，第一个在第 {row} 行第 {column} 列"
            );
            let why = say!(
                "The loops must reach every pixel, and store each in its own place: row × width + column.",
                "循环必须走遍每个像素，并把它存到自己的位置上：行号 × 宽度 + 列号。"
            );
            let spot =
                if black.is_multiple_of(width) && column == 0 { Spot::Rows } else { Spot::Columns };
            return Err(self.fault_with(got, why, spot, PPM));
        }
        if unlike(MOST_DITHER + self.slack).count() > 0 { Err(Halt::Unclear) } else { Ok(()) }
    }

    /// One sample too many or too few changes less than rounding does, so the count must show it too.
    fn check_the_last_sample(&self, curve: Curve) -> Result<(), Halt> {
        let explains = |divisor: &u64| {
            let wrong = curve.levels(GIVEN * (self.samples as f64 / *divisor as f64));
            divisor.abs_diff(self.samples) == 1
                && wrong == self.levels
                && wrong != curve.levels(GIVEN)
        };
        match self.subject.sample_counts().map(u64::from).find(explains) {
            Some(divisor) => Err(self.wrong_divisor(divisor as f64)),
            None => Ok(()),
        }
    }

    /// A divisor that is written out a second time has not been lowered along with the count.
    fn is_due_to_fewer_samples(&self, run: Runner) -> Result<bool, Halt> {
        let lowered = self.subject.lowered_samples.unwrap_or(u32::MAX);
        for count in self.subject.declared_samples.iter().filter(|count| **count > lowered) {
            if self.is_right_with(f64::from(*count) / self.samples as f64, run)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
