//! Spheres and lists. No root lies on an end of its range, so open and closed ranges both pass.

use crate::probe::bench::{Bench, Outcome};
use crate::probe::function::Function::{ListAdd, ListHit};
use crate::probe::plain::{Ball, Hit, Line, Triple};
use crate::probe::section;
use crate::probe::triple::{Show, ZERO, at, close, dot, scale, sub};

const BALL: Ball = Ball::new([0.0, 0.0, -5.0], 2.0);
const AHEAD: Line = Line::new(ZERO, [0.0, 0.0, -1.0]);
const ANY_T: [f64; 2] = [0.001, 100.0];

/// A sphere, a ray, the first `t` at which they meet, and why.
type Case = (Ball, Line, Option<f64>, &'static str);

/// Rays from outside. The near miss and the near hit leave the discriminant no room to be wrong.
const FROM_OUTSIDE: [Case; 9] = [
    (BALL, AHEAD, Some(3.0), "The ray meets the near side, at z = -3."),
    (BALL, Line::new([3.0, 0.0, 0.0], [0.0, 0.0, -1.0]), None, "It passes 3 from the centre."),
    (BALL, Line::new(ZERO, [0.0, 0.0, -2.0]), Some(1.5), LONG),
    (
        BALL,
        Line::new([1.92, 0.0, 0.0], [0.0, 0.0, -0.5]),
        Some(8.88),
        "It passes 1.92 from the centre, so it just hits.",
    ),
    (
        BALL,
        Line::new([0.0, 2.05, 0.0], [0.0, 0.0, -3.0]),
        None,
        "It passes 2.05 from the centre, so it just misses.",
    ),
    (
        BALL,
        Line::new([0.0, 2.05, 0.0], [0.0, 0.0, -0.5]),
        None,
        "It passes 2.05 from the centre, so it just misses.",
    ),
    (
        Ball::new([4.0, 7.0, 3.0], 3.0),
        Line::new([1.0, 2.0, 3.0], [1.0, 1.5, 1.0]),
        Some(2.0),
        SLANTED,
    ),
    (
        Ball::new([0.0, 0.0, -1.0], 0.5),
        Line::new([0.0, 0.48, 1.0], [0.0, 0.0, -3.0]),
        Some(0.62),
        "It passes 0.48 from the centre, so it just hits.",
    ),
    (
        Ball::new([0.0, 0.0, -1.0], 0.5),
        Line::new([0.52, 0.0, 0.0], [0.0, 0.0, -1.0]),
        None,
        "It passes 0.52 from the centre, so it just misses.",
    ),
];
const LONG: &str =
    "The direction is 2 long, so t is half of the distance: all of the root is divided by a.";
const SLANTED: &str = "At that t, the ray's point is one radius from the centre.";

fn describe(ball: Ball) -> String {
    format!("a sphere at {} of radius {}", ball.center.show(), ball.radius)
}

fn hit_or_miss(t: Option<f64>) -> String {
    t.map_or("a miss".into(), |t| format!("a hit at t = {}", t.show()))
}

pub fn hit_sphere(bench: &Bench, theirs: &dyn Fn(Ball, Line) -> Option<Option<f64>>) -> Outcome {
    for (ball, line, expected, why) in FROM_OUTSIDE {
        bench.given(format!("{}; {}", describe(ball), line.show()));
        match (theirs(ball, line), expected) {
            (None, None) | (Some(None), Some(_)) => {}
            (Some(Some(t)), Some(expected)) => {
                bench
                    .number("t", t, expected, why)
                    .map_err(|failure| failure.read(section::NORMALS))?;
            }
            (got, _) => {
                let got =
                    if got == Some(None) { "a hit".into() } else { hit_or_miss(got.flatten()) };
                return Err(bench.failure(&got, &hit_or_miss(expected), why));
            }
        }
    }
    Ok(())
}

pub fn record(bench: &Bench, theirs: &dyn Fn(f64, Triple, Triple, Line) -> Hit) -> Outcome {
    let outward = [0.0, 0.6, 0.8];
    for direction in [[0.0, 0.0, -1.0], [0.0, 0.0, 1.0], [2.0, -0.5, 0.25], [-2.0, 0.5, -0.25]] {
        let line = Line::new([1.0, -2.0, -3.0], direction);
        bench.given(format!("t = 2, outward normal = {}; {}", outward.show(), line.show()));
        let hit = theirs(2.0, at(line, 2.0), outward, line);
        bench.number("t", hit.t, 2.0, "The record keeps the t that it is given.")?;
        check_record(bench, hit, line, outward)?;
    }
    Ok(())
}

/// Everything in a record but its `t`.
fn check_record(bench: &Bench, hit: Hit, line: Line, outward: Triple) -> Outcome {
    bench.triple("point", hit.point, at(line, hit.t), "The point is the ray's at t.")?;
    let is_outside = dot(line.direction, outward) < 0.0;
    let (normal, why) = if is_outside || hit.front_face.is_none() {
        (outward, "From outside, the normal is the outward one: (point - centre) / radius.")
    } else {
        (scale(outward, -1.0), "The ray runs along the outward normal, so that is turned round.")
    };
    bench.triple("normal", hit.normal, normal, why)?;
    if hit.front_face == Some(!is_outside) {
        let [got, expected] =
            [!is_outside, is_outside].map(|value| format!("front_face = {value}"));
        let why = "It is true just when the ray runs against the outward normal.";
        return Err(bench.failure(&got, &expected, why));
    }
    Ok(())
}

type SphereHit<'a> = &'a dyn Fn(Ball, Line, f64, f64) -> Option<Hit>;

pub fn sphere(bench: &Bench, theirs: SphereHit) -> Outcome {
    let (inside, long) = ([0.0, 0.0, -4.0], [0.0, 0.0, -2.0]);
    let far_root =
        "The near root is out of range, so the far one counts: the same with + the root.";
    let in_range = |line, range, t, why| ((BALL, line, t, why), range);
    let ranges = [
        in_range(AHEAD, [4.0, 100.0], Some(7.0), far_root),
        in_range(Line::new(inside, AHEAD.direction), ANY_T, Some(3.0), far_root),
        in_range(Line::new(inside, long), ANY_T, Some(1.5), far_root),
        in_range(Line::new([0.0, 0.0, -6.0], long), ANY_T, Some(0.5), far_root),
        in_range(Line::new([0.0, 1.2, -5.0], [0.0, 0.0, 4.0]), ANY_T, Some(0.4), far_root),
        in_range(AHEAD, [0.001, 2.0], None, "Both roots, 3 and 7, lie beyond t_max."),
        in_range(
            AHEAD,
            [0.001, 5.0],
            Some(3.0),
            "The near root is in range, whatever the far one.",
        ),
        in_range(AHEAD, [4.0, 6.0], None, "Root 3 is below t_min, and root 7 beyond t_max."),
        in_range(AHEAD, [8.0, 100.0], None, "Both roots, 3 and 7, lie below t_min."),
        in_range(Line::new(ZERO, [0.0, 0.0, 1.0]), ANY_T, None, "The sphere is behind the ray."),
    ];
    let cases = FROM_OUTSIDE.map(|case| (case, ANY_T)).into_iter().chain(ranges);
    cases.into_iter().try_for_each(|(case, range)| try_sphere(bench, theirs, case, range))
}

pub fn negative_radius(bench: &Bench, theirs: SphereHit) -> Outcome {
    let case = (Ball::new(BALL.center, -2.0), AHEAD, Some(3.0), "It is the same surface.");
    try_sphere(bench, theirs, case, ANY_T).map_err(|mut failure| {
        failure.why =
            "A negative radius turns the outward normal, (point - centre) / radius, inward, \
            so this ray counts as leaving. That is what makes the bubble."
                .into();
        failure.symptom = Some(
            "If your bubble is a sphere of index 1 / 1.5 instead, as in the \
            book's 4th edition, nothing is wrong: delete the test `negative_radius`."
                .into(),
        );
        failure.read(section::SCHLICK)
    })
}

fn try_sphere(bench: &Bench, theirs: SphereHit, case: Case, [t_min, t_max]: [f64; 2]) -> Outcome {
    let (ball, line, expected, why) = case;
    bench.given(format!("{}; {}; t from {t_min} to {t_max}", describe(ball), line.show()));
    match (theirs(ball, line, t_min, t_max), expected) {
        (None, None) => Ok(()),
        (Some(hit), Some(t)) => {
            bench.number("t", hit.t, t, why)?;
            let outward = scale(sub(at(line, t), ball.center), 1.0 / ball.radius);
            check_record(bench, hit, line, outward)
        }
        (got, _) => {
            let [got, expected] = [got.map(|hit| hit.t), expected].map(hit_or_miss);
            Err(bench.failure(&got, &expected, why))
        }
    }
}

type OnList<'a> = &'a dyn Fn(&[Ball], Line, f64, f64) -> Option<Hit>;

pub fn list(bench: &Bench, theirs: OnList) -> Outcome {
    let nearest =
        "The nearest hit wins, wherever it is in the list: each hit becomes the next t_max.";
    // Each sphere has radius 1 and lies this far ahead; one behind the ray is a miss.
    let cases: [(&[f64], _, _, _); 10] = [
        (&[3.0], ANY_T, Some(2.0), "The list answers for the objects that were added to it."),
        (&[], ANY_T, None, "There is nothing to hit."),
        (&[3.0, 6.0], ANY_T, Some(2.0), nearest),
        (&[6.0, 3.0], ANY_T, Some(2.0), nearest),
        (&[9.0, 3.0, 6.0], ANY_T, Some(2.0), nearest),
        (&[9.0, 6.0, 3.0], ANY_T, Some(2.0), nearest),
        (&[3.0, -6.0], ANY_T, Some(2.0), "A later miss leaves an earlier hit standing."),
        (&[-6.0, 3.0], ANY_T, Some(2.0), "A miss does not end the search."),
        (
            &[6.0],
            [0.001, 4.0],
            None,
            "The hit lies beyond t_max, which every object must be given.",
        ),
        (
            &[3.0, 9.0],
            [5.0, 100.0],
            Some(8.0),
            "The first lies below t_min, which every object must be given.",
        ),
    ];
    for (distances, [t_min, t_max], expected, why) in cases {
        let balls: Vec<_> = distances.iter().map(|far| Ball::new([0.0, 0.0, -far], 1.0)).collect();
        let centers: Vec<_> = balls.iter().map(|ball| ball.center.show()).collect();
        let spheres = format!("spheres of radius 1 at [{}]", centers.join(", "));
        bench.given(format!("{spheres}; {}; t from {t_min} to {t_max}", AHEAD.show()));
        match (theirs(&balls, AHEAD, t_min, t_max), expected) {
            (None, None) => {}
            (Some(hit), Some(t)) if close(hit.t, t) => {
                check_record(bench, hit, AHEAD, [0.0, 0.0, 1.0])?
            }
            (got, _) => {
                let failure =
                    bench.failure(&hit_or_miss(got.map(|hit| hit.t)), &hit_or_miss(expected), why);
                let never_hits = got.is_none() && balls.len() == 1;
                return Err(if never_hits { failure.between(ListHit, ListAdd) } else { failure });
            }
        }
    }
    Ok(())
}
