//! A camera's rays: from a place in the picture to a ray, and back.

use super::camera::{Anchor, Camera, Lens};
use raysteps::{Ray, Vec3};

/// Places in the picture are `u` from the left and `v` from the top, both 0 to 1.
#[derive(Clone, Copy)]
pub struct View {
    pub eye: Vec3,
    /// The directions to the top left corner, and from there along the two edges.
    corner: Vec3,
    across: Vec3,
    down: Vec3,
    /// The rows of the inverse of the matrix whose columns are `across`, `down` and `corner`.
    inverse: [Vec3; 3],
    lens: Lens,
    lens_axes: [Vec3; 2],
}

impl View {
    pub fn new(camera: &Camera) -> View {
        let ([u, v, w], from) = (camera.basis(), camera.viewpoint.from);
        let [size, distance] = (camera.is_scaled_to_focus)
            .map(|is_scaled| if is_scaled { camera.viewpoint.focus_distance } else { 1.0 });
        let height = 2.0 * size * (camera.half_height)(camera.viewpoint.vertical_fov);
        let [[u_up, u_back], [v_right, v_back]] = camera.skew;
        let across = height * camera.aspect * camera.stretch[0] * (u + u_up * v + u_back * w);
        let up = height * camera.stretch[1] * (v + v_right * u + v_back * w);
        let corner = (camera.shift[0] - 0.5) * across + (camera.shift[1] + 0.5) * up - distance * w;
        let (eye, corner) = match camera.anchor {
            Anchor::Both => (from, corner),
            Anchor::ViewportOnly => (Vec3::ZERO, from + corner),
            Anchor::Neither => (Vec3::ZERO, corner),
            Anchor::PointAsDirection => (from, from + corner),
        };
        let down = -up;
        let volume = across.dot(down.cross(corner));
        let world_axes = [Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0)];
        let lens_axes = if camera.lens.is_turned { [u, v] } else { world_axes };
        View {
            eye,
            corner,
            across,
            down,
            inverse: [down.cross(corner), corner.cross(across), across.cross(down)]
                .map(|row| row / volume),
            lens: camera.lens,
            lens_axes: lens_axes.map(|axis| camera.viewpoint.lens_radius * axis),
        }
    }

    /// The ray from the middle of the lens.
    pub fn pinhole_ray(&self, [u, v]: [f64; 2]) -> Ray {
        Ray::new(self.eye, self.corner + u * self.across + v * self.down)
    }

    /// The ray from the part of the lens that this point of the unit disk stands for.
    pub fn ray(&self, [u, v]: [f64; 2], disk: [f64; 2]) -> Ray {
        let (sharp, [x, y]) = (self.pinhole_ray([u, v]), (self.lens.point)(disk, [u, 1.0 - v]));
        let offset = x * self.lens_axes[0] + y * self.lens_axes[1];
        let start = if self.lens.moves_start { self.eye + offset } else { self.eye };
        Ray::new(start, sharp.direction - offset)
    }

    /// The place at which this direction is seen, perhaps outside the picture. `None` if behind.
    pub fn project(&self, direction: Vec3) -> Option<[f64; 2]> {
        let ahead = self.inverse[2].dot(direction);
        (ahead > 0.0).then(|| [0, 1].map(|axis| self.inverse[axis].dot(direction) / ahead))
    }

    /// About how many radians the picture's height covers.
    pub fn angle(&self) -> f64 {
        2.0 * libm::atan(0.5 * self.down.length() / self.pinhole_ray([0.5; 2]).direction.length())
    }
}

#[cfg(test)]
#[test]
fn projecting_undoes_a_ray_even_in_a_skewed_camera() {
    let mut camera = Camera::new(raysteps::series::layouts::Layout::Defocus.viewpoint(), 1.5);
    (camera.skew, camera.shift) = ([[0.3, -0.1], [0.2, 0.4]], [0.1, -0.2]);
    let view = View::new(&camera);
    let direction = view.pinhole_ray([0.2, 0.9]).direction;
    let [u, v] = view.project(3.0 * direction).unwrap();
    assert!((u - 0.2).abs() + (v - 0.9).abs() < 1e-12 && view.project(-direction).is_none());
}
