//! A lens: rays start all over a disk, and meet at the distance of focus.

use super::views::{basis, blame};
use crate::language::pick;
use crate::probe::bench::{Bench, Outcome};
use crate::probe::plain::{Line, Triple, View};
use crate::probe::triple::{add, all_close, at, close, dot, length, sub};
use crate::say;
use crate::section;

/// `theirs` is aimed at `target`, and may stray from it by `jitter`.
pub fn test(
    bench: &Bench,
    theirs: &dyn Fn() -> Line,
    view: View,
    (target, jitter): (Triple, f64),
) -> Outcome {
    bench.under(section::LENS);
    let ([right, up, backward], rays) = (basis(view), bench.draw(theirs));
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
    for ray in rays.iter().filter(|ray| !(0.0..jitter).contains(&length(sub(landing(ray), target))))
    {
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
