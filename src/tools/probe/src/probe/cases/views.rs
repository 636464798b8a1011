//! The settings that a camera is tried with, and the rays that are right for them.

use crate::language::pick;
use crate::probe::bench::{Bench, Failure};
use crate::probe::design::Design;
use crate::probe::function::Function::{CameraNew, GetRay};
use crate::probe::plain::{Triple, View};
use crate::probe::triple::{Show, add, cross, scale, sub, unit};
use crate::say;

/// The aspect ratios that a learner may choose: from an upright phone to a cinema screen.
pub const ASPECTS: std::ops::Range<f64> = 0.45..3.0;

pub const PLAIN: View = View { aspect: 2.0, ..View::FIXED };
/// The views that a camera is tried with, from the plainest on.
pub const VIEWS: [View; 6] = [
    PLAIN,
    View { vfov: 60.0, aspect: 1.5, ..PLAIN },
    View { from: [1.0, 2.0, 3.0], at: [1.0, 2.0, -2.0], ..PLAIN },
    View { from: [3.0, 4.0, 2.0], at: [0.0, 0.0, 2.0], ..PLAIN },
    View { from: [1.0, 2.0, 5.0], at: [3.0, 1.0, 3.0], up: [1.0, 1.0, 0.0], vfov: 40.0, ..PLAIN },
    View { from: [1.0, 2.0, 3.0], at: [1.0, 2.0, -2.0], focus: 4.0, ..PLAIN },
];
pub const LENS: View = View { aperture: 3.0, focus: 4.0, ..VIEWS[3] };

/// The camera's unit vectors: right, up and backward.
pub fn basis(view: View) -> [Triple; 3] {
    let backward = unit(sub(view.from, view.at));
    let right = unit(cross(view.up, backward));
    [right, cross(backward, right), backward]
}

/// From the eye to this place on the viewport, which lies at the distance of focus.
pub fn toward(view: View, (u, v): (f64, f64)) -> Triple {
    let ([right, up, backward], half) = (basis(view), (view.vfov / 2.0).to_radians().tan());
    let across = scale(right, (2.0 * u - 1.0) * half * view.aspect);
    scale(sub(add(across, scale(up, (2.0 * v - 1.0) * half)), backward), view.focus)
}

/// A camera's settings, as whole clauses for [`Bench::set_inputs`].
pub fn describe(view: View, has_lens: bool) -> Vec<String> {
    let View { vfov, aperture, focus, .. } = view;
    let [from, at, up] = [view.from, view.at, view.up].map(|vector| vector.show());
    let aspect = view.aspect.show();
    let camera = say!(
        "from {from} at {at}, up {up}, vfov {vfov}, aspect {aspect}",
        "相机从 {from} 看向 {at}，上方向是 {up}，视场角是 {vfov}°，宽高比是 {aspect}"
    );
    let lens = say!("aperture {aperture}, focus {focus}", "光圈是 {aperture}，对焦距离是 {focus}");
    if has_lens { vec![camera, lens] } else { vec![camera] }
}

pub fn why_origin() -> &'static str {
    pick("This ray must start at the eye.", "这条光线应该从眼睛（相机所在的位置）出发。")
}

/// Follows the sentence `why` with one about the viewport, whose height is known only with a `vfov`.
pub fn and_why_viewport(why: &str, has_vfov: bool) -> String {
    if has_vfov {
        say!(
            "{why} The viewport is centred straight ahead, and is 2 * tan(vfov / 2) high at distance 1.",
            "{why}视口的中心在眼睛的正前方；视口离眼睛 1 个单位时，高度是 2 * tan(vfov / 2)。"
        )
    } else {
        say!("{why} The viewport is centred straight ahead.", "{why}视口的中心在眼睛的正前方。")
    }
}

pub fn blame(failure: Box<Failure>, is_constructor_wrong: bool) -> Box<Failure> {
    if is_constructor_wrong {
        failure.blame_either(CameraNew, GetRay)
    } else {
        failure.blame_either(GetRay, CameraNew)
    }
}

/// Converts a view into the settings that give it, for one way of meaning the field of view.
pub type Convention = fn(View) -> View;

/// The ways in which this camera may mean its field of view, the book's first.
pub fn conventions(bench: &Bench) -> Vec<Convention> {
    fn radians(view: View) -> View {
        View { vfov: view.vfov.to_radians(), ..view }
    }
    fn horizontal(view: View) -> View {
        let half_width = (view.vfov / 2.0).to_radians().tan() * view.aspect;
        View { vfov: 2.0 * half_width.atan().to_degrees(), ..view }
    }
    let (may_be_radians, may_be_horizontal) =
        (bench.has(Design::MaybeRadians), bench.has(Design::MaybeHorizontal));
    let all: [(bool, Convention); 4] = [
        (true, |view| view),
        (may_be_radians, radians),
        (may_be_horizontal, horizontal),
        (may_be_radians && may_be_horizontal, |view| radians(horizontal(view))),
    ];
    all.into_iter()
        .filter_map(|(is_allowed, convention)| is_allowed.then_some(convention))
        .collect()
}

/// The nearest view that this camera can be given. `aspect` is its own, if that is fixed.
pub fn supported_view(bench: &Bench, view: View, aspect: f64) -> View {
    let up = if bench.has(Design::FixedUp) { PLAIN.up } else { view.up };
    View { up, aspect: if bench.has(Design::FixedAspect) { aspect } else { view.aspect }, ..view }
}
