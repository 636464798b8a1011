//! Reflection, refraction and Schlick's term.

use crate::language::pick;
use crate::probe::bench::{Bench, Doubt, Outcome, Quantity::*};
use crate::probe::function::Function::{Dielectric, Metal};
use crate::probe::plain::Triple;
use crate::probe::triple::{self, Show, UP, add, all_close, dot, scale, sub, unit};

/// Snell's law, for a unit direction that can be refracted.
pub fn refracted(incoming: Triple, normal: Triple, ratio: f64) -> Triple {
    let along = scale(sub(incoming, scale(normal, dot(incoming, normal))), ratio);
    add(along, scale(normal, -(1.0 - dot(along, along)).sqrt()))
}

pub fn schlick(cosine: f64, ratio: f64) -> f64 {
    let head_on = ((1.0 - ratio) / (1.0 + ratio)).powi(2);
    head_on + (1.0 - head_on) * (1.0 - cosine).powi(5)
}

pub fn reflect(bench: &Bench, tested: &dyn Fn(Triple, Triple) -> Triple) -> Outcome {
    let why = pick(
        "The part along the normal is reversed and the rest is kept: v - 2 * dot(v, n) * n.",
        "反射时，沿法线的分量反向，其余部分不变，所以结果是 v - 2 * dot(v, n) * n。",
    );
    let cases = [
        ([1.0, -3.0, 2.0], UP),
        ([2.0, -5.0, -10.0], [0.0, 0.6, 0.8]),
        ([5.0, 1.0, 0.0], [-0.8, 0.6, 0.0]),
    ];
    let outcome = cases.into_iter().try_for_each(|(v, n)| {
        bench.set_input(format!("v = {}, n = {}", v.show(), n.show()));
        // `reflect` may make the direction unit first.
        let (got, expected) = (tested(v, n), triple::reflect(v, n));
        if all_close(got, unit(expected)) {
            Ok(())
        } else {
            bench.triple(Whole, got, expected, why)
        }
    });
    // The metal may turn the direction round before it calls `reflect`.
    outcome.map_err(|failure| failure.with_doubt(Doubt::UnlessPassing(Metal)))
}

pub fn refract(bench: &Bench, tested: &dyn Fn(Triple, Triple, f64) -> Triple) -> Outcome {
    let why = pick(
        "The part along the surface is multiplied by the ratio, and the part against the \
        normal brings the length back to 1.",
        "折射时，平行于表面的分量要乘以 ratio；再加上一个与法线反向的分量，使结果的长度仍然是 1。",
    );
    let cases = [
        ([0.8, -0.6, 0.0], UP, 0.75),
        ([0.0, -1.0, 0.0], UP, 0.5),
        ([0.0, -0.8, 0.6], UP, 1.5),
        ([0.6, 0.0, -0.8], [0.0, 0.6, 0.8], 0.5),
    ];
    let outcome = cases.into_iter().try_for_each(|(v, n, ratio)| {
        bench.set_input(format!("v = {}, n = {}, ratio = {ratio}", v.show(), n.show()));
        bench.triple(Whole, tested(v, n, ratio), refracted(v, n, ratio), why)
    });
    // The glass may give `refract` the inverse ratio.
    outcome.map_err(|failure| failure.with_doubt(Doubt::UnlessPassing(Dielectric)))
}

pub fn reflectance(bench: &Bench, tested: &dyn Fn(f64, f64) -> f64) -> Outcome {
    let head_on = pick(
        "Head on, it is r0: the square of (1 - ratio) / (1 + ratio).",
        "光线垂直射向表面时，反射率就是 r0，即 (1 - ratio) / (1 + ratio) 的平方。",
    );
    let slanted = pick(
        "It is r0 + (1 - r0) * (1 - cosine) to the power 5.",
        "反射率等于 r0 + (1 - r0) * (1 - cosine)^5。",
    );
    let cases =
        [(1.0, 1.5, head_on), (0.0, 1.5, slanted), (0.5, 1.5, slanted), (0.2, 0.25, slanted)];
    cases.into_iter().try_for_each(|(cosine, ratio, why)| {
        bench.set_input(format!("cosine = {cosine}, ratio = {ratio}"));
        bench.number(Whole, tested(cosine, ratio), schlick(cosine, ratio), why)
    })
}
