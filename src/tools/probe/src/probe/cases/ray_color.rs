//! `ray_color`, as each chapter has it.

use super::diffuse::{self, RayColor};
use super::hits::{AHEAD, describe_sphere};
use super::roulette::{self, check_mean, first_lit};
use super::sky::{self, Sky};
use crate::language::pick;
use crate::probe::bench::{Bench, Doubt, Outcome, Quantity::*};
use crate::probe::design::Design;
use crate::probe::plain::{Ball, Line, Triple};
use crate::probe::statistics::share;
use crate::probe::symptom::not_a_number;
use crate::probe::triple::{
    Show, ZERO, add, all_close, at, close, describe_ray, dot, is_finite, length, mul, reflect,
    scale, sub,
};
use crate::say;
use crate::section;

const BOOKS_BALL: Ball = Ball::new([0.0, 0.0, -1.0], 0.5);
/// A depth that is more than any of these cases needs.
const DEEP: u32 = 10;

fn normal_as_color() -> &'static str {
    pick(
        "The colour of a hit is 0.5 * (unit normal + (1, 1, 1)).",
        "光线打中球时，颜色等于 0.5 * (单位法线 + (1, 1, 1))。",
    )
}

fn why_hit_returns() -> &'static str {
    pick(
        "A hit returns its own colour, before the sky is worked out.",
        "光线打中球时，应该直接返回球的颜色，不再计算天空的颜色。",
    )
}

pub fn test(bench: &Bench, tested: RayColor) -> Outcome {
    bench.set_input(pick("a ray that hits nothing", "光线没有打中任何物体"));
    let white = sky::white(&|line| tested(&[], line, DEEP));
    let tested =
        &|balls: &[Ball], line, depth| scale(tested(balls, bench.ray(line), depth), 1.0 / white);
    let open = |line| tested(&[], line, DEEP);
    let chance = if bench.chapter < 8 { 1.0 } else { sky::survival_chance(bench, &open)? };
    let sky = sky::measure(bench, &|line| scale(first_lit(bench, || open(line)), chance))?;
    let (section, cases): (_, fn(&Bench, RayColor, Sky) -> Outcome) = match bench.chapter {
        ..3 => return Ok(()),
        3 => (section::HIT_OR_MISS, own_sphere),
        4 | 5 => (section::NORMALS, own_sphere),
        6 | 7 => (section::WORLD, normals),
        8 | 9 => (section::BOUNCE, matte),
        _ if bench.has(Design::NoMetal) => (section::MATERIALS, range_of_hits),
        _ => (section::MIRROR, mirrors),
    };
    bench.set_section(section);
    // Colours that were rounded to whole numbers up to 255 are too coarse for these cases.
    cases(bench, tested, sky).map_err(|failure| failure.excused_if(white != 1.0))
}

/// Whether the depth that `ray_color` is given decides how long a path may be.
fn obeys_depth(bench: &Bench) -> bool {
    !bench.has(Design::NoDepth) && !bench.has(Design::OwnDepth)
}

fn set_input(bench: &Bench, balls: &[Ball], line: Line, depth: u32) {
    let describe = |ball: &Ball| {
        if bench.chapter < 10 {
            return describe_sphere(*ball);
        }
        let (albedo, center, radius) = (ball.color.show(), ball.center.show(), ball.radius);
        say!(
            "a mirror of albedo {albedo} at {center} of radius {radius}",
            "{center} 处有一个半径为 {radius}、反照率为 {albedo} 的镜面球"
        )
    };
    let mut input: Vec<String> = balls.iter().map(describe).collect();
    input.push(describe_ray(line));
    input.extend((bench.chapter >= 8).then(|| say!("depth {depth}", "深度是 {depth}")));
    bench.set_inputs(&input);
}

/// The colour of a path that no roulette has ended.
fn color_of(bench: &Bench, tested: RayColor, balls: &[Ball], line: Line, depth: u32) -> Triple {
    set_input(bench, balls, line, depth);
    first_lit(bench, || tested(balls, line, depth))
}

/// The unit normal where the ray first meets the sphere.
fn normal_at_hit(ball: Ball, line: Line) -> Option<Triple> {
    let (away, a) = (sub(line.origin, ball.center), dot(line.direction, line.direction));
    let half_b = dot(away, line.direction);
    let discriminant = half_b * half_b - a * (dot(away, away) - ball.radius * ball.radius);
    let point = at(line, (-half_b - discriminant.sqrt()) / a);
    (discriminant > 0.0).then(|| scale(sub(point, ball.center), 1.0 / ball.radius))
}

fn as_color(normal: Triple) -> Triple {
    scale(add(normal, [1.0; 3]), 0.5)
}

/// Chapters 03 to 05, where the sphere is the learner's own and may be anywhere in view.
fn own_sphere(bench: &Bench, tested: RayColor, sky: Sky) -> Outcome {
    // From the middle out, so that the first counter-example is the plainest.
    let steps = |count: i32| (0..=count).flat_map(|n| [n, -n]).skip(1).map(|n| f64::from(n) / 10.0);
    let rays: Vec<Line> =
        steps(10).flat_map(|y| steps(17).map(move |x| Line::new(ZERO, [x, y, -1.0]))).collect();
    bench.set_input(pick(
        "rays from (0, 0, 0) all over the viewport",
        "光线从 (0, 0, 0) 出发，分别射向视口的各个位置",
    ));
    let mut remaining = rays.iter();
    let colors =
        bench.repeat(rays.len(), || remaining.next().map_or(ZERO, |ray| tested(&[], *ray, DEEP)));
    let is_hit = |(ray, color): &(&Line, &Triple)| !all_close(**color, sky.toward(ray.direction));
    let hits: Vec<(&Line, &Triple)> = rays.iter().zip(&colors).filter(is_hit).collect();
    if hits.is_empty() {
        let got = pick("only sky", "所有光线都返回了天空的颜色");
        let expected = pick("a sphere at (0, 0, -1)", "应该能看到 (0, 0, -1) 处的球");
        let failure = bench.failure(got, expected, why_hit_returns());
        // The learner may have put the sphere behind the eye.
        let behind = Line::new(ZERO, [0.0, 0.0, 1.0]);
        let is_behind = !all_close(tested(&[], behind, DEEP), sky.toward(behind.direction));
        return Err(failure.excused_if(is_behind));
    }
    // One flat colour is right for chapter 03, even if `hit_sphere` is already chapter 04's.
    if hits.iter().all(|hit| hit.1 == hits[0].1) && is_finite(*hits[0].1) {
        return Ok(());
    }
    let is_books_sphere = rays
        .iter()
        .filter(|ray| normal_at_hit(BOOKS_BALL, **ray).is_some())
        .eq(hits.iter().map(|hit| hit.0));
    for (ray, &color) in hits.into_iter().filter(|_| bench.chapter > 3) {
        bench.set_input(describe_ray(*ray));
        match normal_at_hit(BOOKS_BALL, *ray).filter(|_| is_books_sphere) {
            Some(normal) => bench.triple(Whole, color, as_color(normal), normal_as_color())?,
            None if close(length(sub(scale(color, 2.0), [1.0; 3])), 1.0) => {}
            None => {
                let expected = pick("the colour of a unit normal", "应该是由单位法线换算出的颜色");
                return Err(bench.failure(&color.show(), expected, normal_as_color()));
            }
        }
    }
    Ok(())
}

/// Whatever the shading, what is ahead is seen at any distance, and what is behind is not.
fn range_of_hits(bench: &Bench, tested: RayColor, sky: Sky) -> Outcome {
    let (open, behind) = (sky.toward(AHEAD.direction), Ball::new([0.0, 0.0, 3.0], 1.0));
    let why = pick(
        "What is behind the ray is not hit: t_min is not negative.",
        "光线起点后方的物体不算打中，所以 t_min 不能是负数。",
    );
    set_input(bench, &[behind], AHEAD, DEEP);
    check_mean(bench, || tested(&[behind], AHEAD, DEEP), open, why)?;
    let missed = color_of(bench, tested, &[], AHEAD, DEEP);

    let far = pick(
        "A far hit counts too: t_max is infinity.",
        "再远的交点也算打中，所以 t_max 应该是无穷大。",
    );
    for (distance, radius, why) in [(3.0, 1.0, why_hit_returns()), (300.0, 100.0, far)] {
        let ball = Ball::new([0.0, 0.0, -distance], radius);
        // One bounce that a roulette has brightened can match the sky by chance.
        let colors @ [color, ..] = [(); 4].map(|()| color_of(bench, tested, &[ball], AHEAD, DEEP));
        if colors.iter().all(|color| all_close(*color, missed)) || !is_finite(color) {
            let symptom = if is_finite(color) {
                pick("That is the sky's own colour.", "你返回的是天空的颜色。")
            } else {
                not_a_number()
            };
            let failure =
                bench.failure(&color.show(), pick("the sphere's colour", "应该返回球的颜色"), why);
            return Err(failure.with_symptom(Some(symptom.into())));
        }
    }
    Ok(())
}

/// Checks that the nearest hit counts, since some learners loop over the spheres in `ray_color`.
fn nearest_wins(bench: &Bench, tested: RayColor, near: Ball, line: Line) -> Outcome {
    let hidden =
        Ball { color: [0.1, 0.9, 0.4], ..Ball::new(add(at(line, 20.0), [0.5, 0.0, 0.0]), 1.0) };
    let alone = color_of(bench, tested, &[near], line, DEEP);
    let why = pick(
        "A sphere that lies behind another changes nothing, wherever it is in the list: the nearest hit wins.",
        "颜色只取决于最近的交点。被挡住的球不管排在列表的什么位置，都不应该影响结果。",
    );
    bench.triple(Whole, color_of(bench, tested, &[hidden, near], line, DEEP), alone, why)?;
    bench.triple(Whole, color_of(bench, tested, &[near, hidden], line, DEEP), alone, why)
}

fn normals(bench: &Bench, tested: RayColor, sky: Sky) -> Outcome {
    let ball = Ball::new([1.0, 1.0, -5.0], 3.0);
    let lines = [[1.0, 1.0, 0.0], [2.0, -1.0, 0.0], [1.0, 1.0, -1.95]]
        .map(|origin| Line::new(origin, AHEAD.direction));
    let colors = lines.map(|line| color_of(bench, tested, &[ball], line, DEEP));
    let is_flat = colors.iter().all(|color| *color == colors[0]);
    for line in lines.into_iter().filter(|_| !is_flat) {
        let expected = as_color(normal_at_hit(ball, line).unwrap_or(ZERO));
        let got = color_of(bench, tested, &[ball], line, DEEP);
        bench.triple(Whole, got, expected, normal_as_color())?;
    }
    nearest_wins(bench, tested, ball, lines[1])?;
    range_of_hits(bench, tested, sky)
}

/// Checks that a ray inside more nested spheres than its depth can pass comes back black.
fn depth_runs_out(bench: &Bench, tested: RayColor) -> Outcome {
    // A matte bounce may pass through a shell, so only a small depth is sure to run out. A hit with
    // no range may see nothing from inside.
    let is_matte = bench.chapter < 10;
    if bench.has(Design::NoDepth)
        || bench.has(Design::NoRange)
        || (bench.has(Design::OwnDepth) && is_matte)
    {
        return Ok(());
    }
    let shells = [10.0, 11.0, 12.0, 13.0, 14.0, 15.0].map(|radius| Ball::new(ZERO, radius));
    let shut_in = say!("spheres all round it; depth 3", "它被几个同心球层层包住；深度是 3");
    bench.set_inputs(&[describe_ray(AHEAD), shut_in]);
    let why = pick(
        "A path that has used up its depth brings no light.",
        "深度用完时，这条路径不带回任何光，应该返回黑色。",
    );
    let colors = bench.repeat(20, || tested(&shells, AHEAD, 3));
    let outcome = colors.into_iter().try_for_each(|color| bench.triple(Whole, color, ZERO, why));
    // Some learners return the sky when the depth runs out, which at a depth of 50 does not show.
    let ends_in_sky = || {
        all_close(tested(&shells, AHEAD, 0), tested(&[], AHEAD, DEEP))
            && !all_close(tested(&shells, AHEAD, 1), tested(&[], AHEAD, DEEP))
    };
    outcome.map_err(|failure| {
        // A roulette may take over where the depth ends.
        if ends_in_sky() || (is_matte && bench.has(Design::Roulette)) {
            failure.with_doubt(Doubt::OwnChoice)
        } else {
            failure.in_section(section::BOUNCE)
        }
    })
}

/// A surface 0.05 ahead must not be looked through.
fn near_hits_count(bench: &Bench, tested: RayColor, depth: u32) -> Outcome {
    let is_lit = |n: i32| {
        let ball = Ball::new([0.0, 0.0, -1.05 - f64::from(n) / 1000.0], 1.0);
        let colors = bench.repeat(roulette::calls_for(bench, 5), || tested(&[ball], AHEAD, depth));
        colors.iter().any(|color| *color != ZERO)
    };
    let sphere = say!(
        "a sphere whose surface is 0.05 ahead; depth {depth}",
        "起点前方 0.05 处就是球面；深度是 {depth}"
    );
    bench.set_inputs(&[describe_ray(AHEAD), sphere]);
    if (0..10).any(is_lit) {
        return Ok(());
    }
    let why = pick(
        "t_min is only there to skip rounding errors, and 0.001 is enough.",
        "t_min 只是为了避开舍入误差，取 0.001 就够了。",
    );
    let got = pick("black: the ray went through the surface", "返回了黑色，说明光线直接穿过了球面");
    let expected = pick("the sphere's colour", "应该返回球面的颜色");
    Err(bench.failure(got, expected, why).in_section(section::ACNE))
}

/// Checks that a sphere overhead blocks some bounces: a third or more, under any bounce rule.
fn casts_shadows(bench: &Bench, tested: RayColor, depth: u32) -> Outcome {
    let balls = [Ball::new(ZERO, 2.0), Ball::new([0.0, 6.0, 0.0], 3.0)];
    let line = Line::new([30.0, 17.0, 0.0], [-2.0, -1.0, 0.0]);
    bench.set_input(say!(
        "a hit at (0, 2, 0), just under another sphere; depth {depth}; many times",
        "光线在 (0, 2, 0) 处打中一个球，它的正上方还有一个球；深度是 {depth}；反复调用"
    ));
    if bench.repeat(200, || tested(&balls, line, depth)).contains(&ZERO) {
        return Ok(());
    }
    let why = pick(
        "A bounce starts at the hit point, so some meet the sphere above and run out of depth.",
        "反弹光线从交点出发，其中一部分会打中上方的球，把深度用完。",
    );
    let expected =
        pick("black in a third of the calls or more", "至少应该有三分之一的调用返回黑色");
    Err(bench.failure(pick("never black", "没有一次返回黑色"), expected, why))
}

fn matte(bench: &Bench, tested: RayColor, sky: Sky) -> Outcome {
    depth_runs_out(bench, tested)?;
    let first_bounces;
    let once: RayColor = if obeys_depth(bench) {
        tested
    } else {
        let Some(made) = diffuse::only_first_bounces(bench, tested, sky) else {
            return range_of_hits(bench, tested, sky);
        };
        first_bounces = made;
        &first_bounces
    };
    let depth = diffuse::depth_of_one_bounce(bench, once)?;
    diffuse::test(bench, once, sky, depth)?;
    casts_shadows(bench, once, depth)?;
    range_of_hits(bench, tested, sky)?;
    // Chapter 08 still has acne, which can make a near surface black by itself.
    if bench.chapter >= 9 { near_hits_count(bench, once, depth) } else { Ok(()) }
}

/// Chapter 10 and later. With polished metal, only a roulette can make the colour vary.
fn mirrors(bench: &Bench, tested: RayColor, sky: Sky) -> Outcome {
    let gold = Ball::new([0.0, -0.6, -3.0], 1.0);
    let seen_in = |ball: Ball, line: Line| {
        let normal = normal_at_hit(ball, line).unwrap_or(ZERO);
        mul(ball.color, sky.toward(reflect(line.direction, normal)))
    };
    let why = pick(
        "A hit gives the attenuation times the colour of the scattered ray.",
        "光线打中物体时，颜色等于衰减乘以散射光线的颜色。",
    );
    // Each of these rays has a different rounding error at its hit point, so acne shows in some.
    let rays = (0..24).map(|n| Line::new([0.0, 0.0, f64::from(n) * 0.7], AHEAD.direction));
    let seen: Vec<(Line, Triple)> =
        rays.map(|line| (line, color_of(bench, tested, &[gold], line, 2))).collect();
    let mut right = None;
    for &(line, color) in seen.iter().filter(|(_, color)| *color != ZERO) {
        // All meet the mirror at one point, so a colour that was right for one is right for all.
        if !right.is_some_and(|right| all_close(color, right)) {
            set_input(bench, &[gold], line, 2);
            check_mean(bench, || tested(&[gold], line, 2), seen_in(gold, line), why)?;
            right = Some(color);
        }
    }
    if let Some(&(line, _)) = seen.iter().find(|(_, color)| *color == ZERO) {
        set_input(bench, &[gold], line, 2);
        if right.is_some() {
            return Err(diffuse::acne(bench));
        }
        let symptom = pick(
            "The scattered ray is not followed, or has too little depth left, or t_min is negative.",
            "可能的原因有：没有继续追踪散射光线、留给它的深度不够、t_min 是负数。",
        );
        let outcome = bench.triple(Whole, ZERO, seen_in(gold, line), why);
        outcome.map_err(|failure| failure.with_symptom(Some(symptom.into())))?;
    }
    // The first mirror sends the ray straight up, and the second back along -z.
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let lower = Ball::new([0.0, -half, -3.0 - half], 1.0);
    let upper = Ball { color: [0.5, 0.25, 1.0], ..Ball::new([0.0, 4.0 + half, -3.0 + half], 1.0) };
    let expected = mul(mul(lower.color, upper.color), sky.toward(AHEAD.direction));
    let why = pick(
        "Each of the two bounces multiplies by its albedo, and takes just 1 from the depth.",
        "光线一共经过两次反弹。每次反弹都要乘以那个球的反照率，而深度只减 1。",
    );
    set_input(bench, &[lower, upper], AHEAD, 3);
    check_mean(bench, || tested(&[lower, upper], AHEAD, 3), expected, why)?;

    nearest_wins(bench, tested, gold, AHEAD)?;
    range_of_hits(bench, tested, sky)?;
    depth_runs_out(bench, tested)?;
    near_hits_count(bench, tested, DEEP)?;
    absorbed_is_black(bench, tested)?;
    if bench.has(Design::Roulette) { long_path(bench, tested, sky) } else { Ok(()) }
}

/// A roulette often starts after a few bounces, so this ray zigzags between two rows of mirrors.
fn long_path(bench: &Bench, tested: RayColor, sky: Sky) -> Outcome {
    const BOUNCES: i32 = 8;
    const ALBEDO: f64 = 0.9;
    const BOOKS_DEPTH: u32 = 50;
    /// With fewer paths than this share left, a mean would rest on a handful of them, or on none.
    const MIN_LIT_SHARE: f64 = 0.01;
    let mirror = |n: i32| {
        let center = [0.0, if n % 2 == 0 { -5.0 } else { 5.0 }, -f64::from(2 * n + 1)];
        Ball { color: [ALBEDO; 3], ..Ball::new(center, 4.0) }
    };
    let balls: Vec<Ball> = (0..BOUNCES).map(mirror).collect();
    let line = Line::new(ZERO, [0.0, -1.0, -1.0]);
    bench.set_input(say!(
        "a ray that bounces off {BOUNCES} mirrors of albedo {ALBEDO}; depth {BOOKS_DEPTH}; many times",
        "光线在反照率为 {ALBEDO} 的镜面之间反弹 {BOUNCES} 次；深度是 {BOOKS_DEPTH}；反复调用"
    ));
    let call = || tested(&balls, line, BOOKS_DEPTH);
    // The learner's own depth limit may end every path sooner, and a harsh roulette nearly all.
    if share(&bench.repeat(roulette::CALLS, call), |color| *color != ZERO) < MIN_LIT_SHARE {
        return Ok(());
    }
    let why = pick("Each bounce multiplies by its albedo.", "每反弹一次，颜色都要乘以一次反照率。");
    check_mean(bench, call, scale(sky.toward(line.direction), ALBEDO.powi(BOUNCES)), why)
}

fn absorbed_is_black(bench: &Bench, tested: RayColor) -> Outcome {
    if bench.has(Design::NoFuzz) || bench.has(Design::NoAbsorption) {
        return Ok(());
    }
    let rough = Ball { fuzz: 1.0, ..Ball::new([0.0, -0.99, -3.0], 1.0) };
    bench.set_input(pick(
        "a ray that grazes a metal of fuzz 1, which absorbs over a third of such rays; many times",
        "光线贴着表面射向模糊度为 1 的金属球，这样的光线有三分之一以上会被吸收；反复调用",
    ));
    if bench.repeat(200, || tested(&[rough], AHEAD, DEEP)).contains(&ZERO) {
        return Ok(());
    }
    let why = pick(
        "Where `scatter` gives no ray, the colour is black.",
        "`scatter` 没有返回散射光线时，`ray_color` 应该返回黑色。",
    );
    let expected = pick("black for the absorbed rays", "光线被吸收时应该返回黑色");
    Err(bench
        .failure(pick("never black", "没有一次返回黑色"), expected, why)
        .in_section(section::FUZZ))
}
