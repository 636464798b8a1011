//! Matte and metal. Each ray meets the top of one sphere, where the normal is (0, 1, 0).

use super::{lobes, roulette};
use crate::language::pick;
use crate::probe::bench::{Bench, Doubt, Failure, Outcome, Quantity::*};
use crate::probe::design::Design;
use crate::probe::function::Function;
use crate::probe::plain::{Ball, Line, Triple};
use crate::probe::statistics::{DRAWS, is_plausible, percent, share};
use crate::probe::symptom::not_a_number;
use crate::probe::triple::{
    Show, TOLERANCE, UP, all_close, cross, describe_ray, dot, is_finite, length, reflect, scale,
    sub, unit,
};
use crate::say;
use crate::section;

pub type Scatter<'a> = &'a dyn Fn(Ball, Line) -> Option<(Line, Triple)>;

pub const BALL: Ball = Ball::new([1.0, 1.0, -3.0], 4.0);
const TOP: Triple = [1.0, 5.0, -3.0];
const INCOMING: Triple = [3.0, -4.0, 0.0];
/// Some learners start a bounce this far off the surface, instead of having a `t_min`.
const MAX_OFFSET: f64 = 0.011;
/// Enough calls to show whether a result is always the same.
const FEW_CALLS: usize = 50;
/// The albedo in the tutorial's hit record until the sphere's material is put in.
const DEFAULT_GREY: Triple = [0.5; 3];

/// The directions in which `count` rays go on, leaving out those that are absorbed.
///
/// Each must start at the hit point, and be given an attenuation that passes `attenuation`.
pub fn scatter_many(
    bench: &Bench,
    tested: Scatter,
    (ball, direction): (Ball, Triple),
    count: usize,
    attenuation: &dyn Fn(Triple) -> Outcome,
) -> Outcome<Vec<Triple>> {
    let line = bench.ray(Line::new(sub(TOP, unit(direction)), direction));
    let mut directions = Vec::new();
    for (bounce, kept) in bench.repeat(count, || tested(ball, line)).into_iter().flatten() {
        if !is_finite(bounce.direction) {
            let expected = pick("a direction", "方向的每个分量都应该是有限的数");
            return Err(bench.failure(&describe_ray(bounce), expected, not_a_number()));
        }
        if length(sub(bounce.origin, TOP)) > MAX_OFFSET || !is_finite(bounce.origin) {
            let why =
                pick("The scattered ray starts at the hit point.", "散射光线应该从交点出发。");
            bench.triple(Origin, bounce.origin, TOP, why).map_err(in_scatter)?;
        }
        attenuation(kept).map_err(|failure| blame_attenuation(failure, kept))?;
        directions.push(bounce.direction);
    }
    Ok(directions)
}

/// Blames `scatter` itself: in this tutorial its helpers only choose the direction.
fn in_scatter(failure: Box<Failure>) -> Box<Failure> {
    let scatter = failure.function;
    failure.in_part(scatter)
}

fn blame_attenuation(failure: Box<Failure>, kept: Triple) -> Box<Failure> {
    if kept != DEFAULT_GREY {
        return in_scatter(failure);
    }
    let symptom = say!(
        "That is the grey of chapter 08, so the sphere's own material is lost on its way here.",
        "这是第 08 章用的默认灰色，说明球的材质没有传到这里。"
    );
    failure.with_symptom(Some(symptom)).in_part(Function::HitAt)
}

/// `material` is a whole clause about the material's settings.
pub fn set_input(bench: &Bench, material: String, direction: Triple) {
    let (point, normal, direction) = (TOP.show(), UP.show(), direction.show());
    let hit = say!(
        "a hit at {point} with outward normal {normal}; a ray along {direction}",
        "光线沿 {direction} 方向打中 {point}，该处朝外的法线是 {normal}"
    );
    bench.set_inputs(&[material, hit]);
}

pub fn none_absorbed(bench: &Bench, directions: &[Triple], count: usize, why: &str) -> Outcome {
    if directions.len() == count {
        return Ok(());
    }
    let share = percent(1.0 - directions.len() as f64 / count as f64);
    let got = say!(
        "no scattered ray, in {share} of {count} calls",
        "在 {count} 次调用中，有 {share} 没有返回散射光线"
    );
    Err(bench.failure(&got, pick("a ray", "每次都应该返回散射光线"), why))
}

fn is_albedo(bench: &Bench, kept: Triple) -> Outcome {
    let why = pick("The attenuation is the albedo.", "衰减应该等于材质的反照率。");
    bench.triple(Attenuation, kept, BALL.color, why)
}

/// The book allows a material to scatter only with some chance, and to divide its albedo by that.
/// This checks that chance, and gives the same material as one that always scatters.
fn without_roulette<'a>(
    bench: &'a Bench,
    tested: Scatter<'a>,
) -> Outcome<impl Fn(Ball, Line) -> Option<(Line, Triple)>> {
    set_input(bench, Albedo.state(&BALL.color), INCOMING);
    let line = bench.ray(Line::new(sub(TOP, unit(INCOMING)), INCOMING));
    let kept = || tested(BALL, line).map(|(_, kept)| kept);
    let chance = roulette::first_some(bench, kept)
        .and_then(|kept| roulette::divisor(kept, BALL.color))
        .filter(|_| bench.repeat(roulette::CALLS, kept).contains(&None));
    if let Some(chance) = chance {
        let got = pick("N% of the calls scatter the ray", "有 N% 的调用返回了散射光线");
        bench.share(&bench.draw(kept), Option::is_some, chance, got, roulette::why())?;
    }
    Ok(move |ball, line| {
        let Some(chance) = chance else { return tested(ball, line) };
        let (bounce, kept) = roulette::first_some(bench, || tested(ball, line))?;
        Some((bounce, scale(kept, chance)))
    })
}

pub fn lambertian(bench: &Bench, tested: Scatter) -> Outcome {
    let tested = &without_roulette(bench, tested)?;
    set_input(bench, Albedo.state(&BALL.color), INCOMING);
    let bounces =
        scatter_many(bench, tested, (BALL, INCOMING), DRAWS, &|kept| is_albedo(bench, kept))?;
    let why = pick("A matte surface scatters every ray.", "漫反射表面会散射每一条光线。");
    none_absorbed(bench, &bounces, DRAWS, why)?;
    let why = pick(
        "A bounce leans no way but along the normal. Is a point being used as a direction?",
        "反弹光线应该对称地分布在法线周围。是不是把点当成了方向？",
    );
    let cosines: Vec<f64> = bounces.iter().map(|bounce| unit(*bounce)[1]).collect();
    if cosines.iter().any(|cosine| *cosine < 1.0) {
        for (axis, name) in [(0, "+x"), (2, "+z")] {
            let got =
                &say!("N% of the bounces head toward {name}", "有 N% 的反弹光线偏向 {name} 方向");
            bench.share(&bounces, |bounce| bounce[axis] > 0.0, 0.5, got, why)?;
        }
    }
    lobes::check(bench, &cosines)
}

pub fn metal(bench: &Bench, tested: Scatter) -> Outcome {
    let tested = &without_roulette(bench, tested)?;
    let scatter = |fuzz: f64, direction: Triple, count: usize| {
        let albedo = BALL.color.show();
        let material = say!("albedo {albedo}, fuzz {fuzz}", "反照率是 {albedo}，模糊度是 {fuzz}");
        set_input(bench, material, direction);
        scatter_many(bench, tested, (Ball { fuzz, ..BALL }, direction), count, &|kept| {
            is_albedo(bench, kept)
        })
    };
    let kept = pick(
        "Only a ray that heads under the surface is absorbed.",
        "只有射向表面以下的光线才会被吸收。",
    );
    let mirrored = unit(reflect(INCOMING, UP));

    let polished = scatter(0.0, INCOMING, FEW_CALLS)?;
    if polished.iter().any(|bounce| !all_close(*bounce, polished[0])) {
        let why = pick(
            "With fuzz 0 nothing random is added: the random point is multiplied by the fuzz.",
            "随机向量要乘以模糊度，所以模糊度为 0 时，反射方向是固定的。",
        );
        let got = pick("another direction each time", "每次调用得到的方向都不一样");
        let failure = bench.failure(got, &UnitDirection.state(&mirrored), why);
        if bench.has(Design::NoFuzz) {
            return Err(failure.with_doubt(Doubt::OwnChoice));
        }
        return Err(if has_inverted_clamp(&scatter, &polished)? {
            failure.blame_either(Function::MetalNew, Function::Metal)
        } else {
            failure.blame_either(Function::Metal, Function::MetalNew)
        });
    }
    none_absorbed(bench, &polished, FEW_CALLS, kept)?;
    let why = pick(
        "A polished mirror reflects the ray about the normal.",
        "光滑的镜面按反射定律反射光线：反射角等于入射角。",
    );
    let sharp = bench.triple(UnitDirection, unit(polished[0]), mirrored, why);
    sharp.map_err(|failure| failure.in_section(section::MIRROR))?;

    if bench.has(Design::NoFuzz) {
        return Ok(());
    }
    let brushed = scatter(0.3, INCOMING, DRAWS)?;
    none_absorbed(bench, &brushed, DRAWS, kept)?;
    fills_cone(bench, &brushed, mirrored, 0.3)?;

    if bench.has(Design::NoAbsorption) {
        return Ok(());
    }
    let grazing = scatter(1.0, [4.0, -1.0, 0.0], DRAWS / 10)?;
    let why = pick(
        "A ray that fuzz pushes under the surface is absorbed: return no ray.",
        "加上模糊之后，射向表面以下的光线会被吸收，这时不应该返回散射光线。",
    );
    let is_below = |bounce: &&Triple| dot(**bounce, UP) < -MAX_OFFSET;
    let Some(bounce) = grazing.iter().find(is_below) else { return Ok(()) };
    let got = say!("a ray along {}", "返回了一条方向为 {} 的光线", bounce.show());
    Err(bench.failure(&got, pick("no ray", "不应该返回光线"), why))
}

type ScatterWithFuzz<'a> = &'a dyn Fn(f64, Triple, usize) -> Outcome<Vec<Triple>>;

/// Whether fuzz 0 acts as 1 while 5 is kept, as when the limit of 1 is applied the wrong way round.
fn has_inverted_clamp(scatter: ScatterWithFuzz, polished: &[Triple]) -> Outcome<bool> {
    let is_long = |bounce: &Triple| length(*bounce) > 2.5;
    Ok(!polished.iter().any(is_long)
        && scatter(5.0, [0.0, -1.0, 0.0], FEW_CALLS)?.iter().any(is_long))
}

/// Checks the spread around the mirrored ray. The fuzz may come from the ball or its surface.
fn fills_cone(bench: &Bench, bounces: &[Triple], mirrored: Triple, fuzz: f64) -> Outcome {
    let why = pick(
        "The reflection of the unit direction is moved by fuzz times a point of the unit ball.",
        "先把入射方向化成单位向量并求出反射方向，再加上单位球内的随机点与模糊度的乘积。",
    );
    let sines: Vec<f64> =
        bounces.iter().map(|bounce| length(cross(unit(*bounce), mirrored))).collect();
    // The share of the ball's surface (power 1) or its inside (3) outside a cone from the hit point.
    let outside = |part: f64, power: f64| {
        (1.0 - (part * fuzz).powi(2)).sqrt() * (1.0 - part * part).powf(power / 2.0)
    };
    let seen = |part: f64| share(&sines, |sine| *sine > part * fuzz);
    let fits = |power| {
        [0.4, 0.8, 1.0]
            .into_iter()
            .all(|part| is_plausible(seen(part), outside(part, power), sines.len()))
    };
    if !fits(1.0) && !fits(3.0) {
        let widest = sines.iter().copied().fold(0.0, f64::max);
        let spread = |sine: f64, share| {
            let [most, limit] = [sine, 0.8 * fuzz].map(|sine| sine.asin().to_degrees().round());
            say!(
                "rays up to {most}° from the mirrored one, {} of them beyond {limit}°",
                "光线最多偏离镜面反射方向 {most}°，其中有 {} 偏离超过 {limit}°",
                percent(share)
            )
        };
        // The ray is 5 long, so using it as it is narrows the cone five times.
        let is_not_unit = (widest * 5.0 / fuzz - 1.0).abs() < 0.1;
        let symptom = is_not_unit.then(|| {
            say!(
                "The ray's direction is reflected without being made unit.",
                "你的代码直接反射了光线的方向，没有先把它化成单位向量。"
            )
        });
        let failure =
            bench.failure(&spread(widest, seen(0.8)), &spread(fuzz, outside(0.8, 3.0)), why);
        // Any other spread may be the learner's own kind of metal, but no spread at all is a slip.
        let is_slip = is_not_unit || widest < TOLERANCE;
        return Err(failure.with_symptom(symptom).excused_if(!is_slip));
    }
    let sideways = [[0.0, 0.0, 1.0], cross(mirrored, [0.0, 0.0, 1.0])];
    sideways.into_iter().try_for_each(|side| {
        let got = pick(
            "N% of the rays lie on one side of the mirrored one",
            "有 N% 的光线偏向镜面反射方向的同一侧",
        );
        bench.share(bounces, |bounce| dot(*bounce, side) > 0.0, 0.5, got, why)
    })
}
