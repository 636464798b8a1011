//! `ray_color`, as each chapter has it.

use super::diffuse::{self, RayColor};
use super::roulette::{self, check_mean, survivor};
use super::sky::{self, Sky};
use crate::language::pick;
use crate::probe::bench::{Bench, Doubt, Outcome};
use crate::probe::design::Design;
use crate::probe::plain::{Ball, Line, Triple};
use crate::probe::statistics::share;
use crate::probe::symptom::not_a_number;
use crate::probe::triple::{
    Show, ZERO, add, all_close, at, close, dot, is_finite, length, mul, reflect, scale, sub,
};
use crate::say;
use crate::section;

const AHEAD: Line = Line::new(ZERO, [0.0, 0.0, -1.0]);
const BOOKS_BALL: Ball = Ball::new([0.0, 0.0, -1.0], 0.5);
const DEEP: u32 = 10;
fn normal_as_color() -> &'static str {
    pick(
        "The colour of a hit is 0.5 * (unit normal + (1, 1, 1)).",
        "打中时的颜色是 0.5 * (单位法线 + (1, 1, 1))。",
    )
}

pub fn test(bench: &Bench, theirs: RayColor) -> Outcome {
    bench.given(pick("a ray that hits nothing", "什么都打不中的光线"));
    let white = sky::white(&|line| theirs(&[], line, DEEP));
    let theirs =
        &|balls: &[Ball], line, depth| scale(theirs(balls, bench.ray(line), depth), 1.0 / white);
    let note = if bench.chapter < 6 { "" } else { pick("no spheres; ", "没有球；") };
    let open = |line| theirs(&[], line, DEEP);
    let chance = if bench.chapter < 8 { 1.0 } else { sky::chance_of_seeing(bench, &open)? };
    let sky = sky::measure(bench, &|line| scale(survivor(bench, || open(line)), chance), note)?;
    let (section, cases): (_, fn(&Bench, RayColor, Sky) -> Outcome) = match bench.chapter {
        ..3 => return Ok(()),
        3 => (section::HIT_OR_MISS, own_sphere),
        4 | 5 => (section::NORMALS, own_sphere),
        6 | 7 => (section::WORLD, normals),
        8 | 9 => (section::BOUNCE, matte),
        _ if bench.has(Design::NoMetal) => (section::MATERIALS, range_of_hits),
        _ => (section::MIRROR, mirrors),
    };
    bench.under(section);
    // Colours that were rounded to whole levels are too coarse for these.
    cases(bench, theirs, sky)
        .map_err(|failure| if white == 1.0 { failure } else { failure.doubting(Doubt::OwnChoice) })
}

/// Whether the depth that it is given decides how long a path may be.
fn obeys_depth(bench: &Bench) -> bool {
    !bench.has(Design::NoDepth) && !bench.has(Design::OwnDepth)
}

fn given(bench: &Bench, balls: &[Ball], line: Line, depth: u32) {
    let describe = |ball: &Ball| {
        let mirror = say!("a mirror of albedo {}", "反照率为 {} 的镜面球", ball.color.show());
        let kind = if bench.chapter < 10 { pick("a sphere", "一个球") } else { &mirror };
        say!(
            "{kind} at {} of radius {}; ",
            "{kind}，球心在 {}，半径为 {}；",
            ball.center.show(),
            ball.radius
        )
    };
    let deep = if bench.chapter < 8 {
        String::new()
    } else {
        say!("; depth {depth}", "；深度 {depth}")
    };
    bench.given(format!("{}{}{deep}", balls.iter().map(describe).collect::<String>(), line.show()));
}

/// The colour of a path that no roulette has ended.
fn look(bench: &Bench, theirs: RayColor, balls: &[Ball], line: Line, depth: u32) -> Triple {
    given(bench, balls, line, depth);
    survivor(bench, || theirs(balls, line, depth))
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
fn own_sphere(bench: &Bench, theirs: RayColor, sky: Sky) -> Outcome {
    // From the middle out, so that the first counter-example is the plainest.
    let steps = |count: i32| (0..=count).flat_map(|n| [n, -n]).skip(1).map(|n| f64::from(n) / 10.0);
    let rays: Vec<Line> =
        steps(10).flat_map(|y| steps(17).map(move |x| Line::new(ZERO, [x, y, -1.0]))).collect();
    bench.given(pick(
        "rays from (0, 0, 0) all over the viewport",
        "从 (0, 0, 0) 射向视口各处的光线",
    ));
    let mut remaining = rays.iter();
    let colors =
        bench.repeat(rays.len(), || remaining.next().map_or(ZERO, |ray| theirs(&[], *ray, DEEP)));
    let is_hit = |(ray, color): &(&Line, &Triple)| !all_close(**color, sky.toward(ray.direction));
    let hits: Vec<(&Line, &Triple)> = rays.iter().zip(&colors).filter(is_hit).collect();
    if hits.is_empty() {
        let why = pick(
            "A ray that hits the sphere at (0, 0, -1) returns before the sky is worked out.",
            "光线打中 (0, 0, -1) 处的球时，应该在计算天空之前就返回。",
        );
        // The sphere is wherever the learner put it, and so is the eye.
        let failure = bench.failure(pick("only sky", "只有天空"), pick("a sphere", "一个球"), why);
        let behind = Line::new(ZERO, [0.0, 0.0, 1.0]);
        let is_behind = !all_close(theirs(&[], behind, DEEP), sky.toward(behind.direction));
        return Err(if is_behind { failure.doubting(Doubt::OwnChoice) } else { failure });
    }
    // One flat colour is chapter 03's picture, which `hit_sphere` may have run ahead of.
    if hits.iter().all(|hit| hit.1 == hits[0].1) && is_finite(*hits[0].1) {
        return Ok(());
    }
    let is_the_books = rays
        .iter()
        .filter(|ray| normal_at_hit(BOOKS_BALL, **ray).is_some())
        .eq(hits.iter().map(|hit| hit.0));
    for (ray, &color) in hits.into_iter().filter(|_| bench.chapter > 3) {
        bench.given(ray.show());
        match normal_at_hit(BOOKS_BALL, *ray).filter(|_| is_the_books) {
            Some(normal) => bench.triple("", color, as_color(normal), normal_as_color())?,
            None if close(length(sub(scale(color, 2.0), [1.0; 3])), 1.0) => {}
            None => {
                return Err(bench.failure(
                    &color.show(),
                    pick("the colour of a unit normal", "单位法线对应的颜色"),
                    normal_as_color(),
                ));
            }
        }
    }
    Ok(())
}

/// Whatever the shading, what is ahead is seen at any distance, and what is behind is not.
fn range_of_hits(bench: &Bench, theirs: RayColor, sky: Sky) -> Outcome {
    let (open, behind) = (sky.toward(AHEAD.direction), Ball::new([0.0, 0.0, 3.0], 1.0));
    let why = pick(
        "What is behind the ray is not hit: t_min is not negative.",
        "光线背后的东西不算打中：t_min 不能是负数。",
    );
    given(bench, &[behind], AHEAD, DEEP);
    check_mean(bench, || theirs(&[behind], AHEAD, DEEP), open, why)?;
    let missed = look(bench, theirs, &[], AHEAD, DEEP);
    for (ball, why) in [
        (
            Ball::new([0.0, 0.0, -3.0], 1.0),
            pick(
                "A hit returns its own colour, before the sky is worked out.",
                "打中时，应该在计算天空之前就返回它自己的颜色。",
            ),
        ),
        (
            Ball::new([0.0, 0.0, -300.0], 100.0),
            pick("A far hit counts too: t_max is infinity.", "远处的交点也算数：t_max 是无穷大。"),
        ),
    ] {
        // One bounce that a roulette has brightened can match the sky by chance.
        let colors @ [color, ..] = [(); 4].map(|()| look(bench, theirs, &[ball], AHEAD, DEEP));
        if colors.iter().all(|color| all_close(*color, missed)) || !is_finite(color) {
            let symptom = if is_finite(color) {
                pick("That is the sky's own colour.", "这是天空本身的颜色。")
            } else {
                not_a_number()
            };
            let failure =
                bench.failure(&color.show(), pick("the sphere's colour", "球的颜色"), why);
            return Err(failure.looking(Some(symptom.into())));
        }
    }
    Ok(())
}

/// Some loop over the spheres here, and have no list to do it.
fn nearest_wins(bench: &Bench, theirs: RayColor, near: Ball, line: Line) -> Outcome {
    let hidden =
        Ball { color: [0.1, 0.9, 0.4], ..Ball::new(add(at(line, 20.0), [0.5, 0.0, 0.0]), 1.0) };
    let alone = look(bench, theirs, &[near], line, DEEP);
    let why = pick(
        "A sphere that lies behind another changes nothing, wherever it is in the list: the nearest hit wins.",
        "被别的球挡住的球，不管排在列表的哪里都不起作用：最近的交点胜出。",
    );
    bench.triple("", look(bench, theirs, &[hidden, near], line, DEEP), alone, why)?;
    bench.triple("", look(bench, theirs, &[near, hidden], line, DEEP), alone, why)
}

fn normals(bench: &Bench, theirs: RayColor, sky: Sky) -> Outcome {
    let ball = Ball::new([1.0, 1.0, -5.0], 3.0);
    let lines = [[1.0, 1.0, 0.0], [2.0, -1.0, 0.0], [1.0, 1.0, -1.95]]
        .map(|origin| Line::new(origin, AHEAD.direction));
    let colors = lines.map(|line| look(bench, theirs, &[ball], line, DEEP));
    let is_flat = colors.iter().all(|color| *color == colors[0]);
    for line in lines.into_iter().filter(|_| !is_flat) {
        let expected = as_color(normal_at_hit(ball, line).unwrap_or(ZERO));
        bench.triple("", look(bench, theirs, &[ball], line, DEEP), expected, normal_as_color())?;
    }
    nearest_wins(bench, theirs, ball, lines[1])?;
    range_of_hits(bench, theirs, sky)
}

/// Inside more shells than the depth can pass, no path reaches the sky.
fn depth_runs_out(bench: &Bench, theirs: RayColor) -> Outcome {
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
    bench.given(say!(
        "{}, shut in by spheres all round it; depth 3",
        "{}，四周被球层层包住；深度 3",
        AHEAD.show()
    ));
    let why =
        pick("A path that has used up its depth brings no light.", "深度耗尽的路径带不回任何光。");
    let colors = bench.repeat(20, || theirs(&shells, AHEAD, 3));
    let outcome = colors.into_iter().try_for_each(|color| bench.triple("", color, ZERO, why));
    // Some let the sky stand in for the rest of the path, which at a depth of 50 cannot be seen.
    let ends_in_sky = || {
        all_close(theirs(&shells, AHEAD, 0), theirs(&[], AHEAD, DEEP))
            && !all_close(theirs(&shells, AHEAD, 1), theirs(&[], AHEAD, DEEP))
    };
    outcome.map_err(|failure| {
        // A roulette may take over where the depth ends.
        if ends_in_sky() || (is_matte && bench.has(Design::Roulette)) {
            failure.doubting(Doubt::OwnChoice)
        } else {
            failure.read(section::BOUNCE)
        }
    })
}

/// A surface 0.05 ahead must not be looked through.
fn near_hits_count(bench: &Bench, theirs: RayColor, depth: u32) -> Outcome {
    let is_lit = |n: i32| {
        let ball = Ball::new([0.0, 0.0, -1.05 - f64::from(n) / 1000.0], 1.0);
        let colors = bench.repeat(roulette::calls_for(bench, 5), || theirs(&[ball], AHEAD, depth));
        colors.iter().any(|color| *color != ZERO)
    };
    bench.given(say!(
        "a sphere whose surface is 0.05 ahead; {}; depth {depth}",
        "前方 0.05 处就是球面；{}；深度 {depth}",
        AHEAD.show()
    ));
    if (0..10).any(is_lit) {
        return Ok(());
    }
    let why = pick(
        "t_min is only there to skip rounding errors, and 0.001 is enough.",
        "t_min 只是用来跳过舍入误差的，0.001 就够了。",
    );
    Err(bench
        .failure(
            pick("black: the ray went through the surface", "黑色：光线穿过了表面"),
            pick("its colour", "它的颜色"),
            why,
        )
        .read(section::ACNE))
}

/// The upper sphere stops a third of the bounces or more, under any rule.
fn casts_shadows(bench: &Bench, theirs: RayColor, depth: u32) -> Outcome {
    let balls = [Ball::new(ZERO, 2.0), Ball::new([0.0, 6.0, 0.0], 3.0)];
    let line = Line::new([30.0, 17.0, 0.0], [-2.0, -1.0, 0.0]);
    bench.given(say!(
        "a hit at (0, 2, 0), just under another sphere; depth {depth}; many times",
        "交点在 (0, 2, 0)，正上方有另一个球；深度 {depth}；调用多次"
    ));
    if bench.repeat(200, || theirs(&balls, line, depth)).contains(&ZERO) {
        return Ok(());
    }
    let why = pick(
        "A bounce starts at the hit point, so some meet the sphere above and run out of depth.",
        "反弹从交点出发，所以有一些会撞上头顶的球，耗尽深度。",
    );
    Err(bench.failure(
        pick("never black", "从不返回黑色"),
        pick("black in a third of the calls or more", "至少三分之一的调用返回黑色"),
        why,
    ))
}

fn matte(bench: &Bench, theirs: RayColor, sky: Sky) -> Outcome {
    depth_runs_out(bench, theirs)?;
    let first_bounces;
    let once: RayColor = if obeys_depth(bench) {
        theirs
    } else {
        let Some(made) = diffuse::only_first_bounces(bench, theirs, sky) else {
            return range_of_hits(bench, theirs, sky);
        };
        first_bounces = made;
        &first_bounces
    };
    let depth = diffuse::depth_of_one_bounce(bench, once)?;
    diffuse::test(bench, once, sky, depth)?;
    casts_shadows(bench, once, depth)?;
    range_of_hits(bench, theirs, sky)?;
    // Under acne a near surface can be black for that reason alone.
    if bench.chapter >= 9 { near_hits_count(bench, once, depth) } else { Ok(()) }
}

/// From chapter 10 on. Polished metal leaves nothing to chance but a roulette.
fn mirrors(bench: &Bench, theirs: RayColor, sky: Sky) -> Outcome {
    let gold = Ball::new([0.0, -0.6, -3.0], 1.0);
    let seen_in = |ball: Ball, line: Line| {
        mul(
            ball.color,
            sky.toward(reflect(line.direction, normal_at_hit(ball, line).unwrap_or(ZERO))),
        )
    };
    let why = pick(
        "A hit gives the attenuation times the colour of the scattered ray.",
        "打中时的颜色是衰减乘以散射光线的颜色。",
    );
    // Each rounds its hit point in its own way.
    let rays = (0..24).map(|n| Line::new([0.0, 0.0, f64::from(n) * 0.7], AHEAD.direction));
    let seen: Vec<(Line, Triple)> =
        rays.map(|line| (line, look(bench, theirs, &[gold], line, 2))).collect();
    let mut right = None;
    for &(line, color) in seen.iter().filter(|(_, color)| *color != ZERO) {
        // All meet the mirror at one point, so a colour that was right for one is right for all.
        if !right.is_some_and(|right| all_close(color, right)) {
            given(bench, &[gold], line, 2);
            check_mean(bench, || theirs(&[gold], line, 2), seen_in(gold, line), why)?;
            right = Some(color);
        }
    }
    if let Some(&(line, _)) = seen.iter().find(|(_, color)| *color == ZERO) {
        given(bench, &[gold], line, 2);
        if right.is_some() {
            return Err(diffuse::acne(bench));
        }
        let symptom = pick(
            "The scattered ray is not followed, or has too little depth left, or t_min is negative.",
            "没有继续追踪散射的光线，或者留给它的深度不够，或者 t_min 是负数。",
        );
        let outcome = bench.triple("", ZERO, seen_in(gold, line), why);
        outcome.map_err(|failure| failure.looking(Some(symptom.into())))?;
    }
    // The first mirror sends the ray straight up, and the second back along -z.
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let lower = Ball::new([0.0, -half, -3.0 - half], 1.0);
    let upper = Ball { color: [0.5, 0.25, 1.0], ..Ball::new([0.0, 4.0 + half, -3.0 + half], 1.0) };
    let expected = mul(mul(lower.color, upper.color), sky.toward(AHEAD.direction));
    let why = pick(
        "Each of the two bounces multiplies by its albedo, and takes just 1 from the depth.",
        "两次反弹各乘一次自己的反照率，深度各减 1。",
    );
    given(bench, &[lower, upper], AHEAD, 3);
    check_mean(bench, || theirs(&[lower, upper], AHEAD, 3), expected, why)?;

    nearest_wins(bench, theirs, gold, AHEAD)?;
    range_of_hits(bench, theirs, sky)?;
    depth_runs_out(bench, theirs)?;
    near_hits_count(bench, theirs, DEEP)?;
    absorbed_is_black(bench, theirs)?;
    if bench.has(Design::Roulette) { long_path(bench, theirs, sky) } else { Ok(()) }
}

/// A roulette often waits for a few bounces. This ray zigzags between two rows of mirrors.
fn long_path(bench: &Bench, theirs: RayColor, sky: Sky) -> Outcome {
    const BOUNCES: i32 = 8;
    const ALBEDO: f64 = 0.9;
    const BOOKS_DEPTH: u32 = 50;
    /// With fewer paths than this share left, a mean would rest on a handful of them, or on none.
    const LEAST_LIT: f64 = 0.01;
    let mirror = |n: i32| {
        let center = [0.0, if n % 2 == 0 { -5.0 } else { 5.0 }, -f64::from(2 * n + 1)];
        Ball { color: [ALBEDO; 3], ..Ball::new(center, 4.0) }
    };
    let balls: Vec<Ball> = (0..BOUNCES).map(mirror).collect();
    let line = Line::new(ZERO, [0.0, -1.0, -1.0]);
    bench.given(say!(
        "a ray that bounces off {BOUNCES} mirrors of albedo {ALBEDO}; depth {BOOKS_DEPTH}; many times",
        "光线在反照率为 {ALBEDO} 的镜面之间反弹 {BOUNCES} 次；深度 {BOOKS_DEPTH}；调用多次"
    ));
    let call = || theirs(&balls, line, BOOKS_DEPTH);
    // A limit of its own may end every path sooner, and a harsh roulette nearly all.
    if share(&bench.repeat(roulette::CALLS, call), |color| *color != ZERO) < LEAST_LIT {
        return Ok(());
    }
    let why = pick("Each bounce multiplies by its albedo.", "每反弹一次，就乘一次反照率。");
    check_mean(bench, call, scale(sky.toward(line.direction), ALBEDO.powi(BOUNCES)), why)
}

fn absorbed_is_black(bench: &Bench, theirs: RayColor) -> Outcome {
    if bench.has(Design::NoFuzz) || bench.has(Design::NoAbsorption) {
        return Ok(());
    }
    let rough = Ball { fuzz: 1.0, ..Ball::new([0.0, -0.99, -3.0], 1.0) };
    bench.given(pick(
        "a ray that grazes a metal of fuzz 1, which absorbs over a third of such rays; many times",
        "光线掠过模糊度为 1 的金属，这样的光线有三分之一以上会被吸收；调用多次",
    ));
    if bench.repeat(200, || theirs(&[rough], AHEAD, DEEP)).contains(&ZERO) {
        return Ok(());
    }
    let why = pick(
        "Where `scatter` gives no ray, the colour is black.",
        "`scatter` 没有给出光线时，颜色是黑色。",
    );
    Err(bench
        .failure(
            pick("never black", "从不返回黑色"),
            pick("black for the absorbed rays", "被吸收的光线返回黑色"),
            why,
        )
        .read(section::FUZZ))
}
