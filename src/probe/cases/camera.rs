//! The camera. `new` and `get_ray` are only seen together, so the shape of the error picks between.

use crate::language::pick;
use crate::probe::bench::{Bench, Failure, Outcome};
use crate::probe::function::Function::{
    self, CameraNew, GetRay, GetRayFromLens, LookAt, ViewportPoint, WithLens,
};
use crate::probe::plain::{Line, Triple, View};
use crate::probe::triple::{
    Show, TOLERANCE, ZERO, add, all_close, at, close, cross, dot, is_finite, length, scale, sub,
    unit,
};
use crate::say;
use crate::section;

/// Corners first: they give the viewport. The others show whether it is filled evenly.
const PLACES: [(f64, f64); 6] =
    [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (0.5, 0.5), (1.0, 1.0), (0.25, 0.75)];
/// From a phone held upright to a cinema screen.
const ASPECTS: std::ops::Range<f64> = 0.45..3.0;

const PLAIN: View = View {
    from: ZERO,
    at: [0.0, 0.0, -1.0],
    up: [0.0, 1.0, 0.0],
    vfov: 90.0,
    aspect: 2.0,
    aperture: 0.0,
    focus: 1.0,
};
/// Each changes one more thing.
const VIEWS: [View; 6] = [
    PLAIN,
    View { vfov: 60.0, aspect: 1.5, ..PLAIN },
    View { from: [1.0, 2.0, 3.0], at: [1.0, 2.0, -2.0], ..PLAIN },
    View { from: [3.0, 4.0, 2.0], at: [0.0, 0.0, 2.0], ..PLAIN },
    View { from: [1.0, 2.0, 5.0], at: [3.0, 1.0, 3.0], up: [1.0, 1.0, 0.0], vfov: 40.0, ..PLAIN },
    View { from: [1.0, 2.0, 3.0], at: [1.0, 2.0, -2.0], focus: 4.0, ..PLAIN },
];
const LENS: View = View { aperture: 3.0, focus: 4.0, ..VIEWS[3] };

/// Right, up and backward.
fn basis(view: View) -> [Triple; 3] {
    let backward = unit(sub(view.from, view.at));
    let right = unit(cross(view.up, backward));
    [right, cross(backward, right), backward]
}

/// From the eye to this place on the viewport, which lies at the distance of focus.
fn toward(view: View, (u, v): (f64, f64)) -> Triple {
    let ([right, up, backward], half) = (basis(view), (view.vfov / 2.0).to_radians().tan());
    let across = scale(right, (2.0 * u - 1.0) * half * view.aspect);
    scale(sub(add(across, scale(up, (2.0 * v - 1.0) * half)), backward), view.focus)
}

/// The viewport's size, distance and shape are the learner's choice, so those are read off first.
pub fn fixed(bench: &Bench, theirs: &dyn Fn(f64, f64) -> Line) -> Outcome {
    bench.given(pick("the corners of the viewport", "视口的几个角"));
    let [corner, right, top] = [0, 1, 2].map(|place| theirs(PLACES[place].0, PLACES[place].1));
    let Line { origin: from, direction: [left, bottom, ahead] } = corner;
    // By its edges if those make sense, or else by its corner, or else as the series has it.
    let sizes =
        [(right.direction[0] - left, top.direction[1] - bottom), (-2.0 * left, -2.0 * bottom)];
    let is_sound =
        |&(width, height): &(f64, f64)| height > 0.0 && ASPECTS.contains(&(width / height));
    let (width, height) = sizes.into_iter().find(is_sound).unwrap_or((32.0 / 9.0, 2.0));
    let focus = if ahead < 0.0 { -ahead } else { 1.0 };
    let vfov = 2.0 * (height / 2.0 / focus).atan().to_degrees();
    let view = View { from, at: add(from, PLAIN.at), aspect: width / height, vfov, focus, ..PLAIN };
    pinhole(bench, theirs, view, "")
}

/// Chapter 02's `get_ray` makes its own viewport, so there is no other suspect.
pub fn without_constructor(bench: &Bench, theirs: &dyn Fn(f64, f64) -> Line) -> Outcome {
    fixed(bench, theirs)
        .map_err(|failure| Box::new(Failure { function: GetRay, rival: None, ..*failure }))
}

type Movable<'a> = &'a dyn Fn(View, f64, f64) -> Line;

pub fn movable(bench: &Bench, theirs: Movable) -> Outcome {
    every_view(bench, theirs, bench.chapter >= 13, |view| view)
}

/// The pages' camera, whose lens is put on by another function.
pub fn upright(bench: &Bench, theirs: Movable) -> Outcome {
    every_view(bench, theirs, false, made_upright)
}

/// By now it has passed without the lens, so only the lens's two functions are left.
pub fn upright_lens(bench: &Bench, theirs: Movable) -> Outcome {
    every_view(bench, theirs, true, made_upright).map_err(|mut failure| {
        // Spans that went wrong only now were scaled wrongly.
        let has_wrong_spans = failure.part.take() == Some(ViewportPoint);
        if failure.function == CameraNew || has_wrong_spans {
            failure.between(WithLens, GetRayFromLens).read(section::LENS)
        } else {
            failure.between(GetRayFromLens, WithLens).read(section::LENS)
        }
    })
}

fn made_upright(view: View) -> View {
    View { up: PLAIN.up, aspect: 16.0 / 9.0, ..view }
}

/// `nearest` gives the view that this kind of camera has when it is asked for another.
fn every_view(
    bench: &Bench,
    theirs: Movable,
    has_lens: bool,
    nearest: fn(View) -> View,
) -> Outcome {
    for view in VIEWS.into_iter().map(nearest).filter(|view| has_lens || view.focus == 1.0) {
        let outcome = pinhole(bench, &|u, v| theirs(view, u, v), view, &describe(view, has_lens));
        outcome.map_err(|failure| failure.read(section::LOOK_AT))?;
    }
    if has_lens {
        lens(bench, theirs, nearest(LENS)).map_err(|failure| failure.read(section::LENS))
    } else {
        Ok(())
    }
}

fn describe(View { from, at, up, vfov, aspect, aperture, focus }: View, has_lens: bool) -> String {
    let lens = if has_lens {
        say!(", aperture {aperture}, focus {focus}", "，光圈 {aperture}，对焦距离 {focus}")
    } else {
        String::new()
    };
    let [from, at, up] = [from, at, up].map(|vector| vector.show());
    let aspect = aspect.show();
    say!(
        "from {from} at {at}, up {up}, vfov {vfov}, aspect {aspect}{lens}; ",
        "从 {from} 看向 {at}，上方向 {up}，视场角 {vfov}，宽高比 {aspect}{lens}；"
    )
}

fn pinhole(
    bench: &Bench,
    theirs: &dyn Fn(f64, f64) -> Line,
    view: View,
    settings: &str,
) -> Outcome {
    let given = |(u, v): (f64, f64)| bench.given(format!("{settings}u = {u}, v = {v}"));
    let rays = PLACES.map(|place| {
        given(place);
        theirs(place.0, place.1)
    });
    for (place, ray) in PLACES.into_iter().zip(rays) {
        given(place);
        let origin = bench.triple(
            pick("origin", "起点"),
            ray.origin,
            view.from,
            pick("With no lens, rays start at the eye.", "没有镜头时，光线从眼睛出发。"),
        );
        let expected = toward(view, place);
        // Its length is a choice, so it is shown at the right one where only that differs.
        if origin.is_ok() && all_close(unit(ray.direction), unit(expected)) {
            continue;
        }
        let why = pick(
            "It runs from the eye to lower_left_corner + u * horizontal + v * vertical, on a \
            viewport that is centred straight ahead and is 2 * tan(vfov / 2) high at distance 1.",
            "方向是从眼睛指向 lower_left_corner + u * horizontal + v * vertical；视口的中心在正前方，距离为 1 时高为 2 * tan(vfov / 2)。",
        );
        let outcome =
            origin.and(bench.triple(pick("direction", "方向"), ray.direction, expected, why));
        return outcome.map_err(|failure| {
            let failure = blame(failure, is_built_wrong(bench, theirs, view, &rays));
            Box::new(Failure { part: likeliest_part(view, &rays), ..*failure })
        });
    }
    Ok(())
}

/// Which of the pages' smaller functions the rays point to, if any.
fn likeliest_part(view: View, rays: &[Line; 6]) -> Option<Function> {
    let [corner, right, top, middle, ..] = rays.map(|ray| ray.direction);
    if all_close(corner, toward(view, PLACES[0])) {
        return Some(ViewportPoint);
    }
    // `look_at` hands on only a direction and a height, and any of those gives a sound viewport.
    let (across, upward) = (sub(right, corner), sub(top, corner));
    let is_square = |a: Triple, b: Triple| close(dot(unit(a), unit(b)), 0.0);
    let is_sound = is_square(across, middle)
        && is_square(upward, middle)
        && close(length(across) / length(upward), view.aspect)
        && dot(cross(upward, across), middle) > 0.0;
    is_sound.then_some(LookAt)
}

fn blame(failure: Box<Failure>, is_built_wrong: bool) -> Box<Failure> {
    if is_built_wrong {
        failure.between(CameraNew, GetRay)
    } else {
        failure.between(GetRay, CameraNew)
    }
}

/// Whether the rays look like a right `get_ray` on a wrong viewport.
fn is_built_wrong(
    bench: &Bench,
    theirs: &dyn Fn(f64, f64) -> Line,
    view: View,
    rays: &[Line; 6],
) -> bool {
    let corner = rays[0].direction;
    let spans = [1, 2].map(|place| sub(rays[place].direction, corner));
    let is_even = PLACES.iter().zip(rays).all(|(&(u, v), ray)| {
        all_close(ray.direction, add(corner, add(scale(spans[0], u), scale(spans[1], v))))
    });
    let right_corner = toward(view, PLACES[0]);
    let starts: Vec<Triple> = bench.repeat(50, || theirs(0.0, 0.0).origin);
    if starts.iter().any(|start| !all_close(*start, starts[0])) {
        // At aperture 0, a lens no wider than the unit disk was never scaled by its radius.
        return starts.iter().any(|start| length(sub(*start, view.from)) > 1.0 + TOLERANCE);
    }
    if !all_close(starts[0], view.from) && starts[0] != ZERO {
        return rays.iter().all(|ray| ray.origin == starts[0]);
    }
    // The corner is made from the spans, so wrong spans beside a right corner are `get_ray`'s. So
    // are the corner left out, and the eye left in or added.
    let eye = |times: f64| scale(view.from, times);
    let of_get_ray =
        [right_corner, eye(-1.0), add(right_corner, eye(1.0)), add(right_corner, eye(2.0))];
    !is_finite(corner) || (is_even && !of_get_ray.iter().any(|&slip| all_close(corner, slip)))
}

fn lens(bench: &Bench, theirs: Movable, view: View) -> Outcome {
    let (place, [right, up, backward]) = (PLACES[5], basis(view));
    bench.given(say!(
        "{}u = {}, v = {}, many times",
        "{}u = {}, v = {}，调用多次",
        describe(view, true),
        place.0,
        place.1
    ));
    let rays = bench.draw(|| theirs(view, place.0, place.1));
    let offsets: Vec<Triple> = rays.iter().map(|ray| sub(ray.origin, view.from)).collect();
    let in_get_ray = |failure| blame(failure, false);

    let flat = pick(
        "The lens lies across the camera's own right and up.",
        "镜头所在的平面，由相机自己的“右”和“上”张成。",
    );
    for offset in &offsets {
        bench
            .number(
                pick("the start's distance behind the lens", "起点在镜头后方的距离"),
                dot(*offset, backward),
                0.0,
                flat,
            )
            .map_err(in_get_ray)?;
    }
    let target = add(view.from, toward(view, place));
    let landing = |ray: &Line| {
        at(*ray, dot(sub(target, ray.origin), backward) / dot(ray.direction, backward))
    };
    let meets_at = |ray: &Line| at(*ray, 1.0);
    let meet_elsewhere = rays.iter().all(|ray| all_close(meets_at(ray), meets_at(&rays[0])));
    let why = pick(
        "Rays from all over the lens meet at the distance of focus: each starts at origin + \
        offset, and has origin + offset taken from its target.",
        "镜头各处发出的光线在对焦距离处会合：每条都从 origin + offset 出发，方向是目标点减去 origin + offset。",
    );
    for ray in &rays {
        let outcome = bench.triple(
            pick("the point reached at that distance", "在这个距离上到达的点"),
            landing(ray),
            target,
            why,
        );
        outcome.map_err(|failure| blame(failure, meet_elsewhere))?;
    }
    let (radius, widest) =
        (view.aperture / 2.0, offsets.iter().map(|o| length(*o)).fold(0.0, f64::max));
    let why = pick(
        "Rays start evenly all over a disk whose radius is half of the aperture.",
        "光线的起点均匀分布在一个圆盘上，半径是光圈的一半。",
    );
    if widest > 0.0 {
        for (name, side) in [
            (pick("right of", "右侧"), right),
            (pick("above", "上方"), up),
            (pick("above the diagonal through", "所在对角线的左上方"), sub(up, right)),
            (pick("up and right of", "右上方"), add(up, right)),
        ] {
            let what = say!("start {name} the eye", "从眼睛{name}出发");
            bench
                .share(&offsets, (&what, 0.5), |offset| dot(*offset, side) > 0.0, why)
                .map_err(in_get_ray)?;
        }
        let what = (pick("start further aside than up or down", "的起点左右偏得比上下多"), 0.5);
        bench
            .share(&offsets, what, |o| dot(*o, right).abs() > dot(*o, up).abs(), why)
            .map_err(in_get_ray)?;
    }
    // Some of so many draws come within a hundredth of the rim.
    if widest < 0.99 * radius || (widest > radius && !close(widest, radius)) {
        let got =
            say!("rays that start up to {widest:.1} from the eye", "起点离眼睛最远有 {widest:.1}");
        // A radius of 1 is the unit disk as it came, and with 0 the lens is never used.
        let is_unscaled = widest == 0.0 || (0.99..=1.0).contains(&widest);
        return Err(blame(
            bench.failure(&got, &say!("up to {radius}", "最远 {radius}"), why),
            !is_unscaled,
        ));
    }
    let what = (pick("start within half of the radius", "从半径的一半以内出发"), 0.25);
    bench.share(&offsets, what, |offset| length(*offset) < radius / 2.0, why).map_err(in_get_ray)
}
