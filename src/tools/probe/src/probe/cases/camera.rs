//! The camera. `new` and `get_ray` are tested together, and the kind of error says which to blame.

use super::lens;
use super::views::{
    ASPECTS, Convention, LENS, PLAIN, VIEWS, and_why_viewport, blame, conventions, describe,
    supported_view, toward, why_origin,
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

/// Values of u and v. The first three give the viewport, and the rest show if it is filled evenly.
const PLACES: [(f64, f64); 6] =
    [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (0.5, 0.5), (1.0, 1.0), (0.25, 0.75)];

/// The viewport's size, distance and shape are the learner's choice, so those are read off first.
pub fn fixed(bench: &Bench, tested: &dyn Fn(f64, f64) -> Line) -> Outcome {
    bench.set_input(pick("the corners of the viewport", "让光线分别射向视口的几个角"));
    let is_flipped = runs_downward(bench, tested);
    let tested = &|u: f64, v: f64| tested(u, if is_flipped { 1.0 - v } else { v });
    let [corner, right, top] = [0, 1, 2].map(|place| tested(PLACES[place].0, PLACES[place].1));
    let Line { origin: from, direction: [left, bottom, ahead] } = corner;
    // Take the viewport's size from its edges, or else from its corner, or else from the articles.
    let sizes =
        [(right.direction[0] - left, top.direction[1] - bottom), (-2.0 * left, -2.0 * bottom)];
    let is_sound =
        |&(width, height): &(f64, f64)| height > 0.0 && ASPECTS.contains(&(width / height));
    let (width, height) = sizes.into_iter().find(is_sound).unwrap_or((32.0 / 9.0, 2.0));
    let focus = if ahead < 0.0 { -ahead } else { 1.0 };
    let vfov = 2.0 * (height / 2.0 / focus).atan().to_degrees();
    let view = View { from, at: add(from, PLAIN.at), aspect: width / height, vfov, focus, ..PLAIN };
    // The scene may lie toward +z.
    pinhole(bench, tested, view, &[]).map_err(|failure| failure.excused_if(ahead > 0.0))
}

/// Whether `v` counts from the top, for a camera whose up is y.
fn runs_downward(bench: &Bench, tested: &dyn Fn(f64, f64) -> Line) -> bool {
    let height = |v| tested(0.5, v).direction[1];
    bench.has(Design::EitherWayUp) && height(0.0) > 0.0 && height(1.0) < 0.0
}

/// Chapter 02's `get_ray` makes its own viewport, so there is no other suspect.
pub fn without_constructor(bench: &Bench, tested: &dyn Fn(f64, f64) -> Line) -> Outcome {
    fixed(bench, tested)
        .map_err(|failure| Box::new(Failure { function: GetRay, alternative: None, ..*failure }))
}

type Movable<'a> = &'a dyn Fn(View, f64, f64) -> Line;

pub fn movable(bench: &Bench, tested: Movable) -> Outcome {
    let trial = VIEWS[1];
    bench.set_inputs(&describe(trial, false));
    // The corner's x over its y is the aspect ratio that the camera really has.
    let corner = tested(View { vfov: 1.0, ..trial }, 0.0, 0.0).direction;
    let aspect = Some((corner[0] / corner[1]).abs()).filter(|aspect| ASPECTS.contains(aspect));
    let supported = |view| supported_view(bench, view, aspect.unwrap_or(16.0 / 9.0));
    let (trial, conventions) = (supported(trial), conventions(bench));
    let is_in_use = |convention: &&Convention| {
        let edge = tested(convention(trial), 1.0, 0.5).direction;
        all_close(unit(edge), unit(toward(trial, (1.0, 0.5))))
    };
    let convention = conventions.iter().find(is_in_use).unwrap_or(&conventions[0]);
    let is_flipped = runs_downward(bench, &|u, v| tested(convention(trial), u, v));
    let tested =
        |view, u, v: f64| tested(convention(view), u, if is_flipped { 1.0 - v } else { v });
    every_view(bench, &tested, bench.chapter >= 13 && !bench.has(Design::NoLens), &supported)
}

/// This tutorial's camera, whose lens is added by another function.
pub fn upright(bench: &Bench, tested: Movable) -> Outcome {
    every_view(bench, tested, false, &made_upright)
}

/// The camera has passed without its lens, so only the lens's two functions can be wrong.
pub fn upright_lens(bench: &Bench, tested: Movable) -> Outcome {
    let outcome = if bench.has(Design::FixedAspect) {
        movable(bench, tested)
    } else {
        every_view(bench, tested, true, &made_upright)
    };
    outcome.map_err(|mut failure| {
        // If the viewport's edges are wrong only with a lens, `with_lens` scaled them wrongly.
        let has_wrong_spans = failure.part.take() == Some(ViewportPoint);
        if failure.function == CameraNew || has_wrong_spans {
            failure.blame_either(WithLens, GetRayFromLens).in_section(section::LENS)
        } else {
            failure.blame_either(GetRayFromLens, WithLens).in_section(section::LENS)
        }
    })
}

fn made_upright(view: View) -> View {
    View { up: PLAIN.up, aspect: 16.0 / 9.0, ..view }
}

/// `supported` gives the view that this kind of camera has when it is asked for another.
fn every_view(
    bench: &Bench,
    tested: Movable,
    has_lens: bool,
    supported: &dyn Fn(View) -> View,
) -> Outcome {
    for view in VIEWS.into_iter().map(supported).filter(|view| has_lens || view.focus == 1.0) {
        let outcome = pinhole(bench, &|u, v| tested(view, u, v), view, &describe(view, has_lens));
        outcome.map_err(|failure| failure.in_section(section::LOOK_AT))?;
    }
    if !has_lens {
        return Ok(());
    }
    let (view, (u, v)) = (supported(LENS), PLACES[5]);
    let calls = say!("u = {u}, v = {v}, many times", "u = {u}, v = {v}；反复调用");
    bench.set_inputs(&[describe(view, true), vec![calls]].concat());
    lens::test(bench, &|| tested(view, u, v), view, (add(view.from, toward(view, (u, v))), 0.0))
}

fn pinhole(
    bench: &Bench,
    tested: &dyn Fn(f64, f64) -> Line,
    view: View,
    settings: &[String],
) -> Outcome {
    let set_input =
        |(u, v): (f64, f64)| bench.set_inputs(&[settings, &[format!("u = {u}, v = {v}")]].concat());
    let rays = PLACES.map(|place| {
        set_input(place);
        tested(place.0, place.1)
    });
    for (place, ray) in PLACES.into_iter().zip(rays) {
        set_input(place);
        let origin = bench.triple(Origin, ray.origin, view.from, why_origin());
        let expected = toward(view, place);
        // The direction's length is the learner's choice, so only unit directions are compared.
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
            let failure = blame(failure, is_constructor_wrong(bench, tested, view, &rays));
            Box::new(Failure { part: likeliest_part(view, &rays), ..*failure })
        });
    }
    Ok(())
}

/// Which of the tutorial's smaller camera functions the wrong rays point to, if any.
fn likeliest_part(view: View, rays: &[Line; 6]) -> Option<Function> {
    let [corner, right, top, middle, ..] = rays.map(|ray| ray.direction);
    if all_close(corner, toward(view, PLACES[0])) {
        return Some(ViewportPoint);
    }
    // `look_at` only works out a direction and a height, so its slips leave the viewport well
    // formed.
    let (across, upward) = (sub(right, corner), sub(top, corner));
    let is_square = |a: Triple, b: Triple| close(dot(unit(a), unit(b)), 0.0);
    let is_sound = is_square(across, middle)
        && is_square(upward, middle)
        && close(length(across) / length(upward), view.aspect)
        && dot(cross(upward, across), middle) > 0.0;
    is_sound.then_some(LookAt)
}

/// Whether the rays look like a right `get_ray` on a wrong viewport.
fn is_constructor_wrong(
    bench: &Bench,
    tested: &dyn Fn(f64, f64) -> Line,
    view: View,
    rays: &[Line; 6],
) -> bool {
    let corner = rays[0].direction;
    let spans = [1, 2].map(|place| sub(rays[place].direction, corner));
    let is_even = PLACES.iter().zip(rays).all(|(&(u, v), ray)| {
        all_close(ray.direction, add(corner, add(scale(spans[0], u), scale(spans[1], v))))
    });
    let right_corner = toward(view, PLACES[0]);
    let starts: Vec<Triple> = bench.repeat(50, || tested(0.0, 0.0).origin);
    if starts.iter().any(|start| !all_close(*start, starts[0])) {
        // At aperture 0, a lens no wider than the unit disk was never scaled by its radius.
        return starts.iter().any(|start| length(sub(*start, view.from)) > 1.0 + TOLERANCE);
    }
    if !all_close(starts[0], view.from) && starts[0] != ZERO {
        return rays.iter().all(|ray| ray.origin == starts[0]);
    }
    // The corner is made from the edges, so wrong edges with a right corner are `get_ray`'s slip.
    // So are leaving out the corner, not subtracting the eye, and adding the eye.
    let eye = |times: f64| scale(view.from, times);
    let of_get_ray =
        [right_corner, eye(-1.0), add(right_corner, eye(1.0)), add(right_corner, eye(2.0))];
    !is_finite(corner) || (is_even && !of_get_ray.iter().any(|&slip| all_close(corner, slip)))
}
