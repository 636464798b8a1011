//! The field of view and the lens.

use raysteps::{Camera, Random, Vec3, random_in_unit_disk};

use super::assert_near;

#[test]
fn a_camera_faces_its_target_upright_and_spans_its_field_of_view() {
    let mut rng = Random::new(1);
    for _ in 0..500 {
        let (from, at, fov) =
            (rng.vector(-9.0, 9.0), rng.vector(-9.0, 9.0), rng.between(1.0, 170.0));
        let camera = Camera::look_at(from, at, fov);
        let toward = |u, v| camera.get_ray(u, v).direction.unit_vector();
        assert_near(toward(0.5, 0.5), (at - from).unit_vector(), 1e-12);
        assert!((toward(0.5, 0.0).dot(toward(0.5, 1.0)).acos().to_degrees() - fov).abs() < 1e-8);
        assert!((toward(0.0, 0.5).y - toward(1.0, 0.5).y).abs() < 1e-12, "the horizon is level");
    }
}

#[test]
fn rays_from_all_over_the_lens_meet_on_the_plane_of_focus() {
    let (from, at, mut rng) = (Vec3::new(3.0, 3.0, 2.0), Vec3::new(0.0, 0.0, -1.0), Random::new(1));
    let (pinhole, forward) = (Camera::look_at(from, at, 20.0), (at - from).unit_vector());
    let camera = pinhole.with_lens(2.0, 4.0);
    for _ in 0..500 {
        let (u, v, disk_point) = (rng.fraction(), rng.fraction(), random_in_unit_disk(&mut rng));
        let (sharp, blurred) = (pinhole.get_ray(u, v), camera.get_ray_from_lens(u, v, disk_point));
        let apart = |distance: f64| {
            let [a, b] = [sharp, blurred].map(|ray| ray.at(distance / ray.direction.dot(forward)));
            (a - b).length()
        };
        assert!(apart(4.0) < 1e-12);
        // The lens has radius 1, and the rays spread as fast past the focus as they closed before it.
        assert!((apart(0.0) - disk_point.length()).abs() < 1e-12);
        assert!((apart(8.0) - disk_point.length()).abs() < 1e-12);
    }
}

#[test]
fn a_camera_can_look_straight_down_and_up() {
    for y in [-1.0, 1.0] {
        let camera = Camera::look_at(Vec3::ZERO, Vec3::new(0.0, 3.0 * y, 0.0), 90.0);
        assert_near(camera.get_ray(0.5, 0.5).direction, Vec3::new(0.0, y, 0.0), 1e-12);
        assert_near(camera.get_ray(1.0, 1.0).direction, Vec3::new(16.0 / 9.0, y, y), 1e-12);
    }
}
