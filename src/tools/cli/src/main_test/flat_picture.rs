//! The picture that a program draws when every ray has one colour, and the reports on it.

use raysteps::section::{SAMPLES, Section};
use raysteps::{Color, say};
use raysteps_check::{Kind, Picture};

use super::log::{self, median};
use super::orders::Orders;
use super::places::Spot;
use super::subject::{Fault, Halt, Runner, Subject};
use super::tone::{self, Curve, Levels, pixels};

/// With gamma 2, each channel lies just under the next level. Every usual way of rounding then gives
/// 220 170 130, and a sum that is a fraction of a percent too large does not.
pub const GIVEN: Color = Color::new(just_under(221.0), just_under(171.0), just_under(131.0));

const fn just_under(level: f64) -> f64 {
    let root = (level - 0.01) / 256.0;
    root * root
}

/// A program's picture of [`GIVEN`].
pub struct FlatPicture<'a> {
    pub subject: &'a Subject<'a>,
    pub picture: &'a Picture,
    /// Its usual pixel.
    pub levels: Levels,
    /// By how many levels a correct one may be off.
    pub slack: f64,
    pub samples: u64,
}

/// The middle value of each channel.
pub fn usual_pixel(picture: &Picture) -> Levels {
    [0, 1, 2].map(|channel| median(pixels(picture).map(|it| it[channel])).unwrap_or(f64::NAN))
}

/// Whether its values are all 0 or 1, as when they were never multiplied by 255.999.
pub fn is_unscaled(picture: &Picture) -> bool {
    picture.findings.iter().any(|it| matches!(it.kind, Kind::NotScaled(_)))
}

impl FlatPicture<'_> {
    /// A fault that every pixel shows.
    pub fn fault(&self, why: String, spot: Spot, section: Section) -> Halt {
        let got = if is_unscaled(self.picture) {
            say!("no value is above 1", "没有哪个值大于 1")
        } else {
            say!("each pixel is {}", "每个像素都是 {}", tone::shown(self.levels))
        };
        self.fault_with(got, why, spot, section)
    }

    /// A fault that shows in this way.
    pub fn fault_with(&self, got: String, why: String, spot: Spot, section: Section) -> Halt {
        let (given, samples) = (log::shown(GIVEN), self.samples);
        let [root, plain] =
            [Curve::SQUARE_ROOT, Curve::Gamma(1.0)].map(|it| tone::shown(it.levels(GIVEN)));
        let input = say!(
            "`ray_color` gives {given} for every ray; samples a pixel: {samples}",
            "让 `ray_color` 对每条光线都返回 {given}；每个像素采样 {samples} 次"
        );
        let expected = say!(
            "each pixel is {root} with gamma 2, or {plain} with no gamma",
            "伽马为 2 时每个像素都是 {root}，不做伽马校正时是 {plain}"
        );
        Fault { input, got, expected, why, spot, section }.into()
    }

    /// The fault of a sum that seems to be divided by this.
    pub fn wrong_divisor(&self, divisor: f64) -> Halt {
        let samples = self.samples;
        // Fewer samples may no longer divide evenly among threads, or the count may be in two places.
        if self.subject.lowered_samples.is_some_and(|count| samples.abs_diff(count.into()) > 1) {
            return Halt::Unclear;
        }
        if (divisor - samples as f64).abs() <= 1.0 {
            let why = say!(
                "The loop takes {samples} samples, but their sum is divided by {divisor}. Look at where \
                 the loop starts, and at `<` and `<=`.",
                "循环采样了 {samples} 次，求和之后却除以了 {divisor}。请看看循环从几开始，以及用的是 `<` 还是 `<=`。"
            );
            return self.fault(why, Spot::SampleLoop, SAMPLES);
        }
        let why = say!(
            "It is as if the sum were divided by {divisor} and not by {samples}. If the divisor is \
             right, look at the factor 255.999.",
            "这相当于把和除以了 {divisor}，而不是 {samples}。如果除数没错，请检查 255.999 这个系数。"
        );
        self.fault(why, Spot::Divisor, SAMPLES)
    }

    /// Whether the picture is right if `ray_color` gives so many times the light.
    pub fn is_right_with(&self, gain: f64, run: Runner) -> Result<bool, Halt> {
        let picture = run(&Orders::flat(GIVEN * gain))?;
        let (levels, slack) = (usual_pixel(&picture), tone::slack(&picture));
        Ok(!is_unscaled(&picture) && Curve::usual().any(|it| it.gives(GIVEN, levels, slack)))
    }
}
