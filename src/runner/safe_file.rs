//! Saves a file so that a failed or killed run leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;

/// A place that was found to be writable.
pub struct SafeFile {
    name: PathBuf,
    /// Where `name` leads, so that a link stays a link.
    target: PathBuf,
}

impl SafeFile {
    /// Finds out now, before any long work, whether `name` can be written. Leaves nothing behind.
    pub fn prepare(name: &Path) -> Result<SafeFile, Failure> {
        let target = fs::canonicalize(name).unwrap_or_else(|_| name.to_owned());
        let file = SafeFile { name: name.to_owned(), target };
        file.rehearse().map_err(|error| file.failure(error))?;
        Ok(file)
    }

    /// The name that the user gave.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Lets `write` fill a draft beside the file, then swaps the draft in with one rename.
    pub fn save(&self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let fill = |file: File| {
            let mut writer = BufWriter::new(file);
            write(&mut writer)?;
            writer.flush()
        };
        let saved = if self.is_device_or_pipe() {
            File::create(&self.target).and_then(fill)
        } else {
            let swapped = File::create_new(self.draft()).and_then(fill).and_then(|()| self.swap());
            swapped.inspect_err(|_| drop(fs::remove_file(self.draft())))
        };
        saved.map_err(|error| self.failure(error))
    }

    fn rehearse(&self) -> io::Result<()> {
        if self.is_device_or_pipe() {
            return Ok(());
        }
        match File::options().append(true).open(&self.target) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => File::create_new(self.draft())?,
        };
        fs::remove_file(self.draft())
    }

    fn swap(&self) -> io::Result<()> {
        if let Ok(old) = fs::metadata(&self.target) {
            fs::set_permissions(self.draft(), old.permissions())?;
        }
        fs::rename(self.draft(), &self.target)
    }

    fn is_device_or_pipe(&self) -> bool {
        fs::metadata(&self.target).is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn draft(&self) -> PathBuf {
        self.target.with_file_name(format!(".raysteps-{}.tmp", std::process::id()))
    }

    fn failure(&self, error: io::Error) -> Failure {
        Failure::writing(format_args!("'{}'", self.name.display()), error)
    }
}
