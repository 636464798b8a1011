//! Matte and metal. Each ray meets the top of one sphere, where the normal is (0, 1, 0).

use super::{lobes, roulette};
use crate::language::pick;
use crate::probe::bench::{Bench, Doubt, Failure, Outcome};
use crate::probe::design::Design;
use crate::probe::function::Function;
use crate::probe::plain::{Ball, Line, Triple};
use crate::probe::statistics::{DRAWS, is_plausible, percent, share};
use crate::probe::symptom::not_a_number;
use crate::probe::triple::{
    Show, TOLERANCE, all_close, cross, dot, is_finite, length, reflect, scale, sub, unit,
};
use crate::say;
use crate::section;

pub type Scatter<'a> = &'a dyn Fn(Ball, Line) -> Option<(Line, Triple)>;

pub const BALL: Ball = Ball::new([1.0, 1.0, -3.0], 4.0);
pub const UP: Triple = [0.0, 1.0, 0.0];
const TOP: Triple = [1.0, 5.0, -3.0];
/// Some ports start a bounce this far off the surface, instead of having a `t_min`.
const MOST_LIFT: f64 = 0.011;
/// Calls that show whether a result is always the same.
const FEW: usize = 50;
/// The albedo of the pages' hit record until it is told the sphere's material.
const DEFAULT_GREY: Triple = [0.5; 3];

/// The directions in which `count` rays go on, leaving out those that are absorbed.
///
/// Each must start at the hit point, and be given an attenuation that passes `attenuation`.
pub fn onward(
    bench: &Bench,
    theirs: Scatter,
    (ball, direction): (Ball, Triple),
    count: usize,
    attenuation: &dyn Fn(Triple) -> Outcome,
) -> Outcome<Vec<Triple>> {
    let line = bench.ray(Line::new(sub(TOP, unit(direction)), direction));
    let mut directions = Vec::new();
    for (bounce, kept) in bench.repeat(count, || theirs(ball, line)).into_iter().flatten() {
        if !is_finite(bounce.direction) {
            let failure = bench.failure(
                &bounce.show(),
                pick("a direction", "一个方向"),
                pick("A scattered ray heads somewhere.", "散射的光线总得朝某个方向去。"),
            );
            return Err(failure.looking(Some(not_a_number().into())));
        }
        if length(sub(bounce.origin, TOP)) > MOST_LIFT || !is_finite(bounce.origin) {
            let why = pick("The scattered ray starts at the hit point.", "散射的光线从交点出发。");
            bench.triple(pick("origin", "起点"), bounce.origin, TOP, why).map_err(in_scatter)?;
        }
        attenuation(kept).map_err(|failure| blame_attenuation(failure, kept))?;
        directions.push(bounce.direction);
    }
    Ok(directions)
}

/// The pages' `scatter` leaves only the direction to other functions.
fn in_scatter(failure: Box<Failure>) -> Box<Failure> {
    let scatter = failure.function;
    failure.within(scatter)
}

fn blame_attenuation(failure: Box<Failure>, kept: Triple) -> Box<Failure> {
    if kept != DEFAULT_GREY {
        return in_scatter(failure);
    }
    let symptom = say!(
        "That is the grey of chapter 08, so the sphere's own material is lost on its way here.",
        "这是第 08 章的灰色，说明球自己的材质没有传到这里。"
    );
    failure.looking(Some(symptom)).within(Function::HitAt)
}

pub fn given(bench: &Bench, material: &str, direction: Triple) {
    let hit = say!(
        "a hit at {} with outward normal {}",
        "交点在 {}，朝外的法线是 {}",
        TOP.show(),
        UP.show()
    );
    bench.given(say!(
        "{material}; {hit}; a ray along {}",
        "{material}；{hit}；入射方向 {}",
        direction.show()
    ));
}

pub fn none_absorbed(bench: &Bench, directions: &[Triple], count: usize, why: &str) -> Outcome {
    if directions.len() == count {
        return Ok(());
    }
    let share = percent(1.0 - directions.len() as f64 / count as f64);
    Err(bench.failure(
        &say!(
            "no scattered ray, in {share} of {count} calls",
            "调用 {count} 次，有 {share} 没有返回散射的光线"
        ),
        pick("a ray", "一条光线"),
        why,
    ))
}

fn is_albedo(bench: &Bench, kept: Triple) -> Outcome {
    bench.triple(
        pick("attenuation", "衰减"),
        kept,
        BALL.color,
        pick("The attenuation is the albedo.", "衰减就是反照率。"),
    )
}

/// The book allows a material to scatter only with some chance, and to divide its albedo by that.
/// This checks that chance, and gives the same material as one that always scatters.
fn without_roulette<'a>(
    bench: &'a Bench,
    theirs: Scatter<'a>,
) -> Outcome<impl Fn(Ball, Line) -> Option<(Line, Triple)>> {
    let direction = [3.0, -4.0, 0.0];
    given(bench, &say!("albedo {}", "反照率 {}", BALL.color.show()), direction);
    let line = bench.ray(Line::new(sub(TOP, unit(direction)), direction));
    let kept = || theirs(BALL, line).map(|(_, kept)| kept);
    let chance = roulette::first_some(bench, kept)
        .and_then(|kept| roulette::divisor(kept, BALL.color))
        .filter(|_| bench.repeat(roulette::CALLS, kept).contains(&None));
    if let Some(chance) = chance {
        let what = pick("calls scatter the ray", "的调用散射了光线");
        bench.share(&bench.draw(kept), (what, chance), Option::is_some, roulette::why())?;
    }
    Ok(move |ball, line| {
        let Some(chance) = chance else { return theirs(ball, line) };
        let (bounce, kept) = roulette::first_some(bench, || theirs(ball, line))?;
        Some((bounce, scale(kept, chance)))
    })
}

pub fn lambertian(bench: &Bench, theirs: Scatter) -> Outcome {
    let theirs = &without_roulette(bench, theirs)?;
    let direction = [3.0, -4.0, 0.0];
    given(bench, &say!("albedo {}", "反照率 {}", BALL.color.show()), direction);
    let bounces = onward(bench, theirs, (BALL, direction), DRAWS, &|kept| is_albedo(bench, kept))?;
    none_absorbed(
        bench,
        &bounces,
        DRAWS,
        pick("A matte surface scatters every ray.", "漫反射表面会散射每一条光线。"),
    )?;
    let why = pick(
        "A bounce leans no way but along the normal. Is a point being used as a direction?",
        "反弹只会偏向法线，不会偏向别处。是不是把点当成方向用了？",
    );
    let cosines: Vec<f64> = bounces.iter().map(|bounce| unit(*bounce)[1]).collect();
    if cosines.iter().any(|cosine| *cosine < 1.0) {
        bench.share(
            &bounces,
            (pick("bounces head toward +x", "的反弹朝向 +x"), 0.5),
            |bounce| bounce[0] > 0.0,
            why,
        )?;
        bench.share(
            &bounces,
            (pick("bounces head toward +z", "的反弹朝向 +z"), 0.5),
            |bounce| bounce[2] > 0.0,
            why,
        )?;
    }
    lobes::check(bench, &cosines)
}

pub fn metal(bench: &Bench, theirs: Scatter) -> Outcome {
    let theirs = &without_roulette(bench, theirs)?;
    let scatter = |fuzz: f64, direction: Triple, count: usize| {
        given(
            bench,
            &say!("albedo {}, fuzz {fuzz}", "反照率 {}，模糊度 {fuzz}", BALL.color.show()),
            direction,
        );
        onward(bench, theirs, (Ball { fuzz, ..BALL }, direction), count, &|kept| {
            is_albedo(bench, kept)
        })
    };
    let kept = pick(
        "Only a ray that heads under the surface is absorbed.",
        "只有射向表面以下的光线才会被吸收。",
    );
    let direction = [3.0, -4.0, 0.0];
    let mirrored = unit(reflect(direction, UP));

    let polished = scatter(0.0, direction, FEW)?;
    if polished.iter().any(|bounce| !all_close(*bounce, polished[0])) {
        let why = pick(
            "With fuzz 0 nothing random is added: the random point is multiplied by the fuzz.",
            "模糊度为 0 时不该有任何随机性：随机点要乘以模糊度。",
        );
        let failure = bench.failure(
            pick("another direction each time", "每次的方向都不一样"),
            &mirrored.show(),
            why,
        );
        if bench.has(Design::NoFuzz) {
            return Err(failure.doubting(Doubt::OwnChoice));
        }
        return Err(if takes_fuzz_the_wrong_way(&scatter, &polished)? {
            failure.between(Function::MetalNew, Function::Metal)
        } else {
            failure.between(Function::Metal, Function::MetalNew)
        });
    }
    none_absorbed(bench, &polished, FEW, kept)?;
    let why = pick(
        "A polished mirror reflects the ray about the normal.",
        "光滑的镜面把光线关于法线反射。",
    );
    let sharp = bench.triple(pick("unit direction", "单位方向"), unit(polished[0]), mirrored, why);
    sharp.map_err(|failure| failure.read(section::MIRROR))?;

    if bench.has(Design::NoFuzz) {
        return Ok(());
    }
    let brushed = scatter(0.3, direction, DRAWS)?;
    none_absorbed(bench, &brushed, DRAWS, kept)?;
    fills_cone(bench, &brushed, mirrored, 0.3)?;

    if bench.has(Design::NoAbsorption) {
        return Ok(());
    }
    let grazing = scatter(1.0, [4.0, -1.0, 0.0], DRAWS / 10)?;
    let why = pick(
        "A ray that fuzz pushes under the surface is absorbed: return no ray.",
        "因模糊度而偏到表面下的光线会被吸收：不要返回光线。",
    );
    match grazing.iter().find(|bounce| dot(**bounce, UP) < -MOST_LIFT) {
        Some(bounce) => Err(bench.failure(
            &say!("a ray along {}", "方向为 {} 的光线", bounce.show()),
            pick("no ray", "不返回光线"),
            why,
        )),
        None => Ok(()),
    }
}

type Trial<'a> = &'a dyn Fn(f64, Triple, usize) -> Outcome<Vec<Triple>>;

/// Whether fuzz 0 acts as 1 while 5 is kept, as when the limit of 1 is applied the wrong way round.
fn takes_fuzz_the_wrong_way(scatter: Trial, polished: &[Triple]) -> Outcome<bool> {
    let is_long = |bounce: &Triple| length(*bounce) > 2.5;
    Ok(!polished.iter().any(is_long) && scatter(5.0, [0.0, -1.0, 0.0], FEW)?.iter().any(is_long))
}

/// The fuzz may come from the ball or from its surface.
fn fills_cone(bench: &Bench, bounces: &[Triple], mirrored: Triple, fuzz: f64) -> Outcome {
    let why = pick(
        "The reflection of the unit direction is moved by fuzz times a point of the unit ball.",
        "先反射单位方向，再加上“模糊度 × 单位球内的随机点”。",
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
        let (widest, degrees) = (sines.iter().copied().fold(0.0, f64::max), |sine: f64| {
            sine.asin().to_degrees().round()
        });
        let spread = |sine, share| {
            let beyond = say!(
                "{} of them beyond {}°",
                "其中 {} 超过 {}°",
                percent(share),
                degrees(0.8 * fuzz)
            );
            say!(
                "rays up to {}° from the mirrored one, {beyond}",
                "光线最多偏离镜面方向 {}°，{beyond}",
                degrees(sine)
            )
        };
        // The ray is 5 long, so using it as it is narrows the cone five times.
        let is_raw = (widest * 5.0 / fuzz - 1.0).abs() < 0.1;
        let symptom = is_raw.then(|| {
            say!(
                "The ray's direction is reflected without being made unit.",
                "光线的方向没有化成单位向量就拿去反射了。"
            )
        });
        let failure =
            bench.failure(&spread(widest, seen(0.8)), &spread(fuzz, outside(0.8, 3.0)), why);
        // Another spread is another finish, so long as there is one.
        let is_slip = is_raw || widest < TOLERANCE;
        return Err(if is_slip {
            failure.looking(symptom)
        } else {
            failure.doubting(Doubt::OwnChoice)
        });
    }
    let sideways = [[0.0, 0.0, 1.0], cross(mirrored, [0.0, 0.0, 1.0])];
    sideways.into_iter().try_for_each(|side| {
        let what = pick("rays lie on one side of the mirrored one", "的光线在镜面方向的某一侧");
        bench.share(bounces, (what, 0.5), |bounce| dot(*bounce, side) > 0.0, why)
    })
}
