//! Mistakes in the camera, the scene, or the choice among hits.

use crate::{Sphere, Vec3};

use super::{Evidence, Mistake, dial, usual};
use crate::check::answer::Layer;
use crate::check::model::scenes::{CENTER, GROUND};
use crate::check::model::{Kept, Program, Shading};

const GEOMETRY: Mistake = usual(Layer::Geometry, Evidence::Outline);

fn has_two_spheres(program: &Program) -> bool {
    program.spheres.len() == 2 && program.spheres[GROUND].radius == 100.0
}

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        id: "viewport_truncated",
        effects: &[
            |p, _| p.view.half[0] = (2.0 * p.view.half[0]).floor() / 2.0,
            |p, _| p.view.half[0] = (p.view.half[0] / p.view.half[1]).floor() * p.view.half[1],
        ],
        symptom: "Spheres are wider than they are tall.",
        cause: "The viewport's width was cut to a whole number, as integer division does.",
        fix: "Keep it a float: `2.0 * (width as f64 / height as f64)`.",
        ..GEOMETRY
    },
    Mistake {
        id: "aspect_mismatch",
        effects: &[|p, dials| p.view.half[0] *= dials[0], |p, dials| p.view.half[1] /= dials[0]],
        dials: &[dial(0.3, 2.5, 1.125)],
        symptom: "Spheres are not round.",
        cause: "The viewport and the picture differ in shape, so things are {0} times as tall as wide.",
        fix: "Derive one from the other: `viewport_width = viewport_height * width / height`, in floats.",
        ..GEOMETRY
    },
    Mistake {
        id: "wrong_zoom",
        effects: &[|p, dials| p.view.half = p.view.half.map(|half| half / dials[0])],
        dials: &[dial(0.3, 2.6, 1.5)],
        symptom: "Everything is too large or too small.",
        cause: "The view is magnified {0} times.",
        fix: "Unless you chose that, the viewport is 2 high at distance 1, or `2.0 * (fov / 2.0).tan()` with the angle in radians.",
        ..GEOMETRY
    },
    Mistake {
        id: "off_center",
        applies: |p| !p.spheres.is_empty(),
        effects: &[|p, dials| p.view.nudge([dials[0], dials[1]], [0.0; 2])],
        dials: &[dial(-0.55, 0.55, 0.25), dial(-0.55, 0.55, 0.0)],
        symptom: "The scene is pushed to one side, and stretched there.",
        cause: "The viewport is off centre by {0} of its width and {1} of its height.",
        fix: "Its corner is `origin - horizontal / 2.0 - vertical / 2.0`, one focal length ahead.",
        ..GEOMETRY
    },
    Mistake {
        id: "upside_down",
        effects: &[|p, _| {
            (p.view.half[1], p.view.middle[1], p.sky_is_below) =
                (-p.view.half[1], -p.view.middle[1], true)
        }],
        symptom: "The picture is upside down.",
        cause: "Rows are written from the bottom up, but a picture file starts at the top.",
        fix: "Run the rows backward, `for j in (0..height).rev()`, or turn the viewport's vertical edge over.",
        ..GEOMETRY
    },
    Mistake {
        id: "mirrored",
        evidence: Evidence::Surfaces,
        applies: |p| p.shading != Shading::Diffuse,
        effects: &[|p, _| {
            (p.view.half[0], p.view.middle[0]) = (-p.view.half[0], -p.view.middle[0])
        }],
        example: "ch10_metal",
        symptom: "Left and right are exchanged.",
        cause: "The camera's horizontal axis points left, or the objects' x have the wrong sign.",
        fix: "x grows to the right. In a look-at camera that is `up.cross(w)`, in that order.",
        ..GEOMETRY
    },
    Mistake {
        id: "ground_overhead",
        applies: has_two_spheres,
        effects: &[|p, _| (p.spheres[GROUND].center.y, p.sky_is_below) = (100.5, true)],
        symptom: "The ground hangs at the top, though the sky is the right way up.",
        cause: "The ground's centre has lost its minus sign.",
        fix: "Put it at (0, -100.5, -1).",
        ..GEOMETRY
    },
    Mistake {
        id: "nearest_hit_lost",
        evidence: Evidence::Surfaces,
        applies: |p| p.spheres.len() > 1,
        effects: &[
            |p, _| p.kept = Kept::LastInList,
            |p, _| {
                p.kept = Kept::LastInList;
                p.spheres.swap(CENTER, GROUND);
            },
        ],
        example: "ch06_world",
        symptom: "The ground hides a sphere that is in front of it.",
        cause: "The list answers with its first or last hit instead of the nearest.",
        fix: "Try every object, and pass the nearest t so far as `t_max` to the next.",
        ..GEOMETRY
    },
    Mistake {
        id: "t_max_too_small",
        applies: has_two_spheres,
        effects: &[|p, dials| p.t_max = dials[0]],
        dials: &[dial(0.55, 5.0, 1.0)],
        example: "ch06_world",
        symptom: "The ground ends too near.",
        cause: "Hits beyond t = {0} are thrown away.",
        fix: "Start `t_max` at `f64::INFINITY`.",
        ..GEOMETRY
    },
    Mistake {
        id: "sphere_missing",
        applies: has_two_spheres,
        effects: &[|p, _| p.spheres[CENTER].center.y = -50.0],
        symptom: "There is only ground.",
        cause: "The small sphere is not in the world, or is behind the camera.",
        fix: "Add it at (0, 0, -1), and check that the list tries every object.",
        ..GEOMETRY
    },
    Mistake {
        id: "ground_missing",
        evidence: Evidence::Surfaces,
        applies: |p| p.spheres.len() == 1,
        effects: &[|p, _| {
            p.shading = Shading::Diffuse;
            p.spheres.truncate(1);
        }],
        symptom: "A matte sphere floats in the sky.",
        cause: "The ground is not in the world.",
        fix: "Add a sphere of radius 100 at (0, -100.5, -1), and check that the list tries every object.",
        ..GEOMETRY
    },
    Mistake {
        id: "sphere_moved",
        applies: |p| p.spheres.len() == 1 || has_two_spheres(p),
        effects: &[|p, dials| p.spheres[CENTER].center = Vec3::new(dials[0], dials[1], dials[2])],
        dials: &[dial(-1.5, 1.5, 0.5), dial(-0.7, 1.0, 0.0), dial(-3.0, -0.6, -1.5)],
        symptom: "The sphere is in the wrong place, or the wrong size.",
        cause: "It looks as it would with its centre at ({0}, {1}, {2}).",
        fix: "Unless you chose that, put it at (0, 0, -1) with radius 0.5.",
        ..GEOMETRY
    },
    Mistake {
        id: "sphere_added",
        applies: has_two_spheres,
        effects: &[|p, dials| {
            p.spheres.push(Sphere::new(Vec3::new(dials[0], dials[2] - 0.5, dials[1]), dials[2]))
        }],
        dials: &[dial(-2.5, 2.5, 1.2), dial(-3.0, -0.6, -1.5), dial(0.25, 1.0, 0.5)],
        symptom: "There is one sphere too many.",
        cause: "Another, of radius {2}, stands near x = {0}, z = {1}.",
        fix: "Take it out to compare your picture with the step's.",
        ..GEOMETRY
    },
];
