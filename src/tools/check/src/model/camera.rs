//! A camera as a learner builds it, with a hook at each line that can go wrong.

use raysteps::Vec3;
use raysteps::series::layouts::Viewpoint;

/// One component of a cross product, `p * q - r * s`, can have a wrong operator in six likely ways,
/// or one of its four factors can have either wrong index.
pub const CROSS_TYPOS: usize = 3 * (OPERATOR_TYPOS + 8);
const OPERATOR_TYPOS: usize = 6;

/// Which of the camera's points have the eye's position added to them, as both should.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Both,
    /// Rays start at the origin and aim at the viewport.
    ViewportOnly,
    Neither,
    /// The point on the viewport is taken for the direction.
    PointAsDirection,
}

/// How a ray is moved to a point of the lens.
#[derive(Clone, Copy)]
pub struct Lens {
    /// The point, from one in the unit disk and the place in the picture from the lower left.
    pub point: fn([f64; 2], [f64; 2]) -> [f64; 2],
    /// Whether the point is measured along the camera's axes, and not the world's.
    pub is_turned: bool,
    pub moves_start: bool,
}

/// The settings of a camera. [`View`](super::View) turns them into rays.
#[derive(Clone, Copy)]
pub struct Camera {
    pub viewpoint: Viewpoint,
    pub aspect: f64,
    /// Half of the viewport's height at distance 1, from the field of view in degrees.
    pub half_height: fn(f64) -> f64,
    /// Which of the [`CROSS_TYPOS`] the cross product has, if any.
    pub cross_typo: Option<usize>,
    pub w_is_unit: bool,
    pub u_is_unit: bool,
    pub anchor: Anchor,
    /// Factors on the viewport's width and height.
    pub stretch: [f64; 2],
    /// How far each edge of the viewport leans along the other edge, and along the view.
    pub skew: [[f64; 2]; 2],
    /// How far the viewport is off centre, in its width and height.
    pub shift: [f64; 2],
    /// Whether the viewport's size, and its distance, are multiplied by the focus distance.
    pub is_scaled_to_focus: [bool; 2],
    pub lens: Lens,
}

impl Camera {
    pub fn new(viewpoint: Viewpoint, aspect: f64) -> Camera {
        Camera {
            viewpoint,
            aspect,
            half_height: |degrees| libm::tan(degrees.to_radians() / 2.0),
            cross_typo: None,
            w_is_unit: true,
            u_is_unit: true,
            anchor: Anchor::Both,
            stretch: [1.0; 2],
            skew: [[0.0; 2]; 2],
            shift: [0.0; 2],
            is_scaled_to_focus: [true; 2],
            lens: Lens { point: |disk, _| disk, is_turned: true, moves_start: true },
        }
    }

    /// The book's `u`, `v` and `w`: right, up and backward.
    pub fn basis(&self) -> [Vec3; 3] {
        let unit_if = |is_unit, vector: Vec3| if is_unit { vector.unit_vector() } else { vector };
        let w = unit_if(self.w_is_unit, self.viewpoint.from - self.viewpoint.at);
        let u = unit_if(self.u_is_unit, self.cross(Vec3::new(0.0, 1.0, 0.0), w));
        [u, self.cross(w, u), w]
    }

    fn cross(&self, a: Vec3, b: Vec3) -> Vec3 {
        let Some(typo) = self.cross_typo else { return a.cross(b) };
        let (axis, kind, mut parts) = (typo % 3, typo / 3, a.cross(b).to_array());
        let mut indices = [axis + 1, axis + 2, axis + 2, axis + 1];
        if let Some(index_typo) = kind.checked_sub(OPERATOR_TYPOS) {
            indices[index_typo / 2] += 1 + index_typo % 2;
        }
        let [p, q, r, s] =
            [0, 1, 2, 3].map(|factor| [a, b][factor % 2].to_array()[indices[factor] % 3]);
        parts[axis] = match kind {
            0 => r * s - p * q,
            1 => p * q + r * s,
            2 => p - q - r * s,
            3 => p * q - r - s,
            4 => p + q - r * s,
            5 => p * q - r + s,
            _ => p * q - r * s,
        };
        Vec3::new(parts[0], parts[1], parts[2])
    }

    /// Half of the viewport's height at distance 1, as the field of view should make it.
    pub fn tangent(&self) -> f64 {
        libm::tan(self.viewpoint.vertical_fov.to_radians() / 2.0)
    }

    pub fn set_tangent(&mut self, tangent: f64) {
        self.viewpoint.vertical_fov = 2.0 * libm::atan(tangent).to_degrees();
    }

    /// Whether the camera is at the origin, as it is until chapter 12.
    pub fn is_at_origin(&self) -> bool {
        self.viewpoint.from == Vec3::ZERO
    }

    pub fn has_lens(&self) -> bool {
        self.viewpoint.lens_radius > 0.0
    }

    /// Moves the viewport by these shares of its size, and scales it by these factors.
    pub fn reframe(&mut self, shift: [f64; 2], scale: [f64; 2]) {
        for axis in 0..2 {
            self.shift[axis] = (self.shift[axis] + shift[axis]) / scale[axis];
            self.stretch[axis] *= scale[axis];
        }
    }
}
