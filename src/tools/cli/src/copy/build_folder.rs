//! The one folder that a round writes in. Every write and delete of ours goes through here.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use raysteps::runner::failure::Failure;
use raysteps::say;

/// Tells backup programs, and our own searches, to pass the folder by (bford.info/cachedir).
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// `target/raysteps/ID`, held for one round. It follows no link inside itself: a learner's program
/// runs here, and may leave one that leads anywhere.
pub struct BuildFolder {
    pub path: PathBuf,
    /// Two rounds at once would write over each other.
    _lock: File,
}

impl BuildFolder {
    /// Waits for its turn. Each project has its own, even where several share one `target`.
    pub fn open(target: &Path, project: &Path) -> Result<BuildFolder, Failure> {
        let mut hasher = DefaultHasher::new();
        project.hash(&mut hasher);
        let shared = target.join("raysteps");
        let path = shared.join(format!("{:08x}", hasher.finish() as u32));
        let lock = path.join("lock");
        if let Some(link) = [&shared, &path, &lock].into_iter().find(|path| path.is_symlink()) {
            return Err(Failure::Usage(say!(
                "'{}' is a link, and raysteps writes through no link. Remove it, and run this again",
                "'{}' 是一个链接，raysteps 不会通过链接写入文件。请删掉这个链接再运行",
                link.display()
            )));
        }
        let open = || {
            fs::create_dir_all(&path)?;
            for (name, text) in [(".gitignore", "*\n"), ("CACHEDIR.TAG", CACHE_TAG)] {
                if shared.join(name).symlink_metadata().is_err() {
                    fs::write(shared.join(name), text)?;
                }
            }
            let lock = File::options().create(true).append(true).read(true).open(&lock)?;
            lock.lock().map(|()| lock)
        };
        let _lock = open().map_err(|error| writing(&path, error))?;
        Ok(BuildFolder { path, _lock })
    }

    /// Makes a real folder there, in place of any link or file that is in the way.
    pub fn make_folder(&self, folder: &Path) -> Result<(), Failure> {
        let inside = folder.strip_prefix(&self.path).expect("a round writes only in its folder");
        let mut path = self.path.clone();
        for part in inside.components() {
            assert!(matches!(part, Component::Normal(_)), "`..` could lead out of the folder");
            path.push(part);
            if !is_real_folder(&path) {
                remove(&path)
                    .and_then(|()| fs::create_dir(&path))
                    .map_err(|error| writing(&path, error))?;
            }
        }
        Ok(())
    }

    /// Writes a new file, with today's date. An old one is removed first, since it may be a link.
    pub fn write(&self, file: &Path, mut contents: impl Read) -> Result<File, Failure> {
        self.remove(file)?;
        let mut write = || {
            let mut new = File::create_new(file)?;
            io::copy(&mut contents, &mut new).map(|_| new)
        };
        write().map_err(|error| writing(file, error))
    }

    /// Removes one file.
    pub fn remove(&self, file: &Path) -> Result<(), Failure> {
        self.make_folder(&file.with_file_name(""))?;
        remove(file).map_err(|error| writing(file, error))
    }

    /// Removes all that is under `folder` but these real files and folders, and says what went.
    pub fn keep_only(
        &self,
        folder: &Path,
        kept: &BTreeSet<PathBuf>,
    ) -> Result<Vec<PathBuf>, Failure> {
        self.make_folder(folder)?;
        let mut removed = Vec::new();
        for entry in fs::read_dir(folder).map_err(|error| writing(folder, error))?.flatten() {
            let path = entry.path();
            // In a sorted set, whatever is under a folder comes straight after it.
            let is_kept = kept.range(path.clone()..).next().is_some_and(|it| it.starts_with(&path));
            if !is_kept || path.is_symlink() {
                remove(&path).map_err(|error| writing(&path, error))?;
                removed.push(path);
            } else if is_real_folder(&path) {
                removed.extend(self.keep_only(&path, kept)?);
            }
        }
        Ok(removed)
    }
}

fn is_real_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_dir())
}

/// Of a link, this removes the link itself.
fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() || found.is_symlink() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

fn writing(path: &Path, error: io::Error) -> Failure {
    Failure::writing(format_args!("'{}'", path.display()), error)
}
