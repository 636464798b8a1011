//! The random shapes: every point must lie in its shape, and each part must get its share.

use crate::language::pick;
use crate::probe::bench::{Bench, Doubt, Outcome};
use crate::probe::plain::Triple;
use crate::probe::symptom::{self, not_a_number};
use crate::probe::triple::{AXES, Show, TOLERANCE, close, dot, is_finite, length, scale};
use crate::say;
use crate::section;

fn evenly() -> &'static str {
    pick(
        "Every part of the shape is as likely as any other of its size.",
        "这个形状里，大小相同的部分被取到的概率也相同。",
    )
}

/// Runs `check` on many draws, which are all finite, and adds what they have in common.
fn on_draws(
    bench: &Bench,
    theirs: &dyn Fn() -> Triple,
    axes: usize,
    check: impl Fn(&[Triple]) -> Outcome,
) -> Outcome {
    let points = bench.draw(theirs);
    let finite =
        all(bench, &points, (pick("finite numbers", "有限的数"), not_a_number()), is_finite);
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
    let got = say!("{}, of length {}", "{}，长度为 {}", point.show(), length(*point).show());
    Err(bench.failure(&got, expected, why))
}

/// Each sign of each of the first axes is as likely as the other, whatever the other signs are.
fn signs_are_even(bench: &Bench, points: &[Triple], axes: usize, middle: f64) -> Outcome {
    let why = pick(
        "Each component is drawn by itself, and as often below the middle as above.",
        "每个分量都是单独抽取的，比中点小和比中点大的机会一样。",
    );
    for a in 0..axes {
        let what = say!("have {} > {middle}", "满足 {} > {middle}", AXES[a]);
        bench.share(points, (&what, 0.5), |p| p[a] > middle, why)?;
        for b in 0..a {
            let what = say!(
                "have {} and {} on the same side of {middle}",
                "的 {} 和 {} 在 {middle} 的同一侧",
                AXES[b],
                AXES[a]
            );
            bench.share(points, (&what, 0.5), |p| (p[a] > middle) == (p[b] > middle), why)?;
        }
    }
    Ok(())
}

/// The points fill a ball, or with two axes a disk, evenly from the middle out.
fn fills_evenly(bench: &Bench, points: &[Triple], axes: usize) -> Outcome {
    let why = pick(
        "Points of the square or cube around it are drawn again until one lies inside.",
        "在外接的正方形或立方体里反复取点，直到有一个落在里面。",
    );
    all(bench, points, (pick("a length under 1", "长度小于 1"), why), |point| {
        length(point) < 1.0 + TOLERANCE
    })?;
    [0.5, 0.8, 0.95_f64].into_iter().try_for_each(|radius| {
        let what = say!("lie within {radius} of the middle", "离中心不到 {radius}");
        bench.share(points, (&what, radius.powi(axes as i32)), |p| length(*p) < radius, evenly())
    })
}

/// By Archimedes, each component of an even direction is itself even from -1 to 1.
fn directions_are_even(bench: &Bench, points: &[Triple]) -> Outcome {
    let why = pick(
        "No direction is likelier than another. A point of the whole cube favours its corners.",
        "各个方向的概率都相同。如果从整个立方体里取点，会偏向它的角。",
    );
    for (a, name) in AXES.iter().enumerate() {
        for limit in [0.3, 0.75, 0.9] {
            let what = say!(
                "have a direction whose {name} is within {limit} of 0",
                "的单位方向里 {name} 的绝对值小于 {limit}"
            );
            bench.share(points, (&what, limit), |p| p[a].abs() < limit * length(*p), why)?;
        }
    }
    Ok(())
}

fn in_range(
    bench: &Bench,
    theirs: &dyn Fn() -> Triple,
    [min, max]: [f64; 2],
    why: &str,
) -> Outcome {
    let outcome = on_draws(bench, theirs, 0, |points| {
        let expected = say!("components from {min} to {max}", "每个分量都在 {min} 到 {max} 之间");
        all(bench, points, (&expected, why), |p| p.iter().all(|c| (min..=max).contains(c)))?;
        for (a, chance) in (0..3).flat_map(|a| [(a, 0.1), (a, 0.9)]) {
            let limit = min + chance * (max - min);
            let what = say!("have {} < {}", "满足 {} < {}", AXES[a], limit.show());
            bench.share(points, (&what, chance), |p| p[a] < limit, why)?;
        }
        signs_are_even(bench, points, 3, min.midpoint(max))
    });
    // The articles write these for the final scene, and the pages for their first samples.
    outcome.map_err(
        |failure| if bench.chapter < 14 { failure.read(section::SAMPLES) } else { failure },
    )
}

pub fn cube(bench: &Bench, theirs: &dyn Fn() -> Triple) -> Outcome {
    bench.given(pick("many calls", "调用多次"));
    let why =
        pick("A random fraction lies anywhere from 0 up to 1.", "随机小数均匀分布在 0 到 1 之间。");
    // Whoever calls it may want it centred on 0.
    let is_centred = || {
        in_range(bench, theirs, [-1.0, 1.0], why).is_ok()
            || in_range(bench, theirs, [-0.5, 0.5], why).is_ok()
    };
    in_range(bench, theirs, [0.0, 1.0], why)
        .map_err(|failure| if is_centred() { failure.doubting(Doubt::OwnChoice) } else { failure })
}

pub fn fraction(bench: &Bench, theirs: &dyn Fn() -> f64) -> Outcome {
    cube(bench, &|| [theirs(), theirs(), theirs()])
}

pub fn between(bench: &Bench, theirs: &dyn Fn(f64, f64) -> f64) -> Outcome {
    range(bench, &|min, max| [theirs(min, max), theirs(min, max), theirs(min, max)])
}

pub fn range(bench: &Bench, theirs: &dyn Fn(f64, f64) -> Triple) -> Outcome {
    let why =
        pick("Each is min + (max - min) * random.", "每个分量都是 min + (max - min) * random。");
    // A second range shows whether the first one has stuck.
    [[-2.0, 4.0], [0.5, 1.0]].into_iter().try_for_each(|[min, max]| {
        bench.given(say!(
            "min = {min}, max = {max}, many times",
            "min = {min}, max = {max}，调用多次"
        ));
        in_range(bench, &|| theirs(min, max), [min, max], why)
    })
}

pub fn ball(bench: &Bench, theirs: &dyn Fn() -> Triple) -> Outcome {
    bench.given(pick("many calls", "调用多次"));
    on_draws(bench, theirs, 3, |points| {
        signs_are_even(bench, points, 3, 0.0)?;
        // Points of its surface give the Lambertian bounce, which is as good.
        if !points.iter().all(|point| close(length(*point), 1.0)) {
            fills_evenly(bench, points, 3)?;
        }
        directions_are_even(bench, points)
    })
}

pub fn unit_vector(bench: &Bench, theirs: &dyn Fn() -> Triple) -> Outcome {
    bench.given(pick("many calls", "调用多次"));
    on_draws(bench, theirs, 3, |points| {
        let why = pick(
            "The point of the ball is divided by its length: not left alone, nor divided by its square.",
            "球内的点要除以它的长度：不能不除，也不能除以长度的平方。",
        );
        all(bench, points, (pick("length 1", "长度为 1"), why), |point| {
            close(length(point), 1.0)
        })?;
        signs_are_even(bench, points, 3, 0.0)?;
        directions_are_even(bench, points)
    })
}

pub fn hemisphere(bench: &Bench, theirs: &dyn Fn(Triple) -> Triple) -> Outcome {
    [[0.0, 1.0, 0.0], [-0.48, -0.6, 0.64]].into_iter().try_for_each(|normal| {
        bench.given(say!("normal = {}, many times", "法线 = {}，调用多次", normal.show()));
        on_draws(bench, &|| theirs(normal), 0, |points| {
            let why = pick(
                "A point on the other side is turned round: return `-point`.",
                "随机点落在法线的另一侧时，要把它反过来，也就是返回 `-point`。",
            );
            all(
                bench,
                points,
                (pick("a point on the normal's side", "法线那一侧的点"), why),
                |p| dot(p, normal) > -TOLERANCE,
            )?;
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
                (pick("lie on one side of the normal", "在法线的某一侧"), 0.5),
                |p| dot(*p, across) > 0.0,
                evenly(),
            )
        })
    })
}

pub fn disk(bench: &Bench, theirs: &dyn Fn() -> Triple) -> Outcome {
    bench.given(pick("many calls", "调用多次"));
    on_draws(bench, theirs, 2, |points| {
        all(
            bench,
            points,
            ("z = 0", pick("The disk lies flat, across x and y.", "圆盘平放在 x、y 平面上。")),
            |point| point[2] == 0.0,
        )?;
        signs_are_even(bench, points, 2, 0.0)?;
        fills_evenly(bench, points, 2)?;
        bench.share(
            points,
            (pick("have x larger in size than y", "的 x 绝对值比 y 大"), 0.5),
            |p| p[0].abs() > p[1].abs(),
            evenly(),
        )
    })
}
