//! Mistakes in the hit test, the hit record and the list of objects.

use super::definition::{Definition, Evidence, defaults};
use super::names::Mistake;
use crate::layer::Layer;
use crate::model::{FarRoot, KeptHit, Parameter, Program, is_ground};
use raysteps::series::layouts::GROUND;
use raysteps::{Sphere, Vec3};

const HIT: Definition = defaults(Layer::Geometry, Evidence::Paths, "ch06_world");
/// Only in glass does a ray start inside a sphere.
const FROM_INSIDE: Definition = Definition {
    applies: Program::has_glass,
    evidence: Evidence::Glass,
    example: "ch11_total_reflection",
    ..HIT
};

fn has_ground(program: &Program) -> bool {
    program.spheres.get(GROUND).is_some_and(is_ground)
}

fn take_roots_of_radii(program: &mut Program) {
    program.spheres.iter_mut().for_each(|sphere| sphere.radius = sphere.radius.max(0.0).sqrt());
}

pub const DEFINITIONS: &[Definition] = &[
    Definition {
        mistake: Mistake::GroundOverhead,
        applies: has_ground,
        evidence: Evidence::Outlines,
        variants: &[|p, _| p.spheres[GROUND].center.y *= -1.0],
        example: "ch09_unit_vector",
        ..HIT
    },
    Definition {
        mistake: Mistake::NearestHitLost,
        applies: |p| p.spheres.len() > 1,
        variants: &[|p, _| p.kept_hit = KeptHit::LastInList],
        ..HIT
    },
    Definition {
        mistake: Mistake::NearestHitLost,
        applies: |p| p.spheres.len() > 1 && p.bounces(),
        variants: &[|p, _| p.kept_hit = KeptHit::LastButGround],
        example: "ch11_hollow_glass",
        ..HIT
    },
    Definition {
        mistake: Mistake::TMaxTooSmall,
        applies: has_ground,
        variants: &[|p, values| p.t_max = values[0]],
        parameters: &[Parameter::new(0.55, 5.0, 0.06)],
        starts: &[&[1.0], &[2.0]],
        ..HIT
    },
    Definition {
        mistake: Mistake::RadiusNotSquared,
        applies: |p| !p.spheres.is_empty(),
        evidence: Evidence::Outlines,
        variants: &[
            |p, _| take_roots_of_radii(p),
            |p, _| {
                take_roots_of_radii(p);
                p.outward = |point, sphere| (point - sphere.center) / sphere.radius.powi(2);
            },
        ],
        example: "ch04_normals",
        ..HIT
    },
    Definition {
        mistake: Mistake::FarRootMissing,
        variants: &[|p, _| p.far_root = FarRoot::Skipped],
        ..FROM_INSIDE
    },
    Definition {
        mistake: Mistake::FarRootNotStored,
        variants: &[|p, _| p.far_root = FarRoot::NearStored],
        ..FROM_INSIDE
    },
    Definition {
        mistake: Mistake::FrontFaceNotStored,
        variants: &[
            |p, _| p.facing = |is_outside| (false, !is_outside),
            |p, _| p.facing = |is_outside| (true, !is_outside),
        ],
        ..FROM_INSIDE
    },
    Definition {
        mistake: Mistake::NormalNotTurned,
        variants: &[
            |p, _| p.facing = |is_outside| (is_outside, false),
            |p, _| p.facing = |_| (true, false),
        ],
        ..FROM_INSIDE
    },
    Definition {
        mistake: Mistake::RootBrackets,
        applies: Program::uses_normals,
        variants: &[
            |p, _| p.roots = [|half_b, root, a| root / a - half_b; 2],
            |p, _| p.roots[0] = |half_b, root, a| root / a - half_b,
            |p, _| {
                p.roots = [|half_b, root, a| root / a - half_b; 2];
                (p.outward, p.turns_normals) =
                    (|point: Vec3, sphere: &Sphere| (point - sphere.center).unit_vector(), false);
            },
        ],
        ..HIT
    },
];
