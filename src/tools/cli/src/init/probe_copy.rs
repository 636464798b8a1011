//! The copy of `raysteps-probe` that goes into a learner's project.
//!
//! A copy needs no registry and no network, builds in seconds, and works in their CI as it is.

use raysteps_probe::SOURCES;

/// Each file's path in the folder, and its text, for a package and a library of these names.
pub fn files(package: &str, library: &str) -> impl Iterator<Item = (String, String)> {
    let manifest = format!(
        "# `raysteps init` writes this folder anew. Commit it, and make your changes elsewhere.\n\
         [package]\nname = \"{package}\"\nversion = \"{}\"\nedition = \"2024\"\n\
         license = \"MIT\"\npublish = false\n\n\
         [lib]\nname = \"{library}\"\ntest = false\ndoctest = false\n",
        env!("CARGO_PKG_VERSION"),
    );
    let sources = SOURCES.iter().map(|(path, text)| (format!("src/{path}"), text.to_string()));
    sources.chain([
        ("Cargo.toml".into(), manifest),
        ("rustfmt.toml".into(), "disable_all_formatting = true\n".into()),
    ])
}
