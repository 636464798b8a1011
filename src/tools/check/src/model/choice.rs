//! What a learner may choose without leaving the book's scene: settings, and an edition.

use super::program::{FULL_DEPTH, Program, Scatter, Shading};
use raysteps::series::editions::{EARLY_HALF_WIDTH, InnerCosine, Variant, ZOOMED_LENS};
use raysteps::series::layouts::{BUBBLE, CENTER, GLASS, GOLD, LEFT, RIGHT};
use raysteps::{Material, Sphere, reflectance};

/// One thing that a learner is free to choose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Scatter(Scatter),
    Acne(Option<Acne>),
    Depth(usize),
    /// A power, or `None` for the sRGB curve.
    Gamma(Option<f64>),
    /// Multiplying by 255 where the book has 256.
    ScaleTo255,
    /// A viewer's colour management adds a level to a screenshot.
    ViewerOffset,
    /// Whether chapter 01's green rises, and its blue.
    Gradient(bool, f64),
    /// The early printings' viewport.
    FixedWidth,
    /// The first two editions turn the normal only in glass.
    OutwardNormals,
    /// The 4th edition's lens, which it puts on chapter 12's camera.
    FourthLens,
    /// The final scene with its three large spheres alone.
    NoSmallSpheres,
    Edition(Variant),
}

/// The details of a program that change the look of its acne.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Acne {
    pub counts_zero: bool,
    pub turns_normals: bool,
    pub is_single_precision: bool,
}

impl Acne {
    /// Each edition's hit test in `f64` and in `f32`, the articles' first.
    pub fn all() -> impl Iterator<Item = Acne> + Clone {
        let hit_tests = [(true, true), (false, true), (false, false)].into_iter();
        hit_tests.flat_map(|(counts_zero, turns_normals)| {
            [false, true].map(|is_single_precision| Acne {
                counts_zero,
                turns_normals,
                is_single_precision,
            })
        })
    }
}

impl Choice {
    /// The ways of encoding light, the commonest first.
    pub const GAMMAS: [Option<f64>; 4] = [Some(2.0), Some(1.0), Some(2.2), None];
    /// The depths that are tried. Any other looks like one of the last few.
    pub const DEPTHS: [usize; 9] = [2, 3, 4, 5, 6, 8, 10, 20, FULL_DEPTH];

    pub fn apply(self, program: &mut Program) {
        match self {
            Choice::Scatter(rule) => program.scatter = rule,
            Choice::Acne(None) => program.t_min = 0.001,
            Choice::Acne(Some(acne)) => {
                program.t_min = if acne.counts_zero { 0.0 } else { f64::MIN_POSITIVE };
                program.turns_normals = acne.turns_normals;
                program.is_single_precision = acne.is_single_precision;
            }
            Choice::Depth(depth) => program.depth = depth,
            Choice::Gamma(power) => {
                (program.tone.gamma, program.tone.is_srgb) =
                    (power.unwrap_or(2.2), power.is_none());
            }
            Choice::ScaleTo255 => program.tone.full_scale = 255.0,
            Choice::ViewerOffset => program.tone.offset = 1.0,
            Choice::Gradient(green_rises, blue) => {
                program.shading = Shading::Gradient { green_rises, blue: [blue, 0.0, 0.0] };
            }
            Choice::FixedWidth => {
                program.camera.set_tangent(EARLY_HALF_WIDTH / program.camera.aspect)
            }
            Choice::OutwardNormals => program.turns_normals = false,
            Choice::NoSmallSpheres => program.has_small_spheres = false,
            Choice::FourthLens => {
                let (angle, focus_distance) = ZOOMED_LENS;
                let lens = &mut program.camera.viewpoint;
                lens.lens_radius = focus_distance * libm::tan(angle.to_radians() / 2.0);
                lens.focus_distance = focus_distance;
            }
            Choice::Edition(variant) => vary_row(program, variant),
        }
    }

    /// Whether the two set the same thing, so that a program has only one of them.
    pub fn excludes(self, other: Choice) -> bool {
        use std::mem::discriminant;
        match (self, other) {
            (Choice::Edition(ours), Choice::Edition(theirs)) => {
                discriminant(&ours) == discriminant(&theirs)
            }
            _ => discriminant(&self) == discriminant(&other),
        }
    }
}

fn vary_row(program: &mut Program, variant: Variant) {
    let spheres = &mut program.spheres;
    match variant {
        Variant::Center(material) => spheres[CENTER].material = material,
        Variant::CenterAt(z) => spheres[CENTER].center.z = z,
        Variant::Left(material, bubble) => {
            spheres.truncate(BUBBLE);
            spheres[LEFT].material = material;
            let center = spheres[LEFT].center;
            spheres.extend(bubble.map(|radius| Sphere::new(center, -radius).made_of(GLASS)));
        }
        Variant::GoldFuzz(fuzz) => spheres[RIGHT].material = Material::metal(GOLD, fuzz),
        Variant::UnitFuzz => program.fuzz_is_unit = true,
        Variant::Glass(glass, inner_cosine) => {
            program.glass = glass;
            program.reflectance = match inner_cosine {
                InnerCosine::AsItIs => reflectance,
                InnerCosine::Scaled => |cos, ratio: f64| reflectance(cos * ratio.max(1.0), ratio),
                InnerCosine::Outer => |cos, ratio: f64| {
                    reflectance((1.0 - ratio.max(1.0).powi(2) * (1.0 - cos * cos)).sqrt(), ratio)
                },
            };
        }
    }
}
