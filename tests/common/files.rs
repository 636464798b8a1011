//! Places in the checkout, and folders to work in.

use std::fs;
use std::path::{Path, PathBuf};

use crate::programs::build_folder;

/// A path from the top of the checkout.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join(relative)
}

/// A path in `target/tmp/`.
pub(crate) fn temporary(relative: &str) -> PathBuf {
    build_folder().with_file_name("tmp").join(relative)
}

/// An empty folder for one test.
pub fn scratch(name: &str) -> PathBuf {
    let folder = temporary(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The names in a folder, sorted.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The Rust files in and under a folder.
pub fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let inside = |place: PathBuf| if place.is_dir() { rust_files(&place) } else { vec![place] };
    let files = names_in(folder).into_iter().flat_map(|name| inside(folder.join(name)));
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The reader's own steps: the programs that Cargo finds in `src/bin/`.
pub fn own_steps() -> Vec<String> {
    let folder = path("src/bin");
    let names = if folder.exists() { names_in(&folder) } else { Vec::new() };
    let step = |name: String| match name.strip_suffix(".rs") {
        _ if name.starts_with('.') => None,
        Some(stem) => Some(stem.to_owned()),
        None => folder.join(&name).join("main.rs").exists().then_some(name),
    };
    names.into_iter().filter_map(step).collect()
}
