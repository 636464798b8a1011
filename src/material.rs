//! What a surface is made of (chapter 10 on). `src/scatter.rs` has what each does to a ray.

use crate::vec3::Color;

/// What a surface is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Material {
    /// A matte surface, like chalk.
    Lambertian {
        /// The share of each channel that survives a bounce.
        albedo: Color,
    },
    /// A mirror, polished or brushed.
    Metal {
        /// The share of each channel that survives a bounce.
        albedo: Color,
        /// How blurred reflections are: 0 is polished, and anything over 1 counts as 1.
        fuzz: f64,
    },
    /// A clear material; the articles call it `Dielectric`.
    Glass {
        /// The refractive index: 1 bends nothing, window glass has 1.5.
        index: f64,
    },
}

impl Material {
    /// The matte grey of chapters 08 and 09, for shapes that name no material.
    pub(crate) const GREY: Material = Material::lambertian(Color::new(0.5, 0.5, 0.5));

    /// A matte surface of this colour.
    pub const fn lambertian(albedo: Color) -> Material {
        Material::Lambertian { albedo }
    }

    /// A mirror of this colour, blurred by `fuzz`.
    pub const fn metal(albedo: Color, fuzz: f64) -> Material {
        Material::Metal { albedo, fuzz }
    }

    /// A clear material with this refractive index.
    pub const fn glass(index: f64) -> Material {
        Material::Glass { index }
    }
}
