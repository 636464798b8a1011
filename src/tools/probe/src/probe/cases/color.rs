//! From a colour to its text in a PPM. Any usual gamma and any way of rounding pass.

use crate::language::pick;
use crate::probe::bench::{Bench, Failure, Outcome};
use crate::probe::plain::Triple;
use crate::probe::triple::{Show, scale};
use crate::say;
use crate::section;

/// Rounding down from 256 times the light, or to the nearest of 255 times it, differ by this much.
const ROUNDING: f64 = 1.0;
/// The first colour that is tried. Each of the `ENCODINGS` gives it clearly different values.
const FIRST: Triple = [0.25, 0.5, 0.75];

type Encoding = fn(f64) -> f64;

/// No gamma, gamma 2, gamma 2.2, and sRGB.
const ENCODINGS: [Encoding; 4] = [
    |light| light,
    f64::sqrt,
    |light| light.powf(1.0 / 2.2),
    |light| (1.055 * light.powf(1.0 / 2.4) - 0.055).max(0.0),
];

pub fn of_one_sample(bench: &Bench, tested: &dyn Fn(Triple) -> String) -> Outcome {
    let colors =
        [FIRST, [1.0, 0.0, 0.1], [0.0, 1.0, 0.9], [0.6, 0.04, 1.0]].map(|color| (color, 1));
    test(bench, &|color, _| tested(color), &colors)
}

pub fn of_samples(bench: &Bench, tested: &dyn Fn(Triple, u32) -> String) -> Outcome {
    let colors =
        [(FIRST, 1), (FIRST, 100), ([0.9, 0.04, 0.0], 10), ([0.0, 0.0, 0.1], 4), ([1.0; 3], 100)];
    test(bench, tested, &colors)
}

/// `colors` are means, each with its number of samples.
fn test(
    bench: &Bench,
    tested: &dyn Fn(Triple, u32) -> String,
    colors: &[(Triple, u32)],
) -> Outcome {
    let (mut possible, is_summed) = (ENCODINGS.to_vec(), colors.iter().any(|color| color.1 > 1));
    for &(mean, samples) in colors {
        let sum = scale(mean, samples.into());
        bench.set_input(if is_summed {
            say!("color = {}, samples = {samples}", "颜色之和是 {}，采样数是 {samples}", sum.show())
        } else {
            say!("color = {}", "颜色是 {}", sum.show())
        });
        let text = tested(sum, samples);
        let shown = format!("{:?}", text.chars().take(60).collect::<String>());
        let Some(values) = three_integers(&text) else {
            let why = pick(
                "A pixel is three whole numbers with spaces between them.",
                "每个像素要写成三个整数，中间用空格隔开。",
            );
            let expected = pick("text like \"255 127 0\"", "形如 \"255 127 0\" 的文本");
            let failure = bench.failure(&shown, expected, why);
            // Other text may be meant: bytes for a binary file, or a debug print.
            let is_numeric = |c: char| c.is_ascii_digit() || " \t\r\n.-".contains(c);
            let is_meant_so = text.is_empty() || !text.chars().all(is_numeric);
            return Err(failure.excused_if(is_meant_so));
        };
        let fits = |encode: Encoding, c: usize| {
            (values[c] - levels(mean, encode)[c]).abs() <= ROUNDING && values[c] <= 255.0
        };
        let fitting = |encode: &Encoding| (0..3).filter(|&c| fits(*encode, c)).count();
        // On a tie, expect what the chapter has.
        let usual = possible[usize::from(bench.chapter > 8 && possible.len() == ENCODINGS.len())];
        let nearest = possible.iter().copied().chain([usual]).max_by_key(fitting).unwrap_or(usual);
        possible.retain(|encode| fitting(encode) == 3);
        if possible.is_empty() {
            let wrong: Vec<usize> = (0..3).filter(|&c| !fits(nearest, c)).collect();
            let has_other_gamma = |c: usize| ENCODINGS.iter().any(|&other| fits(other, c));
            let symptom = match wrong[..] {
                _ if values.iter().any(|value| *value > 255.0) && mean[0] >= 1.0 => Some(say!(
                    "No value may pass 255: stay under 1, or under 256, before rounding down.",
                    "输出的数值不能超过 255。取整之前，请把颜色限制在 1 以下，或者把放大后的值限制在 256 以下。"
                )),
                [c] if bench.chapter >= 8 && has_other_gamma(c) => Some(say!(
                    "Your {} has another gamma than the rest.",
                    "{}通道的伽马校正和另外两个通道不一样。",
                    channel(c)
                )),
                [c] => Some(say!("Only your {} is wrong.", "只有{}通道不对。", channel(c))),
                _ if samples > 1 => Some(misuse_of_samples(values, sum, samples, nearest).into()),
                _ => None,
            };
            let failure = mismatch(bench, &shown, (mean, samples), nearest).with_symptom(symptom);
            // The learner's colours may run from 0 to 255 already.
            let rises_with_levels = || {
                let values = three_integers(&tested(scale(FIRST, 255.0), 1));
                values
                    .is_some_and(|[red, green, blue]| red < green && green < blue && blue <= 255.0)
            };
            let is_unscaled = mean == FIRST
                && samples == 1
                && values.iter().all(|v| *v <= 1.0)
                && rises_with_levels();
            return Err(failure.excused_if(is_unscaled));
        }
    }
    Ok(())
}

/// The symptom of a function that is right for one sample, and gives `values` for this sum of many.
fn misuse_of_samples(values: Triple, sum: Triple, samples: u32, encode: Encoding) -> &'static str {
    let gamma_first = levels(sum, |sum| encode(sum) / f64::from(samples));
    if (0..3).all(|c| (values[c] - gamma_first[c]).abs() <= ROUNDING) {
        pick(
            "You apply gamma (the square root) before dividing by the samples. Divide first.",
            "你的代码先做了伽马校正（开平方），然后才除以采样数。应该先除以采样数，再做伽马校正。",
        )
    } else if values.iter().all(|value| *value >= 255.0) {
        pick(
            "It is far too bright, as if the division by the samples were missing.",
            "结果太亮了，看起来像是没有除以采样数。",
        )
    } else {
        pick(
            "One sample was right, so look at how the number of samples is used.",
            "采样数为 1 时结果是对的，所以请检查用到采样数的地方。",
        )
    }
}

fn mismatch(bench: &Bench, shown: &str, color: (Triple, u32), encode: Encoding) -> Box<Failure> {
    let (mean, samples) = color;
    let [red, green, blue] = levels(mean, encode);
    let expected = say!("about \"{red} {green} {blue}\"", "\"{red} {green} {blue}\"（允许相差 1）");
    let has_gamma = encode(0.25) != 0.25;
    let why = match (samples > 1, has_gamma) {
        (false, false) => {
            pick("0 to 1 becomes 0 to 255.", "每个通道都要从 0 到 1 换算成 0 到 255。")
        }
        (false, true) => pick(
            "Gamma comes first, and then 0 to 1 becomes 0 to 255.",
            "先做伽马校正，再把每个通道从 0 到 1 换算成 0 到 255。",
        ),
        (true, false) => pick(
            "The sum is divided by the samples, and then 0 to 1 becomes 0 to 255.",
            "先把颜色之和除以采样数，再把每个通道从 0 到 1 换算成 0 到 255。",
        ),
        (true, true) => pick(
            "The sum is divided by the samples, then gamma is applied, and 0 to 1 becomes 0 to 255.",
            "先把颜色之和除以采样数，再做伽马校正，最后从 0 到 1 换算成 0 到 255。",
        ),
    };
    let failure = bench.failure(shown, &expected, why);
    if has_gamma { failure.in_section(section::GAMMA) } else { failure }
}

fn levels(color: Triple, encode: impl Fn(f64) -> f64) -> Triple {
    color.map(|light| (255.999 * encode(light).min(1.0)).floor())
}

fn three_integers(text: &str) -> Option<Triple> {
    let values = text.split_whitespace().map(|word| word.parse::<i128>().ok().map(|n| n as f64));
    values.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn channel(number: usize) -> &'static str {
    [pick("red", "红色"), pick("green", "绿色"), pick("blue", "蓝色")][number]
}
