//! The files in a project, and which of them have changed.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

/// The search goes outward and stops after this many names, in case it is run in a home folder.
const MOST_NAMES: usize = 20_000;

/// When each file was written, and its length.
#[derive(PartialEq)]
pub struct Stamps(BTreeMap<PathBuf, (SystemTime, u64)>);

/// The files in a folder, outside what builds leave. Hidden ones count if `is_shown` says so.
pub fn files_in(folder: &Path, is_shown: impl Fn(&OsStr) -> bool) -> Vec<PathBuf> {
    let (mut files, mut folders, mut seen) = (Vec::new(), VecDeque::from([folder.to_owned()]), 0);
    while let Some(folder) = folders.pop_front().filter(|_| seen < MOST_NAMES) {
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            seen += 1;
            let (path, name) = (entry.path(), entry.file_name());
            if name.as_encoded_bytes().starts_with(b".") && !is_shown(&name) {
                continue;
            } else if !path.is_dir() {
                files.push(path);
                continue;
            }
            let is_built =
                ["target", "node_modules", "CMakeFiles"].iter().any(|built| name == *built);
            let leads_back = || {
                let [link, here] =
                    [&path, &folder].map(|path| fs::canonicalize(path).unwrap_or_default());
                here.starts_with(link)
            };
            let is_left_out = is_built
                || path.join("CACHEDIR.TAG").exists()
                || (path.is_symlink() && leads_back());
            folders.extend((!is_left_out).then_some(path));
        }
    }
    files
}

/// The way from a folder to a file, where both are given in full.
pub fn relative(file: &Path, folder: &Path) -> PathBuf {
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(file.components().skip(shared)).collect()
}

impl Stamps {
    /// For the files with these extensions or these whole names, outside hidden folders.
    pub fn take(folders: &[PathBuf], endings: &[&str]) -> Stamps {
        let is_wanted = |file: &PathBuf| {
            let mut names = [file.extension(), file.file_name()].into_iter().flatten();
            names.any(|name| endings.iter().any(|wanted| name.eq_ignore_ascii_case(wanted)))
        };
        Stamps::of(
            folders
                .iter()
                .flat_map(|folder| files_in(folder, |_| false))
                .filter(is_wanted)
                .collect(),
        )
    }

    pub fn of(files: Vec<PathBuf>) -> Stamps {
        let stamp = |file: PathBuf| {
            let found = file.metadata().ok().filter(|found| found.is_file())?;
            Some((file, (found.modified().ok()?, found.len())))
        };
        Stamps(files.into_iter().filter_map(stamp).collect())
    }

    /// The file written last, among those that are new or changed since `before`.
    pub fn newest_since(self, before: &Stamps) -> Option<PathBuf> {
        let changed = self.0.into_iter().filter(|(file, stamp)| before.0.get(file) != Some(stamp));
        changed.max_by_key(|(_, stamp)| *stamp).map(|(file, _)| file)
    }
}
