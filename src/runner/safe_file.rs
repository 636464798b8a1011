//! Saves a file so that a failed or killed run leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::interrupt::InterruptGuard;
use crate::language::pick;

/// Linux gives up on a chain of links at this length, and so do we.
const MOST_LINKS: usize = 40;

/// A place that was found to be writable.
pub struct SafeFile {
    name: PathBuf,
    /// Where `name` leads, so that a link stays a link.
    target: PathBuf,
}

/// A file beside the target, to be filled and renamed. Unless it was, dropping it removes it.
struct Draft {
    path: PathBuf,
    file: File,
    /// Dropped last, so Ctrl-C takes effect once the draft is gone.
    guard: InterruptGuard,
}

impl SafeFile {
    /// Finds out now, before any long work, whether `name` can be written. Leaves nothing behind.
    pub fn prepare(name: &Path) -> Result<SafeFile, Failure> {
        let file = SafeFile { name: name.to_owned(), target: end_of_links(name) };
        file.rehearse().map_err(|error| file.failure(error))?;
        Ok(file)
    }

    /// The name that the user gave.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Lets `write` fill a draft beside the file, then swaps the draft in with one rename.
    pub fn save(&self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let fill = |file: &mut dyn Write| {
            let mut writer = BufWriter::new(file);
            write(&mut writer)?;
            writer.flush()
        };
        let saved = if self.is_device_or_pipe() {
            File::create(&self.name).and_then(|mut file| fill(&mut file))
        } else {
            Draft::beside(&self.target).and_then(|mut draft| {
                fill(&mut draft)?;
                draft.replace(&self.target)
            })
        };
        saved.map_err(|error| self.failure(error))
    }

    fn rehearse(&self) -> io::Result<()> {
        if self.is_device_or_pipe() {
            return Ok(());
        }
        // `Path` overlooks a slash at the end, but the rename would not.
        let file_name = self.target.file_name().unwrap_or_default().as_encoded_bytes();
        if !self.target.as_os_str().as_encoded_bytes().ends_with(file_name) {
            return Err(io::Error::other(pick(
                "that is the name of a folder",
                "这是一个文件夹的名字",
            )));
        }
        match File::options().append(true).open(&self.target) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Draft::beside(&self.target).map(drop),
        }
    }

    fn is_device_or_pipe(&self) -> bool {
        fs::metadata(&self.name).is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn failure(&self, error: io::Error) -> Failure {
        Failure::writing(format_args!("'{}'", self.name.display()), error)
    }
}

/// Under `sudo`, what we write would otherwise be root's. Nobody else may give a file away, or needs to.
pub fn give_owner_of(model: &Path, file: &Path) {
    #[cfg(unix)]
    if let Ok(model) = fs::metadata(model) {
        use std::os::unix::fs::{MetadataExt, chown};
        let _ = chown(file, Some(model.uid()), Some(model.gid()));
    }
    #[cfg(not(unix))]
    let _ = (model, file);
}

/// Unlike `fs::canonicalize`, this also follows a link to a file that does not exist yet.
fn end_of_links(name: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(name.to_owned()), follow);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

impl Draft {
    /// Takes the first free name. It is not hidden, so one left by a power cut can be found.
    fn beside(target: &Path) -> io::Result<Draft> {
        let (guard, mut number) = (InterruptGuard::hold(), 0);
        loop {
            let name = format!("raysteps-{}-{number}.part", std::process::id());
            let path = target.with_file_name(name);
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                created => return created.map(|file| Draft { path, file, guard }),
            }
        }
    }

    fn replace(self, target: &Path) -> io::Result<()> {
        if let Ok(old) = fs::metadata(target) {
            give_owner_of(target, &self.path);
            self.file.set_permissions(old.permissions())?;
        }
        fs::rename(&self.path, target)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.guard.is_interrupted() {
            return Err(io::Error::other(pick("interrupted", "已中断")));
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
