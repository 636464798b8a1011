//! The 4th edition's camera, which is given a pixel and jitters the ray within it.
//!
//! Each ray is followed to a plane at distance 1. The mean of many is the pixel's place there, and
//! three pixels give the whole grid.

use super::lens;
use super::views::{
    LENS, PLAIN, VIEWS, and_why_viewport, basis, blame, conventions, describe, supported_view,
    why_origin,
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
/// How many pixels apart the grid is measured.
const APART: u32 = 100;
/// The error allowed in a pixel's place: its middle or its corner, with jitter from either.
const MAX_PIXELS_OFF: f64 = 1.2;
/// The error allowed in a step: learners divide by the width or one less, and round the height.
const MAX_SHARE_OFF: f64 = 0.02;
/// A tent filter spreads over two pixels.
const WIDEST_JITTER: f64 = 2.2;

type Camera<'a> = &'a dyn Fn(View, u32, u32) -> Line;
/// A position on the plane at distance 1: how far to the right, and how far up.
type Place = [f64; 2];

/// The first pixel's place, and the steps to the next column and to the next row.
struct Grid {
    first: Place,
    across: Place,
    down: Place,
    /// Where the first pixel's rays land.
    landings: Vec<Place>,
}

pub fn camera(bench: &Bench, tested: Camera) -> Outcome {
    let is_fixed = bench.has(Design::FixedView);
    let trial = if is_fixed { View::FIXED } else { VIEWS[1] };
    bench.set_inputs(&describe(trial, false));
    let seen = Grid::measure(bench, tested, View { vfov: 1.0, ..trial });
    let is_swapped =
        bench.has(Design::MaybeRowFirst) && seen.across[0].abs() < seen.across[1].abs();
    let tested = &|view, column, row| {
        if is_swapped { tested(view, row, column) } else { tested(view, column, row) }
    };
    if is_fixed {
        // The eye is wherever the learner put it.
        let from = tested(trial, 0, 0).origin;
        return pinhole(bench, tested, View { from, at: add(from, PLAIN.at), ..trial }, &|_| trial);
    }

    bench.set_section(section::LOOK_AT);
    let supported = |view| supported_view(bench, view, (seen.first[0] / seen.first[1]).abs());
    let conventions = conventions(bench);
    let in_use = conventions
        .iter()
        .position(|convention| pinhole(bench, tested, supported(trial), convention).is_ok());
    let convention = conventions[in_use.unwrap_or(0)];
    let has_lens = !bench.has(Design::NoLens);
    for view in VIEWS.into_iter().map(supported).filter(|view| has_lens || view.focus == 1.0) {
        pinhole(bench, tested, view, &convention)?;
    }
    // If the field of view is not meant as in the book, the lens's angle may not be either.
    if !has_lens || in_use != Some(0) {
        return Ok(());
    }
    let view = supported(LENS);
    let Grid { first: [x, y], across, .. } =
        Grid::measure(bench, tested, View { aperture: 0.0, ..view });
    let [right, up, backward] = basis(view);
    let target =
        add(view.from, scale(sub(add(scale(right, x), scale(up, y)), backward), view.focus));
    let calls = say!("the first pixel, many times", "反复生成穿过第一个像素的光线");
    bench.set_inputs(&[describe(view, true), vec![calls]].concat());
    lens::test(
        bench,
        &|| tested(view, 0, 0),
        view,
        (target, WIDEST_JITTER * across[0] * view.focus),
    )
}

impl Grid {
    fn measure(bench: &Bench, tested: Camera, view: View) -> Grid {
        let [right, up, backward] = basis(view);
        let landing = |ray: Line| {
            [right, up].map(|axis| -dot(ray.direction, axis) / dot(ray.direction, backward))
        };
        let landings = |column, row| bench.repeat(RAYS, || landing(tested(view, column, row)));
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

/// Checks the camera with no lens. `convention` converts `view` into the camera's settings.
fn pinhole(
    bench: &Bench,
    tested: Camera,
    view: View,
    convention: &dyn Fn(View) -> View,
) -> Outcome {
    let mut input = if bench.has(Design::FixedView) { Vec::new() } else { describe(view, false) };
    if !bench.has(Design::FixedWidth) {
        input.push(say!("{} pixels across", "图片宽 {} 像素", View::PIXELS_ACROSS));
    }
    input.push(say!("rays through a few pixels", "让光线分别穿过几个像素"));
    bench.set_inputs(&input);
    let ray = tested(convention(view), 0, 0);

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
    let mut grid =
        Grid::measure(bench, &|view, column, row| tested(convention(view), column, row), view);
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
        offsets.clone().all(|[x, y]| (x * farthest[1] - y * farthest[0]).abs() < MAX_SHARE_OFF);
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
    // What cannot be set is the learner's choice, so it is measured from the rays.
    let set_height = (!is_fixed).then(|| (view.vfov / 2.0).to_radians().tan());
    let seen_width = if has_own_width { first[0].abs() } else { across[0].abs() * pixels / 2.0 };
    let half_width =
        set_height.filter(|_| !has_own_aspect).map_or(seen_width, |half| half * view.aspect);
    let half_height = set_height.unwrap_or(if has_own_aspect {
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
        (column, across, [pixel, 0.0], MAX_SHARE_OFF, step),
        (row, down, [0.0, -pixel], MAX_SHARE_OFF, step),
        (first_pixel, first, middle, MAX_PIXELS_OFF, corner),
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
