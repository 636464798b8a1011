//! The plane in which the side view cuts the scene.

use raysteps::{Ray, Sphere, Vec3};

/// A ray that passes a centre closer than this fixes no plane with it.
const HEAD_ON: f64 = 1e-9;
/// A point counts as in the plane if the eye sees it within this many radians of it. That is about
/// two pixels, so that it holds for all of one pixel's camera rays.
const THICKNESS: f64 = 0.01;
/// A ray meets a circle at its own ends, give or take this much in the scene's units.
const AT_AN_END: f64 = 0.002;

pub struct Section {
    origin: Vec3,
    /// The drawing's two axes, and the direction in which it is seen.
    across: Vec3,
    up: Vec3,
    normal: Vec3,
}

impl Section {
    /// The plane through the ray and the centre of the sphere that it hits, or else the upright one.
    /// Reflection and refraction at that sphere keep a path in this plane.
    pub fn new(ray: &Ray, center: Option<Vec3>) -> Section {
        let way = ray.direction.unit_vector();
        let normal = center.map(|center| way.cross(center - ray.origin));
        let normal = normal.filter(|normal| normal.length() > HEAD_ON);
        let normal = normal.unwrap_or(way.cross(Vec3::new(0.0, 1.0, 0.0))).unit_vector();
        let side = normal.cross(way);
        let side = if side.y < 0.0 { -side } else { side };
        // The ray is drawn at its true slope, so that in an upright plane the ground is level.
        let (sine, cosine) = (way.y, (1.0 - way.y * way.y).sqrt());
        let (across, up) = (cosine * way - sine * side, sine * way + cosine * side);
        Section { origin: ray.origin, across, up, normal }
    }

    /// A point in the drawing.
    pub fn place(&self, point: Vec3) -> Vec<f64> {
        self.direction(point - self.origin)
    }

    /// A direction in the drawing.
    pub fn direction(&self, way: Vec3) -> Vec<f64> {
        vec![way.dot(self.across), way.dot(self.up)]
    }

    pub fn holds(&self, point: Vec3) -> bool {
        let offset = point - self.origin;
        offset.dot(self.normal).abs() <= THICKNESS * offset.length()
    }

    /// Whether the drawing of the line between these points goes through that of the sphere.
    pub fn seems_to_cross(&self, from: Vec3, to: Vec3, sphere: &Sphere) -> bool {
        let Some(radius) = self.cut(sphere) else { return false };
        let flat = |way: Vec3| way - way.dot(self.normal) * self.normal;
        let (offset, way) = (flat(from - sphere.center), flat(to - from));
        let half_b = offset.dot(way.unit_vector());
        let root = (half_b * half_b - offset.length_squared() + radius * radius).sqrt();
        // A line that misses has no root, and NaN is in no range.
        let between_the_ends = AT_AN_END..way.length() - AT_AN_END;
        [-half_b - root, -half_b + root].iter().any(|distance| between_the_ends.contains(distance))
    }

    /// The radius of the circle in which the plane cuts the sphere, if it does.
    pub fn cut(&self, sphere: &Sphere) -> Option<f64> {
        self.parallel_cut(sphere, self.origin)
    }

    /// The same for the parallel plane through this point.
    pub fn parallel_cut(&self, sphere: &Sphere, through: Vec3) -> Option<f64> {
        let square = sphere.radius.powi(2) - (sphere.center - through).dot(self.normal).powi(2);
        (square > 0.0).then(|| square.sqrt())
    }
}
