//! Mistakes in what happens at a hit.

use crate::{Color, Material, Random, Vec3};

use super::definition::{Definition, Evidence, parameter, usual};
use super::names::Mistake;
use crate::check::layer::Layer;
use crate::check::model::{Program, Scatter, Shading, is_glass};

const SHADING: Definition =
    Definition { applies: Program::bounces, ..usual(Layer::Shading, Evidence::Surfaces) };
const BOUNCE: Definition = Definition { changes_bounce: true, ..SHADING };

fn has_glass(program: &Program) -> bool {
    program.spheres.iter().any(is_glass)
}

/// The first point of the cube from `low` to 1 whose squared length passes the test.
fn first_point(rng: &mut Random, low: f64, passes: fn(f64) -> bool) -> Vec3 {
    loop {
        let point = rng.vector(low, 1.0);
        if passes(point.length_squared()) {
            return point;
        }
    }
}

pub const DEFINITIONS: &[Definition] = &[
    Definition {
        mistake: Mistake::PositiveRandomVector,
        variants: &[
            |p, _| p.random_point = |rng| first_point(rng, 0.0, |square| square < 1.0),
            |p, _| p.random_point = |rng| rng.vector(0.0, 1.0),
        ],
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::NegativeRandomVector,
        variants: &[
            |p, _| p.random_point = |rng| -first_point(rng, 0.0, |square| square < 1.0),
            |p, _| p.random_point = |rng| rng.vector(-1.0, 0.0),
        ],
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::NoRejection,
        variants: &[|p, _| p.random_point = |rng| rng.vector(-1.0, 1.0)],
        example: "ch09_acne_fix",
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::RejectionInverted,
        variants: &[|p, _| p.random_point = |rng| first_point(rng, -1.0, |square| square >= 1.0)],
        example: "ch09_acne_fix",
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::DividedByLengthSquared,
        applies: |p| p.bounces() && p.scatter == Scatter::UnitVector,
        variants: &[|p, _| p.to_unit = |point| point / point.length_squared()],
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::ExtraNormal,
        applies: |p| p.bounces() && p.scatter == Scatter::Hemisphere,
        variants: &[
            |p, _| p.adds_normal = Some(true),
            |p, _| (p.adds_normal, p.random_point) = (Some(true), crate::random_unit_vector),
        ],
        example: "ch09_hemisphere",
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::MissingNormal,
        applies: |p| p.bounces() && p.scatter == Scatter::UnitVector,
        variants: &[|p, _| p.adds_normal = Some(false)],
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::NormalNotUnit,
        applies: |p| p.bounces() || p.shading == Shading::Normals,
        variants: &[
            |p, _| p.outward = |from_center, _| from_center,
            |p, _| p.outward = |from_center, radius| from_center / (radius * radius),
        ],
        example: "ch04_normals",
        ..SHADING
    },
    Definition {
        mistake: Mistake::NormalPointsInward,
        applies: |p| p.shading == Shading::Normals,
        variants: &[|p, _| p.normal_color = |normal| 0.5 * (Color::WHITE - normal)],
        example: "ch06_world",
        ..SHADING
    },
    Definition {
        mistake: Mistake::NormalNotShifted,
        applies: |p| p.shading == Shading::Normals,
        variants: &[
            |p, _| p.normal_color = |normal| 0.5 * normal,
            // Some converters, and casts to a byte in C, wrap negative values round.
            |p, _| {
                p.normal_color = |Vec3 { x, y, z }| {
                    let wrapped = |c: f64| (128.0 * c).trunc().rem_euclid(256.0) / 256.0;
                    Color::new(wrapped(x), wrapped(y), wrapped(z))
                }
            },
            |p, _| p.normal_color = |normal| normal,
        ],
        example: "ch04_normals",
        ..SHADING
    },
    Definition {
        mistake: Mistake::NormalNeverSet,
        applies: |p| p.shading == Shading::Normals,
        variants: &[|p, _| p.normal_color = |_| 0.5 * Color::WHITE],
        example: "ch06_world",
        ..SHADING
    },
    Definition {
        mistake: Mistake::TargetAsDirection,
        variants: &[|p, _| p.aim = |point, normal, random| point + normal + random],
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::NoAbsorption,
        applies: |p| p.shading == Shading::Diffuse,
        variants: &[|p, _| (p.albedos, p.albedo_is_known) = ([Color::WHITE; 2], true)],
        ..SHADING
    },
    Definition {
        mistake: Mistake::LightAtDepthLimit,
        variants: &[|p, _| p.exhausted = Color::WHITE],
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
        mistake: Mistake::RootTimesA,
        applies: |p| p.bounces() || p.shading == Shading::Normals,
        variants: &[
            |p, _| p.roots = [|numerator, a| numerator * a; 2],
            |p, _| p.roots[0] = |numerator, a| numerator * a,
            |p, _| p.roots[0] = |numerator, a| numerator / 2.0 * a,
        ],
        example: "ch06_world",
        ..SHADING
    },
    Definition {
        mistake: Mistake::ZeroDirection,
        evidence: Evidence::Specks,
        variants: &[|p, _| p.nan_share = 0.004],
        ..SHADING
    },
    Definition {
        mistake: Mistake::RepeatingRandomNumbers,
        applies: |p| {
            p.shading == Shading::Diffuse && p.scatter != Scatter::UnitVector && !p.has_acne()
        },
        variants: &[|p, values| p.same_point = Some(Vec3::new(values[0], values[1], values[2]))],
        parameters: &[
            parameter(-1.0, 1.0, 0.5),
            parameter(-1.0, 1.0, -0.2),
            parameter(-1.0, 1.0, 0.3),
        ],
        example: "ch09_acne_fix",
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::AcneWithMaterials,
        applies: |p| p.shading == Shading::Materials,
        variants: &[|p, _| p.t_min = 0.0, |p, _| p.t_min = f64::MIN_POSITIVE],
        example: "ch10_metal",
        ..SHADING
    },
    Definition {
        mistake: Mistake::RefractsRawDirection,
        applies: has_glass,
        variants: &[|p, _| p.into_glass = |direction| direction],
        example: "ch11_refraction",
        ..SHADING
    },
    Definition {
        mistake: Mistake::IndexRatioInverted,
        applies: has_glass,
        variants: &[|p, _| {
            for sphere in &mut p.spheres {
                if let Material::Glass { index } = &mut sphere.material {
                    *index = 1.0 / *index;
                }
            }
        }],
        example: "ch11_hollow_glass",
        ..SHADING
    },
    Definition {
        mistake: Mistake::GlassNeverScatters,
        applies: has_glass,
        variants: &[|p, _| p.glass_scatters = false],
        example: "ch11_refraction",
        ..SHADING
    },
    Definition {
        mistake: Mistake::NegativeRadiusLost,
        applies: |p| p.spheres.iter().any(|sphere| sphere.radius < 0.0),
        variants: &[|p, _| p.outward = |from_center, _| from_center.unit_vector()],
        example: "ch11_hollow_glass",
        ..SHADING
    },
    Definition {
        mistake: Mistake::RayStartsAtLensCenter,
        disguises: |_| true,
        applies: |p| p.view.lens_radius > 0.0,
        variants: &[|p, _| p.view.starts_on_lens = false],
        example: "ch13_defocus",
        ..SHADING
    },
];
