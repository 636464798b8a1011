//! The example on the "Where next" page.

include!("../../../chapters/where-next/next_lamp.rs");
// Nothing here calls it, which would earn a warning.
const _: fn() -> ExitCode = main;

fn disk(center: Vec3, normal: Vec3, radius: f64, material: Material) -> Disk {
    Disk { center, normal, radius, material }
}

/// A disk of radius r, at height h over a matte point, fills r² / (r² + h²) of its view.
#[test]
fn a_lamp_lights_the_floor_by_its_form_factor() {
    let (up, mut world, mut rng) =
        (Vec3::new(0.0, 1.0, 0.0), raysteps::HittableList::new(), Random::new(1));
    world.add(disk(Vec3::ZERO, up, 50.0, Material::lambertian(0.5 * Color::WHITE)));
    world.add(disk(2.0 * up, -up, 1.5, Material::custom(Lamp { light: 4.0 * Color::WHITE })));
    let onto_the_floor = Ray::new(up, -up);
    let sum: f64 = (0..100_000).map(|_| ray_color(&onto_the_floor, &world, 50, &mut rng).x).sum();
    let expected = 0.5 * 4.0 * 2.25 / (2.25 + 4.0);
    assert!((sum / 100_000.0 - expected).abs() < 0.015, "{}", sum / 100_000.0);
}

#[test]
fn a_ray_along_a_disk_misses_it() {
    let flat = disk(Vec3::ZERO, Vec3::new(0.0, 1.0, 0.0), 1.0, Material::glass(1.5));
    for height in [-1.0, 0.0, 1.0] {
        let along = Ray::new(Vec3::new(-3.0, height, 0.0), Vec3::new(1.0, 0.0, 0.0));
        assert_eq!(flat.hit(&along, 0.0, f64::INFINITY), None);
    }
}
