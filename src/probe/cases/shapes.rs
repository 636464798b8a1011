//! The random shapes: every point must lie in its shape, and each part must get its share.

use crate::probe::bench::{Bench, Outcome};
use crate::probe::plain::Triple;
use crate::probe::symptom::{self, NOT_A_NUMBER};
use crate::probe::triple::{AXES, Show, TOLERANCE, close, dot, is_finite, length, scale};

const EVENLY: &str = "Every part of the shape is as likely as any other of its size.";

/// Runs `check` on many draws, which are all finite, and adds what they have in common.
fn on_draws(
    bench: &Bench,
    theirs: &dyn Fn() -> Triple,
    axes: usize,
    check: impl Fn(&[Triple]) -> Outcome,
) -> Outcome {
    let points = bench.draw(theirs);
    let finite = all(bench, &points, ("finite numbers", NOT_A_NUMBER), is_finite);
    let checked = finite.and_then(|()| check(&points));
    checked.map_err(|failure| failure.looking(symptom::of_cloud(&points, axes)))
}

fn all(
    bench: &Bench,
    points: &[Triple],
    (expected, why): (&str, &str),
    holds: impl Fn(Triple) -> bool,
) -> Outcome {
    let Some(point) = points.iter().find(|point| !holds(**point)) else { return Ok(()) };
    let got = format!("{}, of length {}", point.show(), length(*point).show());
    Err(bench.failure(&got, expected, why))
}

/// Each sign of each of the first axes is as likely as the other, whatever the other signs are.
fn signs_are_even(bench: &Bench, points: &[Triple], axes: usize, middle: f64) -> Outcome {
    let why = "Each component is drawn by itself, and as often below the middle as above.";
    for a in 0..axes {
        let what = format!("have {} > {middle}", AXES[a]);
        bench.share(points, (&what, 0.5), |p| p[a] > middle, why)?;
        for b in 0..a {
            let what = format!("have {} and {} on the same side of {middle}", AXES[b], AXES[a]);
            bench.share(points, (&what, 0.5), |p| (p[a] > middle) == (p[b] > middle), why)?;
        }
    }
    Ok(())
}

/// The points fill a ball, or with two axes a disk, evenly from the middle out.
fn fills_evenly(bench: &Bench, points: &[Triple], axes: usize) -> Outcome {
    let why = "Points of the square or cube around it are drawn again until one lies inside.";
    all(bench, points, ("a length under 1", why), |point| length(point) < 1.0 + TOLERANCE)?;
    [0.5, 0.8, 0.95_f64].into_iter().try_for_each(|radius| {
        let what = format!("lie within {radius} of the middle");
        bench.share(points, (&what, radius.powi(axes as i32)), |p| length(*p) < radius, EVENLY)
    })
}

/// By Archimedes, each component of an even direction is itself even from -1 to 1.
fn directions_are_even(bench: &Bench, points: &[Triple]) -> Outcome {
    let why =
        "No direction is likelier than another. A point of the whole cube favours its corners.";
    for (a, name) in AXES.iter().enumerate() {
        for limit in [0.3, 0.75, 0.9] {
            let what = format!("have a direction whose {name} is within {limit} of 0");
            bench.share(points, (&what, limit), |p| p[a].abs() < limit * length(*p), why)?;
        }
    }
    Ok(())
}

fn in_range(bench: &Bench, theirs: &dyn Fn() -> Triple, min: f64, max: f64) -> Outcome {
    on_draws(bench, theirs, 0, |points| {
        let (expected, why) =
            (format!("components from {min} to {max}"), "Each is min + (max - min) * random.");
        all(bench, points, (&expected, why), |p| p.iter().all(|c| (min..=max).contains(c)))?;
        for (a, chance) in (0..3).flat_map(|a| [(a, 0.1), (a, 0.9)]) {
            let limit = min + chance * (max - min);
            let what = format!("have {} < {}", AXES[a], limit.show());
            bench.share(points, (&what, chance), |p| p[a] < limit, why)?;
        }
        signs_are_even(bench, points, 3, min.midpoint(max))
    })
}

pub fn cube(bench: &Bench, theirs: &dyn Fn() -> Triple) -> Outcome {
    bench.given("many calls");
    in_range(bench, theirs, 0.0, 1.0)
}

pub fn range(bench: &Bench, theirs: &dyn Fn(f64, f64) -> Triple) -> Outcome {
    bench.given("min = -2, max = 4, many times");
    in_range(bench, &|| theirs(-2.0, 4.0), -2.0, 4.0)
}

pub fn ball(bench: &Bench, theirs: &dyn Fn() -> Triple) -> Outcome {
    bench.given("many calls");
    on_draws(bench, theirs, 3, |points| {
        signs_are_even(bench, points, 3, 0.0)?;
        fills_evenly(bench, points, 3)?;
        directions_are_even(bench, points)
    })
}

pub fn unit_vector(bench: &Bench, theirs: &dyn Fn() -> Triple) -> Outcome {
    bench.given("many calls");
    on_draws(bench, theirs, 3, |points| {
        let why = "The point of the ball is divided by its length: not left alone, nor divided by its square.";
        all(bench, points, ("length 1", why), |point| close(length(point), 1.0))?;
        signs_are_even(bench, points, 3, 0.0)?;
        directions_are_even(bench, points)
    })
}

pub fn hemisphere(bench: &Bench, theirs: &dyn Fn(Triple) -> Triple) -> Outcome {
    [[0.0, 1.0, 0.0], [-0.48, -0.6, 0.64]].into_iter().try_for_each(|normal| {
        bench.given(format!("normal = {}, many times", normal.show()));
        on_draws(bench, &|| theirs(normal), 0, |points| {
            let why = "A point on the other side is turned round.";
            all(bench, points, ("a point on the normal's side", why), |p| {
                dot(p, normal) > -TOLERANCE
            })?;
            // The 4th edition takes it from the ball's surface.
            if !points.iter().all(|point| close(length(*point), 1.0)) {
                fills_evenly(bench, points, 3)?;
            }
            // Turning every second point round must give the whole ball back.
            let signs = [1.0, -1.0].into_iter().cycle();
            let whole: Vec<_> = points.iter().zip(signs).map(|(p, sign)| scale(*p, sign)).collect();
            signs_are_even(bench, &whole, 3, 0.0)?;
            directions_are_even(bench, &whole)?;
            let across = [normal[1], -normal[0], 0.0];
            bench.share(
                points,
                ("lie on one side of the normal", 0.5),
                |p| dot(*p, across) > 0.0,
                EVENLY,
            )
        })
    })
}

pub fn disk(bench: &Bench, theirs: &dyn Fn() -> Triple) -> Outcome {
    bench.given("many calls");
    on_draws(bench, theirs, 2, |points| {
        all(bench, points, ("z = 0", "The disk lies flat, across x and y."), |point| {
            point[2] == 0.0
        })?;
        signs_are_even(bench, points, 2, 0.0)?;
        fills_evenly(bench, points, 2)?;
        bench.share(
            points,
            ("have x larger in size than y", 0.5),
            |p| p[0].abs() > p[1].abs(),
            EVENLY,
        )
    })
}
