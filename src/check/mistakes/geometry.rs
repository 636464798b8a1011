//! Mistakes in the camera, the scene, or the choice among hits.

use crate::{Sphere, Vec3};

use super::definition::{Definition, Evidence, parameter, usual};
use super::names::Mistake;
use crate::check::layer::Layer;
use crate::check::model::{Kept, Program, Shading};
use crate::series::layouts::{CENTER, GROUND};

const GEOMETRY: Definition = usual(Layer::Geometry, Evidence::Outline);

fn has_two_spheres(program: &Program) -> bool {
    program.spheres.len() == 2 && program.spheres[GROUND].radius == 100.0
}

pub const DEFINITIONS: &[Definition] = &[
    Definition {
        mistake: Mistake::ViewportTruncated,
        variants: &[
            |p, _| p.view.half[0] = (2.0 * p.view.half[0]).floor() / 2.0,
            |p, _| p.view.half[0] = (p.view.half[0] / p.view.half[1]).floor() * p.view.half[1],
        ],
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::AspectMismatch,
        variants: &[
            |p, values| p.view.half[0] *= values[0],
            |p, values| p.view.half[1] /= values[0],
        ],
        parameters: &[parameter(0.3, 2.5, 1.125)],
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::WrongZoom,
        variants: &[|p, values| p.view.half = p.view.half.map(|half| half / values[0])],
        parameters: &[parameter(0.3, 2.6, 1.5)],
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::OffCenter,
        applies: |p| !p.spheres.is_empty(),
        variants: &[|p, values| p.view.nudge([values[0], values[1]], [0.0; 2])],
        parameters: &[parameter(-0.55, 0.55, 0.25), parameter(-0.55, 0.55, 0.0)],
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::UpsideDown,
        disguises: |_| true,
        variants: &[|p, _| {
            (p.view.half[1], p.view.middle[1], p.sky_is_below) =
                (-p.view.half[1], -p.view.middle[1], true)
        }],
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::Mirrored,
        evidence: Evidence::Surfaces,
        applies: |p| p.shading != Shading::Diffuse,
        variants: &[|p, _| {
            (p.view.half[0], p.view.middle[0]) = (-p.view.half[0], -p.view.middle[0])
        }],
        example: "ch10_metal",
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::GroundOverhead,
        applies: has_two_spheres,
        variants: &[|p, _| (p.spheres[GROUND].center.y, p.sky_is_below) = (100.5, true)],
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::NearestHitLost,
        evidence: Evidence::Surfaces,
        applies: |p| p.spheres.len() > 1,
        variants: &[
            |p, _| p.kept = Kept::LastInList,
            |p, _| {
                p.kept = Kept::LastInList;
                p.spheres.swap(CENTER, GROUND);
            },
        ],
        example: "ch06_world",
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::TMaxTooSmall,
        applies: has_two_spheres,
        variants: &[|p, values| p.t_max = values[0]],
        parameters: &[parameter(0.55, 5.0, 1.0)],
        example: "ch06_world",
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::SphereMissing,
        applies: has_two_spheres,
        variants: &[|p, _| p.spheres[CENTER].center.y = -50.0],
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::GroundMissing,
        evidence: Evidence::Surfaces,
        applies: |p| p.spheres.len() == 1,
        variants: &[|p, _| {
            p.shading = Shading::Diffuse;
            p.spheres.truncate(1);
        }],
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::SphereMoved,
        applies: |p| p.spheres.len() == 1 || has_two_spheres(p),
        variants: &[|p, values| {
            p.spheres[CENTER].center = Vec3::new(values[0], values[1], values[2])
        }],
        parameters: &[
            parameter(-1.5, 1.5, 0.5),
            parameter(-0.7, 1.0, 0.0),
            parameter(-3.0, -0.6, -1.5),
        ],
        ..GEOMETRY
    },
    Definition {
        mistake: Mistake::SphereAdded,
        applies: has_two_spheres,
        variants: &[|p, values| {
            p.spheres.push(Sphere::new(Vec3::new(values[0], values[2] - 0.5, values[1]), values[2]))
        }],
        parameters: &[
            parameter(-2.5, 2.5, 1.2),
            parameter(-3.0, -0.6, -1.5),
            parameter(0.25, 1.0, 0.5),
        ],
        ..GEOMETRY
    },
];
