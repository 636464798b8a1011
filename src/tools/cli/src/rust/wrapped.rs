//! Builds the learner's real program with preludes in its `ray_color` and its `hit` functions.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::call::WRAPPER;
use super::cargo;
use super::driver::source_of;
use super::package::Target;
use super::source::Source;
use crate::copy::ProjectCopy;
use crate::find::Wrapping;
use crate::plan::{TextEdit, wrapper};
use crate::system::process::Stop;

/// Gives what runs it, or `None` if it does not build. A `hit` whose prelude does not compile loses that.
pub fn build(
    program: &Target,
    copy: &ProjectCopy,
    source: &Source,
    wrapping: &mut Wrapping,
    edit: TextEdit,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Option<Command>, Stop> {
    let command = |verb| {
        let mut command = cargo::command(verb, copy, program);
        cargo::allow_lints(command.arg("--release"));
        command
    };
    let mut is_opened = true;
    loop {
        copy.write(files(source, wrapping, edit, is_opened))?;
        let Err(errors) = cargo::build(command("build"), copy, is_cancelled)? else {
            return Ok(Some(command("run")));
        };
        let has_error = |function: usize| {
            let (file, line) = source.body_start(function);
            let mut places = errors.iter().filter_map(|error| error.place.as_ref());
            places.any(|place| place.1 == line && is_same_file(file, &place.0))
        };
        let before = wrapping.preludes.len();
        wrapping.preludes.retain(|prelude| !has_error(prelude.0));
        // Making every item public can make a name ambiguous, so it is also tried without.
        let is_stuck = wrapping.preludes.len() == before && !std::mem::take(&mut is_opened);
        if is_stuck || !wrapping.wraps(wrapping.ray_color) {
            return Ok(None);
        }
    }
}

/// The compiler names a file from its workspace's folder.
fn is_same_file(full: &Path, named: &Path) -> bool {
    full.ends_with(named) || named.file_name() == full.file_name()
}

fn files(
    source: &Source,
    wrapping: &Wrapping,
    edit: TextEdit,
    is_opened: bool,
) -> BTreeMap<PathBuf, Vec<u8>> {
    let crates = wrapping.preludes.iter().map(|prelude| source.crate_of(prelude.0));
    // All share one wrapper. A program can use a library's, but not the other way round.
    let home = crates.clone().rfind(|root| root.name != "crate");
    let home = home.unwrap_or(source.crate_of(wrapping.ray_color));
    let prefix = if home.name == "crate" { "crate".into() } else { format!("::{}", home.name) };
    let preludes = wrapping.preludes.iter().zip(crates).map(|((function, code), root)| {
        let code = code.replace(WRAPPER, &format!("{prefix}::{WRAPPER}"));
        // A library cannot call itself by its own name.
        (*function, code.replace(&format!("::{}::", root.name), "crate::"))
    });
    let mut files = source.with_preludes(&preludes.collect::<Vec<_>>(), is_opened);
    *files.entry(home.file.clone()).or_default() += &format!("\npub mod {WRAPPER};\n");
    let mut files: BTreeMap<PathBuf, Vec<u8>> = files
        .into_iter()
        .map(|(file, text)| (file.clone(), edit(&file, text.into_bytes())))
        .collect();
    files.insert(home.file.with_file_name(format!("{WRAPPER}.rs")), module().into_bytes());
    files
}

fn module() -> String {
    let constant = |(name, ty, value)| format!("const {name}: {ty} = {value};\n");
    let constants: String = wrapper::constants().into_iter().map(constant).collect();
    let shared = ["helpers", "plain"].map(|name| format!("mod {name} {{\n{}}}\n", source_of(name)));
    format!("#![allow(warnings)]\n{}{constants}{}", include_str!("wrapper.txt"), shared.concat())
}
