//! The camera. `new` and `get_ray` are only seen together, so the shape of the error picks between.

use super::lens;
use super::views::{
    ASPECTS, Convention, LENS, PLAIN, VIEWS, and_why_viewport, blame, conventions, describe,
    toward, why_origin, within_reach,
};
use crate::language::pick;
use crate::probe::bench::{Bench, Failure, Outcome, Quantity::*};
use crate::probe::design::Design;
use crate::probe::function::Function::{
    self, CameraNew, GetRay, GetRayFromLens, LookAt, ViewportPoint, WithLens,
};
use crate::probe::plain::{Line, Triple, View};
use crate::probe::triple::{
    TOLERANCE, ZERO, add, all_close, close, cross, dot, is_finite, length, scale, sub, unit,
};
use crate::say;
use crate::section;

/// Corners first: they give the viewport. The others show whether it is filled evenly.
const PLACES: [(f64, f64); 6] =
    [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (0.5, 0.5), (1.0, 1.0), (0.25, 0.75)];

/// The viewport's size, distance and shape are the learner's choice, so those are read off first.
pub fn fixed(bench: &Bench, theirs: &dyn Fn(f64, f64) -> Line) -> Outcome {
    bench.given(pick("the corners of the viewport", "让光线分别射向视口的几个角"));
    let is_flipped = runs_downward(bench, theirs);
    let theirs = &|u: f64, v: f64| theirs(u, if is_flipped { 1.0 - v } else { v });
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
    // The scene may lie toward +z.
    pinhole(bench, theirs, view, &[]).map_err(|failure| failure.excused_if(ahead > 0.0))
}

/// Whether `v` counts from the top, for a camera whose up is y.
fn runs_downward(bench: &Bench, theirs: &dyn Fn(f64, f64) -> Line) -> bool {
    let height = |v| theirs(0.5, v).direction[1];
    bench.has(Design::EitherWayUp) && height(0.0) > 0.0 && height(1.0) < 0.0
}

/// Chapter 02's `get_ray` makes its own viewport, so there is no other suspect.
pub fn without_constructor(bench: &Bench, theirs: &dyn Fn(f64, f64) -> Line) -> Outcome {
    fixed(bench, theirs)
        .map_err(|failure| Box::new(Failure { function: GetRay, rival: None, ..*failure }))
}

type Movable<'a> = &'a dyn Fn(View, f64, f64) -> Line;

pub fn movable(bench: &Bench, theirs: Movable) -> Outcome {
    let trial = VIEWS[1];
    bench.given_all(&describe(trial, false));
    // The corner is as far to the side as it is down, but for the aspect.
    let corner = theirs(View { vfov: 1.0, ..trial }, 0.0, 0.0).direction;
    let aspect = Some((corner[0] / corner[1]).abs()).filter(|aspect| ASPECTS.contains(aspect));
    let nearest = |view| within_reach(bench, view, aspect.unwrap_or(16.0 / 9.0));
    let (trial, conventions) = (nearest(trial), conventions(bench));
    let is_in_use = |convention: &&Convention| {
        let edge = theirs(convention(trial), 1.0, 0.5).direction;
        all_close(unit(edge), unit(toward(trial, (1.0, 0.5))))
    };
    let convention = conventions.iter().find(is_in_use).unwrap_or(&conventions[0]);
    let is_flipped = runs_downward(bench, &|u, v| theirs(convention(trial), u, v));
    let theirs =
        |view, u, v: f64| theirs(convention(view), u, if is_flipped { 1.0 - v } else { v });
    every_view(bench, &theirs, bench.chapter >= 13 && !bench.has(Design::NoLens), &nearest)
}

/// The pages' camera, whose lens is put on by another function.
pub fn upright(bench: &Bench, theirs: Movable) -> Outcome {
    every_view(bench, theirs, false, &made_upright)
}

/// By now it has passed without the lens, so only the lens's two functions are left.
pub fn upright_lens(bench: &Bench, theirs: Movable) -> Outcome {
    let outcome = if bench.has(Design::FixedAspect) {
        movable(bench, theirs)
    } else {
        every_view(bench, theirs, true, &made_upright)
    };
    outcome.map_err(|mut failure| {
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
    nearest: &dyn Fn(View) -> View,
) -> Outcome {
    for view in VIEWS.into_iter().map(nearest).filter(|view| has_lens || view.focus == 1.0) {
        let outcome = pinhole(bench, &|u, v| theirs(view, u, v), view, &describe(view, has_lens));
        outcome.map_err(|failure| failure.read(section::LOOK_AT))?;
    }
    if !has_lens {
        return Ok(());
    }
    let (view, (u, v)) = (nearest(LENS), PLACES[5]);
    let calls = say!("u = {u}, v = {v}, many times", "u = {u}, v = {v}；反复调用");
    bench.given_all(&[describe(view, true), vec![calls]].concat());
    lens::test(bench, &|| theirs(view, u, v), view, (add(view.from, toward(view, (u, v))), 0.0))
}

fn pinhole(
    bench: &Bench,
    theirs: &dyn Fn(f64, f64) -> Line,
    view: View,
    settings: &[String],
) -> Outcome {
    let given =
        |(u, v): (f64, f64)| bench.given_all(&[settings, &[format!("u = {u}, v = {v}")]].concat());
    let rays = PLACES.map(|place| {
        given(place);
        theirs(place.0, place.1)
    });
    for (place, ray) in PLACES.into_iter().zip(rays) {
        given(place);
        let origin = bench.triple(Origin, ray.origin, view.from, why_origin());
        let expected = toward(view, place);
        // Its length is a choice, so it is shown at the right one where only that differs.
        if origin.is_ok() && all_close(unit(ray.direction), unit(expected)) {
            continue;
        }
        let why = pick(
            "It runs from the eye to lower_left_corner + u * horizontal + v * vertical.",
            "光线从眼睛射向 lower_left_corner + u * horizontal + v * vertical。",
        );
        let why = &and_why_viewport(why, !settings.is_empty());
        let outcome = origin.and(bench.triple(Direction, ray.direction, expected, why));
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
