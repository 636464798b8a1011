//! The copy of `raysteps::probe` that goes into a learner's project.
//!
//! A copy needs no registry and no network, builds in seconds, and works in their CI as it is.

const MANIFEST: &str = concat!(
    "# `raysteps init` writes this folder anew. Commit it, and make your changes elsewhere.\n",
    "[package]\nname = \"NAME\"\nversion = \"",
    env!("CARGO_PKG_VERSION"),
    "\"\nedition = \"2024\"\nlicense = \"MIT\"\npublish = false\n\n",
    "[lib]\nname = \"raysteps\"\ntest = false\ndoctest = false\n"
);

const LIBRARY: &str = "\
//! The function tests of raysteps.
#![allow(dead_code)]

mod language;
pub mod probe;
mod section;

pub use language::{Language, spoken as spoken_language};
";

macro_rules! with_sources {
    ($($file:literal,)*) => {
        &[
            ("rustfmt.toml", "disable_all_formatting = true\n"),
            ("src/lib.rs", LIBRARY),
            ("src/language/mod.rs", include_str!("../../../../language/mod.rs")),
            ("src/section/mod.rs", include_str!("../../../../section/mod.rs")),
            $((concat!("src/", $file), include_str!(concat!("../../../probe/src/", $file))),)*
        ]
    };
}

/// Each file's path in the folder, and its text, for a package of this name.
pub fn files(package: &str) -> impl Iterator<Item = (&'static str, String)> {
    let manifest = ("Cargo.toml", MANIFEST.replace("NAME", package));
    SOURCES.iter().map(|(path, text)| (*path, text.to_string())).chain([manifest])
}

const SOURCES: &[(&str, &str)] = with_sources![
    "probe/bench.rs",
    "probe/cases/camera.rs",
    "probe/cases/color.rs",
    "probe/cases/diffuse.rs",
    "probe/cases/glass.rs",
    "probe/cases/hits.rs",
    "probe/cases/lens.rs",
    "probe/cases/lists.rs",
    "probe/cases/lobes.rs",
    "probe/cases/materials.rs",
    "probe/cases/mod.rs",
    "probe/cases/optics.rs",
    "probe/cases/pixels.rs",
    "probe/cases/ray_color.rs",
    "probe/cases/records.rs",
    "probe/cases/roulette.rs",
    "probe/cases/shapes.rs",
    "probe/cases/sky.rs",
    "probe/cases/vectors.rs",
    "probe/cases/views.rs",
    "probe/death.rs",
    "probe/design.rs",
    "probe/function.rs",
    "probe/helpers.rs",
    "probe/isolation.rs",
    "probe/methods.rs",
    "probe/mod.rs",
    "probe/outline.rs",
    "probe/plain.rs",
    "probe/report.rs",
    "probe/runner.rs",
    "probe/statistics.rs",
    "probe/suite.rs",
    "probe/suspects.rs",
    "probe/symptom.rs",
    "probe/triple.rs",
    "probe/wire.rs",
];
