//! The plane in which a camera's rays meet, found from the rays alone.

use raysteps::{Ray, Vec3};

use super::log::{Log, median};
use super::orders::Plane;

/// With fewer rays than this, their extent is not known.
const LEAST_RAYS: usize = 50;
/// What rounding leaves of a difference that should be 0, as a share of the numbers' size.
const ROUNDING: f64 = 1e-5;
/// The logged rays may miss the picture's outermost pixels, so the square is this much larger.
const MARGIN: f64 = 1.1;
/// The book's directions end at the focus exactly, so an estimate must do this much better to count.
const CLEARLY_LESS: f64 = 0.9;

/// A square that every ray goes through, in the plane that is in focus.
pub struct Viewport {
    /// The middle of the lens.
    pub eye: Vec3,
    pub forward: Vec3,
    /// The distance from the eye to the plane.
    pub focus: f64,
    /// The width of the lens, which is 0 for a pinhole.
    pub aperture: f64,
    /// Whether each ray's `origin + direction` lies in one plane. If not, its direction may just have been
    /// made a unit vector, or the camera may be a fisheye.
    pub is_flat: bool,
    corner: Vec3,
    /// The square's two edges. They need not be level.
    edges: [Vec3; 2],
}

impl Viewport {
    /// `None` unless the rays all lead to one side of the camera.
    pub fn of(log: &Log) -> Option<Viewport> {
        let rays: Vec<Ray> = log.0.iter().map(|entry| entry.ray).collect();
        // An early entry stands for fewer calls than a late one.
        let weighted = |of: &dyn Fn(Ray) -> Vec3| {
            let each =
                log.0.windows(2).map(|two| of(two[1].ray) * (two[1].count - two[0].count) as f64);
            each.fold(Vec3::ZERO, |sum, one| sum + one) / (log.calls() - 1) as f64
        };
        if rays.len() < LEAST_RAYS {
            return None;
        }
        let (eye, ahead) = (weighted(&|it| it.origin), weighted(&|it| it.direction.unit_vector()));
        let normal = common_normal(&rays.iter().map(|ray| ray.at(1.0)).collect::<Vec<_>>());
        // With all the rays in one plane, the normal is at right angles to them.
        let normal = normal
            .filter(|it| rays.iter().all(|ray| it.dot(ray.direction).abs() > ROUNDING * ROUNDING));
        let normal = normal.filter(|it| {
            it.dot(rays[0].at(1.0) - eye).abs() > ROUNDING * (rays[0].at(1.0) - eye).length()
        });
        let forward = normal.map_or(ahead, |it| it * it.dot(ahead).signum()).unit_vector();
        if !rays.iter().all(|ray| ray.direction.dot(forward) > 0.0) {
            return None;
        }
        let aperture = 2.0 * rays.iter().map(|ray| (ray.origin - eye).length()).fold(0.0, f64::max);
        let mut viewport = Viewport {
            eye,
            forward,
            focus: median(rays.iter().map(|ray| ray.direction.dot(forward)))?,
            aperture: if aperture > ROUNDING * eye.length().max(ROUNDING) { aperture } else { 0.0 },
            is_flat: normal.is_some(),
            corner: Vec3::ZERO,
            edges: [Vec3::ZERO; 2],
        };
        viewport.find_focus(log);
        viewport.find_square(&rays);
        Some(viewport)
    }

    /// Where the ray goes through the plane.
    pub fn point(&self, ray: Ray) -> Vec3 {
        self.point_at(self.focus, ray)
    }

    /// The point with these coordinates in the square, each from 0 to 1.
    pub fn at(&self, [a, b]: [f64; 2]) -> Vec3 {
        self.corner + a * self.edges[0] + b * self.edges[1]
    }

    /// The square as a chart with so many cells each way.
    pub fn plane(&self, cells: usize) -> Plane {
        let axes = self.edges.map(|edge| edge * (cells as f64 / edge.length_squared()));
        Plane { corner: self.corner, axes, normal: self.forward }
    }

    fn point_at(&self, distance: f64, ray: Ray) -> Vec3 {
        let ahead = distance - (ray.origin - self.eye).dot(self.forward);
        ray.at(ahead / ray.direction.dot(self.forward))
    }

    /// Two rays in a row are for one pixel, or for neighbours, so they nearly meet at the focus.
    fn find_focus(&mut self, log: &Log) {
        let convergence = |rays: [Ray; 2]| {
            let [near, far] =
                [0.0, 1.0].map(|it| self.point_at(it, rays[1]) - self.point_at(it, rays[0]));
            (near - far).dot(near) / near.length_squared()
        };
        let gap = |distance: f64| {
            let gaps =
                log.pairs().map(|[a, b]| self.point_at(distance, a) - self.point_at(distance, b));
            median(gaps.map(|gap| gap.length() / distance))
        };
        let convergence = median(log.pairs().map(convergence)).filter(|_| self.aperture > 0.0);
        match convergence.map(|it| (it * self.aperture > ROUNDING).then_some(1.0 / it)) {
            Some(Some(meeting)) if gap(meeting) < gap(self.focus).map(|it| CLEARLY_LESS * it) => {
                self.focus = meeting;
            }
            // Parallel rays start in many places, but have no lens.
            Some(None) => self.aperture = 0.0,
            _ => {}
        }
    }

    fn find_square(&mut self, rays: &[Ray]) {
        let helper = if self.forward.y.abs() < 0.9 {
            Vec3::new(0.0, 1.0, 0.0)
        } else {
            Vec3::new(1.0, 0.0, 0.0)
        };
        let first = self.forward.cross(helper).unit_vector();
        let (axes, middle) =
            ([first, self.forward.cross(first)], self.eye + self.focus * self.forward);
        let points: Vec<Vec3> = rays.iter().map(|ray| self.point(*ray) - middle).collect();
        let [(left, right), (top, bottom)] = axes.map(|axis| {
            let along = points.iter().map(|point| point.dot(axis));
            (along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max))
        });
        let side = MARGIN * (right - left).max(bottom - top).max(ROUNDING * self.focus);
        self.edges = axes.map(|axis| side * axis);
        self.corner = middle
            + axes[0] * ((left + right - side) / 2.0)
            + axes[1] * ((top + bottom - side) / 2.0);
    }
}

/// The normal of the plane that holds all these points, if there is just one.
fn common_normal(points: &[Vec3]) -> Option<Vec3> {
    let furthest_by = |distance: &dyn Fn(Vec3) -> f64| {
        points.iter().copied().max_by(|a, b| distance(*a).total_cmp(&distance(*b)))
    };
    let first = furthest_by(&|point| (point - points[0]).length())?;
    let edge = furthest_by(&|point| (point - first).length())? - first;
    let area = edge.cross(furthest_by(&|point| edge.cross(point - first).length())? - first);
    let (normal, size) = (area.unit_vector(), edge.length());
    let allowed = ROUNDING * (10.0 * size + first.length());
    let is_flat = points.iter().all(|point| (*point - first).dot(normal).abs() < allowed);
    (is_flat && area.length() > allowed * size).then_some(normal)
}
