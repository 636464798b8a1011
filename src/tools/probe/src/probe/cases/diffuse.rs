//! The `ray_color` of chapters 08 and 09.
//!
//! Off a lone sphere a path bounces once, so its colour is some share of the sky in one direction.
//! The sky changes with y alone, so each colour gives that share and that y back.

use super::sky::Sky;
use super::{lobes, roulette};
use crate::language::pick;
use crate::probe::bench::{Bench, Doubt, Failure, Outcome};
use crate::probe::design::Design;
use crate::probe::function::Function::InHemisphere;
use crate::probe::plain::{Ball, Line, Triple};
use crate::probe::statistics::{DRAWS, is_plausible, percent, share};
use crate::probe::symptom::not_a_number;
use crate::probe::triple::{
    Show, UP, ZERO, add, all_close, cross, dot, is_finite, length, scale, sub,
};
use crate::say;
use crate::section;

pub type RayColor<'a> = &'a dyn Fn(&[Ball], Line, u32) -> Triple;

const BALL: Ball = Ball::new([1.0, 2.0, -3.0], 2.0);
/// From this far, rounding leaves a hit point clearly inside or outside, in `f32` and in `f64`. So
/// with acne some rays always hit their own start, and the others never do.
const DISTANCE: f64 = 30.0;
/// How many rays are searched for acne, and how many calls show whether a ray has it.
const RAYS: usize = 24;
const FEW_CALLS: usize = 30;
/// `FEW_CALLS` can miss slight acne, so this many of the cleanest rays are tried in full.
const CANDIDATES: usize = 3;
/// Two sky colours closer to proportional than this cannot be told apart in `f32`.
const MIN_TINT: f64 = 0.05;
/// Even with acne, more than this share of the rays bounce just once.
const MIN_SINGLE_BOUNCES: f64 = 0.2;
/// The rounding error allowed in the results of `solve_bounces`.
const SLACK: f64 = 0.01;
/// With no roulette, rounding turns less than this share of the bounces black.
const MAX_BLACK_SHARE: f64 = 0.001;
const BOOKS_ALBEDO: f64 = 0.5;

/// Rays that hit the sphere head on where it has this normal, each with another rounding error.
fn rays_onto(normal: Triple) -> impl Iterator<Item = Line> {
    (0..RAYS).map(move |n| {
        let origin = add(BALL.center, scale(normal, DISTANCE + 0.37 * n as f64));
        Line::new(origin, scale(normal, -1.0 - 0.013 * n as f64))
    })
}

fn set_input(bench: &Bench, normal: Triple, depth: u32) {
    let (point, normal) = (add(BALL.center, scale(normal, BALL.radius)).show(), normal.show());
    bench.set_input(say!(
        "a ray hits a lone sphere at {point}, where the normal is {normal}; depth {depth}; many times",
        "场景里只有一个球，光线在 {point} 处打中它，该处的法线是 {normal}；深度是 {depth}；反复调用"
    ));
}

/// Checks the albedo and the directions of the bounces. `depth` must allow just one bounce.
pub fn test(bench: &Bench, tested: RayColor, sky: Sky, depth: u32) -> Outcome {
    let colors_at = |normal| colors(bench, tested, normal, depth);
    let top = colors_at(UP)?;
    // A coloured albedo or a grey sky hides the bounce's direction, so the picture must judge.
    let Some(bounces) = solve_bounces(&top, sky) else { return Ok(()) };
    let is_weighted = check_albedo(bench, &bounces)?;
    let cosines: Vec<f64> = bounces.iter().map(|&(_, y)| y).collect();
    let rule = lobes::check(bench, &cosines);

    for normal in [[1.0, 0.0, 0.0], [0.0, 0.0, -1.0]] {
        let sideways = solve_bounces(&colors_at(normal)?, sky).unwrap_or_default();
        let why = pick(
            "A bounce leans no way but along the normal. Its direction is target - hit point.",
            "反弹光线应该对称地分布在法线周围。它的方向等于目标点减去交点。",
        );
        if sideways.iter().any(|(_, y)| y.abs() > SLACK) {
            let got = pick("N% of the bounces head upward", "有 N% 的反弹光线射向上方");
            bench.share(&sideways, |(_, y)| *y > 0.0, 0.5, got, why)?;
        }
    }
    if is_weighted {
        set_input(bench, UP, depth);
        let why = pick(
            "Only the even hemisphere is weighted by the cosine.",
            "只有在半球里均匀地选取方向时，才需要乘以余弦作为权重。",
        );
        let got = pick(
            "N% of the bounces lean over 60° from the normal",
            "有 N% 的反弹光线偏离法线超过 60°",
        );
        bench.share(&cosines, |y| *y < 0.5, 0.5, got, why)?;
    }
    rule
}

/// Wraps a `ray_color` that ignores its depth, so that a path with a second bounce is black. `None`
/// if the colours do not tell how often a path has bounced.
pub fn only_first_bounces<'a>(
    bench: &Bench,
    tested: RayColor<'a>,
    sky: Sky,
) -> Option<impl Fn(&[Ball], Line, u32) -> Triple + use<'a>> {
    set_input(bench, UP, 0);
    let colors: Vec<Triple> =
        rays_onto(UP).flat_map(|ray| bench.repeat(FEW_CALLS, || tested(&[BALL], ray, 0))).collect();
    let kept = move |color: Triple| Some(solve_bounces(&[color], sky)?[0].0);
    let most = colors.iter().filter_map(|color| kept(*color)).reduce(f64::max)?;
    // A roulette that ends paths can leave one as bright after two bounces as after one.
    if bench.has(Design::Roulette) && colors.contains(&ZERO) && most > 1.0 - SLACK {
        return None;
    }
    let is_once = move |color: Triple| kept(color).is_some_and(|kept| kept > most * (1.0 - SLACK));
    (share(&colors, |color| is_once(*color)) > MIN_SINGLE_BOUNCES).then_some(
        move |balls: &[Ball], line, depth| {
            Some(tested(balls, line, depth)).filter(|color| is_once(*color)).unwrap_or(ZERO)
        },
    )
}

/// The least depth at which a ray is seen to bounce, since editions count in different ways.
pub fn depth_of_one_bounce(bench: &Bench, tested: RayColor) -> Outcome<u32> {
    let is_lit = |depth: u32| {
        set_input(bench, UP, depth);
        let few = roulette::calls_for(bench, FEW_CALLS);
        rays_onto(UP)
            .any(|ray| bench.repeat(few, || tested(&[BALL], ray, depth)).iter().any(|c| *c != ZERO))
    };
    (0..=2).find(|&depth| is_lit(depth)).ok_or_else(|| {
        let why = pick(
            "A bounce leaves the surface and sees the sky, and takes just 1 from the depth.",
            "反弹光线离开表面后会射向天空。每反弹一次，深度只减 1。",
        );
        let failure = bench.failure(
            pick("black every time", "每次调用都返回黑色"),
            pick("a share of the sky's colour", "应该返回变暗了的天空颜色"),
            why,
        );
        let sky_at = |depth| roulette::first_lit(bench, || tested(&[], Line::new(ZERO, UP), depth));
        failure.with_symptom((sky_at(1) == ZERO && sky_at(2) != ZERO).then(|| {
            say!(
                "Even the sky is black at depth 1, so it stops too soon. Stop only at depth 0.",
                "深度为 1 时连天空都是黑色的，说明递归停得太早了。深度减到 0 时才应该返回黑色。"
            )
        }))
    })
}

/// The colours of one ray that has no acne: `DRAWS` of them, less those that are black.
fn colors(bench: &Bench, tested: RayColor, normal: Triple, depth: u32) -> Outcome<Vec<Triple>> {
    set_input(bench, normal, depth);
    let draw = |ray: Line, count: usize| bench.repeat(count, || tested(&[BALL], ray, depth));
    let black = |colors: &[Triple]| share(colors, |color| *color == ZERO);
    let few = roulette::calls_for(bench, FEW_CALLS);
    let mut blacks: Vec<(Line, f64)> =
        rays_onto(normal).map(|ray| (ray, black(&draw(ray, few)))).collect();
    blacks.sort_by(|a, b| a.1.total_cmp(&b.1));
    let cleanest = blacks.iter().take(CANDIDATES);
    let clean = if bench.has(Design::Roulette) {
        // A roulette ends the same share of every ray's paths, and acne adds to that for some.
        let drawn = cleanest.filter(|(_, black)| *black < 1.0).map(|(ray, _)| draw(*ray, DRAWS));
        drawn.min_by(|a, b| black(a).total_cmp(&black(b)))
    } else {
        let never_black = cleanest.filter(|(_, black)| *black == 0.0);
        never_black.map(|(ray, _)| draw(*ray, DRAWS)).find(|colors| black(colors) < MAX_BLACK_SHARE)
    };
    let Some(mut colors) = clean else {
        let lost = blacks.iter().map(|(_, black)| *black).sum::<f64>() / RAYS as f64;
        let why = pick(
            "Every bounce leaves the surface: it starts at the hit point and heads along target - \
            hit point, where the target is on the normal's side.",
            "反弹光线必须离开表面：它从交点出发，方向等于目标点减去交点，而目标点要在法线那一侧。",
        );
        let got = say!("black {} of the time", "有 {} 的调用返回了黑色", percent(lost));
        let failure = bench.failure(&got, pick("never black", "不应该返回黑色"), why);
        // The colours cannot tell these two slips apart, so both are named.
        let is_half = bench.chapter >= 9 && (0.4..0.6).contains(&lost);
        return Err(failure.with_symptom((is_half && !bench.has_test(InHemisphere)).then(|| say!(
            "The usual causes are a missing `+ normal`, and a missing minus in chapter 09's hemisphere.",
            "常见的原因是漏了 `+ normal`，或者第 09 章的半球写法里漏了负号。"
        ))));
    };
    let is_never_lit = |&(ray, black): &(Line, f64)| {
        let is_lit_at_last = || roulette::first_lit(bench, || tested(&[BALL], ray, depth)) != ZERO;
        black == 1.0 && !(bench.has(Design::Roulette) && is_lit_at_last())
    };
    if bench.chapter >= 9 && blacks.iter().any(is_never_lit) {
        return Err(acne(bench));
    }
    if let Some(color) = colors.iter().find(|color| !is_finite(**color)) {
        return Err(bench.failure(
            &color.show(),
            pick("a colour", "每个通道都应该是有限的数"),
            not_a_number(),
        ));
    }
    colors.retain(|color| *color != ZERO);
    Ok(colors)
}

pub fn acne(bench: &Bench) -> Box<Failure> {
    let why = pick(
        "Rounding puts some hit points just inside the sphere, and their bounces hit it again \
        at once. Ask for hits from t = 0.001 on, not from 0.",
        "这是自相交：舍入误差使一些交点落在球面以内，从那里出发的反弹光线会立刻再次打中这个球。请把 t_min 从 0 改成 0.001。",
    );
    let got = pick(
        "black for some rays, and not for others that are all but the same",
        "几乎相同的一组光线里，有些返回黑色，有些却正常",
    );
    let failure =
        bench.failure(got, pick("never black", "不应该返回黑色"), why).in_section(section::ACNE);
    // With no range, the least t is fixed inside `hit`, where it may be right for chapter 08.
    failure.excused_if(bench.has(Design::NoRange))
}

/// For each colour, the share of the sky's light and the y of the bounce that produce it. `None` if
/// any colour is not a share of the sky.
fn solve_bounces(colors: &[Triple], Sky { below, above }: Sky) -> Option<Vec<(f64, f64)>> {
    let across = cross(below, above);
    let area = dot(across, across);
    let solve = |color: &Triple| {
        let (low, high) =
            (dot(cross(*color, above), across) / area, dot(cross(below, *color), across) / area);
        let is_sky_color = all_close(add(scale(below, low), scale(above, high)), *color);
        is_sky_color.then(|| (low + high, (high - low) / (low + high)))
    };
    let is_tinted = length(across) > MIN_TINT && length(sub(above, below)) > MIN_TINT;
    colors.iter().map(solve).collect::<Option<_>>().filter(|_| is_tinted)
}

/// Checks the share of light that bounces keep, and returns whether the cosine weights it.
fn check_albedo(bench: &Bench, bounces: &[(f64, f64)]) -> Outcome<bool> {
    let most = bounces.iter().map(|(kept, _)| *kept).fold(f64::MIN, f64::max);
    let is_even = bounces.iter().all(|(kept, _)| (kept - most).abs() < SLACK);
    let is_weighted = bounces.iter().all(|(kept, y)| (kept - most * y).abs() < 2.0 * SLACK);
    let survival = bounces.len() as f64 / DRAWS as f64;
    if is_even && survival < 1.0 - MAX_BLACK_SHARE {
        return check_roulette(bench, most, survival).map(|()| false);
    }
    if (is_even && most > 0.0 && most < 1.0 - SLACK) || (!is_even && is_weighted) {
        return Ok(!is_even);
    }
    let got = if !is_even {
        say!("another share of the sky each time", "每次反弹后，留下的光所占的比例都不一样")
    } else if (most - 1.0).abs() < SLACK {
        say!("1 times the sky", "反弹后的颜色和天空一样亮，一点也没有变暗")
    } else {
        say!("{} times the sky", "返回的颜色等于天空的颜色乘以 {}", most.show())
    };
    let expected = pick(
        "0.5 times the sky, or another share under 1",
        "应该等于天空的颜色乘以 0.5，或者乘以其他小于 1 的系数",
    );
    let why = pick("A bounce keeps a part of the light.", "每反弹一次，表面都会吸收一部分光。");
    Err(bench.failure(&got, expected, why))
}

/// Paths go on with the chance `survival`, and then keep the share `kept`. The product is the
/// albedo, which the learner may choose, so a missing division only shows with the book's 0.5.
fn check_roulette(bench: &Bench, kept: f64, survival: f64) -> Outcome {
    let got = say!(
        "black in {} of the calls, and otherwise {} times the sky",
        "有 {} 的调用返回了黑色，其余的调用返回天空的颜色乘以 {}",
        percent(1.0 - survival),
        kept.show()
    );
    let expected = pick(
        "on average 0.5 times the sky, or another share under 1",
        "平均值应该等于天空的颜色乘以 0.5，或者乘以其他小于 1 的系数",
    );
    let failure = bench.failure(&got, expected, roulette::why());
    if bench.has(Design::NoDivision) && (kept - BOOKS_ALBEDO).abs() < SLACK {
        Err(failure)
    } else if kept > 1.0 && is_plausible(survival, 1.0 / kept, DRAWS) {
        // An albedo of 1 cannot be told from one that is a little less.
        Err(failure.with_doubt(Doubt::OwnChoice))
    } else if kept * survival > 1.0 {
        Err(failure)
    } else {
        Ok(())
    }
}
