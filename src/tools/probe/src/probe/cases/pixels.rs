//! The 4th edition's camera, which is given a pixel and jitters the ray within it.
//!
//! Each ray is followed to a plane at distance 1. The mean of many is the pixel's place there, and
//! three pixels give the whole grid.

use super::lens;
use super::views::{
    LENS, PLAIN, VIEWS, and_why_viewport, basis, blame, conventions, describe, why_origin,
    within_reach,
};
use crate::language::pick;
use crate::probe::bench::{Bench, Outcome, Quantity::*};
use crate::probe::design::Design;
use crate::probe::plain::{Line, View};
use crate::probe::triple::{Show, ZERO, add, describe_ray, dot, scale, sub};
use crate::say;
use crate::section;

/// Rays for each pixel. Their mean is within a tenth of a pixel of its place.
const RAYS: usize = 300;
/// How far the other two pixels are from the first.
const APART: u32 = 100;
/// A pixel's place may be its middle or its corner, and its jitter may start from either.
const PIXELS_OFF: f64 = 1.2;
/// Some divide by the width and some by one less, and the height is rounded.
const SHARE_OFF: f64 = 0.02;
/// A tent filter spreads over two pixels.
const WIDEST_JITTER: f64 = 2.2;

type Camera<'a> = &'a dyn Fn(View, u32, u32) -> Line;
/// How far to the right and up.
type Place = [f64; 2];

/// The first pixel's place, and the steps to the next column and to the next row.
struct Grid {
    first: Place,
    across: Place,
    down: Place,
    /// Where the first pixel's rays land.
    landings: Vec<Place>,
}

pub fn camera(bench: &Bench, theirs: Camera) -> Outcome {
    let is_fixed = bench.has(Design::FixedView);
    let trial = if is_fixed { View::FIXED } else { VIEWS[1] };
    bench.given_all(&describe(trial, false));
    let seen = Grid::measure(bench, theirs, View { vfov: 1.0, ..trial });
    let is_swapped =
        bench.has(Design::MaybeRowFirst) && seen.across[0].abs() < seen.across[1].abs();
    let theirs = &|view, column, row| {
        if is_swapped { theirs(view, row, column) } else { theirs(view, column, row) }
    };
    if is_fixed {
        // The eye is wherever the learner put it.
        let from = theirs(trial, 0, 0).origin;
        return pinhole(bench, theirs, View { from, at: add(from, PLAIN.at), ..trial }, &|_| trial);
    }

    bench.under(section::LOOK_AT);
    let nearest = |view| within_reach(bench, view, (seen.first[0] / seen.first[1]).abs());
    let conventions = conventions(bench);
    let in_use =
        conventions.iter().position(|told| pinhole(bench, theirs, nearest(trial), told).is_ok());
    let told = conventions[in_use.unwrap_or(0)];
    let has_lens = !bench.has(Design::NoLens);
    for view in VIEWS.into_iter().map(nearest).filter(|view| has_lens || view.focus == 1.0) {
        pinhole(bench, theirs, view, &told)?;
    }
    // Under another convention, nothing says how the lens's angle is meant.
    if !has_lens || in_use != Some(0) {
        return Ok(());
    }
    let view = nearest(LENS);
    let Grid { first: [x, y], across, .. } =
        Grid::measure(bench, theirs, View { aperture: 0.0, ..view });
    let [right, up, backward] = basis(view);
    let target =
        add(view.from, scale(sub(add(scale(right, x), scale(up, y)), backward), view.focus));
    let calls = say!("the first pixel, many times", "反复生成穿过第一个像素的光线");
    bench.given_all(&[describe(view, true), vec![calls]].concat());
    lens::test(
        bench,
        &|| theirs(view, 0, 0),
        view,
        (target, WIDEST_JITTER * across[0] * view.focus),
    )
}

impl Grid {
    fn measure(bench: &Bench, theirs: Camera, view: View) -> Grid {
        let [right, up, backward] = basis(view);
        let landing = |ray: Line| {
            [right, up].map(|axis| -dot(ray.direction, axis) / dot(ray.direction, backward))
        };
        let landings = |column, row| bench.repeat(RAYS, || landing(theirs(view, column, row)));
        let mean = |all: &[Place]| {
            [0, 1].map(|axis| all.iter().map(|place| place[axis]).sum::<f64>() / RAYS as f64)
        };
        let of_first = landings(0, 0);
        let first = mean(&of_first);
        let [across, down] = [landings(APART, 0), landings(0, APART)]
            .map(|other| [0, 1].map(|axis| (mean(&other)[axis] - first[axis]) / f64::from(APART)));
        Grid { first, across, down, landings: of_first }
    }
}

/// `told` gives what the camera must be told, to have this view.
fn pinhole(bench: &Bench, theirs: Camera, view: View, told: &dyn Fn(View) -> View) -> Outcome {
    let mut input = if bench.has(Design::FixedView) { Vec::new() } else { describe(view, false) };
    if !bench.has(Design::FixedWidth) {
        input.push(say!("{} pixels across", "图片宽 {} 像素", View::PIXELS_ACROSS));
    }
    input.push(say!("rays through a few pixels", "让光线分别穿过几个像素"));
    bench.given_all(&input);
    let ray = theirs(told(view), 0, 0);

    bench
        .triple(Origin, ray.origin, view.from, why_origin())
        .map_err(|failure| blame(failure, ray.origin == ZERO))?;
    if dot(ray.direction, basis(view)[2]) > 0.0 {
        let why = pick("The viewport lies in front of the eye.", "视口在眼睛的前方。");
        let failure = blame(
            bench.failure(
                &describe_ray(ray),
                pick("a ray that heads forward", "光线应该射向前方"),
                why,
            ),
            true,
        );
        // With no point to look at, the scene may lie toward +z.
        return Err(failure.excused_if(bench.has(Design::FixedView)));
    }
    let mut grid = Grid::measure(bench, &|view, column, row| theirs(told(view), column, row), view);
    if bench.has(Design::EitherWayUp) && grid.down[1] > 0.0 {
        (grid.first[1], grid.down[1]) = (-grid.first[1], -grid.down[1]);
    }
    check_jitter(bench, &grid)?;
    check_grid(bench, &grid, view)
}

fn check_jitter(bench: &Bench, Grid { landings, across, down, .. }: &Grid) -> Outcome {
    let pixel = across[0].hypot(across[1]).max(down[0].hypot(down[1]));
    let [wide, high] = [0, 1].map(|axis| {
        let values = landings.iter().map(|place| place[axis]);
        (values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)) / pixel
    });
    let why = pick(
        "A ray passes through a random point of its own pixel: up to one pixel_delta_u and one pixel_delta_v, each drawn by itself.",
        "光线要穿过像素内的一个随机点：横向的偏移不超过一个 pixel_delta_u，纵向的偏移不超过一个 pixel_delta_v，两个方向各取一个随机数。",
    );
    // Jitter along one line only is one random number used twice, or one left out.
    let offsets =
        landings.iter().map(|place| [0, 1].map(|axis| (place[axis] - landings[0][axis]) / pixel));
    let farthest = offsets
        .clone()
        .max_by(|a, b| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1])))
        .unwrap_or_default();
    let is_along_a_line =
        offsets.clone().all(|[x, y]| (x * farthest[1] - y * farthest[0]).abs() < SHARE_OFF);
    if wide.max(high) > 0.5 && is_along_a_line {
        let got = pick("rays that all lie along one line", "光线全都落在一条线上");
        let expected = pick("rays all over the pixel", "光线应该散布在整个像素内");
        return Err(blame(bench.failure(got, expected, why), false));
    }
    if wide.max(high) > WIDEST_JITTER {
        let got = say!(
            "rays spread over {wide:.1} by {high:.1} pixels",
            "同一个像素的光线散布在 {wide:.1} × {high:.1} 个像素的范围内"
        );
        let expected = pick("1 by 1", "光线应该只散布在一个像素之内");
        return Err(blame(bench.failure(&got, expected, why), false));
    }
    Ok(())
}

fn check_grid(bench: &Bench, &Grid { first, across, down, .. }: &Grid, view: View) -> Outcome {
    let [is_fixed, has_own_width, has_own_aspect] =
        [Design::FixedView, Design::FixedWidth, Design::FixedAspect]
            .map(|choice| bench.has(choice));
    let pixels = f64::from(View::PIXELS_ACROSS);
    // What cannot be set is the learner's choice, so it is read off.
    let told_height = (!is_fixed).then(|| (view.vfov / 2.0).to_radians().tan());
    let seen_width = if has_own_width { first[0].abs() } else { across[0].abs() * pixels / 2.0 };
    let half_width =
        told_height.filter(|_| !has_own_aspect).map_or(seen_width, |half| half * view.aspect);
    let half_height = told_height.unwrap_or(if has_own_aspect {
        first[1].abs()
    } else {
        half_width / view.aspect
    });
    let pixel = if has_own_width { across[0].abs() } else { 2.0 * half_width / pixels };

    let step = pick(
        "Pixels are square. The next column is pixel_delta_u to the right, and the next row pixel_delta_v down: the viewport's edges over the numbers of pixels.",
        "像素是正方形的。每过一列，向右移动 pixel_delta_u；每过一行，向下移动 pixel_delta_v。这两个向量分别等于视口的一条边除以这条边上的像素数。",
    );
    let corner = pick("The first pixel is the upper left one.", "第一个像素在视口的左上角。");
    let corner = &*and_why_viewport(corner, !is_fixed);
    let middle = [pixel / 2.0 - half_width, half_height - pixel / 2.0];
    let column = pick(
        "a step to the next column of {x} right and {y} up, at distance 1",
        "在眼睛前方 1 个单位处，到下一列像素的位移是 ({x}, {y})，以向右、向上为正",
    );
    let row = pick(
        "a step to the next row of {x} right and {y} up, at distance 1",
        "在眼睛前方 1 个单位处，到下一行像素的位移是 ({x}, {y})，以向右、向上为正",
    );
    let first_pixel = pick(
        "the first pixel at {x} right and {y} up, at distance 1",
        "在眼睛前方 1 个单位处，第一个像素相对于画面中心的坐标是 ({x}, {y})",
    );
    let checks = [
        (column, across, [pixel, 0.0], SHARE_OFF, step),
        (row, down, [0.0, -pixel], SHARE_OFF, step),
        (first_pixel, first, middle, PIXELS_OFF, corner),
    ];
    for (sentence, got, expected, slack, why) in checks {
        if (0..2).all(|axis| (got[axis] - expected[axis]).abs() < slack * pixel) {
            continue;
        }
        let state = |[x, y]: Place| sentence.replace("{x}", &x.show()).replace("{y}", &y.show());
        let failure = blame(bench.failure(&state(got), &state(expected), why), true);
        // A viewport of the learner's own shape is stretched by a picture of ours.
        let may_be_stretched =
            is_fixed && has_own_aspect && !has_own_width && got == down && down[1] < 0.0;
        return Err(failure.excused_if(may_be_stretched));
    }
    Ok(())
}
