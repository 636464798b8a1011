//! Seeded property tests of vectors, spheres, lists and the hierarchy.

use raysteps::{
    Bvh, Hittable, HittableList, Material, Random, Ray, Sphere, Vec3, random_unit_vector,
};

use super::assert_near;

const FAR: f64 = f64::INFINITY;

#[test]
fn a_cross_product_is_at_right_angles_and_completes_the_dot_product() {
    let mut rng = Random::new(1);
    for _ in 0..1000 {
        let (a, b) = (rng.vector(-3.0, 3.0), rng.vector(-3.0, 3.0));
        assert!(a.cross(b).dot(a).abs() + a.cross(b).dot(b).abs() < 1e-12);
        assert!(
            (a.cross(b).length_squared() + a.dot(b) * a.dot(b)
                - a.length_squared() * b.length_squared())
            .abs()
                < 1e-10
        );
    }
}

#[test]
fn a_ray_hits_a_sphere_exactly_when_it_passes_within_the_radius() {
    let mut rng = Random::new(2);
    let mut hits = 0;
    for _ in 0..20_000 {
        let sphere = Sphere::new(rng.vector(-2.0, 2.0), rng.between(-2.5, 2.5));
        let ray = Ray::new(rng.vector(-2.0, 2.0), rng.vector(-2.0, 2.0));
        let nearest_t = ((sphere.center - ray.origin).dot(ray.direction)
            / ray.direction.length_squared())
        .max(0.0);
        let hit = sphere.hit(&ray, 1e-12, FAR);
        assert_eq!(
            hit.is_some(),
            (ray.at(nearest_t) - sphere.center).length() < sphere.radius.abs()
        );

        let Some(hit) = hit else { continue };
        hits += 1;
        let starts_outside = (ray.origin - sphere.center).length() > sphere.radius.abs();
        let side = if starts_outside { 1.0 } else { -1.0 };
        assert_near(hit.point, sphere.center + side * sphere.radius.abs() * hit.normal, 1e-9);
        assert!((hit.normal.length() - 1.0).abs() < 1e-6 && hit.normal.dot(ray.direction) <= 0.0);
        assert_eq!(hit.front_face, starts_outside == (sphere.radius > 0.0));
        assert_eq!(sphere.hit(&ray, hit.t, hit.t), Some(hit), "both ends of the range count");
    }
    assert!(hits > 2000);
}

fn list_of(spheres: &[Sphere]) -> HittableList {
    let mut list = HittableList::new();
    spheres.iter().for_each(|sphere| list.add(*sphere));
    list
}

#[test]
fn a_list_answers_with_the_nearest_hit() {
    let mut rng = Random::new(3);
    let spheres: Vec<_> = (0..20).map(|_| Sphere::new(rng.vector(-3.0, 3.0), 1.0)).collect();
    let list = list_of(&spheres);
    for _ in 0..2000 {
        let ray = Ray::new(rng.vector(-4.0, 4.0), random_unit_vector(&mut rng));
        let nearest = spheres
            .iter()
            .filter_map(|sphere| sphere.hit(&ray, 0.0, FAR))
            .min_by(|a, b| a.t.total_cmp(&b.t));
        assert_eq!(list.hit(&ray, 0.0, FAR), nearest);
    }
}

#[test]
fn the_hierarchy_returns_exactly_what_the_list_does() {
    let mut rng = Random::new(4);
    let mut hits = 0;
    for count in [0, 1, 2, 3, 17, 200] {
        // Whole-number centres make ties, twins, touching spheres and rays along box faces.
        let whole = |rng: &mut Random| {
            let [x, y, z] = rng.vector(-3.0, 3.0).to_array().map(f64::round);
            Vec3::new(x, y, z)
        };
        let sphere = |number: u32| {
            let radius =
                [0.5, -0.5, 1.0, -1.0, rng.between(-2.0, 2.0), 0.01, 40.0][number as usize % 7];
            Sphere::new(whole(&mut rng), radius).made_of(Material::glass(number.into()))
        };
        let spheres: Vec<_> = (0..count).map(sphere).collect();
        let (list, bvh) = (list_of(&spheres), Bvh::new(spheres));
        let mut ray = Ray::new(Vec3::ZERO, Vec3::ZERO);
        for turn in 0..9000 {
            let (t_min, t_max) = [(0.0, FAR), (0.001, FAR), (-FAR, FAR), (0.5, 2.0)][turn % 4];
            let hit = list.hit(&ray, t_min, t_max);
            assert_eq!(bvh.hit(&ray, t_min, t_max), hit, "{ray:?} among {count}");
            hits += u32::from(hit.is_some());
            ray = match hit {
                Some(hit) if turn % 3 == 0 => Ray::new(hit.point, random_unit_vector(&mut rng)),
                _ if turn % 3 == 1 => Ray::new(whole(&mut rng), whole(&mut rng)),
                _ => Ray::new(rng.vector(-6.0, 6.0), rng.vector(-1.0, 1.0)),
            };
        }
    }
    assert!(hits > 10_000);
}
