//! Asks Cargo and rustc which `cfg` options are set in a plain `cargo build`. Neither writes a file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use cargo_metadata::DependencyKind;

use crate::rust::metadata;

/// The options of a package and of those that it uses by path, as rustc prints them: `unix`,
/// `feature="fast"`.
pub struct Options {
    of_target: Vec<String>,
    /// The features that are on, by the package's folder.
    features: BTreeMap<PathBuf, BTreeSet<String>>,
}

impl Options {
    pub fn ask(folder: &Path) -> Options {
        let flags = env::var("RUSTFLAGS").unwrap_or_default();
        let mut rustc = Command::new("rustc");
        rustc.args(flags.split_whitespace()).args(["--print", "cfg"]).current_dir(folder);
        // If it cannot be run, the build that follows will say why.
        let said = rustc.output().map(|output| output.stdout).unwrap_or_default();
        let of_target = String::from_utf8_lossy(&said).lines().map(String::from).collect();
        let mut options = Options { of_target, features: BTreeMap::new() };
        options.turn_on(folder, vec!["default".into()]);
        options
    }

    /// Whether this option is set for the crate whose top file is `root`.
    pub fn is_set(&self, option: &str, root: &Path) -> bool {
        let Some(feature) = option.strip_prefix("feature=") else {
            return self.of_target.iter().any(|set| set == option);
        };
        let of_package = real(root).ancestors().find_map(|folder| self.features.get(folder));
        of_package.is_some_and(|on| on.contains(feature.trim_matches('"')))
    }

    /// Turns on these features of the package in `folder`, and all that they turn on.
    fn turn_on(&mut self, folder: &Path, mut wanted: Vec<String>) {
        let folder = real(folder);
        if self.features.get(&folder).is_some_and(|on| wanted.iter().all(|it| on.contains(it))) {
            return;
        }
        let Ok(metadata) = metadata::ask(&folder) else { return };
        let Some(package) = metadata::package_in(&metadata, &folder) else { return };
        let on = self.features.entry(folder.clone()).or_default();
        while let Some(feature) = wanted.pop() {
            if on.insert(feature.clone()) {
                wanted.extend(package.features.get(&feature).into_iter().flatten().cloned());
                // `rand/std` also turns on `rand`, if that is optional.
                wanted.extend(feature.split_once('/').map(|(name, _)| name.to_owned()));
            }
        }
        let on = on.clone();
        for used in package.dependencies.iter().filter(|used| used.kind == DependencyKind::Normal) {
            let Some(path) = &used.path else { continue };
            let name = used.rename.as_ref().unwrap_or(&used.name);
            let passed_on = on.iter().filter_map(|feature| {
                let (owner, feature) = feature.split_once('/')?;
                (owner.trim_end_matches('?') == name).then(|| feature.to_owned())
            });
            let named = used.features.iter().cloned();
            let default = used.uses_default_features.then(|| "default".into());
            self.turn_on(path.as_ref(), passed_on.chain(named).chain(default).collect());
        }
    }
}

fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}
