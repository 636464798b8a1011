//! Mistakes in the colour of a ray that hits nothing.

use super::definition::{Definition, Evidence, defaults};
use super::names::Mistake;
use crate::layer::Layer;

const SKY: Definition = defaults(Layer::Sky, Evidence::Paths, "ch09_unit_vector");

pub const DEFINITIONS: &[Definition] = &[
    Definition {
        mistake: Mistake::SkyNotNormalised,
        variants: &[
            |p, _| p.sky_t = |direction| 0.5 * (direction.y + 1.0),
            // `length` in some languages is the number of components.
            |p, _| p.sky_t = |direction| 0.5 * (direction.y / 3.0 + 1.0),
        ],
        ..SKY
    },
    Definition {
        mistake: Mistake::SkyLengthSquared,
        variants: &[|p, _| {
            p.sky_t = |direction| 0.5 * (direction.y / direction.length_squared() + 1.0)
        }],
        example: "ch04_normals",
        ..SKY
    },
    Definition {
        mistake: Mistake::SkyWrongAxis,
        variants: &[
            |p, _| p.sky_t = |direction| 0.5 * (direction.unit_vector().x + 1.0),
            |p, _| p.sky_t = |direction| 0.5 * (direction.unit_vector().z + 1.0),
        ],
        ..SKY
    },
    Definition {
        mistake: Mistake::SkyTIsY,
        variants: &[|p, _| p.sky_t = |direction| direction.unit_vector().y],
        ..SKY
    },
    Definition {
        mistake: Mistake::SkyBrackets,
        variants: &[
            |p, _| p.sky_t = |direction| 0.5 * direction.unit_vector().y + 1.0,
            |p, _| p.sky_t = |direction| direction.unit_vector().y + 1.0,
        ],
        ..SKY
    },
    Definition {
        mistake: Mistake::SkyColorsSwapped,
        variants: &[|p, _| p.sky_colors.reverse()],
        ..SKY
    },
];
