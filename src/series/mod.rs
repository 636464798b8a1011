//! The one list of steps. The tool reads it, and tests hold everything else to it.

use crate::fast::Bounce::{self, Hemisphere, InSphere, NormalPlusHemisphere, UnitVector};
use crate::fast::Glass::{AlwaysRefracts, Schlick, TotalReflection};
use crate::fast::Recipe::{self, Materials, Normals};

/// One step of the series.
#[derive(Debug)]
pub struct Entry {
    /// The name of its binary.
    pub name: &'static str,
    /// Its folder under `chapters/`.
    pub folder: &'static str,
    /// Its lesson, in one line.
    pub teaches: &'static str,
    /// What `--fast` expects its `ray_color` to do, if it samples at all.
    pub(crate) recipe: Option<Recipe>,
}

impl Entry {
    /// The path of its English page.
    pub fn page(&self) -> String {
        format!("chapters/{}/README.md", self.folder)
    }

    /// The path of its source.
    pub fn source(&self) -> String {
        format!("chapters/{}/{}.rs", self.folder, self.name)
    }
}

/// The step with this name.
pub fn find(name: &str) -> Option<&'static Entry> {
    STEPS.iter().find(|step| step.name == name)
}

const fn diffuse(bounce: Bounce, t_min: f64) -> Recipe {
    Recipe::Diffuse { bounce, t_min }
}

/// Every step, in reading order.
pub const STEPS: &[Entry] = &[
    Entry {
        name: "ch01_gradient",
        folder: "01-first-picture",
        teaches: "A picture is a grid of colours, and PPM writes it as text.",
        recipe: None,
    },
    Entry {
        name: "ch02_sky",
        folder: "02-rays-and-sky",
        teaches: "A ray through each pixel, coloured by how far up it points.",
        recipe: None,
    },
    Entry {
        name: "ch03_sphere",
        folder: "03-sphere",
        teaches: "A ray hits a sphere when a quadratic has a root.",
        recipe: None,
    },
    Entry {
        name: "ch04_normals",
        folder: "04-normals",
        teaches: "The nearer root gives the hit point and its normal.",
        recipe: None,
    },
    Entry {
        name: "ch05_half_b",
        folder: "05-half-b",
        teaches: "The same quadratic with its factors of 2 cancelled.",
        recipe: None,
    },
    Entry {
        name: "ch06_world",
        folder: "06-world",
        teaches: "Many objects behind one `hit` call; the nearest wins.",
        recipe: None,
    },
    Entry {
        name: "ch07_antialiasing",
        folder: "07-antialiasing",
        teaches: "Many random rays a pixel smooth the edges.",
        recipe: Some(Normals),
    },
    Entry {
        name: "ch08_diffuse",
        folder: "08-diffuse",
        teaches: "A matte surface bounces a ray at random and keeps half the light.",
        recipe: Some(diffuse(InSphere, 0.0)),
    },
    Entry {
        name: "ch08_gamma",
        folder: "08-diffuse",
        teaches: "Gamma 2: store the square root, because the screen squares it.",
        recipe: Some(diffuse(InSphere, 0.0)),
    },
    Entry {
        name: "ch09_acne_fix",
        folder: "09-ideal-scattering",
        teaches: "Ignore hits nearer than 0.001, so a ray cannot hit its own start.",
        recipe: Some(diffuse(InSphere, 0.001)),
    },
    Entry {
        name: "ch09_unit_vector",
        folder: "09-ideal-scattering",
        teaches: "Normal plus a unit vector gives true Lambertian scattering.",
        recipe: Some(diffuse(UnitVector, 0.001)),
    },
    Entry {
        name: "ch09_hemisphere_as_published",
        folder: "09-ideal-scattering",
        teaches: "Article 09's hemisphere, with the extra normal that blackens its shadow.",
        recipe: Some(diffuse(NormalPlusHemisphere, 0.001)),
    },
    Entry {
        name: "ch09_hemisphere",
        folder: "09-ideal-scattering",
        teaches: "Every direction above the surface equally likely: no normal is added.",
        recipe: Some(diffuse(Hemisphere, 0.001)),
    },
    Entry {
        name: "ch10_metal",
        folder: "10-metal",
        teaches: "Materials decide the bounce, and metal mirrors it.",
        recipe: Some(Materials(Schlick)),
    },
    Entry {
        name: "ch10_fuzz",
        folder: "10-metal",
        teaches: "A random nudge to the mirrored ray gives brushed metal.",
        recipe: Some(Materials(Schlick)),
    },
    Entry {
        name: "ch11_refraction",
        folder: "11-glass",
        teaches: "Glass bends a ray by Snell's law.",
        recipe: Some(Materials(AlwaysRefracts)),
    },
    Entry {
        name: "ch11_total_reflection",
        folder: "11-glass",
        teaches: "Past the critical angle, glass reflects instead.",
        recipe: Some(Materials(TotalReflection)),
    },
    Entry {
        name: "ch11_hollow_glass",
        folder: "11-glass",
        teaches: "Schlick's partial reflection, and a bubble from a negative radius.",
        recipe: Some(Materials(Schlick)),
    },
    Entry {
        name: "ch12_wide_view",
        folder: "12-camera",
        teaches: "The field of view sets the size of the viewport.",
        recipe: Some(Materials(Schlick)),
    },
    Entry {
        name: "ch12_distant_view",
        folder: "12-camera",
        teaches: "A camera that stands anywhere and looks at a point.",
        recipe: Some(Materials(Schlick)),
    },
    Entry {
        name: "ch12_zoom",
        folder: "12-camera",
        teaches: "Zooming in is narrowing the field of view.",
        recipe: Some(Materials(Schlick)),
    },
    Entry {
        name: "ch13_defocus",
        folder: "13-defocus",
        teaches: "Rays from all over a lens blur what is out of focus.",
        recipe: Some(Materials(Schlick)),
    },
    Entry {
        name: "ch14_final_scene",
        folder: "14-final-scene",
        teaches: "Hundreds of random spheres, found quickly through a hierarchy of boxes.",
        recipe: Some(Materials(Schlick)),
    },
];
