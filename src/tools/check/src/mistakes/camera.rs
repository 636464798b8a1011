//! Mistakes in the camera and its lens.

use super::definition::{Definition, Evidence, defaults};
use super::names::Mistake;
use crate::layer::Layer;
use crate::model::{Anchor, CROSS_TYPOS, Parameter, Program, Shading};

const VIEWPORT: Definition = Definition {
    applies: |p| !matches!(p.shading, Shading::Gradient { .. }),
    ..defaults(Layer::Geometry, Evidence::Outlines, "ch09_unit_vector")
};
const MOVED: Definition =
    Definition { applies: |p| !p.camera.is_at_origin(), example: "ch12_zoom", ..VIEWPORT };
const LENS: Definition = Definition {
    applies: |p| p.camera.has_lens(),
    ..defaults(Layer::Geometry, Evidence::Paths, "ch13_defocus")
};
const ASPECT: Definition = Definition {
    mistake: Mistake::AspectMismatch,
    variants: &[|p, by| p.camera.stretch[0] *= by[0], |p, by| p.camera.stretch[1] /= by[0]],
    ..VIEWPORT
};
const SHIFT: Parameter = Parameter::new(-0.7, 0.7, 0.007);
const LEAN: Parameter = Parameter::new(-1.5, 1.5, 0.03);
const STRETCH: Parameter = Parameter::new(0.3, 2.5, 0.02);

fn half_width(program: &Program) -> f64 {
    program.camera.tangent() * program.camera.aspect
}

/// Scales the view as if `u` and `v` ran from 0 to these numbers, and not to 1.
fn scale_from_corner(program: &mut Program, ends: [f64; 2]) {
    program.camera.reframe(ends.map(|end| (end - 1.0) / 2.0), ends);
}

pub const DEFINITIONS: &[Definition] = &[
    Definition {
        mistake: Mistake::ViewportTruncated,
        variants: &[
            |p, _| p.camera.stretch[0] *= (2.0 * half_width(p)).floor() / (2.0 * half_width(p)),
            |p, _| p.camera.stretch[0] *= p.camera.aspect.floor() / p.camera.aspect,
        ],
        applies: |p| !p.spheres.is_empty() && half_width(p) >= 0.5 && p.camera.aspect >= 1.0,
        ..VIEWPORT
    },
    Definition { parameters: &[Parameter::new(1.02, 3.5, 0.015)], starts: &[&[1.125]], ..ASPECT },
    Definition {
        parameters: &[Parameter::new(0.28, 0.98, 0.01)],
        starts: &[&[0.7], &[0.9]],
        ..ASPECT
    },
    Definition {
        mistake: Mistake::OffCenter,
        applies: |p| !p.spheres.is_empty(),
        variants: &[|p, by| p.camera.reframe([by[0], by[1]], [1.0; 2])],
        parameters: &[SHIFT; 2],
        starts: &[&[0.25, 0.0], &[0.0, 0.0]],
        ..VIEWPORT
    },
    Definition {
        mistake: Mistake::ViewportHalved,
        applies: |p| !p.spheres.is_empty(),
        variants: &[|p, _| scale_from_corner(p, [0.5; 2])],
        ..VIEWPORT
    },
    Definition {
        mistake: Mistake::DividedByOtherSide,
        applies: |p| !p.spheres.is_empty() && p.camera.aspect > 1.1,
        variants: &[
            |p, _| scale_from_corner(p, [1.0, 1.0 / p.camera.aspect]),
            |p, _| scale_from_corner(p, [p.camera.aspect, 1.0]),
        ],
        ..VIEWPORT
    },
    Definition {
        mistake: Mistake::PixelNotDivided,
        // So far out, only the ratio of the two sides shows.
        variants: &[|p, _| scale_from_corner(p, [225.0 * p.camera.aspect, 225.0])],
        ..VIEWPORT
    },
    Definition {
        mistake: Mistake::UpsideDown,
        applies: |_| true,
        variants: &[|p, _| p.camera.stretch[1] *= -1.0],
        ..VIEWPORT
    },
    Definition {
        mistake: Mistake::Mirrored,
        applies: |_| true,
        variants: &[|p, _| p.camera.stretch[0] *= -1.0],
        example: "ch10_metal",
        ..VIEWPORT
    },
    Definition {
        mistake: Mistake::AngleNotHalved,
        applies: |p| p.camera.viewpoint.vertical_fov < 80.0,
        variants: &[|p, _| p.camera.half_height = |degrees| libm::tan(degrees.to_radians())],
        ..MOVED
    },
    Definition {
        mistake: Mistake::DegreesAsRadians,
        applies: |p| {
            p.bounces() && (p.spheres.len() > 2 || p.spheres.iter().all(|s| s.radius < 1.0))
        },
        variants: &[|p, _| p.camera.half_height = |degrees| libm::tan(degrees / 2.0)],
        ..MOVED
    },
    Definition {
        mistake: Mistake::BasisNotUnit,
        variants: &[|p, _| p.camera.u_is_unit = false, |p, _| p.camera.w_is_unit = false],
        ..MOVED
    },
    Definition {
        mistake: Mistake::CameraSkewed,
        variants: &[|p, case| p.camera.cross_typo = Some(case[0] as usize)],
        cases: CROSS_TYPOS,
        example: "ch12_distant_view",
        ..MOVED
    },
    // Any other mistake in `cross` still gives the viewport two edges, so fit them freely.
    Definition {
        mistake: Mistake::CameraSkewed,
        variants: &[|p, by| {
            p.camera.reframe([0.0; 2], [by[0], by[1]]);
            p.camera.skew = [[by[2], by[4]], [by[3], by[5]]];
        }],
        parameters: &[STRETCH, STRETCH, LEAN, LEAN, LEAN, LEAN],
        starts: &[&[1.1, 0.9, 0.2, 0.3, 0.0, 0.2]],
        ..MOVED
    },
    Definition {
        mistake: Mistake::EyeAtOrigin,
        variants: &[
            |p, _| p.camera.anchor = Anchor::Neither,
            |p, _| p.camera.anchor = Anchor::ViewportOnly,
            |p, _| p.camera.anchor = Anchor::PointAsDirection,
        ],
        example: "ch12_distant_view",
        ..MOVED
    },
    Definition {
        mistake: Mistake::ViewportNotAtFocus,
        evidence: Evidence::Outlines,
        variants: &[
            |p, _| p.camera.is_scaled_to_focus = [true, false],
            |p, _| p.camera.is_scaled_to_focus = [false, true],
        ],
        ..LENS
    },
    Definition {
        mistake: Mistake::LensTooWide,
        variants: &[|p, _| p.camera.viewpoint.lens_radius *= 2.0],
        applies: |p| p.camera.has_lens() && !p.has_small_spheres,
        ..LENS
    },
    Definition {
        mistake: Mistake::LensQuarter,
        variants: &[|p, _| p.camera.lens.point = |disk, _| disk.map(f64::abs)],
        ..LENS
    },
    Definition {
        mistake: Mistake::LensAxes,
        variants: &[
            |p, _| {
                p.camera.lens.point = |[x, y], [s, t]| [s * x, t * y];
                p.camera.lens.is_turned = false;
            },
            |p, _| p.camera.lens.is_turned = false,
        ],
        ..LENS
    },
    Definition {
        mistake: Mistake::RayStartsAtLensCenter,
        evidence: Evidence::Outlines,
        variants: &[|p, _| p.camera.lens.moves_start = false],
        ..LENS
    },
];
