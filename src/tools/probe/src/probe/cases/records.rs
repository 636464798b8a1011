//! The material in a hit record. By now each material has passed alone, so its attenuation tells
//! whose it is.

use super::hits::AHEAD;
use super::roulette;
use crate::language::pick;
use crate::probe::bench::{Bench, Outcome};
use crate::probe::function::Function::HitAt;
use crate::probe::plain::{Ball, Line, Triple};
use crate::probe::triple::Show;
use crate::say;
use crate::section;

const NEAR: Ball = Ball { color: [0.9, 0.3, 0.1], ..Ball::new([0.0, 0.0, -3.0], 1.0) };
const FAR: Ball = Ball { color: [0.2, 0.4, 0.7], ..Ball::new([0.0, 0.0, -6.0], 1.0) };
const ASIDE: Ball = Ball { center: [5.0, 0.0, -3.0], ..FAR };

pub fn of_sphere(bench: &Bench, theirs: &dyn Fn(Ball, Line) -> Option<Triple>) -> Outcome {
    let why = pick("A hit holds the sphere's own material.", "交点记录里存的是这个球自己的材质。");
    holds_near(bench, &[NEAR], || theirs(NEAR, AHEAD), why).map_err(|failure| failure.within(HitAt))
}

pub fn of_list(bench: &Bench, theirs: &dyn Fn(&[Ball], Line) -> Option<Triple>) -> Outcome {
    let why = pick(
        "The list hands on the whole record of the nearest hit, with its material.",
        "列表要原样交出最近那个交点的整条记录，包括材质。",
    );
    [[NEAR, FAR], [FAR, NEAR], [NEAR, ASIDE], [ASIDE, NEAR]]
        .iter()
        .try_for_each(|balls| holds_near(bench, balls, || theirs(balls, AHEAD), why))
}

fn holds_near(
    bench: &Bench,
    balls: &[Ball],
    albedo: impl Fn() -> Option<Triple>,
    why: &str,
) -> Outcome {
    let describe = |ball: &Ball| {
        say!(
            "a sphere at {} of albedo {}; ",
            "球心在 {}、反照率为 {} 的球；",
            ball.center.show(),
            ball.color.show()
        )
    };
    bench.under(section::MATERIALS);
    bench.given(balls.iter().map(describe).collect::<String>() + &AHEAD.show());
    match roulette::first_some(bench, albedo) {
        Some(albedo) if roulette::divisor(albedo, NEAR.color).is_some() => Ok(()),
        Some(albedo) => bench.triple(pick("albedo", "反照率"), albedo, NEAR.color, why),
        None => Err(bench.failure(pick("no material", "没有材质"), &NEAR.color.show(), why)),
    }
}
