//! The random shapes: every point must lie in its shape, and each part must get its share.

use crate::language::pick;
use crate::probe::bench::{Bench, Failure, Outcome};
use crate::probe::plain::Triple;
use crate::probe::symptom::{self, not_a_number};
use crate::probe::triple::{AXES, Show, TOLERANCE, close, dot, is_finite, length, scale};
use crate::say;
use crate::section;

fn evenly() -> &'static str {
    pick(
        "Every part of the shape is as likely as any other of its size.",
        "随机点应该均匀分布：大小相同的区域，被取到的概率也相同。",
    )
}

/// Draws many points, checks that they are finite, and runs `check` on them. A failure also says
/// what the points have in common on the first `axes` axes.
fn on_draws(
    bench: &Bench,
    tested: &dyn Fn() -> Triple,
    axes: usize,
    check: impl Fn(&[Triple]) -> Outcome,
) -> Outcome {
    let points = bench.draw(tested);
    let expected = pick("finite numbers", "每个分量都应该是有限的数");
    let finite = all(bench, &points, is_finite, expected, not_a_number());
    let checked = finite.and_then(|()| check(&points));
    checked.map_err(|failure| failure.with_symptom(symptom::of_points(&points, axes)))
}

/// Fails with the first point for which `holds` is false.
fn all(
    bench: &Bench,
    points: &[Triple],
    holds: impl Fn(Triple) -> bool,
    expected: &str,
    why: &str,
) -> Outcome {
    let Some(point) = points.iter().find(|point| !holds(**point)) else { return Ok(()) };
    let (point, length) = (point.show(), length(*point).show());
    let got = say!("{point}, of length {length}", "有一次得到了 {point}，它的长度是 {length}");
    Err(bench.failure(&got, expected, why))
}

/// Each of the first `axes` components is as often above `middle` as below, whatever the others are.
fn signs_are_even(bench: &Bench, points: &[Triple], axes: usize, middle: f64) -> Outcome {
    let why = pick(
        "Each component is drawn by itself, and as often below the middle as above.",
        "每个分量都要单独取一个随机数，它落在取值范围前一半和后一半的概率应该相同。",
    );
    for (a, name) in AXES.iter().enumerate().take(axes) {
        let got = &say!("N% have {name} > {middle}", "有 N% 的点满足 {name} > {middle}");
        bench.share(points, |p| p[a] > middle, 0.5, got, why)?;
        for (b, other) in AXES.iter().enumerate().take(a) {
            let got = &say!(
                "N% have {other} and {name} on the same side of {middle}",
                "在 N% 的点里，{other} 和 {name} 同时大于或同时小于 {middle}"
            );
            bench.share(points, |p| (p[a] > middle) == (p[b] > middle), 0.5, got, why)?;
        }
    }
    Ok(())
}

/// The points fill a ball, or with two axes a disk, evenly from the middle out.
fn fills_evenly(bench: &Bench, points: &[Triple], axes: usize) -> Outcome {
    let why = pick(
        "Points of the square or cube around it are drawn again until one lies inside.",
        "要在外面的立方体（圆盘则是正方形）里反复取点，直到取出的点离中心不到 1 为止。",
    );
    let expected = pick("a length under 1", "长度应该小于 1");
    all(bench, points, |point| length(point) < 1.0 + TOLERANCE, expected, why)?;
    [0.5, 0.8, 0.95_f64].into_iter().try_for_each(|radius| {
        let got =
            &say!("N% lie within {radius} of the middle", "有 N% 的点到中心的距离小于 {radius}");
        bench.share(points, |p| length(*p) < radius, radius.powi(axes as i32), got, evenly())
    })
}

/// By Archimedes, each component of a uniform direction is itself uniform from -1 to 1.
fn directions_are_even(bench: &Bench, points: &[Triple]) -> Outcome {
    let why = pick(
        "No direction is likelier than another. A point of the whole cube favours its corners.",
        "各个方向被取到的概率应该相同。如果直接用整个立方体里的点，朝向八个角的方向就会偏多。",
    );
    for (a, name) in AXES.iter().enumerate() {
        for limit in [0.3, 0.75, 0.9] {
            let got = &say!(
                "N% have a direction whose {name} is within {limit} of 0",
                "化成单位向量后，有 N% 的点满足 |{name}| < {limit}"
            );
            bench.share(points, |p| p[a].abs() < limit * length(*p), limit, got, why)?;
        }
    }
    Ok(())
}

fn in_range(
    bench: &Bench,
    tested: &dyn Fn() -> Triple,
    [min, max]: [f64; 2],
    why: &str,
) -> Outcome {
    let outcome = on_draws(bench, tested, 0, |points| {
        let expected =
            say!("components from {min} to {max}", "每个分量都应该在 {min} 到 {max} 之间");
        all(bench, points, |p| p.iter().all(|c| (min..=max).contains(c)), &expected, why)?;
        for (a, chance) in (0..3).flat_map(|a| [(a, 0.1), (a, 0.9)]) {
            let limit = min + chance * (max - min);
            let condition = format!("{} < {}", AXES[a], limit.show());
            let got = &say!("N% have {condition}", "有 N% 的点满足 {condition}");
            bench.share(points, |p| p[a] < limit, chance, got, why)?;
        }
        signs_are_even(bench, points, 3, min.midpoint(max))
    });
    // The articles first need these functions in the final scene, and this tutorial in chapter 07.
    outcome.map_err(
        |failure| if bench.chapter < 14 { failure.in_section(section::SAMPLES) } else { failure },
    )
}

/// Explains why the report about a function that returns one number speaks of points.
fn in_threes(mut failure: Box<Failure>) -> Box<Failure> {
    failure.input +=
        pick("; every three results make a point (x, y, z)", "；每三个结果组成一个点 (x, y, z)");
    failure
}

pub fn cube(bench: &Bench, tested: &dyn Fn() -> Triple) -> Outcome {
    bench.set_input(pick("many calls", "反复调用这个函数"));
    let why = pick(
        "A random fraction lies anywhere from 0 up to 1.",
        "随机数应该均匀分布在 0 到 1 之间。",
    );
    // The learner may mean the range to be centred on 0.
    let is_centred = || {
        in_range(bench, tested, [-1.0, 1.0], why).is_ok()
            || in_range(bench, tested, [-0.5, 0.5], why).is_ok()
    };
    in_range(bench, tested, [0.0, 1.0], why).map_err(|failure| failure.excused_if(is_centred()))
}

pub fn fraction(bench: &Bench, tested: &dyn Fn() -> f64) -> Outcome {
    cube(bench, &|| [tested(), tested(), tested()]).map_err(in_threes)
}

pub fn between(bench: &Bench, tested: &dyn Fn(f64, f64) -> f64) -> Outcome {
    range(bench, &|min, max| [tested(min, max), tested(min, max), tested(min, max)])
        .map_err(in_threes)
}

pub fn range(bench: &Bench, tested: &dyn Fn(f64, f64) -> Triple) -> Outcome {
    let why = pick(
        "Each is min + (max - min) * random.",
        "每个数都应该等于 min + (max - min) * random，其中 random 是 0 到 1 之间的随机数。",
    );
    // A second range shows whether the first one has stuck.
    [[-2.0, 4.0], [0.5, 1.0]].into_iter().try_for_each(|[min, max]| {
        bench.set_input(say!(
            "min = {min}, max = {max}, many times",
            "min = {min}，max = {max}；反复调用"
        ));
        in_range(bench, &|| tested(min, max), [min, max], why)
    })
}

pub fn ball(bench: &Bench, tested: &dyn Fn() -> Triple) -> Outcome {
    bench.set_input(pick("many calls", "反复调用这个函数"));
    on_draws(bench, tested, 3, |points| {
        signs_are_even(bench, points, 3, 0.0)?;
        // Points of its surface give the Lambertian bounce, which is as good.
        if !points.iter().all(|point| close(length(*point), 1.0)) {
            fills_evenly(bench, points, 3)?;
        }
        directions_are_even(bench, points)
    })
}

pub fn unit_vector(bench: &Bench, tested: &dyn Fn() -> Triple) -> Outcome {
    bench.set_input(pick("many calls", "反复调用这个函数"));
    on_draws(bench, tested, 3, |points| {
        let why = pick(
            "The point of the ball is divided by its length: not left alone, nor divided by its square.",
            "要把球内的点除以它的长度，才能得到单位向量。注意除数是长度，而不是长度的平方。",
        );
        all(bench, points, |p| close(length(p), 1.0), pick("length 1", "长度应该等于 1"), why)?;
        signs_are_even(bench, points, 3, 0.0)?;
        directions_are_even(bench, points)
    })
}

pub fn hemisphere(bench: &Bench, tested: &dyn Fn(Triple) -> Triple) -> Outcome {
    [[0.0, 1.0, 0.0], [-0.48, -0.6, 0.64]].into_iter().try_for_each(|normal| {
        bench.set_input(say!("normal = {}, many times", "法线是 {}；反复调用", normal.show()));
        on_draws(bench, &|| tested(normal), 0, |points| {
            let why = pick(
                "A point on the other side is turned round: return `-point`.",
                "随机点落在法线的另一侧时，要把它反过来，也就是返回 `-point`。",
            );
            let expected = pick("a point on the normal's side", "每个点都应该在法线所指的那一侧");
            all(bench, points, |p| dot(p, normal) > -TOLERANCE, expected, why)?;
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
            let got = pick(
                "N% lie on one side of the normal",
                "沿法线把半球切成两半，有 N% 的点落在其中一半里",
            );
            bench.share(points, |p| dot(*p, across) > 0.0, 0.5, got, evenly())
        })
    })
}

pub fn disk(bench: &Bench, tested: &dyn Fn() -> Triple) -> Outcome {
    bench.set_input(pick("many calls", "反复调用这个函数"));
    on_draws(bench, tested, 2, |points| {
        let why =
            pick("The disk lies flat, across x and y.", "圆盘位于 xy 平面内，所以 z 始终是 0。");
        all(bench, points, |point| point[2] == 0.0, "z = 0", why)?;
        signs_are_even(bench, points, 2, 0.0)?;
        fills_evenly(bench, points, 2)?;
        let got = pick("N% have x larger in size than y", "有 N% 的点满足 |x| > |y|");
        bench.share(points, |p| p[0].abs() > p[1].abs(), 0.5, got, evenly())
    })
}
