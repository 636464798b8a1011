//! The files in a project, and which of them have changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use raysteps::runner::failure::Failure;
use raysteps::say;
use walkdir::{DirEntry, FileType, WalkDir};

/// The extensions of the pictures that a program may write.
pub const PICTURES: [&str; 5] = ["ppm", "pnm", "png", "jpg", "jpeg"];
/// Far more than a tracer has. A search stops here, in case it was started in a home folder.
const MOST_NAMES: usize = 100_000;

/// What is in and under a folder, nearest first, without hidden folders and what builds leave.
pub struct Listing {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    is_cut_short: bool,
}

impl Listing {
    /// Refuses a folder that is too large to be listed whole.
    pub fn whole(folder: &Path) -> Result<Listing, Failure> {
        let listing = Listing::up_to_the_limit(folder);
        if listing.is_cut_short {
            return Err(Failure::Usage(say!(
                "'{}' holds more than {MOST_NAMES} files and folders, which is the limit. Run this \
                 in your tracer's own folder, or move the rest elsewhere",
                "'{}' 里的文件和文件夹超过了 {MOST_NAMES} 个的上限。请在光线追踪器自己的文件夹里运行，或者把无关的文件移走",
                folder.display()
            )));
        }
        Ok(listing)
    }

    /// As much of the folder as the limit allows.
    pub fn up_to_the_limit(folder: &Path) -> Listing {
        Listing::without(folder, is_left_out)
    }

    /// As much of the folder as the limit allows, with another rule for the folders to leave out.
    pub fn without(folder: &Path, is_left_out: impl Fn(&Path) -> bool) -> Listing {
        let is_wanted = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_type().is_dir() || !is_left_out(entry.path())
        };
        let walk = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted);
        let mut entries: Vec<DirEntry> = walk.flatten().take(MOST_NAMES + 1).collect();
        let is_cut_short = entries.len() > MOST_NAMES;
        entries.sort_by_key(DirEntry::depth);
        let paths = |is_of_type: fn(&FileType) -> bool| {
            entries
                .iter()
                .filter(|it| is_of_type(&it.file_type()))
                .map(|it| it.path().into())
                .collect()
        };
        Listing { files: paths(FileType::is_file), folders: paths(FileType::is_dir), is_cut_short }
    }
}

fn is_left_out(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    // Cargo's folder may have any name, and lacks its own tag if we were the first to build there.
    let is_built = ["target", "node_modules", "CMakeFiles"].contains(&&*name)
        || ["CACHEDIR.TAG", "raysteps/CACHEDIR.TAG"].iter().any(|tag| folder.join(tag).exists());
    let leads_back = || {
        let end = fs::canonicalize(folder).unwrap_or_default();
        let mut above = folder.ancestors().skip(1).filter_map(|up| fs::canonicalize(up).ok());
        above.any(|up| up.starts_with(&end))
    };
    name.starts_with('.') || is_built || (folder.is_symlink() && leads_back())
}

/// Whether the file has one of these extensions, or one of these whole names.
pub fn ends_in(file: &Path, endings: &[&str]) -> bool {
    let mut names = [file.extension(), file.file_name()].into_iter().flatten();
    names.any(|name| endings.iter().any(|wanted| name.eq_ignore_ascii_case(wanted)))
}

/// The way from a folder to a file, where both are given in full.
pub fn relative(file: &Path, folder: &Path) -> PathBuf {
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(file.components().skip(shared)).collect()
}

/// A full path with each `..` worked out. At the root, `..` stays at the root.
pub fn normalized(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            Component::CurDir => {}
            other => plain.push(other),
        }
    }
    plain
}

/// What changes whenever a file is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stamp {
    modified: SystemTime,
    pub length: u64,
    /// Unix keeps a second time, which restoring a file with its old date does not set back.
    changed: (i64, i64),
}

impl Stamp {
    /// `None` unless it is a file.
    pub fn of(file: &Path) -> Option<Stamp> {
        let found = file.metadata().ok().filter(Metadata::is_file)?;
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (found.ctime(), found.ctime_nsec())
        };
        #[cfg(not(unix))]
        let changed = (0, 0);
        Some(Stamp { modified: found.modified().ok()?, length: found.len(), changed })
    }
}

/// Some files as they were at one moment.
#[derive(PartialEq)]
pub struct Stamps(pub BTreeMap<PathBuf, Stamp>);

impl Stamps {
    /// For the files in these folders that end in one of `endings`, but for hidden ones.
    pub fn take(folders: &[PathBuf], endings: &[&str]) -> Stamps {
        let is_hidden = |file: &Path| {
            file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        };
        let files = folders.iter().flat_map(|folder| Listing::up_to_the_limit(folder).files);
        Stamps::of(files.filter(|file| ends_in(file, endings) && !is_hidden(file)))
    }

    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Stamps {
        let stamped = |file: PathBuf| Stamp::of(&file).map(|stamp| (file, stamp));
        Stamps(files.into_iter().filter_map(stamped).collect())
    }

    /// The files that are new, changed or gone.
    pub fn differing_from(&self, before: &Stamps) -> BTreeSet<PathBuf> {
        let all = self.0.keys().chain(before.0.keys());
        all.filter(|file| self.0.get(*file) != before.0.get(*file)).cloned().collect()
    }

    /// The files that are new or changed since `before`, in the order that they were written.
    pub fn new_since(self, before: &Stamps) -> Vec<PathBuf> {
        let mut changed = Vec::from_iter(self.0);
        changed.retain(|(file, stamp)| before.0.get(file) != Some(stamp));
        changed.sort_by_key(|(_, stamp)| *stamp);
        changed.into_iter().map(|(file, _)| file).collect()
    }
}
