//! Asks Cargo about a package. That writes no file, not even `Cargo.lock`.

use std::fs;
use std::path::Path;

use cargo_metadata::{Error, Metadata, MetadataCommand, Package};
use raysteps::runner::failure::{Failure, explained};
use raysteps::say;

/// The workspace that this folder is in, without its dependencies.
pub fn ask(folder: &Path) -> Result<Metadata, Failure> {
    let mut command = MetadataCommand::new();
    // The learner's own Cargo, and not one that may have started this tool.
    command.cargo_path("cargo").current_dir(folder).env("CARGO_TERM_COLOR", "never");
    command.no_deps().exec().map_err(|error| match error {
        Error::Io(error) => {
            Failure::Usage(say!("cannot run cargo: {}", "无法运行 cargo：{}", explained(&error)))
        }
        other => {
            let said = if let Error::CargoMetadata { stderr } = other {
                stderr
            } else {
                other.to_string()
            };
            let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
            Failure::Run(say!(
                "cargo cannot read Cargo.toml: {said}",
                "cargo 读不懂 Cargo.toml：{said}"
            ))
        }
    })
}

/// The package whose manifest is in this folder.
pub fn package_in<'a>(metadata: &'a Metadata, folder: &Path) -> Option<&'a Package> {
    let manifest = fs::canonicalize(folder.join("Cargo.toml")).ok();
    metadata
        .packages
        .iter()
        .find(|package| fs::canonicalize(&package.manifest_path).ok() == manifest)
}
