//! Whether paths go on after a hit, and whether any of them finds light.

use raysteps::section::{ALL_BLACK, BOUNCE};
use raysteps::{Color, say};
use raysteps_probe::Function::RayColor;
use raysteps_probe::probe::Report;

use super::log::Log;
use super::places::Spot;
use super::subject::{Fault, Subject};
use super::summary::{Check, Summary};
use crate::find::{FIRST_WITH_BOUNCE, FIRST_WITH_MATERIALS};

/// If so many paths that hit something all end there, none can go on.
const LEAST_HITS: usize = 20;
/// A lamp that so many paths all miss would leave the picture black too.
const LEAST_PATHS: usize = 2000;
/// A ray needs five steps to get through hollow glass, and the book allows it 50.
const SHALLOW: f64 = 5.0;

/// The depth must let a ray bounce.
pub fn check_depth(subject: &Subject, log: &Log, summary: &mut Summary) -> Result<(), Report> {
    if subject.plan.shading < FIRST_WITH_BOUNCE {
        return Ok(());
    }
    let depth = log.0.iter().map(|entry| entry.depth).fold(f64::MAX, f64::min);
    let depth = Some(depth).filter(|_| subject.wrapping.has_falling_depth);
    let bounces = log.0.iter().any(|entry| entry.examinations.len() > 1);
    let is_black = log.colors().all(|color| color == Color::BLACK);
    let is_stuck = !bounces
        && (log.first_hits().count() >= LEAST_HITS || (is_black && log.colors().count() > 0));
    let has_world = subject.wrapping.preludes.len() > 1;
    let is_proven = match depth {
        Some(depth) => {
            (depth <= 1.0 && is_stuck) || depth < 0.0 || (depth == 0.0 && bounces && is_varied(log))
        }
        None => is_stuck && has_world && subject.has_passed(RayColor),
    };
    if is_proven {
        let given = depth.unwrap_or(log.0[0].depth);
        return Err(subject.report_on_main(Fault {
            input: say!("the depth that `ray_color` is first called with", "第一次调用 `ray_color` 时传入的深度"),
            got: say!("{given}, with which a ray cannot bounce", "{given}，这样光线无法反弹"),
            expected: say!("room for many bounces, such as the book's 50", "足够光线反弹很多次，比如书里的 50"),
            why: say!(
                "A path that is out of depth is black. Look at what is passed, and at the order of the arguments.",
                "深度用完的路径是黑色的。请检查传入的值，以及参数的顺序。"
            ),
            spot: Spot::Depth,
            section: BOUNCE,
        }));
    }
    if let Some(depth) =
        depth.filter(|it| *it <= SHALLOW && subject.plan.shading >= FIRST_WITH_MATERIALS)
    {
        let message = say!(
            "The depth is only {depth}, which darkens glass, mirrors and corners. The book has 50.",
            "深度只有 {depth}，玻璃、镜面和角落都会发黑。书里用的是 50。"
        );
        summary.notes.push(subject.note(Spot::Depth, message));
    }
    summary.depth = depth;
    if bounces || depth.is_some() {
        summary.pass(Check::Depth);
    }
    Ok(())
}

/// Whether the depth differs from call to call, as when a loop's counter is passed for it.
fn is_varied(log: &Log) -> bool {
    log.0.iter().any(|entry| entry.depth != log.0[0].depth)
}

/// Something must give light.
pub fn check_for_light(subject: &Subject, log: &Log) -> Result<(), Report> {
    let paths = log.colors().count();
    if paths < LEAST_PATHS || log.colors().any(|color| color != Color::BLACK) {
        return Ok(());
    }
    let emitters: Vec<String> =
        subject.wrapping.emitters.iter().map(|it| subject.name_and_place(*it)).collect();
    let why = if emitters.is_empty() || subject.has_passed(RayColor) {
        say!(
            "No path reaches a sky or a lamp. Check the background, and that the camera is not inside an object.",
            "没有一条路径到达天空或光源。请检查背景色，以及相机是不是在某个物体的里面。"
        )
    } else {
        say!(
            "On a black background only a lamp gives light. Check that the scene has one, that \
             `ray_color` adds what it emits, and that this is not black: {}.",
            "背景是黑色时，光只能来自光源。请检查场景里有没有光源，`ray_color` 有没有加上它发出的光，以及这些函数返回的是不是黑色：{}。",
            emitters.join(", ")
        )
    };
    let title = say!(
        "Nothing in your scene gives light, so the picture is black.",
        "场景里没有任何东西发光，所以图片是全黑的。"
    );
    let fault = Fault {
        input: say!(
            "{paths} of your camera's rays, in your own world",
            "相机发出的 {paths} 条光线，用的是你自己的场景"
        ),
        got: say!("`ray_color` gives black for every one", "`ray_color` 对每一条都返回黑色"),
        expected: say!("some light", "至少有一些光"),
        why,
        spot: Spot::Sum,
        section: ALL_BLACK,
    };
    Err(subject.report("", &subject.function(subject.wrapping.ray_color).place, title, fault))
}
