//! A pixel's paths, drawn on a section through the scene.
//!
//! A path may leave the section's plane, and then seems to go through spheres that it passes by. Such a
//! ray is dashed. Where it hits a sphere, a piece of the parallel cut through that point is drawn too.

use jzon::{JsonValue, object};

use super::experiment::{Experiment, Leg};
use super::section::Section;
use super::story::{self, End};
use raysteps::{Language, Sphere, Vec3};

/// More paths than this hide one another.
const MOST_PATHS: u32 = 24;
/// How much of a ray that leaves for the sky is drawn: to past the edge of the widest view.
const SKY_DISTANCE: f64 = 20.0;
/// A path that is not chosen shows its second ray for half of its way, and this far at most.
const STUB: f64 = 0.6;
/// A bend this near its sphere's circle is on it, to within two pixels at the closest zoom.
const ON_THE_CIRCLE: f64 = 1e-4;

fn end_of((ray, hit): &Leg) -> Vec3 {
    hit.map_or(ray.origin + SKY_DISTANCE * ray.direction.unit_vector(), |hit| hit.point)
}

fn stub_of(leg: &Leg) -> Vec3 {
    let length = (end_of(leg) - leg.0.origin).length();
    leg.0.origin + STUB.min(length / 2.0) * leg.0.direction.unit_vector()
}

/// Whether the ray, as far as this point, is drawn dashed.
fn is_dashed(experiment: &Experiment, section: &Section, leg: &Leg, end: Vec3) -> bool {
    let (start, blind_until) = (leg.0.origin, experiment.past_t_min(&leg.0));
    // Before `t_min` it really does go through whatever is in its way.
    let seems_to_cross = (end - blind_until).dot(leg.0.direction) > 0.0
        && experiment.spheres.iter().any(|sphere| section.seems_to_cross(blind_until, end, sphere));
    !story::is_self_hit(leg) && (seems_to_cross || !section.holds(start) || !section.holds(end))
}

/// The object that `side-view.js` describes as `SideView`, with the path of this number in full.
pub fn describe(
    experiment: &Experiment,
    pixel: usize,
    chosen: usize,
    language: Language,
) -> JsonValue {
    let samples = 0..experiment.frame.samples.min(MOST_PATHS);
    let paths: Vec<_> = samples.map(|sample| experiment.path(pixel, sample)).collect();
    let chosen = &paths[chosen.min(paths.len() - 1)];
    let (middle, first_hit) = experiment.middle_leg(pixel);
    let section =
        Section::new(&middle, first_hit.map(|hit| experiment.sphere_at(hit.point).center));

    let has_lens = paths.iter().any(|path| path[0].0.origin != middle.origin);
    let line = |leg: &Leg, end: Vec3| {
        object! {
            from: section.place(leg.0.origin),
            to: section.place(end),
            isDashed: is_dashed(experiment, &section, leg, end),
        }
    };
    let fan = paths.iter().map(|path| {
        // With a lens, the lesson is in the camera rays.
        let stub = path.get(1).filter(|_| !has_lens).map(|leg| line(leg, stub_of(leg)));
        let falls_short = has_lens && path[0].1.is_some_and(|hit| hit.t < 1.0);
        object! {
            first: line(&path[0], end_of(&path[0])),
            stub: stub,
            aim: falls_short.then(|| section.place(path[0].0.at(1.0))),
            isBlack: End::of(experiment, path).is_black(),
        }
    });
    let rays = chosen.iter().enumerate().map(|(place, leg)| {
        let mut ray = line(leg, end_of(leg));
        let is_dashed = ray["isDashed"] == true;
        ray["direction"] = section.direction(leg.0.direction).into();
        ray["isSelfHit"] = story::is_self_hit(leg).into();
        ray["event"] = story::event(experiment, chosen, place, is_dashed, language).into();
        ray
    });
    let bends = chosen.iter().filter(|leg| !story::is_self_hit(leg)).filter_map(|leg| leg.1);
    let arcs = bends.filter_map(|hit| arc(&section, experiment.sphere_at(hit.point), hit.point));
    let circles = experiment.spheres.iter().filter_map(|sphere| circle(&section, sphere));
    let center = first_hit.map_or(middle.origin + middle.direction.unit_vector(), |hit| hit.point);
    object! {
        center: section.place(center),
        // A camera with a lens has its viewport at the focus distance.
        focus: has_lens.then(|| section.place(middle.at(1.0))),
        circles: circles.collect::<Vec<_>>(),
        arcs: arcs.collect::<Vec<_>>(),
        fan: fan.collect::<Vec<_>>(),
        rays: rays.collect::<Vec<_>>(),
        summary: story::summary(experiment, &paths, language),
    }
}

fn circle(section: &Section, sphere: &Sphere) -> Option<JsonValue> {
    let kind = if sphere.radius < 0.0 { "air" } else { "surface" };
    Some(object! { center: section.place(sphere.center), radius: section.cut(sphere)?, kind: kind })
}

/// The parallel cut through a point of the sphere, unless the section's own circle goes through it.
fn arc(section: &Section, sphere: &Sphere, point: Vec3) -> Option<JsonValue> {
    let radius = section.parallel_cut(sphere, point)?;
    let is_needed = section.cut(sphere).is_none_or(|own| (own - radius).abs() > ON_THE_CIRCLE);
    is_needed
        .then(|| object! { center: section.place(sphere.center), through: section.place(point) })
}
