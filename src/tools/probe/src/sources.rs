//! This crate's own source, which the `raysteps` command writes into a project or a driver.

macro_rules! sources {
    ($($file:literal,)*) => { &[$(($file, include_str!($file)),)*] };
}

/// Each file's path under `src/`, and its text.
pub const SOURCES: &[(&str, &str)] = sources![
    "language/mod.rs",
    "lib.rs",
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
    "section/mod.rs",
    "sources.rs",
];

/// The text of the file at this path under `src/`.
pub fn source(path: &str) -> &'static str {
    SOURCES.iter().find(|file| file.0 == path).expect("it is one of the files above").1
}

#[test]
fn every_module_that_is_declared_is_listed() {
    let mut declared = vec!["lib.rs".to_owned()];
    for (path, text) in SOURCES {
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let names = text.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
        declared.extend(
            names
                .filter(|name| name.chars().all(|c| c.is_alphabetic() || c == '_'))
                .map(|name| format!("{folder}{name}.rs")),
        );
    }
    let mut listed: Vec<_> = SOURCES.iter().map(|file| file.0.replace("/mod.rs", ".rs")).collect();
    listed.sort();
    declared.sort();
    assert_eq!(listed, declared);
}
