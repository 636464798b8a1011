//! Metal and glass, through the steps' own `ray_color`.

use raysteps::series::Entry;
use raysteps::{Camera, Color, HittableList, Material, Random, Sphere, Vec3};
use raysteps::{random_unit_vector, reflectance};

use super::law::{Law, Outcome, near, require, vector_near};
use crate::ray_color_of;
use common::steps::onward;

const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);
const GLASS: Material = Material::glass(1.5);

pub const LAWS: &[Law] = &[
    Law {
        english: "A mirror sends a ray on at the angle at which it came.",
        chinese: "镜面反射时，反射角等于入射角。",
        binds: has_materials,
        holds: a_mirror_keeps_the_angle,
    },
    Law {
        english: "Fuzz spreads reflections over a cone, and the sine of its angle is the fuzz.",
        chinese: "模糊度把反射散开成一个圆锥，圆锥半角的正弦就是模糊度。",
        binds: has_materials,
        holds: |step| {
            let sines =
                off_metal(step, 0.0, 0.3).into_iter().map(|bounce| bounce.cross(UP).length());
            near(sines.fold(0.0, f64::max), 0.295, 0.005)
        },
    },
    Law {
        english: "Metal absorbs just those rays that fuzz pushes under its surface.",
        chinese: "金属只吸收那些被模糊度推到表面以下的光线。",
        binds: has_materials,
        holds: |step| {
            // At 60 degrees, the cap of the unit ball below the surface is 5/32 of it. Fuzz 9 counts as 1.
            let survivors = off_metal(step, 60.0, 9.0);
            survivors.iter().try_for_each(|bounce| require(bounce.y > 0.0, bounce.y, "y > 0"))?;
            near(1.0 - survivors.len() as f64 / 5000.0, 5.0 / 32.0, 0.02)
        },
    },
    Law {
        english: "Snell's law: glass multiplies the sine of a ray's angle by the ratio of the indices.",
        chinese: "斯涅尔定律：光线穿过玻璃表面后，角度的正弦乘以两边折射率之比。",
        binds: has_materials,
        holds: glass_obeys_snells_law_both_ways,
    },
    Law {
        english: "Until Schlick is added, glass reflects no ray that is short of the critical angle.",
        chinese: "加入 Schlick 近似之前，只要没到临界角，玻璃反射的比例就是 0。",
        binds: |step| has_materials(step) && !has_schlick(step),
        holds: |step| near(reflected_share(step, slanted(41.8, 1.0)), 0.0, 1e-9),
    },
    Law {
        english: "Past the critical angle, 41.81°, glass reflects every ray (but none in ch11_refraction).",
        chinese: "超过临界角 41.81° 后，玻璃反射全部光线（ch11_refraction 则一条也不反射）。",
        binds: has_materials,
        holds: |step| {
            let share = if step.name == "ch11_refraction" { 0.0 } else { 1.0 };
            near(reflected_share(step, slanted(41.82, 1.0)), share, 1e-9)
        },
    },
    Law {
        english: "Schlick's law: glass reflects 0.04 of the rays head on, 0.07 at 60°, and all that graze it.",
        chinese: "Schlick 近似：正对玻璃时反射 0.04，60° 时反射 0.07，掠射时全部反射。",
        binds: has_schlick,
        holds: |step| {
            [(0.0, 0.04), (60.0, 0.07), (89.99, 1.0)].into_iter().try_for_each(
                |(degrees, share)| {
                    near(reflected_share(step, slanted(degrees, -1.0)), share, 0.004)
                },
            )
        },
    },
    Law {
        english: "Clear glass loses no light.",
        chinese: "透明玻璃不损失任何光。",
        binds: has_schlick,
        holds: clear_glass_loses_no_light,
    },
    Law {
        english: "No path brings more light than the sky has, or less than none.",
        chinese: "任何路径带回的光都不会多于天空的光，也不会是负的。",
        binds: has_materials,
        holds: no_path_gains_energy,
    },
];

fn has_materials(step: &Entry) -> bool {
    step.chapter.number >= 10
}

/// Chapter 11 builds glass up in three steps. All others have the finished one.
fn has_schlick(step: &Entry) -> bool {
    has_materials(step) && !["ch11_refraction", "ch11_total_reflection"].contains(&step.name)
}

/// A ray this many degrees off the vertical, and deliberately not of unit length.
fn slanted(degrees: f64, vertical: f64) -> Vec3 {
    2.5 * Vec3::new(degrees.to_radians().sin(), vertical * degrees.to_radians().cos(), 0.0)
}

/// Where the step sends so many rays on from level ground of this material, less those absorbed.
fn bounces(step: &Entry, incoming: Vec3, material: Material, count: usize) -> Vec<Vec3> {
    let (ray_color, mut rng) = (ray_color_of(step.name), Random::new(2));
    (0..count).filter_map(|_| onward(ray_color, incoming, UP, material, &mut rng)).collect()
}

fn off_metal(step: &Entry, degrees: f64, fuzz: f64) -> Vec<Vec3> {
    bounces(step, slanted(degrees, -1.0), Material::metal(Color::WHITE, fuzz), 5000)
}

/// NaN if glass absorbs any ray, which it never should.
fn reflected_share(step: &Entry, incoming: Vec3) -> f64 {
    let bounces = bounces(step, incoming, GLASS, 40_000);
    let turned_back = bounces.iter().filter(|bounce| bounce.y * incoming.y < 0.0).count();
    if bounces.len() == 40_000 { turned_back as f64 / 40_000.0 } else { f64::NAN }
}

fn a_mirror_keeps_the_angle(step: &Entry) -> Outcome {
    [0.0, 30.0, 85.0].into_iter().try_for_each(|degrees| {
        let found = off_metal(step, degrees, 0.0).pop().unwrap_or_default();
        vector_near(found, slanted(degrees, 1.0).unit_vector(), 1e-12)
    })
}

fn glass_obeys_snells_law_both_ways(step: &Entry) -> Outcome {
    let cases = [(20.0, -1.0, 1.0 / 1.5), (70.0, -1.0, 1.0 / 1.5), (35.0, 1.0, 1.5)];
    cases.into_iter().try_for_each(|(degrees, vertical, ratio)| {
        let tries = bounces(step, slanted(degrees, vertical), GLASS, 50);
        let through = tries.iter().find(|direction| direction.y * vertical > 0.0);
        let sine = through.map_or(f64::NAN, |direction| direction.x);
        near(sine, ratio * f64::to_radians(degrees).sin(), 1e-12)
    })
}

#[test]
fn reflectance_runs_from_four_percent_to_everything() {
    assert!((reflectance(1.0, 1.5) - 0.04).abs() < 1e-15);
    assert_eq!(reflectance(0.0, 1.0 / 1.5), 1.0);
}

/// The colours of many camera rays toward the middle of the picture.
fn colors(step: &Entry, world: &HittableList, depth: u32) -> Vec<Color> {
    let (ray_color, mut rng) = (ray_color_of(step.name), Random::new(3));
    let color = |_| {
        let ray = Camera::new().get_ray(rng.between(0.3, 0.7), rng.between(0.2, 0.8));
        ray_color(&ray, world, depth, &mut rng)
    };
    (0..20_000).map(color).collect()
}

fn clear_glass_loses_no_light(step: &Entry) -> Outcome {
    let mut bubble = HittableList::new();
    for radius in [0.5, -0.4] {
        bubble.add(Sphere::new(Vec3::new(0.0, 0.0, -1.0), radius).made_of(GLASS));
    }
    // The sky's blue is 1 everywhere.
    colors(step, &bubble, 500).into_iter().try_for_each(|color| near(color.z, 1.0, 1e-12))
}

fn no_path_gains_energy(step: &Entry) -> Outcome {
    let (mut world, mut rng) = (HittableList::new(), Random::new(3));
    for _ in 0..12 {
        let materials = [
            Material::lambertian(Color::WHITE),
            Material::metal(Color::WHITE, rng.fraction()),
            GLASS,
        ];
        let center = Vec3::new(0.0, 0.0, -2.0) + random_unit_vector(&mut rng);
        world.add(Sphere::new(center, 0.4).made_of(materials[(3.0 * rng.fraction()) as usize]));
    }
    let mut channels = colors(step, &world, 50).into_iter().flat_map(Color::to_array);
    channels.try_for_each(|light| require((0.0..=1.0 + 1e-12).contains(&light), light, "0 – 1"))
}
