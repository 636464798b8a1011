//! Mistakes in where a matte bounce aims.

use super::definition::{Definition, Evidence, defaults};
use super::names::Mistake;
use crate::layer::Layer;
use crate::model::{BounceNumbers, Parameter, Program, Scatter};
use raysteps::Vec3;

const BOUNCE: Definition = Definition {
    applies: Program::bounces,
    ..defaults(Layer::Shading, Evidence::Bounces, "ch09_unit_vector")
};

fn positive(Vec3 { x, y, z }: Vec3) -> Vec3 {
    Vec3::new(x.abs(), y.abs(), z.abs())
}

fn in_positive_cube(numbers: &BounceNumbers) -> Vec3 {
    0.5 * (numbers.cube + Vec3::WHITE)
}

pub const DEFINITIONS: &[Definition] = &[
    Definition {
        mistake: Mistake::PositiveRandomVector,
        variants: &[
            |p, _| p.random_point = |numbers| positive(numbers.ball),
            |p, _| p.random_point = in_positive_cube,
        ],
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::NegativeRandomVector,
        // Flipped into the hemisphere, a negative vector is the same as a positive one.
        applies: |p| p.bounces() && p.scatter != Scatter::Hemisphere,
        variants: &[
            |p, _| p.random_point = |numbers| -positive(numbers.ball),
            |p, _| p.random_point = |numbers| -in_positive_cube(numbers),
        ],
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::NoRejection,
        variants: &[|p, _| p.random_point = |numbers| numbers.cube],
        example: "ch09_acne_fix",
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::RejectionInverted,
        variants: &[|p, _| p.random_point = |numbers| numbers.corner],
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
            |p, _| {
                (p.adds_normal, p.random_point) =
                    (Some(true), |numbers: &BounceNumbers| numbers.ball.unit_vector())
            },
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
        mistake: Mistake::TargetAsDirection,
        variants: &[|p, _| p.bounce_direction = |point, normal, random| point + normal + random],
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::TargetAsColor,
        applies: |p| p.is_all_matte() && !p.tone.gamma_on_each_sample,
        variants: &[
            |p, _| p.shows_target = true,
            |p, _| (p.shows_target, p.attenuation) = (true, |_| Vec3::WHITE),
        ],
        ..BOUNCE
    },
    Definition {
        mistake: Mistake::RepeatingRandomNumbers,
        applies: |p| p.is_all_matte() && p.scatter != Scatter::UnitVector && !p.has_acne(),
        variants: &[|p, values| {
            p.repeated_point = Some(Vec3::new(values[0], values[1], values[2]))
        }],
        parameters: &[Parameter::new(-1.05, 1.05, 0.08); 3],
        starts: &[&[0.5, -0.2, 0.3], &[-0.4, -0.2, 0.3], &[0.0, 0.3, -0.4]],
        example: "ch09_acne_fix",
        ..BOUNCE
    },
];
