//! Notices which files in a folder have changed.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The search goes outward and stops after this many names, in case it is run in a home folder.
const MOST_NAMES: usize = 20_000;

/// When each file was written, and its length.
#[derive(PartialEq)]
pub struct Stamps(BTreeMap<PathBuf, (SystemTime, u64)>);

impl Stamps {
    /// For the files with these extensions, outside hidden folders and what builds leave.
    pub fn take(folder: &Path, extensions: &[&str]) -> Stamps {
        let (mut files, mut folders, mut seen) =
            (Vec::new(), VecDeque::from([folder.to_owned()]), 0);
        while let Some(folder) = folders.pop_front().filter(|_| seen < MOST_NAMES) {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                seen += 1;
                let (path, name) = (entry.path(), entry.file_name());
                let extension = path.extension().unwrap_or_default();
                if name.as_encoded_bytes().starts_with(b".") {
                    continue;
                } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    let is_built =
                        ["target", "node_modules", "CMakeFiles"].iter().any(|built| name == *built);
                    folders
                        .extend((!is_built && !path.join("CACHEDIR.TAG").exists()).then_some(path));
                } else if extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)) {
                    files.push(path);
                }
            }
        }
        Stamps::of(files)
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
