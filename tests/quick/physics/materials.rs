//! Metal and glass, through the steps' own `ray_color`.

use raysteps::{
    Camera, Color, HittableList, Material, Random, RayColor, Sphere, Vec3, random_unit_vector,
    reflectance,
};

use super::assert_near;
use crate::common::steps::{HOLLOW_GLASS, METAL, REFRACTION, TOTAL_REFLECTION, onward};

const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);
const GLASS: Material = Material::glass(1.5);

/// A ray this many degrees off the vertical, and deliberately not of unit length.
fn slanted(degrees: f64, vertical: f64) -> Vec3 {
    2.5 * Vec3::new(degrees.to_radians().sin(), vertical * degrees.to_radians().cos(), 0.0)
}

fn reflected_share(ray_color: RayColor, incoming: Vec3) -> f64 {
    let mut rng = Random::new(2);
    let turns_back =
        |_: &u32| onward(ray_color, incoming, UP, GLASS, &mut rng).unwrap().y * incoming.y < 0.0;
    (0..40_000).filter(turns_back).count() as f64 / 40_000.0
}

#[test]
fn a_mirror_keeps_the_angle() {
    for degrees in [0.0, 30.0, 85.0] {
        let found = onward(
            METAL,
            slanted(degrees, -1.0),
            UP,
            Material::metal(Color::WHITE, 0.0),
            &mut Random::new(1),
        );
        assert_near(found.unwrap(), slanted(degrees, 1.0).unit_vector(), 1e-12);
    }
}

#[test]
fn fuzz_fills_a_cone_and_never_goes_under_the_surface() {
    let mut rng = Random::new(1);
    let mut bounces = |degrees, fuzz| -> Vec<Vec3> {
        (0..5000)
            .filter_map(|_| {
                onward(
                    METAL,
                    slanted(degrees, -1.0),
                    UP,
                    Material::metal(Color::WHITE, fuzz),
                    &mut rng,
                )
            })
            .collect()
    };
    let widest =
        bounces(0.0, 0.3).iter().map(|bounce| bounce.cross(UP).length()).fold(0.0, f64::max);
    assert!((0.29..=0.3).contains(&widest), "the sine of the cone's angle is {widest}");

    // At 60 degrees, the cap of the unit ball below the surface is 5/32 of it. Fuzz 9 counts as 1.
    let survivors = bounces(60.0, 9.0);
    assert!(survivors.iter().all(|bounce| bounce.y > 0.0));
    assert!((survivors.len() as f64 / 5000.0 - 27.0 / 32.0).abs() < 0.02);
}

#[test]
fn glass_obeys_snells_law_both_ways() {
    let mut rng = Random::new(1);
    for ray_color in [REFRACTION, TOTAL_REFLECTION, HOLLOW_GLASS, METAL] {
        for (degrees, vertical, ratio) in
            [(20.0, -1.0, 1.0 / 1.5), (70.0, -1.0, 1.0 / 1.5), (35.0, 1.0, 1.5)]
        {
            let mut tries = (0..50).map(|_| {
                onward(ray_color, slanted(degrees, vertical), UP, GLASS, &mut rng).unwrap()
            });
            let through = tries.find(|direction| direction.y * vertical > 0.0).unwrap();
            assert!((through.x - ratio * f64::to_radians(degrees).sin()).abs() < 1e-12);
        }
    }
}

#[test]
fn total_reflection_starts_at_the_critical_angle() {
    // asin(1 / 1.5) is 41.81 degrees.
    assert_eq!(reflected_share(TOTAL_REFLECTION, slanted(41.8, 1.0)), 0.0);
    assert_eq!(reflected_share(REFRACTION, slanted(41.82, 1.0)), 0.0);
    for ray_color in [TOTAL_REFLECTION, HOLLOW_GLASS, METAL] {
        assert_eq!(reflected_share(ray_color, slanted(41.82, 1.0)), 1.0);
    }
}

#[test]
fn schlick_runs_from_four_percent_to_everything() {
    assert!((reflectance(1.0, 1.5) - 0.04).abs() < 1e-15);
    assert_eq!(reflectance(0.0, 1.0 / 1.5), 1.0);
    for ray_color in [HOLLOW_GLASS, METAL] {
        for (degrees, share) in [(0.0, 0.04), (60.0, 0.07), (89.99, 1.0)] {
            assert!((reflected_share(ray_color, slanted(degrees, -1.0)) - share).abs() < 0.004);
        }
    }
}

#[test]
fn no_path_gains_energy_and_clear_glass_loses_none() {
    let mut rng = Random::new(3);
    let (mut world, mut bubble) = (HittableList::new(), HittableList::new());
    for _ in 0..12 {
        let materials = [
            Material::lambertian(Color::WHITE),
            Material::metal(Color::WHITE, rng.fraction()),
            GLASS,
        ];
        let center = Vec3::new(0.0, 0.0, -2.0) + random_unit_vector(&mut rng);
        world.add(Sphere::new(center, 0.4).made_of(materials[(3.0 * rng.fraction()) as usize]));
    }
    for radius in [0.5, -0.4] {
        bubble.add(Sphere::new(Vec3::new(0.0, 0.0, -1.0), radius).made_of(GLASS));
    }
    for _ in 0..20_000 {
        let ray = Camera::new().get_ray(rng.between(0.3, 0.7), rng.between(0.2, 0.8));
        let light = METAL(&ray, &world, 50, &mut rng).to_array();
        assert!(light.iter().all(|channel| (0.0..=1.0 + 1e-12).contains(channel)), "{light:?}");
        // The sky's blue is 1 everywhere.
        assert!((HOLLOW_GLASS(&ray, &bubble, 500, &mut rng).z - 1.0).abs() < 1e-12);
    }
}
