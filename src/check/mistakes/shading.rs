//! Mistakes in what happens at a hit.

use crate::{Color, Material, Random, Vec3};

use super::{Evidence, Mistake, dial, usual};
use crate::check::answer::Layer;
use crate::check::model::{Program, Scatter, Shading, is_glass};

const SHADING: Mistake =
    Mistake { applies: Program::bounces, ..usual(Layer::Shading, Evidence::Surfaces) };
const BOUNCE: Mistake = Mistake { changes_bounce: true, ..SHADING };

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

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        id: "positive_random_vector",
        effects: &[
            |p, _| p.random_point = |rng| first_point(rng, 0.0, |square| square < 1.0),
            |p, _| p.random_point = |rng| rng.vector(0.0, 1.0),
        ],
        symptom: "The shadow falls to the left, as if from a lamp.",
        cause: "The random vector's components come from 0..1, so every bounce leans toward +x, +y and +z.",
        fix: "Draw each from -1..1: `2.0 * random - 1.0`.",
        ..BOUNCE
    },
    Mistake {
        id: "negative_random_vector",
        effects: &[
            |p, _| p.random_point = |rng| -first_point(rng, 0.0, |square| square < 1.0),
            |p, _| p.random_point = |rng| rng.vector(-1.0, 0.0),
        ],
        symptom: "The shadow falls to the right, as if from a lamp.",
        cause: "The random vector's components come from -1..0.",
        fix: "Draw each from -1..1: `min + (max - min) * random`.",
        ..BOUNCE
    },
    Mistake {
        id: "no_rejection",
        effects: &[|p, _| p.random_point = |rng| rng.vector(-1.0, 1.0)],
        example: "ch09_acne_fix",
        symptom: "The shading is a little off, in a pattern that follows the axes.",
        cause: "The random point comes from the whole cube: those outside the ball are never rejected.",
        fix: "Draw again until `point.length_squared() < 1.0`.",
        ..BOUNCE
    },
    Mistake {
        id: "rejection_inverted",
        effects: &[|p, _| p.random_point = |rng| first_point(rng, -1.0, |square| square >= 1.0)],
        example: "ch09_acne_fix",
        symptom: "The sphere is unevenly dark, and the shadow is faint.",
        cause: "The rejection test is the wrong way round, and keeps only the corners of the cube.",
        fix: "Return the point when `point.length_squared() < 1.0`.",
        ..BOUNCE
    },
    Mistake {
        id: "divided_by_length_squared",
        applies: |p| p.bounces() && p.scatter == Scatter::UnitVector,
        effects: &[|p, _| p.to_unit = |point| point / point.length_squared()],
        symptom: "Surfaces are too dark, and the shadow is faint.",
        cause: "The random point is divided by its squared length, so it is too long and some bounces go into the surface.",
        fix: "Divide by `length_squared.sqrt()`.",
        ..BOUNCE
    },
    Mistake {
        id: "extra_normal",
        applies: |p| p.bounces() && p.scatter == Scatter::Hemisphere,
        effects: &[
            |p, _| p.adds_normal = Some(true),
            |p, _| (p.adds_normal, p.random_point) = (Some(true), crate::random_unit_vector),
        ],
        example: "ch09_hemisphere",
        symptom: "The shadow under the sphere is nearly black.",
        cause: "The normal is being added to the hemisphere vector, which holds every bounce within 45 degrees of it.",
        fix: "Drop `+ normal` from the target: `let target = hit.point + random_in_hemisphere(hit.normal, rng);`",
        ..BOUNCE
    },
    Mistake {
        id: "missing_normal",
        applies: |p| p.bounces() && p.scatter == Scatter::UnitVector,
        effects: &[|p, _| p.adds_normal = Some(false)],
        symptom: "Surfaces are dark and grainy.",
        cause: "The bounce is the random vector alone, so half of the rays go into the surface.",
        fix: "Add the normal, `hit.normal + random_unit_vector(rng)`, or flip the vector into the normal's hemisphere.",
        ..BOUNCE
    },
    Mistake {
        id: "normal_not_unit",
        applies: |p| p.bounces() || p.shading == Shading::Normals,
        effects: &[
            |p, _| p.outward = |from_center, _| from_center,
            |p, _| p.outward = |from_center, radius| from_center / (radius * radius),
        ],
        example: "ch04_normals",
        symptom: "Normal colours are muted or garish; matte surfaces are shaded oddly.",
        cause: "The normal does not have length 1.",
        fix: "Divide by the radius, once: `(point - center) / radius`.",
        ..SHADING
    },
    Mistake {
        id: "normal_points_inward",
        applies: |p| p.shading == Shading::Normals,
        effects: &[|p, _| p.normal_color = |normal| 0.5 * (Color::WHITE - normal)],
        example: "ch06_world",
        symptom: "The sphere is yellowish in the middle, and the ground is purple.",
        cause: "The normal points into the sphere.",
        fix: "Use `point - center`, and turn it only when `direction.dot(outward_normal) > 0.0`.",
        ..SHADING
    },
    Mistake {
        id: "normal_not_shifted",
        applies: |p| p.shading == Shading::Normals,
        effects: &[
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
        symptom: "The sphere is dark, or split into four coloured quarters.",
        cause: "The normal is used as a colour without adding 1, so half of the values are negative.",
        fix: "Write `0.5 * (normal + Color::WHITE)`.",
        ..SHADING
    },
    Mistake {
        id: "normal_never_set",
        applies: |p| p.shading == Shading::Normals,
        effects: &[|p, _| p.normal_color = |_| 0.5 * Color::WHITE],
        example: "ch06_world",
        symptom: "Everything that is hit is one flat grey.",
        cause: "The normal is still zero when it is used: the hit record never reaches the caller.",
        fix: "Return the record, or pass it by reference and copy its fields.",
        ..SHADING
    },
    Mistake {
        id: "target_as_direction",
        effects: &[|p, _| p.aim = |point, normal, random| point + normal + random],
        symptom: "The ground darkens with distance, and the shadow is misplaced.",
        cause: "The target, which is a point, is used as the bounce's direction.",
        fix: "Subtract the start: `Ray::new(hit.point, target - hit.point)`.",
        ..BOUNCE
    },
    Mistake {
        id: "no_absorption",
        applies: |p| p.shading == Shading::Diffuse,
        effects: &[|p, _| (p.albedos, p.albedo_is_known) = ([Color::WHITE; 2], true)],
        symptom: "The spheres almost vanish into the sky.",
        cause: "A bounce keeps all of its light.",
        fix: "Multiply by the albedo: `0.5 * ray_color(...)`.",
        ..SHADING
    },
    Mistake {
        id: "light_at_depth_limit",
        effects: &[|p, _| p.exhausted = Color::WHITE],
        symptom: "The shadow is missing, or glows.",
        cause: "A path that runs out of depth returns light.",
        fix: "Return black when `depth == 0`.",
        ..SHADING
    },
    Mistake {
        id: "t_min_too_large",
        applies: |p| p.bounces() && !p.has_acne(),
        effects: &[|p, _| p.t_min = 0.25, |p, _| p.t_min = 0.1],
        example: "ch10_metal",
        symptom: "Light leaks in where surfaces meet.",
        cause: "Hits within a tenth of a unit or more are ignored, so bounces pass through surfaces close by.",
        fix: "Use a `t_min` of 0.001.",
        ..SHADING
    },
    Mistake {
        id: "root_times_a",
        applies: |p| p.bounces() || p.shading == Shading::Normals,
        effects: &[
            |p, _| p.roots = [|numerator, a| numerator * a; 2],
            |p, _| p.roots[0] = |numerator, a| numerator * a,
            |p, _| p.roots[0] = |numerator, a| numerator / 2.0 * a,
        ],
        example: "ch06_world",
        symptom: "The outline is right, but the shading is in rings or bands, or black.",
        cause: "The root is written `/ 2 * a`, which multiplies by a, so hit points are off the surface.",
        fix: "Divide by `(2.0 * a)`, with the brackets, or by `a` alone in the half_b form.",
        ..SHADING
    },
    Mistake {
        id: "zero_direction",
        evidence: Evidence::Specks,
        effects: &[|p, _| p.nan_share = 0.004],
        symptom: "Single black or invalid pixels are scattered over surfaces that are otherwise right.",
        cause: "Now and then a sample is NaN, which wipes out its pixel. A bounce direction of zero is the usual source.",
        fix: "Use the normal when the direction is `near_zero()`, and reject random points too short to normalise.",
        ..SHADING
    },
    Mistake {
        id: "repeating_random_numbers",
        applies: |p| {
            p.shading == Shading::Diffuse && p.scatter != Scatter::UnitVector && !p.has_acne()
        },
        effects: &[|p, dials| p.same_point = Some(Vec3::new(dials[0], dials[1], dials[2]))],
        dials: &[dial(-1.0, 1.0, 0.5), dial(-1.0, 1.0, -0.2), dial(-1.0, 1.0, 0.3)],
        example: "ch09_acne_fix",
        symptom: "There is no grain, and the shadow has hard edges.",
        cause: "Every bounce gets the same random vector, as when a generator is seeded or copied anew for each call.",
        fix: "Make one generator, seed it once, and pass it on by mutable reference.",
        ..BOUNCE
    },
    Mistake {
        id: "acne_with_materials",
        applies: |p| p.shading == Shading::Materials,
        effects: &[|p, _| p.t_min = 0.0, |p, _| p.t_min = f64::MIN_POSITIVE],
        example: "ch10_metal",
        symptom: "Every surface is dark and grainy.",
        cause: "Bounces hit the surface that they start from: chapter 09's acne fix is missing.",
        fix: "Ask for hits from 0.001 on: `world.hit(ray, 0.001, f64::INFINITY)`.",
        ..SHADING
    },
    Mistake {
        id: "refracts_raw_direction",
        applies: has_glass,
        effects: &[|p, _| p.into_glass = |direction| direction],
        example: "ch11_refraction",
        symptom: "Glass away from the middle of the picture has rings and folds.",
        cause: "`refract` is given the ray's raw direction, but its formula needs length 1.",
        fix: "Pass `ray.direction.unit_vector()`.",
        ..SHADING
    },
    Mistake {
        id: "index_ratio_inverted",
        applies: has_glass,
        effects: &[|p, _| {
            for sphere in &mut p.spheres {
                if let Material::Glass { index } = &mut sphere.material {
                    *index = 1.0 / *index;
                }
            }
        }],
        example: "ch11_hollow_glass",
        symptom: "Glass looks like a bubble in water, with the scene upright inside it.",
        cause: "The ratio of refractive indices is upside down.",
        fix: "It is `1.0 / index` on entering, when `front_face` is true, and `index` on leaving.",
        ..SHADING
    },
    Mistake {
        id: "glass_never_scatters",
        applies: has_glass,
        effects: &[|p, _| p.glass_scatters = false],
        example: "ch11_refraction",
        symptom: "Glass is black.",
        cause: "The glass never hands back its scattered ray, or its attenuation is zero.",
        fix: "Return the ray from the hit point along the refracted direction, with attenuation (1, 1, 1).",
        ..SHADING
    },
    Mistake {
        id: "negative_radius_lost",
        applies: |p| p.spheres.iter().any(|sphere| sphere.radius < 0.0),
        effects: &[|p, _| p.outward = |from_center, _| from_center.unit_vector()],
        example: "ch11_hollow_glass",
        symptom: "The hollow sphere turns the view upside down, as a solid one does.",
        cause: "The normal is `unit(point - center)`, which loses the sign of a negative radius.",
        fix: "Divide by the radius instead: `(point - center) / radius`.",
        ..SHADING
    },
    Mistake {
        id: "ray_starts_at_lens_center",
        applies: |p| p.view.lens_radius > 0.0,
        effects: &[|p, _| p.view.starts_on_lens = false],
        example: "ch13_defocus",
        symptom: "Everything is blurred, and nothing is in focus.",
        cause: "The ray is aimed from a point of the lens, but starts at the lens's centre.",
        fix: "Start it there too: `Ray::new(origin + offset, target - origin - offset)`.",
        ..SHADING
    },
];
