//! The parts of the chapters that a report can point to.

/// A chapter's folder, and a heading on its page.
#[derive(Clone, Copy)]
pub struct Section(pub &'static str, pub &'static str);

pub const GRADIENT: Section = Section("01-first-picture", "A gradient");
pub const SKY: Section = Section("02-rays-and-sky", "The sky");
pub const HIT_OR_MISS: Section = Section("03-sphere", "Hit or miss");
pub const NORMALS: Section = Section("04-normals", "Normals as colours");
pub const WORLD: Section = Section("06-world", "The nearest hit");
pub const SAMPLES: Section = Section("07-antialiasing", "Many rays a pixel");
pub const BOUNCE: Section = Section("08-diffuse", "A random bounce");
pub const GAMMA: Section = Section("08-diffuse", "Gamma 2");
pub const ACNE: Section = Section("09-ideal-scattering", "Curing acne");
pub const UNIT: Section = Section("09-ideal-scattering", "A unit vector");
pub const HEMISPHERE: Section = Section("09-ideal-scattering", "The hemisphere, corrected");
pub const MIRROR: Section = Section("10-metal", "A mirror");
pub const FUZZ: Section = Section("10-metal", "Fuzz");
pub const REFRACTION: Section = Section("11-glass", "Refraction");
pub const TOTAL_REFLECTION: Section = Section("11-glass", "Total reflection");
pub const SCHLICK: Section = Section("11-glass", "Hollow glass");
pub const LOOK_AT: Section = Section("12-camera", "Looking from anywhere");
pub const LENS: Section = Section("13-defocus", "A lens");
pub const FINAL: Section = Section("14-final-scene", "Hundreds of spheres");
