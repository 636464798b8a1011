//! The material in a hit record. Each material has passed its own test by now, so the attenuation
//! tells which sphere's material the record holds.

use super::hits::AHEAD;
use super::roulette;
use crate::language::pick;
use crate::probe::bench::{Bench, Outcome, Quantity::*};
use crate::probe::function::Function::HitAt;
use crate::probe::plain::{Ball, Line, Triple};
use crate::probe::triple::{Show, describe_ray};
use crate::say;
use crate::section;

const NEAR: Ball = Ball { color: [0.9, 0.3, 0.1], ..Ball::new([0.0, 0.0, -3.0], 1.0) };
const FAR: Ball = Ball { color: [0.2, 0.4, 0.7], ..Ball::new([0.0, 0.0, -6.0], 1.0) };
const ASIDE: Ball = Ball { center: [5.0, 0.0, -3.0], ..FAR };

pub fn of_sphere(bench: &Bench, tested: &dyn Fn(Ball, Line) -> Option<Triple>) -> Outcome {
    let why =
        pick("A hit holds the sphere's own material.", "命中记录里应该存放被打中的那个球的材质。");
    check_albedo(bench, &[NEAR], || tested(NEAR, AHEAD), why)
        .map_err(|failure| failure.in_part(HitAt))
}

pub fn of_list(bench: &Bench, tested: &dyn Fn(&[Ball], Line) -> Option<Triple>) -> Outcome {
    let why = pick(
        "The list hands on the whole record of the nearest hit, with its material.",
        "列表应该原样返回最近那个交点的命中记录，其中也包括材质。",
    );
    [[NEAR, FAR], [FAR, NEAR], [NEAR, ASIDE], [ASIDE, NEAR]]
        .iter()
        .try_for_each(|balls| check_albedo(bench, balls, || tested(balls, AHEAD), why))
}

fn check_albedo(
    bench: &Bench,
    balls: &[Ball],
    albedo: impl Fn() -> Option<Triple>,
    why: &str,
) -> Outcome {
    let describe = |ball: &Ball| {
        let (center, albedo) = (ball.center.show(), ball.color.show());
        say!("a sphere at {center} of albedo {albedo}", "{center} 处有一个反照率为 {albedo} 的球")
    };
    bench.set_section(section::MATERIALS);
    bench.set_inputs(&balls.iter().map(describe).chain([describe_ray(AHEAD)]).collect::<Vec<_>>());
    match roulette::first_some(bench, albedo) {
        Some(albedo) if roulette::divisor(albedo, NEAR.color).is_some() => Ok(()),
        Some(albedo) => bench.triple(Albedo, albedo, NEAR.color, why),
        None => Err(bench.failure(
            pick("no material", "命中记录里没有材质"),
            &Albedo.state(&NEAR.color),
            why,
        )),
    }
}
