//! Names the slip behind a picture that is all of one wrong colour. Many slips give black or white, so
//! each is named only if the program draws the right picture from a colour that makes up for it.

use raysteps::section::{GAMMA, PPM, SAMPLES};
use raysteps::{Color, say};

use super::flat_picture::{FlatPicture, GIVEN, usual_pixel};
use super::orders::Orders;
use super::places::Spot;
use super::subject::{Halt, Runner};
use super::tone::{Curve, Levels, channels, pixels};

/// A picture is drawn again with this share of the light, so that nothing is clamped.
const DIMMED: f64 = 0.1;
/// A level that is off by more than this has more behind it than rounding or dithering.
const CLEARLY_OFF: f64 = 8.0;
/// A gamma outside these has been applied twice, or the wrong way round.
const CHOSEN_GAMMAS: [f64; 2] = [0.7, 3.5];

impl FlatPicture<'_> {
    /// The fault, or [`Halt::Unclear`].
    pub fn explain(&self, run: Runner) -> Result<Halt, Halt> {
        let with_less = usual_pixel(&run(&Orders::flat(GIVEN * DIMMED))?);
        let samples = self.samples as f64;
        let factor = self.factor(with_less);
        let is_near = |wanted: f64| factor.is_none_or(|it| (it / wanted).ln().abs() < 0.3);
        if samples > 1.0 && is_near(samples) && self.is_right_with(1.0 / samples, run)? {
            let why = say!(
                "The sum of the samples is never divided by their number.",
                "各次采样的和没有除以采样数。"
            );
            Ok(self.fault(why, Spot::Divisor, SAMPLES))
        } else if samples > 1.0 && is_near(1.0 / samples) && self.is_right_with(samples, run)? {
            self.too_dark_by_the_count(run)
        } else if samples > 1.0
            && is_near(samples * samples)
            && self.is_right_with(1.0 / (samples * samples), run)?
        {
            let why = say!(
                "The sum is multiplied by the number of samples, and not divided by it.",
                "和被乘以了采样数，而不是除以采样数。"
            );
            Ok(self.fault(why, Spot::Divisor, SAMPLES))
        } else if let Some(factor) = factor {
            Ok(self.wrong_divisor(self.divisor(factor)))
        } else if let Some(halt) = self.wrong_gamma(with_less).or_else(|| self.wrong_channels()) {
            Ok(halt)
        } else if self.is_right_with(-1.0, run)? {
            let why = say!(
                "The samples are taken away from the sum, and not added to it.",
                "采样是从和里减掉的，而不是加上去的。"
            );
            Ok(self.fault(why, Spot::Sum, SAMPLES))
        } else {
            self.ignores_the_color(with_less, run)
        }
    }

    /// For a picture whose values are all 0 or 1. A colour that is far too dark gives one too.
    pub fn explain_unscaled(&self, run: Runner) -> Result<Halt, Halt> {
        if self.samples > 1 && self.is_right_with(self.samples as f64, run)? {
            return self.too_dark_by_the_count(run);
        }
        let why = say!(
            "A channel from 0 to 1 must be multiplied by 255.999 before it becomes a whole number.",
            "通道的值在 0 到 1 之间，必须先乘以 255.999，再转成整数。"
        );
        Ok(self.fault(why, Spot::Scale, PPM))
    }

    /// A count that the code names, if it explains the picture as well as any.
    fn divisor(&self, factor: f64) -> f64 {
        let samples = self.samples as f64;
        let explains = |count: &f64| {
            Curve::usual().any(|it| it.gives(GIVEN * (samples / count), self.levels, self.slack))
        };
        let named = (self.subject.sample_counts().map(f64::from))
            .find(|count| explains(count) && (count * factor / samples - 1.0).abs() < 0.1);
        // Two digits are all that one level can show.
        named.unwrap_or_else(|| format!("{:.1e}", samples / factor).parse().unwrap_or_default())
    }

    fn ignores_the_color(&self, with_less: Levels, run: Runner) -> Result<Halt, Halt> {
        let with_none = usual_pixel(&run(&Orders::flat(Color::BLACK))?);
        let is_extreme = |level: &f64| *level <= 1.0 || *level == 255.0;
        let (why, spot, section) = if [self.levels, with_less, with_none] == [[255.0; 3]; 3] {
            let why = say!(
                "Even black comes out as white. Look for an exponent of `1 / 2`, which is 0 in integers, \
                 for `min` in place of `max`, and at what the sum starts from.",
                "连黑色都变成了白色。请看看指数是不是写成了 `1 / 2`（整数除法的结果是 0），`min` 和 `max` 是不是用反了，以及和的初始值是多少。"
            );
            (why, Spot::Output, GAMMA)
        } else if with_none.iter().all(|level| *level > CLEARLY_OFF) && with_none != self.levels {
            let why = say!(
                "Black samples do not give a black pixel. The sum must start at 0.",
                "采样全是黑色时，像素却不是黑的。和必须从 0 开始。"
            );
            (why, Spot::Sum, SAMPLES)
        } else if self.levels.iter().chain(&with_less).all(is_extreme) && with_less == [0.0; 3] {
            let why = say!(
                "The colour is lost on its way to the file. A fraction becomes a whole number too early, \
                 as in `1 / samples` or in a cast before the 255.999, or the sum never gets the samples.",
                "颜色在写进文件之前就丢了。可能是小数过早变成了整数，比如写了 `1 / samples`，或者还没乘 255.999 就做了类型转换；也可能是采样根本没有加到和里。"
            );
            (why, Spot::Scale, PPM)
        } else if with_less == [255.0; 3] {
            let why = say!(
                "Even a dim colour comes out as white. Look for a second multiplication by 255.",
                "连很暗的颜色都变成了白色。请看看是不是多乘了一次 255。"
            );
            (why, Spot::Scale, PPM)
        } else {
            return Ok(Halt::Unclear);
        };
        Ok(self.fault(why, spot, section))
    }

    /// Half of the samples are black now. If only one counts, half of the pixels are too.
    fn too_dark_by_the_count(&self, run: Runner) -> Result<Halt, Halt> {
        let colors = [Color::BLACK, GIVEN * self.samples as f64];
        let picture = run(&Orders { chart: vec![vec![colors]], ..Orders::flat(GIVEN) })?;
        let black = pixels(&picture).filter(|it| *it == [0.0; 3]).count();
        if black as f64 > 0.4 * picture.levels.len() as f64 {
            let why = say!(
                "Only one sample of each pixel counts. Add each to the sum, with `+=` and not `=`, and \
                 start the sum before the loop over the samples.",
                "每个像素只有一次采样起了作用。每次采样都要累加到和里，要用 `+=` 而不是 `=`；和要在采样循环开始之前清零。"
            );
            return Ok(self.fault(why, Spot::Sum, SAMPLES));
        }
        let why = say!(
            "The sum is divided by the number of samples twice, or only after its square root is taken.",
            "和被采样数除了两次，或者是先开了平方才做除法。"
        );
        Ok(self.fault(why, Spot::Divisor, SAMPLES))
    }

    /// By how much the light is multiplied before a usual curve, if that explains both pictures. Tone
    /// mapping can look like a factor in one picture, but not in two.
    fn factor(&self, with_less: Levels) -> Option<f64> {
        let both = [(GIVEN, self.levels), (GIVEN * DIMMED, with_less)];
        let is_telling = |level: &f64| (self.slack + 2.0..255.0).contains(level);
        let telling = both.into_iter().filter(|(_, levels)| levels.iter().all(is_telling));
        let fit = |(color, levels): (Color, Levels)| {
            [Curve::SQUARE_ROOT].into_iter().chain(Curve::usual()).find_map(|curve| {
                let factor = curve.light(levels[0]) / color.x;
                // Light above 1 may be clamped, or wrap round, or be written as it is.
                let fits = |(color, levels): &(Color, Levels)| {
                    color.x * factor > 1.0 || curve.gives(*color * factor, *levels, self.slack)
                };
                both.iter().all(fits).then_some(factor)
            })
        };
        telling.filter_map(fit).next()
    }

    fn wrong_gamma(&self, with_less: Levels) -> Option<Halt> {
        let gamma = Curve::gamma_for(GIVEN, self.levels);
        let both = [(GIVEN, self.levels), (GIVEN * DIMMED, with_less)];
        let fits = both
            .into_iter()
            .all(|(color, levels)| Curve::Gamma(gamma).gives(color, levels, 2.0 * self.slack));
        let is_telling = self.levels.iter().all(|level| (1.0..255.0).contains(level));
        if !is_telling || !fits || (CHOSEN_GAMMAS[0]..CHOSEN_GAMMAS[1]).contains(&gamma) {
            return None;
        }
        let why = if gamma > 1.0 {
            say!("The square root for gamma is taken twice.", "伽马校正的平方根开了两次。")
        } else {
            say!(
                "Gamma goes the wrong way: it needs a square root, and not a square.",
                "伽马校正的方向反了：应该开平方，而不是平方。"
            )
        };
        Some(self.fault(why, Spot::Output, GAMMA))
    }

    fn wrong_channels(&self) -> Option<Halt> {
        let is_from = |curve: Curve, to: usize, from: usize| {
            (curve.level(channels(GIVEN)[from]) - self.levels[to]).abs() <= self.slack
        };
        let is_shuffled = |curve| (0..3).all(|to| (0..3).any(|from| is_from(curve, to, from)));
        let right = |curve| (0..3).filter(|channel| is_from(curve, *channel, *channel)).count();
        let is_one_off =
            |curve: Curve| right(curve) == 2 && !curve.gives(GIVEN, self.levels, CLEARLY_OFF);
        let why = if Curve::usual().any(is_shuffled) {
            say!(
                "The channels are mixed up. Write red, green and blue, in that order and each once.",
                "通道弄混了。请按红、绿、蓝的顺序输出，每个通道各一次。"
            )
        } else if Curve::usual().any(is_one_off) {
            say!(
                "One channel is not treated as the other two are. Compare their division, gamma and scale.",
                "有一个通道的处理方式和另外两个不一样。请对比三个通道的除法、伽马校正和放大系数。"
            )
        } else {
            return None;
        };
        Some(self.fault(why, Spot::Output, PPM))
    }
}
