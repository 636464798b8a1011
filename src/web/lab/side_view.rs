//! A pixel's paths, flattened onto the upright plane that holds its camera ray.

use jzon::{JsonValue, object};

use super::experiment::{Experiment, Leg};
use super::steps::Code;
use crate::{Language, Vec3, say_in};

/// More paths than this hide one another.
const MOST_PATHS: u32 = 24;
/// How much of a ray that leaves for the sky is drawn: to past the edge of the widest view.
const SKY_DISTANCE: f64 = 20.0;
/// A hit this near the ray's start is its own starting point, rounded.
const SELF_HIT: f64 = 1e-7;

#[derive(Clone, Copy, PartialEq)]
enum End {
    Sky,
    /// In chapter 07, where nothing bounces yet.
    Surface,
    OutOfDepth,
    /// Out of depth too, on a spot from which every ray hits at t = 0.
    Stuck,
    Absorbed,
}

fn end(experiment: &Experiment, path: &[Leg]) -> End {
    match (path.last(), experiment.code) {
        (Some((_, None)), _) => End::Sky,
        (_, Code::Pixel(_)) => End::Surface,
        (Some((_, Some(hit))), _) if hit.t == 0.0 => End::Stuck,
        _ if path.len() == experiment.frame.depth as usize => End::OutOfDepth,
        _ => End::Absorbed,
    }
}

fn self_hits(path: &[Leg]) -> impl Iterator<Item = Vec3> {
    path.iter().filter_map(|(_, hit)| hit.filter(|hit| hit.t < SELF_HIT)).map(|hit| hit.point)
}

fn corners(path: &[Leg]) -> impl Iterator<Item = Vec3> {
    let ends = path.iter().map(|(ray, hit)| {
        hit.map_or(ray.origin + SKY_DISTANCE * ray.direction.unit_vector(), |hit| hit.point)
    });
    path.first().map(|(ray, _)| ray.origin).into_iter().chain(ends)
}

/// The object that `side-view.js` describes as `SideView`.
pub fn describe(experiment: &Experiment, pixel: usize, language: Language) -> JsonValue {
    let samples = 0..experiment.frame.samples.min(MOST_PATHS);
    let paths: Vec<_> = samples.map(|sample| experiment.path(pixel, sample)).collect();
    let (place, eye) = (experiment.frame.pixel(pixel), experiment.camera.origin);
    let middle = experiment
        .camera
        .get_ray((place.i + 0.5) / (place.width - 1.0), (place.j + 0.5) / (place.height - 1.0));
    let ahead = Vec3::new(middle.direction.x, 0.0, middle.direction.z).unit_vector();
    let flat = |point: Vec3| vec![(point - eye).dot(ahead), point.y];

    let aside = ahead.cross(Vec3::new(0.0, 1.0, 0.0));
    let spheres = experiment.spheres.iter().map(|sphere| {
        let is_beside = (sphere.center - eye).dot(aside).abs() > sphere.radius.abs();
        let kind = if is_beside {
            "beside"
        } else if sphere.radius < 0.0 {
            "air"
        } else {
            "surface"
        };
        object! { center: flat(sphere.center), radius: sphere.radius.abs(), kind: kind }
    });
    let drawn = paths.iter().map(|path| {
        object! {
            corners: corners(path).map(flat).collect::<Vec<_>>(),
            selfHits: self_hits(path).take(1).map(flat).collect::<Vec<_>>(),
            isLost: matches!(end(experiment, path), End::OutOfDepth | End::Stuck | End::Absorbed),
        }
    });
    let first_hit = paths.iter().find_map(|path| path[0].1).map(|hit| hit.point);
    object! {
        eye: flat(eye),
        focus: flat(first_hit.unwrap_or(eye + middle.direction.unit_vector())),
        spheres: spheres.collect::<Vec<_>>(),
        paths: drawn.collect::<Vec<_>>(),
        summary: summary(experiment, &paths, language),
    }
}

fn summary(experiment: &Experiment, paths: &[Vec<Leg>], language: Language) -> String {
    let ending = |how: End| paths.iter().filter(|path| end(experiment, path) == how).count();
    let counts = [
        (ending(End::Sky), language.pick("reach the sky", "到达了天空")),
        (ending(End::Surface), language.pick("end on a surface", "打中了表面")),
        (
            ending(End::OutOfDepth),
            language.pick("run out of depth, and are black", "耗尽了深度，算作黑色"),
        ),
        (
            ending(End::Stuck),
            language.pick(
                "are trapped on one spot at t = 0, and are black",
                "被困在原地（t = 0），算作黑色",
            ),
        ),
        (ending(End::Absorbed), language.pick("are absorbed, and are black", "被吸收，算作黑色")),
        (
            paths.iter().filter(|path| self_hits(path).next().is_some()).count(),
            language
                .pick("hit their own start on the way (acne)", "中途打中了自己的出发点（自相交）"),
        ),
    ];
    let all = paths.len();
    let lines = counts.into_iter().filter(|(count, _)| *count > 0);
    lines
        .map(|(count, what)| {
            say_in!(language, "{count} of {all} {what}. ", "{all} 条路径中有 {count} 条{what}。")
        })
        .collect()
}
