//! One row of the table of steps.

use super::layouts::{Layout, Row};
use crate::language::Language;
use crate::section::{self, Section};

/// One step of the series.
#[derive(Debug, PartialEq)]
pub struct Entry {
    /// The name of its binary.
    pub name: &'static str,
    /// The chapter that it belongs to.
    pub chapter: Chapter,
    /// Its lesson, in one line.
    pub teaches: &'static str,
    pub(crate) teaches_in_chinese: &'static str,
    /// The part of its page that explains it.
    #[doc(hidden)]
    pub section: Section,
    /// Where its spheres and its camera are.
    #[doc(hidden)]
    pub layout: Layout,
    /// What the spheres are made of, if the layout has three in a row.
    #[doc(hidden)]
    pub row: Option<Row>,
    /// What its `ray_color` does.
    #[doc(hidden)]
    pub shading: Shading,
    /// What its `main` asks for.
    #[doc(hidden)]
    pub settings: Settings,
}

impl Entry {
    /// The path of its English page.
    pub fn page(&self) -> String {
        self.chapter.page()
    }

    /// Its lesson in one line, in this language.
    pub fn lesson(&self, language: Language) -> &'static str {
        language.pick(self.teaches, self.teaches_in_chinese)
    }

    /// What its run ends by saying, where two steps are easily taken for each other.
    #[cfg(feature = "steps")]
    pub(crate) fn note(&self, language: Language) -> Option<&'static str> {
        match self.shading {
            Shading::Diffuse { bounce: Bounce::NormalPlusHemisphere, .. } => Some(language.pick(
                "This keeps article 09's extra normal; ch09_hemisphere corrects it.",
                "这一步保留了文章 09 多加的法线；ch09_hemisphere 是修正后的版本。",
            )),
            Shading::Diffuse { bounce: Bounce::Hemisphere, .. } => Some(language.pick(
                "For article 09's own, darker picture, run ch09_hemisphere_as_published.",
                "想看文章 09 里那张更暗的图，请运行 ch09_hemisphere_as_published。",
            )),
            _ => None,
        }
    }

    /// Whether the two draw the same picture, as chapter 05's step and chapter 04's do.
    pub fn looks_like(&self, other: &Entry) -> bool {
        let [ours, theirs] =
            [self, other].map(|step| (step.layout, step.row, step.shading, step.settings));
        ours == theirs && (self.is_of_first_book() || self == other)
    }

    /// Whether it is one of chapters 01 to 14, whose pictures the checker can judge.
    pub fn is_of_first_book(&self) -> bool {
        self.layout != Layout::Later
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
    /// Its number, which up to 14 is also its article's.
    pub number: u32,
    /// Its folder under `chapters/`.
    pub folder: &'static str,
}

impl Chapter {
    /// The path of its English page.
    pub fn page(&self) -> String {
        self.page_in(Language::English)
    }

    /// The path of its page in this language.
    pub fn page_in(&self, language: Language) -> String {
        section::page(self.folder, language)
    }
}

/// What a step's `main` asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Whether a pixel is the mean of random samples.
    pub is_sampled: bool,
    /// 1 for none.
    pub gamma: f64,
    /// The default of `--depth`.
    pub depth: usize,
}

/// What a step's `ray_color` does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shading {
    /// Colours by the pixel's place.
    Gradient,
    /// Gives the sky alone.
    Sky,
    /// Paints a hit red.
    Red,
    /// Shows the normal as a colour.
    Normals,
    /// Bounces at random, and keeps half the light.
    Diffuse {
        /// Where it aims.
        bounce: Bounce,
        /// Nearer hits are ignored.
        t_min: f64,
    },
    /// Lets the material decide.
    Materials(Glass),
}

/// Where a diffuse bounce aims.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bounce {
    /// The normal plus a point in the unit ball.
    InSphere,
    /// The normal plus a unit vector.
    UnitVector,
    /// The normal plus a point in the half ball, as in article 09.
    NormalPlusHemisphere,
    /// A point in the half ball.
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
