//! Writes files so that all of it can be taken back.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use raysteps::runner::failure::Failure;
use raysteps::runner::safe_file::{SafeFile, give_owner_of};

/// What has been changed so far.
#[derive(Default)]
pub struct Journal {
    /// Each file, and what it held if it was there.
    files: Vec<(PathBuf, Option<Vec<u8>>)>,
    folders: Vec<PathBuf>,
}

impl Journal {
    /// Says whether that changed the file. What is new belongs to whoever owns its folder.
    pub fn write(&mut self, file: &Path, text: &str) -> Result<bool, Failure> {
        let failure = |error| Failure::writing(format_args!("'{}'", file.display()), error);
        let old = match fs::read(file) {
            Ok(old) if old == text.as_bytes() => return Ok(false),
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(failure(error)),
        };
        let missing: Vec<&Path> = file.ancestors().skip(1).take_while(|up| !up.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).map_err(failure)?;
            give_owner_of(&folder.with_file_name(""), folder);
            self.folders.push(folder.into());
        }
        save(file, text.as_bytes())?;
        if old.is_none() {
            give_owner_of(&file.with_file_name(""), file);
        }
        self.files.push((file.into(), old));
        Ok(true)
    }

    /// The new files go first, to make room on a disk that is full. An old one is never cut short:
    /// if it cannot be put back, it stays as it is.
    pub fn undo(self) {
        let (new, changed): (Vec<_>, Vec<_>) =
            self.files.into_iter().partition(|(_, old)| old.is_none());
        new.into_iter().for_each(|(file, _)| drop(fs::remove_file(file)));
        self.folders.into_iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
        changed.into_iter().for_each(|(file, old)| drop(save(&file, &old.unwrap_or_default())));
    }
}

fn save(file: &Path, bytes: &[u8]) -> Result<(), Failure> {
    SafeFile::prepare(file)?.save(&|writer| writer.write_all(bytes))
}
