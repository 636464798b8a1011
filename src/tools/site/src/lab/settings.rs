//! Where the dials stand, and where each step has them.

use raysteps::Material;
use raysteps::frame::DEFAULT_SAMPLES;
use raysteps::series::layouts::Row;
use raysteps::series::{Bounce, Entry, Shading};

/// The share that `ray_color` keeps in chapters 08 and 09.
pub const STEPS_ALBEDO: f64 = 0.5;

// The values of `rule`.
pub const IN_SPHERE: f64 = 0.0;
pub const UNIT_VECTOR: f64 = 1.0;
pub const HEMISPHERE: f64 = 2.0;

/// The chapter's steps that differ in their scene, so that one dial must switch among them.
pub fn stages(chapter: u32) -> &'static [&'static str] {
    match chapter {
        11 => &["ch11_refraction", "ch11_total_reflection", "ch11_hollow_glass"],
        12 => &["ch12_wide_view", "ch12_zoom"],
        _ => &[],
    }
}

/// Every dial of every chapter. All are numbers, as they are in the page's address.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    pub samples: f64,
    pub depth: f64,
    pub gamma: f64,
    pub albedo: f64,
    pub t_min: f64,
    pub rule: f64,
    /// 1 if the normal is added to the rule's point, and 0 if not.
    pub normal: f64,
    pub left_fuzz: f64,
    pub right_fuzz: f64,
    pub index: f64,
    pub fov: f64,
    pub aperture: f64,
    pub focus: f64,
    /// Which of its chapter's [`stages`] it is.
    pub stage: f64,
}

impl Settings {
    pub fn of(step: &Entry) -> Settings {
        let (bounce, t_min) = match step.shading {
            Shading::Diffuse { bounce, t_min } => (bounce, t_min),
            Shading::Materials(_) => (Bounce::UnitVector, 0.001),
            _ => (Bounce::UnitVector, 0.0),
        };
        let (row, view) = (step.row.unwrap_or(Row::MIRRORS), step.layout.viewpoint());
        let stages = stages(step.chapter.number);
        Settings {
            samples: DEFAULT_SAMPLES.into(),
            depth: step.settings.depth as f64,
            gamma: step.settings.gamma,
            albedo: STEPS_ALBEDO,
            t_min,
            rule: match bounce {
                Bounce::InSphere => IN_SPHERE,
                Bounce::UnitVector => UNIT_VECTOR,
                Bounce::NormalPlusHemisphere | Bounce::Hemisphere => HEMISPHERE,
            },
            normal: f64::from(bounce != Bounce::Hemisphere),
            left_fuzz: if let Material::Metal { fuzz, .. } = row.left { fuzz } else { 0.0 },
            right_fuzz: row.gold_fuzz,
            index: if let Material::Glass { index } = row.left { index } else { 1.0 },
            fov: view.vertical_fov,
            aperture: 2.0 * view.lens_radius,
            focus: view.focus_distance,
            stage: stages
                .iter()
                .position(|name| *name == step.name)
                .unwrap_or(stages.len().saturating_sub(1)) as f64,
        }
    }
}
