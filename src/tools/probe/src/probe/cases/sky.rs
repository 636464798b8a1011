//! The colour of a ray that hits nothing. Its two colours are the learner's choice.

use super::roulette;
use crate::language::pick;
use crate::probe::bench::{Bench, Doubt, Failure, Outcome, Quantity::*};
use crate::probe::plain::{Line, Triple};
use crate::probe::symptom::not_a_number;
use crate::probe::triple::{
    Show, TOLERANCE, ZERO, add, all_close, describe_ray, is_finite, scale, unit,
};
use crate::say;

const BOOK: Sky = Sky { below: [1.0; 3], above: [0.5, 0.7, 1.0] };
/// An origin from which the test's rays miss the spheres that `ray_color` holds before chapter 06.
const FAR_AWAY: Triple = [0.0, 0.0, 500.0];
fn why_blend() -> &'static str {
    pick(
        "The sky is (1 - t) * white + t * blue, with t = 0.5 * (unit direction's y + 1).",
        "天空的颜色等于 (1 - t) * 白色 + t * 蓝色，其中 t = 0.5 * (y + 1)，y 是单位方向的 y 分量。",
    )
}

#[derive(Clone, Copy)]
pub struct Sky {
    pub below: Triple,
    pub above: Triple,
}

impl Sky {
    fn blend(self, t: f64) -> Triple {
        add(scale(self.below, 1.0 - t), scale(self.above, t))
    }

    pub fn toward(self, direction: Triple) -> Triple {
        self.blend(0.5 * (unit(direction)[1] + 1.0))
    }
}

/// The value of white: 1, or 255 for learners who keep colours as a PPM does.
pub fn white(tested: &dyn Fn(Line) -> Triple) -> f64 {
    let seen = [1.0, -1.0].map(|y| tested(Line::new(FAR_AWAY, [0.0, y, 0.0])));
    let brightest = seen.as_flattened().iter().copied().fold(0.0, f64::max);
    if (254.0..=256.0).contains(&brightest) { brightest } else { 1.0 }
}

/// The share of the rays that see the sky: under 1 if a roulette comes before the test for a hit.
pub fn survival_chance(bench: &Bench, tested: &dyn Fn(Line) -> Triple) -> Outcome<f64> {
    let down = Line::new(FAR_AWAY, [0.0, -1.0, 0.0]);
    let colors = bench.repeat(roulette::CALLS, || tested(down));
    let Some(&lit) = colors.iter().find(|color| **color != ZERO && colors.contains(&ZERO)) else {
        return Ok(1.0);
    };
    // The learner's lower sky is assumed to have a channel at 1, as white has.
    let brightest = lit.into_iter().fold(0.0, f64::max);
    roulette::check_mean(bench, || tested(down), scale(lit, 1.0 / brightest), why_blend())
        .map_err(|failure| failure.excused_if(!all_close(lit, BOOK.below)))?;
    Ok(1.0 / brightest)
}

/// The learner's sky, if it is an even blend from below to above.
pub fn measure(bench: &Bench, tested: &dyn Fn(Line) -> Triple) -> Outcome<Sky> {
    let origin = if bench.chapter < 6 { FAR_AWAY } else { [1.0, 2.0, 3.0] };
    let color_of = |direction: Triple| {
        let line = Line::new(origin, direction);
        let empty_world = (bench.chapter >= 6).then(|| say!("no spheres", "场景里没有球"));
        bench.set_inputs(&empty_world.into_iter().chain([describe_ray(line)]).collect::<Vec<_>>());
        tested(line)
    };
    let (up, down) = ([0.0, 1.0, 0.0], [0.0, -1.0, 0.0]);
    let sky = Sky { below: color_of(down), above: color_of(up) };
    if let Some(symptom) = mistake_in(sky, bench.chapter) {
        let direction = if all_close(sky.above, BOOK.above) { down } else { up };
        let got = color_of(direction).show();
        let failure = bench.failure(&got, &BOOK.toward(direction).show(), why_blend());
        // Some learners take z for up.
        let is_along_z = !all_close(color_of([0.0, 0.0, 1.0]), color_of([1.0, 0.0, 0.0]))
            && all_close(sky.below, sky.above)
            && all_close(color_of([1.0, 0.0, 0.0]), sky.above);
        return Err(if is_along_z {
            failure.with_doubt(Doubt::OwnChoice)
        } else {
            failure.with_symptom(Some(symptom.into()))
        });
    }
    for direction in
        [[1.0, 0.0, 0.0], [0.8, 0.6, 0.0], [-3.0, 4.0, 0.0], [6.0, -3.0, 2.0], [8.0, 1.0, -4.0]]
    {
        let got = color_of(direction);
        let is_not_unit = all_close(got, sky.blend(0.5 * (direction[1] + 1.0)));
        bench.triple(Whole, got, sky.toward(direction), why_blend()).map_err(|failure| {
            if !is_finite(got) {
                failure
            } else if is_not_unit {
                let symptom = say!(
                    "The direction's y is used without making the direction unit.",
                    "你的代码直接用了方向的 y 分量，没有先把方向化成单位向量。"
                );
                Box::new(Failure { symptom: Some(symptom), ..*failure })
            } else {
                failure.with_doubt(Doubt::OwnChoice)
            }
        })?;
    }
    Ok(sky)
}

/// The symptom, if the sky's two end colours are a mistake and not the learner's choice.
fn mistake_in(Sky { below, above }: Sky, chapter: u32) -> Option<&'static str> {
    let in_range = |color: Triple| color.iter().all(|c| (-TOLERANCE..=1.0 + TOLERANCE).contains(c));
    // The book's red falls by a half from one end to the other.
    let is_between_the_books = |color: Triple| all_close(color, BOOK.blend(2.0 * (1.0 - color[0])));
    if !is_finite(below) || !is_finite(above) {
        Some(not_a_number())
    } else if below == ZERO && above == ZERO && chapter < 8 {
        Some(pick("A ray that hits nothing is black.", "光线什么都没打中时，返回的是黑色。"))
    } else if below == ZERO && above == ZERO {
        Some(pick(
            "A ray that hits nothing is black. Is the test of the depth the wrong way round?",
            "光线什么都没打中时，返回的是黑色。判断深度的条件是不是写反了？",
        ))
    } else if all_close(below, BOOK.below) && all_close(above, BOOK.above) {
        None
    } else if all_close(below, BOOK.above) && all_close(above, BOOK.below) {
        Some(pick("White and blue have changed places.", "白色和蓝色写反了。"))
    } else if all_close(below, above) && all_close(below, BOOK.blend(0.5)) {
        Some(pick(
            "Up and down look the same, so t is not taken from y.",
            "朝上看和朝下看的颜色相同，说明 t 不是用 y 分量算出来的。",
        ))
    } else if is_between_the_books(below) && is_between_the_books(above) && !all_close(below, above)
    {
        Some(pick(
            "Your t does not run from 0 straight down to 1 straight up.",
            "t 的范围不对：光线朝正下方时 t 应该是 0，朝正上方时应该是 1。",
        ))
    } else if !in_range(below) || !in_range(above) {
        Some(pick("The sky leaves the range from 0 to 1.", "天空的颜色超出了 0 到 1 的范围。"))
    } else {
        None
    }
}
