//! The `ray_color` functions that the engine has a copy of.

use crate::series::{Bounce, Entry, Glass, Shading};

/// What happens at a hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipe {
    /// Chapter 07: the normal as a colour.
    Normals,
    /// Chapters 08 and 09: half the light of one random bounce.
    Diffuse { bounce: Bounce, t_min: f64 },
    /// Chapter 10 on: the material decides.
    Materials(Glass),
}

impl Recipe {
    /// The recipe for a step of the series, if it samples at all.
    pub fn of(step: &Entry) -> Option<Recipe> {
        match step.shading {
            Shading::Normals if step.settings.is_sampled => Some(Recipe::Normals),
            Shading::Diffuse { bounce, t_min } => Some(Recipe::Diffuse { bounce, t_min }),
            Shading::Materials(glass) => Some(Recipe::Materials(glass)),
            _ => None,
        }
    }

    /// Every recipe, with the finished glass ahead of its drafts.
    pub fn all() -> Vec<Recipe> {
        use Bounce::{Hemisphere, InSphere, NormalPlusHemisphere, UnitVector};
        let glasses = [Glass::Schlick, Glass::TotalReflection, Glass::AlwaysRefracts];
        let mut recipes = glasses.map(Recipe::Materials).to_vec();
        for bounce in [InSphere, UnitVector, NormalPlusHemisphere, Hemisphere] {
            recipes.extend([0.001, 0.0].map(|t_min| Recipe::Diffuse { bounce, t_min }));
        }
        recipes.push(Recipe::Normals);
        recipes
    }

    pub fn t_min(self) -> f64 {
        match self {
            Recipe::Normals => 0.0,
            Recipe::Diffuse { t_min, .. } => t_min,
            Recipe::Materials(_) => 0.001,
        }
    }
}
