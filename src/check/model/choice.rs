//! Changes that leave a program correct.

use super::program::{FULL_DEPTH, Program, Scatter};
use crate::series::Glass;
use crate::series::editions::{InnerCosine, Variant};
use crate::series::layouts::{BUBBLE, CENTER, GLASS, GOLD, LEFT, RIGHT};
use crate::{Material, Sphere, reflectance};

/// One thing that a learner is free to choose.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Scatter(Scatter),
    Depth(usize),
    Gamma(f64),
    Srgb,
    /// Multiplying by 255 where the book has 256.
    ScaleTo255,
    Edition(Variant),
}

impl Choice {
    /// The ways of encoding light, the commonest first.
    pub const GAMMAS: [Choice; 4] =
        [Choice::Gamma(2.0), Choice::Gamma(1.0), Choice::Gamma(2.2), Choice::Srgb];

    /// What any scene with materials may vary. Depths between the last few look alike.
    pub fn of_bounces() -> impl Iterator<Item = Choice> {
        let depths = [1, 2, 3, 4, 5, 6, 7, 8, 10, 15, FULL_DEPTH].map(Choice::Depth);
        Scatter::ALL.map(Choice::Scatter).into_iter().chain(depths)
    }

    pub fn apply(self, program: &mut Program) {
        match self {
            Choice::Scatter(rule) => program.scatter = rule,
            Choice::Depth(depth) => program.depth = depth,
            Choice::Gamma(gamma) => (program.tone.gamma, program.tone.is_srgb) = (gamma, false),
            Choice::Srgb => (program.tone.gamma, program.tone.is_srgb) = (2.2, true),
            Choice::ScaleTo255 => program.tone.full_scale = 255.0,
            Choice::Edition(variant) => vary_row(program, variant),
        }
    }
}

fn vary_row(program: &mut Program, variant: Variant) {
    let spheres = &mut program.spheres;
    match variant {
        Variant::Center(material) => spheres[CENTER].material = material,
        Variant::CenterAt(z) => spheres[CENTER].center.z = z,
        Variant::Left(material) => {
            spheres.truncate(BUBBLE);
            spheres[LEFT].material = material;
        }
        Variant::Bubble(radius) => {
            spheres.truncate(BUBBLE);
            spheres[LEFT].material = GLASS;
            spheres.push(Sphere::new(spheres[LEFT].center, -radius).made_of(GLASS));
        }
        Variant::GoldFuzz(fuzz) => spheres[RIGHT].material = Material::metal(GOLD, fuzz),
        Variant::OtherFuzzShape => program.fuzz_is_unit = !program.fuzz_is_unit,
        Variant::UnfinishedGlass(glass) => program.glass = glass,
        Variant::Schlick(inner_cosine) => {
            program.glass = Glass::Schlick;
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
