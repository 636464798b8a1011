//! A lens: rays start all over a disk, and meet at the distance of focus.

use super::views::{basis, blame};
use crate::language::pick;
use crate::probe::bench::{Bench, Outcome, Quantity::*};
use crate::probe::plain::{Line, Triple, View};
use crate::probe::triple::{add, all_close, at, close, dot, length, sub};
use crate::say;
use crate::section;

/// `tested` is aimed at `target`, and may stray from it by `jitter`.
pub fn test(
    bench: &Bench,
    tested: &dyn Fn() -> Line,
    view: View,
    (target, jitter): (Triple, f64),
) -> Outcome {
    bench.set_section(section::LENS);
    let ([right, up, backward], rays) = (basis(view), bench.draw(tested));
    let offsets: Vec<Triple> = rays.iter().map(|ray| sub(ray.origin, view.from)).collect();
    let in_get_ray = |failure| blame(failure, false);

    let flat = pick(
        "The lens lies across the camera's own right and up.",
        "镜头垂直于视线，所以起点只能沿相机自己的右方向和上方向偏移。",
    );
    for offset in &offsets {
        bench.number(DistanceBehindLens, dot(*offset, backward), 0.0, flat).map_err(in_get_ray)?;
    }
    let landing = |ray: &Line| {
        at(*ray, dot(sub(target, ray.origin), backward) / dot(ray.direction, backward))
    };
    let meets_at = |ray: &Line| at(*ray, 1.0);
    let meet_elsewhere = rays.iter().all(|ray| all_close(meets_at(ray), meets_at(&rays[0])));
    let why = pick(
        "Rays from all over the lens meet at the distance of focus: each starts at origin + \
        offset, and has origin + offset taken from its target.",
        "从镜头各处出发的光线，应该在对焦距离上会聚到同一点。每条光线的起点是 origin + offset，方向等于目标点减去这个起点。",
    );
    for ray in rays.iter().filter(|ray| !(0.0..jitter).contains(&length(sub(landing(ray), target))))
    {
        let outcome = bench.triple(PointInFocus, landing(ray), target, why);
        outcome.map_err(|failure| blame(failure, meet_elsewhere))?;
    }
    let (radius, widest) =
        (view.aperture / 2.0, offsets.iter().map(|o| length(*o)).fold(0.0, f64::max));
    let why = pick(
        "Rays start evenly all over a disk whose radius is half of the aperture.",
        "光线的起点应该均匀分布在一个圆盘上，圆盘的半径是光圈的一半。",
    );
    if widest > 0.0 {
        let halves = [
            (right, pick("N% start right of the eye", "有 N% 的光线从眼睛的右侧出发")),
            (up, pick("N% start above the eye", "有 N% 的光线从眼睛的上方出发")),
            (sub(up, right), pick("N% start in the upper left half", "有 N% 的光线从左上半边出发")),
            (
                add(up, right),
                pick("N% start in the upper right half", "有 N% 的光线从右上半边出发"),
            ),
        ];
        for (side, got) in halves {
            bench.share(&offsets, |o| dot(*o, side) > 0.0, 0.5, got, why).map_err(in_get_ray)?;
        }
        let got = pick(
            "N% start further aside than up or down",
            "有 N% 的光线，起点的横向偏移大于纵向偏移",
        );
        let is_aside = |offset: &Triple| dot(*offset, right).abs() > dot(*offset, up).abs();
        bench.share(&offsets, is_aside, 0.5, got, why).map_err(in_get_ray)?;
    }
    // Among so many draws, some come within 1% of the rim.
    if widest < 0.99 * radius || (widest > radius && !close(widest, radius)) {
        let got = say!(
            "rays that start up to {widest:.1} from the eye",
            "光线的起点离眼睛最远达到 {widest:.1}"
        );
        // A radius of 1 means that the unit disk was not scaled, and 0 that the lens is not used.
        let is_unscaled = widest == 0.0 || (0.99..=1.0).contains(&widest);
        let expected = say!("up to {radius}", "最远应该是 {radius}");
        return Err(blame(bench.failure(&got, &expected, why), !is_unscaled));
    }
    let got = pick(
        "N% start within half of the radius",
        "有 N% 的光线，起点到镜头中心的距离不到半径的一半",
    );
    bench.share(&offsets, |o| length(*o) < radius / 2.0, 0.25, got, why).map_err(in_get_ray)
}
