//! Mistakes in the colour of a ray that hits nothing.

use crate::Color;

use super::{Evidence, Mistake, dial, usual};
use crate::check::answer::Layer;

const SKY: Mistake = usual(Layer::Sky, Evidence::Sky);

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        id: "sky_not_normalised",
        effects: &[|p, _| p.sky_t = |direction| 0.5 * (direction.y + 1.0)],
        symptom: "The sky is in level stripes, and too blue at the top.",
        cause: "The blend uses the y of the raw direction, whose length is not 1.",
        fix: "Use `ray.direction.unit_vector().y`.",
        ..SKY
    },
    Mistake {
        id: "sky_length_squared",
        effects: &[|p, _| {
            p.sky_t = |direction| 0.5 * (direction.y / direction.length_squared() + 1.0)
        }],
        example: "ch04_normals",
        symptom: "The sky fades toward the corners.",
        cause: "The direction is divided by its squared length instead of its length.",
        fix: "`length` needs a square root.",
        ..SKY
    },
    Mistake {
        id: "sky_wrong_axis",
        effects: &[
            |p, _| p.sky_t = |direction| 0.5 * (direction.unit_vector().x + 1.0),
            |p, _| p.sky_t = |direction| 0.5 * (direction.unit_vector().z + 1.0),
        ],
        symptom: "The sky changes from side to side, or in rings.",
        cause: "The blend uses the direction's x or z instead of its y.",
        fix: "Use y: index 1 where arrays start at 0, and 2 where they start at 1.",
        ..SKY
    },
    Mistake {
        id: "sky_t_is_y",
        effects: &[|p, _| p.sky_t = |direction| direction.unit_vector().y],
        symptom: "The sky is white at the horizon.",
        cause: "The blend factor is y itself, which runs from -1 to 1.",
        fix: "Map it to 0..1: `t = 0.5 * (y + 1.0)`.",
        ..SKY
    },
    Mistake {
        id: "sky_brackets",
        effects: &[
            |p, _| p.sky_t = |direction| 0.5 * direction.unit_vector().y + 1.0,
            |p, _| p.sky_t = |direction| direction.unit_vector().y + 1.0,
        ],
        symptom: "The sky is too blue everywhere.",
        cause: "The blend factor is 1 at the horizon, where it should be 0.5.",
        fix: "Mind the brackets in `t = 0.5 * (y + 1.0)`.",
        ..SKY
    },
    Mistake {
        id: "sky_colors_swapped",
        effects: &[|p, _| p.sky_colors.reverse()],
        symptom: "The sky is palest at the top.",
        cause: "White and blue have changed places in the blend.",
        fix: "Write `(1.0 - t) * white + t * blue`.",
        ..SKY
    },
    Mistake {
        id: "sky_color_mistyped",
        effects: &[
            |p, dials| p.sky_colors[1] = Color::new(dials[0], dials[1], dials[2]),
            |p, dials| p.sky_colors[0] = Color::new(dials[0], dials[1], dials[2]),
        ],
        dials: &[dial(-0.1, 1.2, 0.5), dial(-0.1, 1.2, 0.2), dial(-0.1, 1.2, 1.0)],
        symptom: "The sky has the right shape in another colour.",
        cause: "One end of the blend is about ({0}, {1}, {2}).",
        fix: "Unless you chose that, blend from (1, 1, 1) below to (0.5, 0.7, 1) above.",
        ..SKY
    },
];
