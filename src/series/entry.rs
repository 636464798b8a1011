//! One row of the table of steps.

use super::layouts::{Layout, Row};

/// One step of the series.
#[derive(Debug, PartialEq)]
pub struct Entry {
    /// The name of its binary.
    pub name: &'static str,
    /// The chapter that it belongs to.
    pub chapter: Chapter,
    /// Its lesson, in one line.
    pub teaches: &'static str,
    pub(crate) layout: Layout,
    /// What the spheres are made of, if the layout has three in a row.
    pub(crate) row: Option<Row>,
    pub(crate) shading: Shading,
    pub(crate) settings: Settings,
}

impl Entry {
    /// The path of its English page.
    pub fn page(&self) -> String {
        self.chapter.page()
    }

    /// Whether the two draw the same picture, as chapter 05's step and chapter 04's do.
    pub fn looks_like(&self, other: &Entry) -> bool {
        let [ours, theirs] =
            [self, other].map(|step| (step.layout, step.row, step.shading, step.settings));
        ours == theirs
    }

    /// Whether it reproduces a mistake, so that a learner's program should not be like it.
    pub fn is_wrong_on_purpose(&self) -> bool {
        matches!(self.shading, Shading::Diffuse { bounce: Bounce::NormalPlusHemisphere, .. })
    }

    /// The path of its source.
    pub fn source(&self) -> String {
        format!("chapters/{}/{}.rs", self.chapter.folder, self.name)
    }
}

/// One chapter of the series.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chapter {
    /// Its number, which is also its article's.
    pub number: u32,
    /// Its folder under `chapters/`.
    pub folder: &'static str,
}

impl Chapter {
    /// The path of its English page.
    pub fn page(&self) -> String {
        format!("chapters/{}/README.md", self.folder)
    }
}

/// What a step's `main` asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Whether a pixel is the mean of random samples.
    pub is_sampled: bool,
    /// 1 for none.
    pub gamma: f64,
    pub depth: usize,
}

/// What a step's `ray_color` does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shading {
    Gradient,
    Sky,
    Red,
    Normals,
    Diffuse { bounce: Bounce, t_min: f64 },
    Materials(Glass),
}

/// Where a diffuse bounce aims.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bounce {
    InSphere,
    UnitVector,
    NormalPlusHemisphere,
    Hemisphere,
}

/// The three stages of chapter 11's glass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Glass {
    /// Snell's law alone.
    AlwaysRefracts,
    /// Reflects where it cannot refract.
    TotalReflection,
    /// Also reflects a share at every angle.
    Schlick,
}
