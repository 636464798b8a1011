//! Turns a position in the picture into a ray.

use crate::portable::tan;
use crate::ray::Ray;
use crate::vec3::Vec3;

const ASPECT_RATIO: f64 = 16.0 / 9.0;

/// An eye, and the window (the viewport) that it looks through, which starts as 16:9.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(crate) origin: Vec3,
    pub(crate) lower_left_corner: Vec3,
    pub(crate) horizontal: Vec3,
    pub(crate) vertical: Vec3,
    pub(crate) right: Vec3,
    pub(crate) up: Vec3,
    pub(crate) lens_radius: f64,
}

impl Camera {
    /// The camera of chapters 02 to 11: at the origin, facing a viewport 2 high at z = -1.
    pub fn new() -> Camera {
        Camera::facing(Vec3::ZERO, Vec3::new(0.0, 0.0, 1.0), 2.0)
    }

    /// A camera at `from` that faces `at` and sees `vertical_fov` degrees from top to bottom.
    ///
    /// The y axis stays upright in the picture, unless the camera looks straight along it.
    pub fn look_at(from: Vec3, at: Vec3, vertical_fov: f64) -> Camera {
        let backward = (from - at).unit_vector();
        let viewport_height = 2.0 * tan(vertical_fov.to_radians() / 2.0);
        Camera::facing(from, backward, viewport_height)
    }

    fn facing(origin: Vec3, backward: Vec3, viewport_height: f64) -> Camera {
        let side = Vec3::new(0.0, 1.0, 0.0).cross(backward);
        // Looking straight up or down, any level direction would do.
        let right = if side.length() > 0.0 { side.unit_vector() } else { Vec3::new(1.0, 0.0, 0.0) };
        let up = backward.cross(right);
        let horizontal = ASPECT_RATIO * viewport_height * right;
        let vertical = viewport_height * up;
        let lower_left_corner = origin - horizontal / 2.0 - vertical / 2.0 - backward;
        Camera { origin, lower_left_corner, horizontal, vertical, right, up, lens_radius: 0.0 }
    }

    /// The same view through a lens `aperture` wide, sharp only at `focus_distance`.
    #[must_use]
    pub fn with_lens(self, aperture: f64, focus_distance: f64) -> Camera {
        // Rays from all over the lens meet on the viewport, so move that to the plane of focus.
        let scale = focus_distance / self.get_ray(0.5, 0.5).direction.length();
        Camera {
            lower_left_corner: self.origin + scale * (self.lower_left_corner - self.origin),
            horizontal: scale * self.horizontal,
            vertical: scale * self.vertical,
            lens_radius: aperture / 2.0,
            ..self
        }
    }

    /// The same view from top to bottom, for a picture that is `ratio` times as wide as it is high.
    #[must_use]
    pub fn with_aspect_ratio(self, ratio: f64) -> Camera {
        let horizontal = ratio * self.vertical.length() * self.right;
        let lower_left_corner = self.lower_left_corner + (self.horizontal - horizontal) / 2.0;
        Camera { lower_left_corner, horizontal, ..self }
    }

    /// The viewport's width over its height.
    pub fn aspect_ratio(&self) -> f64 {
        self.horizontal.dot(self.right) / self.vertical.dot(self.up)
    }

    /// The ray through the picture at `u` (0 left, 1 right) and `v` (0 bottom, 1 top).
    #[inline]
    pub fn get_ray(&self, u: f64, v: f64) -> Ray {
        Ray::new(self.origin, self.viewport_point(u, v) - self.origin)
    }

    /// Like [`Camera::get_ray`], but from the place on the lens given as a point of the unit disk.
    #[inline]
    pub fn get_ray_from_lens(&self, u: f64, v: f64, disk_point: Vec3) -> Ray {
        let offset = self.lens_radius * disk_point;
        let start = self.origin + offset.x * self.right + offset.y * self.up;
        Ray::new(start, self.viewport_point(u, v) - start)
    }

    #[inline]
    fn viewport_point(&self, u: f64, v: f64) -> Vec3 {
        self.lower_left_corner + u * self.horizontal + v * self.vertical
    }
}

impl Default for Camera {
    fn default() -> Camera {
        Camera::new()
    }
}
