//! The 4th edition's camera, which is given a pixel and jitters the ray within it.
//!
//! Each ray is followed to a plane at distance 1. The mean of many is the pixel's place there, and
//! three pixels give the whole grid.

use super::lens;
use super::views::{
    LENS, PLAIN, VIEWS, basis, blame, conventions, describe, why_origin, within_reach,
};
use crate::language::pick;
use crate::probe::bench::{Bench, Doubt, Outcome};
use crate::probe::design::Design;
use crate::probe::plain::{Line, View};
use crate::probe::triple::{Show, ZERO, add, dot, scale, sub};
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
    bench.given(describe(trial, false));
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
    bench.given(say!(
        "{}the first pixel, many times",
        "{}第一个像素，调用多次",
        describe(view, true)
    ));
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
    let settings = if bench.has(Design::FixedView) { String::new() } else { describe(view, false) };
    let width = if bench.has(Design::FixedWidth) {
        String::new()
    } else {
        say!("{} pixels across; ", "宽 {} 像素；", View::PIXELS_ACROSS)
    };
    bench.given(say!(
        "{settings}{width}rays through a few pixels",
        "{settings}{width}穿过几个像素的光线"
    ));
    let ray = theirs(told(view), 0, 0);

    bench
        .triple(pick("origin", "起点"), ray.origin, view.from, why_origin())
        .map_err(|failure| blame(failure, ray.origin == ZERO))?;
    if dot(ray.direction, basis(view)[2]) > 0.0 {
        let why = pick("The viewport lies in front of the eye.", "视口在眼睛的前方。");
        let failure = blame(
            bench.failure(&ray.show(), pick("a ray that heads forward", "朝前的光线"), why),
            true,
        );
        // With no point to look at, the scene may lie toward +z.
        return Err(if bench.has(Design::FixedView) {
            failure.doubting(Doubt::OwnChoice)
        } else {
            failure
        });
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
        "光线穿过本像素内的一个随机点：横向不超过一个 pixel_delta_u，纵向不超过一个 pixel_delta_v，两者各自随机。",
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
        return Err(blame(
            bench.failure(got, pick("rays all over the pixel", "光线铺满整个像素"), why),
            false,
        ));
    }
    if wide.max(high) > WIDEST_JITTER {
        let got = say!(
            "rays spread over {wide:.1} by {high:.1} pixels",
            "光线散布在 {wide:.1} × {high:.1} 个像素上"
        );
        return Err(blame(bench.failure(&got, pick("1 by 1", "1 × 1"), why), false));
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
        "像素是正方形的。下一列向右移 pixel_delta_u，下一行向下移 pixel_delta_v；它们等于视口的边除以像素数。",
    );
    let corner = if is_fixed {
        pick(
            "The viewport is centred straight ahead. The first pixel lies in its upper left corner.",
            "视口的中心在眼睛的正前方，第一个像素在视口的左上角。",
        )
    } else {
        pick(
            "The viewport is centred straight ahead, and is 2 * tan(vfov / 2) high at distance 1. \
            The first pixel lies in its upper left corner.",
            "视口的中心在正前方；视口离眼睛 1 个单位时，高度是 2 * tan(vfov / 2)。第一个像素在视口的左上角。",
        )
    };
    let middle = [pixel / 2.0 - half_width, half_height - pixel / 2.0];
    let checks = [
        (pick("the next column", "下一列"), across, [pixel, 0.0], SHARE_OFF, step),
        (pick("the next row", "下一行"), down, [0.0, -pixel], SHARE_OFF, step),
        (pick("the first pixel", "第一个像素"), first, middle, PIXELS_OFF, corner),
    ];
    for (what, got, expected, slack, why) in checks {
        if (0..2).all(|axis| (got[axis] - expected[axis]).abs() < slack * pixel) {
            continue;
        }
        let [shown, expected] = [got, expected].map(|[x, y]| {
            say!(
                "{what} at {} right and {} up, at distance 1",
                "在距离 1 处，{what}向右 {}、向上 {}",
                x.show(),
                y.show()
            )
        });
        let failure = blame(bench.failure(&shown, &expected, why), true);
        // A viewport of the learner's own shape is stretched by a picture of ours.
        let may_be_stretched =
            is_fixed && has_own_aspect && !has_own_width && got == down && down[1] < 0.0;
        return Err(if may_be_stretched { failure.doubting(Doubt::OwnChoice) } else { failure });
    }
    Ok(())
}
