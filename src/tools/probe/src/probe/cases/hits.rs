//! Spheres. No root lies on an end of its range, so open and closed ranges both pass.

use crate::language::pick;
use crate::probe::bench::{Bench, Doubt, Outcome, Quantity::*};
use crate::probe::design::Design;
use crate::probe::function::Function::{Dielectric, HitAt};
use crate::probe::plain::{Ball, Hit, Line, Triple};
use crate::probe::triple::{Show, ZERO, all_close, at, describe_ray, dot, length, scale, sub};
use crate::say;
use crate::section;

const BALL: Ball = Ball::new([0.0, 0.0, -5.0], 2.0);
pub const AHEAD: Line = Line::new(ZERO, [0.0, 0.0, -1.0]);
pub const ANY_T: [f64; 2] = [0.001, 100.0];

/// A sphere, a ray, the first `t` at which they meet, and why.
type Case = (Ball, Line, Option<f64>, String);

/// Rays from outside. The near miss and the near hit leave the discriminant no room to be wrong.
fn from_outside() -> [Case; 9] {
    let near_side = say!(
        "The ray meets the near side, at z = -3.",
        "光线先打中球较近的一面，交点在 z = -3 处。"
    );
    let long_direction = say!(
        "The direction is 2 long, so t is half of the distance: all of the root is divided by a.",
        "方向向量的长度是 2，所以 t 是距离的一半。求根公式里，整个分子都要除以分母。"
    );
    let on_surface = say!(
        "At that t, the ray's point is one radius from the centre.",
        "t 取这个值时，光线上的点到球心的距离正好等于半径。"
    );
    // A ray along -z that passes the centre at the distance `hypot(x, y)`.
    let passing = |ball, origin: Triple, z, t: Option<f64>| {
        let gap = origin[0].hypot(origin[1]).show();
        let why = if t.is_some() {
            say!(
                "It passes {gap} from the centre, so it just hits.",
                "光线到球心的最近距离是 {gap}，比半径略小，所以能打中。"
            )
        } else {
            say!(
                "It passes {gap} from the centre, so it misses.",
                "光线到球心的最近距离是 {gap}，比半径大，所以打不中。"
            )
        };
        (ball, Line::new(origin, [0.0, 0.0, z]), t, why)
    };
    let (small, aside) = (Ball::new([0.0, 0.0, -1.0], 0.5), Ball::new([4.0, 7.0, 3.0], 3.0));
    [
        (BALL, AHEAD, Some(3.0), near_side),
        passing(BALL, [3.0, 0.0, 0.0], -1.0, None),
        (BALL, Line::new(ZERO, [0.0, 0.0, -2.0]), Some(1.5), long_direction),
        passing(BALL, [1.92, 0.0, 0.0], -0.5, Some(8.88)),
        passing(BALL, [0.0, 2.05, 0.0], -3.0, None),
        passing(BALL, [0.0, 2.05, 0.0], -0.5, None),
        (aside, Line::new([1.0, 2.0, 3.0], [1.0, 1.5, 1.0]), Some(2.0), on_surface),
        passing(small, [0.0, 0.48, 1.0], -3.0, Some(0.62)),
        passing(small, [0.52, 0.0, 0.0], -1.0, None),
    ]
}

pub fn describe_range([t_min, t_max]: [f64; 2]) -> String {
    say!("t from {t_min} to {t_max}", "t 的范围是 {t_min} 到 {t_max}")
}

pub fn describe_sphere(ball: Ball) -> String {
    let (center, radius) = (ball.center.show(), ball.radius);
    say!("a sphere at {center} of radius {radius}", "球心在 {center}，半径是 {radius}")
}

/// The factor by which `t` grows if the ray's direction is made unit for this learner's code.
fn t_scale(bench: &Bench, line: Line) -> f64 {
    length(line.direction) / length(bench.ray(line).direction)
}

/// The first failure that is beyond doubt, or else the first.
fn first_certain(outcomes: impl Iterator<Item = Outcome>) -> Outcome {
    let mut doubted = Ok(());
    for outcome in outcomes {
        match outcome {
            Err(failure) if failure.doubt.is_none() => return Err(failure),
            other => doubted = doubted.and(other),
        }
    }
    doubted
}

pub fn hit_or_miss(t: Option<f64>) -> String {
    t.map_or(say!("a miss", "光线没有打中"), |t| {
        say!("a hit at t = {}", "光线在 t = {} 处打中了球", t.show())
    })
}

pub fn hit_sphere(bench: &Bench, tested: &dyn Fn(Ball, Line) -> Option<Option<f64>>) -> Outcome {
    for (ball, line, expected, why) in from_outside() {
        let expected = expected.map(|t| t * t_scale(bench, line));
        let line = bench.ray(line);
        bench.set_inputs(&[describe_sphere(ball), describe_ray(line)]);
        match (tested(ball, line), expected) {
            (None, None) | (Some(None), Some(_)) => {}
            (Some(Some(t)), Some(expected)) => {
                bench
                    .number(T, t, expected, &why)
                    .map_err(|failure| failure.in_section(section::NORMALS))?;
            }
            (got, _) => {
                let got = if got == Some(None) {
                    say!("a hit", "光线打中了球")
                } else {
                    hit_or_miss(got.flatten())
                };
                return Err(bench.failure(&got, &hit_or_miss(expected), &why));
            }
        }
    }
    Ok(())
}

pub fn record(bench: &Bench, tested: &dyn Fn(f64, Triple, Triple, Line) -> Hit) -> Outcome {
    let outward = [0.0, 0.6, 0.8];
    let directions = [[0.0, 0.0, -1.0], [0.0, 0.0, 1.0], [2.0, -0.5, 0.25], [-2.0, 0.5, -0.25]];
    first_certain(directions.into_iter().map(|direction| {
        let line = bench.ray(Line::new([1.0, -2.0, -3.0], direction));
        let hit = say!("t = 2, outward normal = {}", "t = 2，朝外的法线是 {}", outward.show());
        bench.set_inputs(&[hit, describe_ray(line)]);
        let hit = tested(2.0, at(line, 2.0), outward, line);
        let why = pick(
            "The record keeps the t that it is given.",
            "命中记录里的 t，应该就是传入的那个 t。",
        );
        if hit.t != Hit::ABSENT {
            bench.number(T, hit.t, 2.0, why)?;
        }
        check_record(bench, Hit { t: 2.0, ..hit }, line, outward)
    }))
}

/// Checks everything in a hit record but its `t`.
pub fn check_record(bench: &Bench, hit: Hit, line: Line, outward: Triple) -> Outcome {
    if hit.point[0] != Hit::ABSENT {
        let why = pick("The point is the ray's at t.", "交点就是光线在 t 处的点。");
        bench.triple(Point, hit.point, at(line, hit.t), why)?;
    }
    let is_outside = dot(line.direction, outward) < 0.0;
    let normal = if is_outside { outward } else { scale(outward, -1.0) };
    let why = if is_outside {
        pick(
            "From outside, the normal is the outward one: (point - centre) / radius.",
            "光线从外面打中球时，法线朝外，等于 (point - center) / radius。",
        )
    } else {
        pick(
            "The ray runs along the outward normal, so that is turned round.",
            "光线和朝外的法线同向，说明它来自球的内部，所以要把法线反过来。",
        )
    };
    let is_unturned = !is_outside && all_close(hit.normal, outward);
    let has_normal = hit.normal[0] != Hit::ABSENT;
    if has_normal && !is_unturned {
        bench.triple(Normal, hit.normal, normal, why)?;
    }
    if hit.front_face == Some(!is_outside) {
        let [got, expected] =
            [!is_outside, is_outside].map(|value| format!("front_face = {value}"));
        let why = pick(
            "It is true just when the ray runs against the outward normal.",
            "光线与朝外的法线方向相反（点积小于 0）时，front_face 为 true，否则为 false。",
        );
        return Err(bench.failure(&got, &expected, why));
    }
    if is_unturned && hit.front_face.is_some() {
        // The learner's glass may turn the normal itself.
        let outcome = bench.triple(Normal, hit.normal, normal, why);
        return outcome.map_err(|failure| failure.with_doubt(Doubt::UnlessPassing(Dielectric)));
    }
    Ok(())
}

type SphereHit<'a> = &'a dyn Fn(Ball, Line, f64, f64) -> Option<Hit>;

pub fn sphere(bench: &Bench, tested: SphereHit) -> Outcome {
    let (inside, long) = ([0.0, 0.0, -4.0], [0.0, 0.0, -2.0]);
    let far_root = pick(
        "The near root is out of range, so the far one counts: the same with + the root.",
        "较近的根不在范围内，所以要改用较远的根：公式不变，只是平方根前面换成加号。",
    );
    let beyond = pick("Both roots, 3 and 7, lie beyond t_max.", "两个根 3 和 7 都大于 t_max。");
    let below = pick("Both roots, 3 and 7, lie below t_min.", "两个根 3 和 7 都小于 t_min。");
    let near_root = pick(
        "The near root is in range, whatever the far one.",
        "只要较近的根在范围内，就应该用它，不必考虑较远的根。",
    );
    let between = pick(
        "Root 3 is below t_min, and root 7 beyond t_max.",
        "较近的根 3 小于 t_min，较远的根 7 大于 t_max，都不在范围内。",
    );
    let behind = pick("The sphere is behind the ray.", "球在光线起点的后方，所以打不中。");
    let ranges = [
        (AHEAD, [4.0, 100.0], Some(7.0), far_root),
        (Line::new(inside, AHEAD.direction), ANY_T, Some(3.0), far_root),
        (Line::new(inside, long), ANY_T, Some(1.5), far_root),
        (Line::new([0.0, 0.0, -6.0], long), ANY_T, Some(0.5), far_root),
        (Line::new([0.0, 1.2, -5.0], [0.0, 0.0, 4.0]), ANY_T, Some(0.4), far_root),
        (AHEAD, [0.001, 2.0], None, beyond),
        (AHEAD, [0.001, 5.0], Some(3.0), near_root),
        (AHEAD, [4.0, 6.0], None, between),
        (AHEAD, [8.0, 100.0], None, below),
        (Line::new(ZERO, [0.0, 0.0, 1.0]), ANY_T, None, behind),
    ];
    let ranges = ranges.map(|(line, range, t, why)| ((BALL, line, t, why.to_owned()), range));
    let cases = from_outside().map(|case| (case, ANY_T)).into_iter().chain(ranges);
    // With no range, and no glass to be inside of, nothing needs the far root.
    let applies = |((_, _, _, why), range): &(Case, [f64; 2])| {
        !bench.has(Design::NoRange)
            || (*range == ANY_T && (bench.chapter >= 11 || *why != far_root))
    };
    first_certain(cases.filter(applies).map(|(case, range)| try_sphere(bench, tested, case, range)))
}

pub fn negative_radius(bench: &Bench, tested: SphereHit) -> Outcome {
    let case = (Ball::new(BALL.center, -2.0), AHEAD, Some(3.0), String::new());
    try_sphere(bench, tested, case, ANY_T).map_err(|mut failure| {
        failure.why =
            say!(
            "A negative radius turns the outward normal, (point - centre) / radius, inward, \
            so this ray counts as leaving. That is what makes the bubble.",
            "半径为负时，按 (point - center) / radius 算出的法线指向球心，所以这条光线算作从内部射出。空心玻璃球正是利用了这一点。"
        );
        failure.in_section(section::SCHLICK)
    })
}

fn try_sphere(bench: &Bench, tested: SphereHit, case: Case, range: [f64; 2]) -> Outcome {
    let (ball, line, expected, why) = case;
    let t_scale = t_scale(bench, line);
    let (line, expected) = (bench.ray(line), expected.map(|t| t * t_scale));
    let [t_min, t_max] = if range == ANY_T { range } else { range.map(|t| t * t_scale) };
    bench.set_inputs(&[describe_sphere(ball), describe_ray(line), describe_range([t_min, t_max])]);
    match (usable_hit(bench, tested(ball, line, t_min, t_max), line), expected) {
        (None, None) => Ok(()),
        (Some(hit), Some(t)) => {
            bench.number(T, hit.t, t, &why)?;
            let outward = scale(sub(at(line, t), ball.center), 1.0 / ball.radius);
            check_record(bench, hit, line, outward).map_err(|failure| failure.in_part(HitAt))
        }
        (got, _) => {
            let [got, expected] = [got.map(|hit| hit.t), expected].map(hit_or_miss);
            Err(bench.failure(&got, &expected, &why))
        }
    }
}

/// The hit with its `t`, even if only its point is stored. With no range, the caller drops a hit
/// that lies behind the ray.
pub fn usable_hit(bench: &Bench, hit: Option<Hit>, line: Line) -> Option<Hit> {
    let mut hit = hit?;
    if hit.t == Hit::ABSENT {
        hit.t = dot(sub(hit.point, line.origin), line.direction) / length(line.direction).powi(2);
    }
    Some(hit).filter(|hit| !(bench.has(Design::NoRange) && hit.t <= 0.0))
}
