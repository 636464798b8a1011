//! Each shape against a slower way to the same answer, on seeded rays.

use std::sync::Arc;

use raysteps::next_week::{Block, Bvh, HitRecord, Hittable, HittableList, Quad, Ray, RotateY};
use raysteps::next_week::{Shared, Sphere, Translate, matte};
use raysteps::{Color, Random, Vec3};

const AXES: [Vec3; 3] =
    [Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0), Vec3::new(0.0, 0.0, 1.0)];

fn white() -> Shared {
    matte(Color::WHITE)
}

/// One in four runs along an axis, where a slab test divides by 0.
fn any_ray(rng: &mut Random) -> Ray {
    let along = AXES.get(rng.between(0.0, 12.0) as usize).copied();
    Ray::new(rng.vector(-4.0, 4.0), along.unwrap_or(rng.vector(-2.0, 2.0)), rng.fraction())
}

fn any_shape(rng: &mut Random) -> Arc<dyn Hittable> {
    let (place, size) = (rng.vector(-3.0, 3.0), rng.vector(0.2, 2.0));
    let block = Block::new(size, -0.5 * size, white());
    match rng.between(0.0, 5.0) as u32 {
        0 => Arc::new(Sphere::new(place, size.x - 1.0, white()).moving_by(rng.vector(-1.0, 1.0))),
        1 => Arc::new(Quad::new(place, size, rng.vector(-2.0, 2.0), white())),
        2 => Arc::new(Quad::new(place, size.x * AXES[0], size.z * AXES[2], white())),
        3 => Arc::new(Translate::new(block, place)),
        _ => Arc::new(Translate::new(RotateY::new(block, rng.between(-400.0, 400.0)), place)),
    }
}

fn hit<'a>(shape: &'a dyn Hittable, ray: &Ray) -> Option<HitRecord<'a>> {
    shape.hit(ray, 0.001, f64::INFINITY, &mut Random::new(0))
}

/// Returns how many of the rays hit.
#[track_caller]
fn assert_alike(ours: &dyn Hittable, plain: &dyn Hittable, rng: &mut Random) -> usize {
    let alike = |ray: &Ray| match (hit(ours, ray), hit(plain, ray)) {
        (None, None) => false,
        (Some(a), Some(b)) => {
            assert!((a.t - b.t).abs() < 1e-9 && (a.point - b.point).length() < 1e-9, "{ray:?}");
            assert!((a.normal - b.normal).length() < 1e-9, "{ray:?}");
            true
        }
        _ => panic!("only one of the two is hit by {ray:?}"),
    };
    (0..2000).map(|_| any_ray(rng)).filter(alike).count()
}

#[test]
fn a_hierarchy_agrees_with_trying_every_object() {
    for (seed, count) in (0..).zip([0, 1, 2, 3, 10, 40, 200]) {
        let rng = &mut Random::new(seed);
        let (mut list, mut same) = (HittableList::new(), HittableList::new());
        for shape in (0..count).map(|_| any_shape(rng)) {
            list.add(shape.clone());
            same.add(shape);
        }
        let hits = assert_alike(&Bvh::new(same), &list, rng);
        assert!(count < 10 || hits > 100);
    }
}

#[test]
fn every_hit_lies_in_its_shapes_box_however_that_is_turned_or_moves() {
    let (rng, mut hits) = (&mut Random::new(1), 0);
    for _ in 0..200 {
        let shape = any_shape(rng);
        let bounds = shape.bounding_box();
        for point in (0..500).filter_map(|_| Some(hit(&shape, &any_ray(rng))?.point)) {
            assert!((0..3).all(|n| (bounds.min[n]..=bounds.max[n]).contains(&point[n])));
            hits += 1;
        }
    }
    assert!(hits > 1000);
}

#[test]
fn a_turned_and_moved_block_is_six_quads_that_are_placed_so() {
    let (size, offset) = (Vec3::new(3.0, 4.0, 2.0), Vec3::new(-1.0, -2.0, 0.5));
    let (sin, cos) = 25_f64.to_radians().sin_cos();
    let turn = |v: Vec3| Vec3::new(v.x * cos + v.z * sin, v.y, v.z * cos - v.x * sin);
    let edge = |axis: usize| turn(size[axis % 3] * AXES[axis % 3]);
    let mut quads = HittableList::new();
    for axis in 0..3 {
        for corner in [offset, offset + edge(axis)] {
            quads.add(Quad::new(corner, edge(axis + 1), edge(axis + 2), white()));
        }
    }
    let block = Translate::new(RotateY::new(Block::new(Vec3::ZERO, size, white()), 25.0), offset);
    assert!(assert_alike(&block, &quads, &mut Random::new(1)) > 100);
}

#[test]
fn a_hit_on_a_slanted_quad_has_the_u_and_v_of_its_point() {
    let rng = &mut Random::new(1);
    for _ in 0..500 {
        let [corner, first, second, from] = [(); 4].map(|()| rng.vector(-2.0, 2.0));
        let (u, v) = (rng.between(-0.5, 1.5), rng.between(-0.5, 1.5));
        let ray = Ray::new(from, corner + u * first + v * second - from, 0.0);
        let found = hit(&Quad::new(corner, first, second, white()), &ray).map(|hit| hit.uv());
        assert_eq!(found.is_some(), [u, v].iter().all(|share| (0.0..=1.0).contains(share)));
        assert!(found.is_none_or(|found| (found.0 - u).abs() + (found.1 - v).abs() < 1e-6));
    }
}

#[test]
fn a_sphere_has_the_books_u_and_v_wherever_it_has_moved_to() {
    let sphere = Sphere::new(Vec3::ZERO, 2.0, white()).moving_by(Vec3::new(0.0, 10.0, 0.0));
    let slanted = (AXES[0] + AXES[1]).unit_vector();
    let places =
        [(AXES[0], 0.5, 0.5), (AXES[2], 0.25, 0.5), (-AXES[2], 0.75, 0.5), (slanted, 0.5, 0.75)];
    for (side, u, v) in places {
        let ray = Ray::new(Vec3::new(0.0, 3.0, 0.0) + 5.0 * side, -side, 0.3);
        let found = hit(&sphere, &ray).unwrap().uv();
        assert!((found.0 - u).abs() + (found.1 - v).abs() < 1e-9, "{side:?}: {found:?}");
    }
}
