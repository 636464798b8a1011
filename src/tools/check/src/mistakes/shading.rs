//! Mistakes in the normal, in `ray_color` and in metal.

use super::definition::{Definition, Evidence, defaults};
use super::names::Mistake;
use crate::layer::Layer;
use crate::model::{FarRoot, Program, Shading};
use raysteps::series::layouts::{CENTER, GROUND, LEFT, RIGHT};
use raysteps::{Color, Sphere, Vec3};

const SHADING: Definition = Definition {
    applies: Program::bounces,
    ..defaults(Layer::Shading, Evidence::Paths, "ch09_unit_vector")
};
const NORMALS: Definition =
    Definition { applies: |p| p.shading == Shading::Normals, example: "ch06_world", ..SHADING };
const METAL: Definition =
    Definition { applies: Program::has_metal, example: "ch10_metal", ..SHADING };

/// Sets the formula for the normal, which is not turned toward the ray, as in chapter 04.
fn set_normal(program: &mut Program, outward: fn(Vec3, &Sphere) -> Vec3) {
    (program.outward, program.turns_normals) = (outward, false);
}

/// Sets the depth only if it leaves something black. Any greater depth is a choice.
fn cut_depth(program: &mut Program, depth: usize) {
    if depth < program.least_depth() {
        program.depth = depth;
    }
}

fn share_material(program: &mut Program, number: usize) {
    if let Some(&Sphere { material, .. }) = program.spheres.get(number) {
        program.spheres.iter_mut().for_each(|sphere| sphere.material = material);
    }
}

pub const DEFINITIONS: &[Definition] = &[
    Definition {
        mistake: Mistake::NormalNotUnit,
        applies: Program::uses_normals,
        variants: &[
            |p, _| p.outward = |point, sphere| point - sphere.center,
            |p, _| p.outward = |point, sphere| (point - sphere.center) / sphere.radius.powi(2),
        ],
        example: "ch04_normals",
        ..SHADING
    },
    Definition {
        mistake: Mistake::NormalBrackets,
        variants: &[
            |p, _| set_normal(p, |point, sphere| point.unit_vector() - sphere.center),
            |p, _| set_normal(p, |point, sphere| point - sphere.center / sphere.radius),
        ],
        example: "ch04_normals",
        ..NORMALS
    },
    Definition {
        mistake: Mistake::NormalPointsInward,
        variants: &[|p, _| p.normal_color = |normal| 0.5 * (Color::WHITE - normal)],
        ..NORMALS
    },
    Definition {
        mistake: Mistake::NormalNotShifted,
        variants: &[
            |p, _| p.normal_color = |normal| 0.5 * normal,
            // Some converters, and casts to a byte in C, wrap negative values round.
            |p, _| {
                p.normal_color = |Vec3 { x, y, z }| {
                    let wrapped = |c: f64| ((128.0 * c).trunc().rem_euclid(256.0) + 0.5) / 256.0;
                    Color::new(wrapped(x), wrapped(y), wrapped(z))
                }
            },
            |p, _| p.normal_color = |normal| normal,
        ],
        example: "ch04_normals",
        ..NORMALS
    },
    Definition {
        mistake: Mistake::NormalNeverSet,
        variants: &[|p, _| p.normal_color = |_| 0.5 * Color::WHITE],
        ..NORMALS
    },
    Definition {
        mistake: Mistake::RootTimesA,
        applies: Program::uses_normals,
        variants: &[
            |p, _| p.roots = [|half_b, root, a| (root - half_b) * a; 2],
            |p, _| p.roots[0] = |half_b, root, a| (root - half_b) * a,
            |p, _| p.roots[0] = |half_b, root, a| (root - half_b) / 2.0 * a,
            |p, _| {
                p.roots = [|half_b, root, a| (root - half_b) * a; 2];
                set_normal(p, |point, sphere| (point - sphere.center).unit_vector());
            },
        ],
        ..NORMALS
    },
    Definition { mistake: Mistake::SurfacesBlack, variants: &[|p, _| p.depth = 1], ..SHADING },
    Definition {
        mistake: Mistake::DepthTooSmall,
        variants: &[
            |p, _| cut_depth(p, 2),
            |p, _| cut_depth(p, 1),
            |p, _| cut_depth(p, 3),
            |p, _| cut_depth(p, 4),
            |p, _| cut_depth(p, 5),
        ],
        example: "ch11_hollow_glass",
        ..SHADING
    },
    Definition {
        mistake: Mistake::MaterialShared,
        applies: |p| p.bounces() && !p.is_all_matte(),
        variants: &[
            |p, _| share_material(p, RIGHT),
            |p, _| share_material(p, LEFT),
            |p, _| share_material(p, GROUND),
            |p, _| share_material(p, CENTER),
        ],
        ..METAL
    },
    Definition {
        mistake: Mistake::NoAbsorption,
        variants: &[|p, _| p.attenuation = |_| Color::WHITE],
        ..SHADING
    },
    Definition {
        mistake: Mistake::ColorProduct,
        applies: |p| p.bounces() && !p.is_all_matte(),
        variants: &[
            |p, _| p.attenuation = |Vec3 { x, y, .. }| Color::new(x, y, y),
            |p, _| p.attenuation = |Vec3 { x, y, .. }| Color::new(x, y, x),
            |p, _| p.attenuation = |Vec3 { x, z, .. }| Color::new(x, x, z),
            |p, _| p.attenuation = |Vec3 { x, .. }| Color::new(x, x, x),
        ],
        ..METAL
    },
    Definition {
        mistake: Mistake::LightAtDepthLimit,
        // Only a shallow depth runs out often enough to show.
        variants: &[|p, _| {
            (p.depth_limit_color, p.depth) = (Color::WHITE, if p.depth > 10 { 2 } else { p.depth })
        }],
        ..SHADING
    },
    Definition {
        mistake: Mistake::TMinTooLarge,
        applies: |p| p.bounces() && !p.has_acne(),
        variants: &[|p, _| p.t_min = 0.25, |p, _| p.t_min = 0.1],
        example: "ch10_metal",
        ..SHADING
    },
    Definition {
        mistake: Mistake::AcneWithMaterials,
        applies: |p| p.bounces() && !p.is_all_matte(),
        variants: &[|p, _| p.t_min = 0.0, |p, _| p.t_min = f64::MIN_POSITIVE],
        example: "ch10_metal",
        ..SHADING
    },
    Definition {
        mistake: Mistake::ZeroDirection,
        evidence: Evidence::Specks,
        variants: &[|p, _| p.nan_share = 0.004],
        ..SHADING
    },
    Definition {
        mistake: Mistake::ReflectFormula,
        variants: &[
            |p, _| p.reflect = |way, normal| way - way.dot(normal) * normal + 1e-6 * normal,
            |p, _| p.reflect = |way, normal| way + 2.0 * normal,
        ],
        ..METAL
    },
    Definition {
        mistake: Mistake::MetalBlack,
        variants: &[|p, _| p.metal_keeps = |_| false],
        ..METAL
    },
    Definition {
        mistake: Mistake::FuzzNotAbsorbed,
        // Glass shows a missing far root plainly, and that is then the mistake to name.
        applies: |p| p.has_metal() && !p.has_glass(),
        // With a far root, a ray fuzzed under the surface is trapped, and looks absorbed.
        variants: &[|p, _| (p.metal_keeps, p.far_root) = (|_| true, FarRoot::Skipped)],
        example: "ch10_fuzz",
        ..METAL
    },
];
