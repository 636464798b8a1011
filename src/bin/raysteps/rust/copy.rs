//! The copy of a project that the driver is built in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use raysteps::internal::Failure;

use super::package::{Package, TESTS_FOLDER};
use crate::project::files::files_in;

/// A larger file is a picture or a film that the program has made, and not a part of it.
const MOST_BYTES: u64 = 4 << 20;

pub struct Copy {
    /// The nearest folder that holds all that is copied, and what stands for it.
    original: PathBuf,
    folder: PathBuf,
    files: Vec<PathBuf>,
    /// Two rounds at once would write over each other.
    _turn: fs::File,
}

impl Copy {
    /// Waits for its turn, and writes nothing yet.
    pub fn new(package: &Package) -> Result<Copy, Failure> {
        let holds_all =
            |outer: &&Path| package.folders.iter().all(|folder| folder.starts_with(outer));
        let original =
            package.folder.ancestors().find(holds_all).unwrap_or(&package.folder).to_owned();
        let mut files: Vec<PathBuf> = package
            .folders
            .iter()
            .flat_map(|folder| files_in(folder, |name| name == TESTS_FOLDER))
            .collect();
        let is_source = |file: &PathBuf| {
            let is_small =
                file.metadata().is_ok_and(|found| found.is_file() && found.len() <= MOST_BYTES);
            is_small
                && file.extension().is_none_or(|extension| extension != "ppm")
                && !file.starts_with(&package.workshop)
        };
        files.retain(is_source);
        let folder = package.place_for_copy();
        let take_turn = || {
            fs::create_dir_all(&folder)?;
            let turn = fs::File::create(package.workshop.join("lock"))?;
            turn.lock().map(|()| turn)
        };
        let _turn = take_turn().map_err(|error| writing(&folder, error))?;
        Ok(Copy { original, folder, files, _turn })
    }

    /// Where one of the learner's files or folders is in the copy.
    pub fn of(&self, path: &Path) -> Option<PathBuf> {
        Some(self.folder.join(path.strip_prefix(&self.original).ok()?))
    }

    /// Makes it the same as the project, but for these texts. What is the same already is left
    /// alone, so that Cargo does not build it again.
    pub fn write(&self, changed: BTreeMap<PathBuf, String>) -> Result<(), Failure> {
        let theirs =
            self.files.iter().filter_map(|file| Some((file.clone(), fs::read(file).ok()?)));
        let all = theirs.chain(changed.into_iter().map(|(file, text)| (file, text.into_bytes())));
        // A path with `..` in it may lead out of the copy, and back to their own files.
        let is_plain =
            |file: &PathBuf| file.components().all(|part| part != std::path::Component::ParentDir);
        let wanted: BTreeMap<_, _> = all
            .filter_map(|(file, bytes)| Some((self.of(&file).filter(is_plain)?, bytes)))
            .collect();
        for file in files_in(&self.folder, |_| true) {
            // Without a lock file, every round would ask the registry again.
            if !wanted.contains_key(&file) && !file.ends_with("Cargo.lock") {
                fs::remove_file(&file).map_err(|error| writing(&file, error))?;
            }
        }
        for (file, bytes) in
            wanted.iter().filter(|(file, bytes)| fs::read(file).ok().as_ref() != Some(bytes))
        {
            let written =
                fs::create_dir_all(file.with_file_name("")).and_then(|()| fs::write(file, bytes));
            written.map_err(|error| writing(file, error))?;
        }
        Ok(())
    }
}

fn writing(path: &Path, error: io::Error) -> Failure {
    Failure::writing(format_args!("'{}'", path.display()), error)
}
