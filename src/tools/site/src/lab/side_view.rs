//! A pixel's paths, drawn on a section through the scene.
//!
//! A path may leave the section's plane. Where it hits a sphere there, the parallel cut through that
//! point is drawn too, so that every bend lies on a circle.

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

fn end_of((ray, hit): &Leg) -> Vec3 {
    hit.map_or(ray.origin + SKY_DISTANCE * ray.direction.unit_vector(), |hit| hit.point)
}

fn stub_of(leg: &Leg) -> Vec3 {
    let length = (end_of(leg) - leg.0.origin).length();
    leg.0.origin + STUB.min(length / 2.0) * leg.0.direction.unit_vector()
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
    let fan = paths.iter().map(|path| {
        // With a lens, the lesson is in the camera rays.
        let stub = path.get(1).filter(|_| !has_lens).map(stub_of);
        let falls_short = has_lens && path[0].1.is_some_and(|hit| hit.t < 1.0);
        object! {
            from: section.place(path[0].0.origin),
            to: section.place(end_of(&path[0])),
            stub: stub.map(|end| section.place(end)),
            aim: falls_short.then(|| section.place(path[0].0.at(1.0))),
            isBlack: End::of(experiment, path).is_black(),
        }
    });
    let rays = chosen.iter().enumerate().map(|(place, leg)| {
        object! {
            from: section.place(leg.0.origin),
            to: section.place(end_of(leg)),
            direction: section.direction(leg.0.direction),
            isSelfHit: story::is_self_hit(leg),
            event: story::event(experiment, chosen, place, language),
        }
    });
    let drawn = paths.iter().map(|path| &path[0]).chain(&chosen[1..]);
    let hits = drawn
        .filter(|leg| !story::is_self_hit(leg))
        .filter_map(|(_, hit)| Some(hit.as_ref()?.point));
    let center = first_hit.map_or(middle.origin + middle.direction.unit_vector(), |hit| hit.point);
    object! {
        center: section.place(center),
        // A camera with a lens has its viewport at the focus distance.
        focus: has_lens.then(|| section.place(middle.at(1.0))),
        circles: circles(experiment, &section, hits),
        fan: fan.collect::<Vec<_>>(),
        rays: rays.collect::<Vec<_>>(),
        summary: story::summary(experiment, &paths, language),
    }
}

/// The section through each sphere, and then the parallel cut through each of these points.
fn circles(
    experiment: &Experiment,
    section: &Section,
    hits: impl Iterator<Item = Vec3>,
) -> Vec<JsonValue> {
    let circle = |sphere: &Sphere, radius: Option<f64>, kind: &str| {
        Some(object! { center: section.place(sphere.center), radius: radius?, kind: kind })
    };
    let main = experiment.spheres.iter().map(|sphere| {
        circle(sphere, section.cut(sphere), if sphere.radius < 0.0 { "air" } else { "surface" })
    });
    let parallel = hits.map(|point| {
        let sphere = experiment.sphere_at(point);
        circle(sphere, section.parallel_cut(sphere, point), "parallel")
    });
    main.chain(parallel).flatten().collect()
}
