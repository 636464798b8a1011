//! Mistakes in glass.

use super::definition::{Definition, Evidence, defaults};
use super::names::Mistake;
use crate::layer::Layer;
use crate::model::{Program, is_glass};
use raysteps::series::Glass;
use raysteps::{Material, Vec3, reflectance};

const GLASS: Definition = Definition {
    applies: Program::has_glass,
    ..defaults(Layer::Shading, Evidence::Glass, "ch11_hollow_glass")
};

fn set_reflectance(program: &mut Program, reflectance: fn(f64, f64) -> f64) {
    (program.glass, program.reflectance) = (Glass::Schlick, reflectance);
}

/// Schlick's `r0`, before it is squared.
fn root_of_r0(ratio: f64) -> f64 {
    (1.0 - ratio) / (1.0 + ratio)
}

fn schlick(r0: f64, rise: f64) -> f64 {
    r0 + (1.0 - r0) * rise
}

/// The refracted ray's part along the surface. A `sign` of -1 gets the cosine's sign wrong.
fn along(incoming: Vec3, normal: Vec3, ratio: f64, sign: f64) -> Vec3 {
    ratio * (incoming - sign * incoming.dot(normal) * normal)
}

/// The refracted ray. `square` gives its squared part into the surface from that along it.
fn joined(along: Vec3, normal: Vec3, square: fn(f64) -> f64) -> Vec3 {
    along - square(along.length_squared()).abs().sqrt() * normal
}

pub const DEFINITIONS: &[Definition] = &[
    Definition {
        mistake: Mistake::RefractsRawDirection,
        variants: &[
            |p, _| p.is_unit_in_glass = [false; 2],
            |p, _| p.is_unit_in_glass = [true, false],
        ],
        example: "ch11_refraction",
        ..GLASS
    },
    Definition {
        mistake: Mistake::RefractFormula,
        variants: &[
            |p, _| p.refract = |v, n, ratio| joined(along(v, n, ratio, -1.0), n, |s| 1.0 - s),
            |p, _| p.refract = |v, n, ratio| joined(along(v, n, ratio, 1.0), -n, |s| 1.0 - s),
            |p, _| p.refract = |v, n, ratio| joined(along(v, n, ratio, 1.0), n, |s| 1.0 - s.sqrt()),
            |p, _| p.refract = |v, n, ratio| joined(along(v, n, ratio, 1.0), n, |s| 1.0 + s),
            |p, _| p.refract = |v, n, ratio| joined(ratio * v - v.dot(n) * n, n, |s| 1.0 - s),
        ],
        example: "ch11_total_reflection",
        ..GLASS
    },
    Definition {
        mistake: Mistake::IndexRatioInverted,
        variants: &[|p, _| p.facing = |is_outside| (!is_outside, !is_outside)],
        ..GLASS
    },
    Definition {
        mistake: Mistake::GlassNeverScatters,
        variants: &[
            |p, _| (p.glass, p.refract) = (Glass::AlwaysRefracts, |_, n, _| f64::NAN * n),
            |p, _| p.refract = |_, n, _| f64::NAN * n,
        ],
        example: "ch11_refraction",
        ..GLASS
    },
    Definition {
        mistake: Mistake::GlassAlwaysReflects,
        variants: &[
            |p, _| set_reflectance(p, |_, _| 1.0),
            // The 1st edition's first glass has this attenuation.
            |p, _| {
                let glass = p.spheres.iter_mut().filter(|sphere| is_glass(sphere));
                glass.for_each(|sphere| {
                    sphere.material = Material::metal(Vec3::new(1.0, 1.0, 0.0), 0.0)
                });
            },
        ],
        ..GLASS
    },
    Definition {
        mistake: Mistake::SchlickInverted,
        variants: &[|p, _| set_reflectance(p, |cosine, ratio| 1.0 - reflectance(cosine, ratio))],
        ..GLASS
    },
    Definition {
        mistake: Mistake::SchlickMissing,
        applies: |p| p.has_glass() && p.needs_schlick(),
        variants: &[
            |p, _| p.glass = Glass::TotalReflection,
            |p, _| p.glass = Glass::AlwaysRefracts,
        ],
        example: "ch12_zoom",
        ..GLASS
    },
    Definition {
        mistake: Mistake::SchlickFormula,
        variants: &[
            |p, _| set_reflectance(p, |cos, ratio| schlick(root_of_r0(ratio), (1.0 - cos).powi(5))),
            |p, _| {
                set_reflectance(p, |cos, ratio| {
                    schlick(root_of_r0(ratio).powi(2), (1.0 - cos).powi(2))
                })
            },
            |p, _| {
                set_reflectance(p, |cos, ratio| {
                    schlick(root_of_r0(ratio).powi(2), 1.0 - cos.powi(5))
                })
            },
            |p, _| {
                set_reflectance(p, |cos, ratio| {
                    schlick(root_of_r0(ratio).powi(2), 5.0 * (1.0 - cos))
                })
            },
            |p, _| set_reflectance(p, |cos, ratio| schlick(root_of_r0(ratio).powi(2), cos.powi(5))),
        ],
        ..GLASS
    },
    Definition {
        mistake: Mistake::NegativeRadiusLost,
        applies: Program::has_bubble,
        variants: &[|p, _| p.outward = |point, sphere| (point - sphere.center).unit_vector()],
        ..GLASS
    },
    Definition {
        mistake: Mistake::BubbleRadiusPositive,
        applies: Program::has_bubble,
        variants: &[|p, _| p.spheres.iter_mut().for_each(|one| one.radius = one.radius.abs())],
        ..GLASS
    },
];
