//! The copy of a learner's project. Their code is built from it and runs in it, in Rust and C++
//! alike, so that a round writes only under its own build folder.

mod build_folder;
mod contents;
mod redirect;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use raysteps::runner::failure::Failure;
use raysteps::say;

use crate::system::files::{Listing, Stamp, relative};
use build_folder::BuildFolder;
pub use contents::Contents;
use text::Text;

/// What stands for `/`. Cargo's search for a workspace stops at a folder of this name, and so does
/// not go on to the project that the build folder is in.
const ROOT: &str = "target/package";
/// Has a number for each asset that is in the copy, which changes if either of the two files does.
const RECORD: &str = "copied.txt";
/// Files that were left out are not copied if they come to more than this: it could fill a disk.
const MOST_BYTES: u64 = 2 << 30;

/// Holds the build folder for as long as it lives.
pub struct ProjectCopy {
    /// The learner's own folder, in whose copy the program runs.
    pub project: PathBuf,
    pub contents: Contents,
    build_folder: BuildFolder,
    root: PathBuf,
}

impl ProjectCopy {
    /// Waits for its turn in the build folder under `target`, and copies nothing yet.
    pub fn open(project: &Path, target: &Path, contents: Contents) -> Result<Self, Failure> {
        let build_folder = BuildFolder::open(target, project)?;
        let root = build_folder.path.join(ROOT);
        Ok(ProjectCopy { project: project.into(), contents, build_folder, root })
    }

    /// Where one of the learner's files or folders is in the copy.
    pub fn of(&self, path: &Path) -> PathBuf {
        redirect::inside(&self.root, &self.project.join(path))
    }

    /// The learner's own file that this one in the copy stands for.
    pub fn original(&self, file: &Path) -> PathBuf {
        self.with_own_paths(&file.to_string_lossy()).into()
    }

    /// Where Cargo is to put what it builds.
    pub fn cargo_target(&self) -> PathBuf {
        self.build_folder.path.join("target")
    }

    /// Every file that is in the copy now.
    pub fn files(&self) -> Vec<PathBuf> {
        Listing::without(&self.root, Path::is_symlink).files
    }

    /// What a compiler or the program has said, with the learner's own paths in place of the copy's.
    pub fn with_own_paths(&self, said: &str) -> String {
        redirect::undone(said, &self.root)
    }

    /// The environment variables that lead the program to paths in the copy.
    pub fn variables(&self) -> impl Iterator<Item = (&str, PathBuf)> {
        self.contents.variables.iter().map(|(name, path)| (&**name, self.of(path)))
    }

    /// A compiler or Cargo, to be run in the copy.
    pub fn tool(&self, program: impl AsRef<OsStr>) -> Command {
        let (mut command, folder) = (Command::new(program), self.of(&self.project));
        command.env("PWD", &folder).current_dir(folder);
        command
    }

    /// A program with the learner's code in it, to be run in the copy.
    pub fn program(&self, program: &Path) -> Command {
        let mut command = self.tool(program);
        command.envs(self.variables());
        command
    }

    /// Why the program must not be run, if it has a path that cannot be kept inside the copy.
    pub fn escape(&self) -> Option<String> {
        self.contents.code().find_map(|text| {
            let (line, why) = redirect::escape(text, &self.root)?;
            Some(say!(
                "Your program was not run, since it could write over your files. At {}:{line}, {why}, \
                 and raysteps cannot lead that into its copy of your project. Use a relative path \
                 such as \"image.ppm\", or run the program in your own folder with \
                 `raysteps test -- COMMAND`.\n",
                "没有运行你的程序，因为它可能覆盖你的文件。在 {}:{line}，{why}，raysteps 没法把它改到项目的副本里。请改用 \"image.ppm\" 这样的相对路径，或者用 `raysteps test -- COMMAND` 在你自己的文件夹里运行。\n",
                relative(&text.file, &self.project).display()
            ))
        })
    }

    /// Makes the copy the same as the project, but for these texts. A file that is the same already
    /// is left alone, and any other gets today's date, so Cargo rebuilds just what has changed.
    pub fn write(&self, changed: BTreeMap<PathBuf, impl Into<Vec<u8>>>) -> Result<(), Failure> {
        let theirs = self.contents.texts.iter().map(|text| (text.file.clone(), text.bytes.clone()));
        let changed = changed.into_iter().map(|(file, text)| (file, text.into()));
        let texts: BTreeMap<PathBuf, Text> = theirs
            .chain(changed)
            .map(|(file, bytes)| (self.of(&file), Text { file, bytes }))
            .collect();

        let record = self.record();
        let copied_before = self.contents.left_out.iter().filter(|it| self.is_current(it, &record));
        let assets: Vec<&PathBuf> = (self.contents.assets.iter().chain(copied_before))
            .filter(|file| !texts.contains_key(&self.of(file)))
            .collect();
        let folders = self.contents.folders.iter().chain([&self.project]);
        // Without a lock file, every round would ask the registry again.
        let manifests = texts.keys().filter(|file| file.ends_with("Cargo.toml"));
        let kept: BTreeSet<PathBuf> = (assets.iter().copied().chain(folders.clone()))
            .map(|path| self.of(path))
            .chain(manifests.map(|manifest| manifest.with_extension("lock")))
            .chain(texts.keys().cloned())
            .collect();
        let removed = self.build_folder.keep_only(&self.root, &kept)?;

        for folder in folders.map(|folder| self.of(folder)).filter(|folder| !folder.is_dir()) {
            self.build_folder.make_folder(&folder)?;
        }
        for (place, text) in &texts {
            let bytes = redirect::redirected(text, &self.root, &self.project);
            // A build script may have made what was removed, and runs again if it is new itself.
            let must_rerun = place.ends_with("build.rs")
                && removed.iter().any(|path| path.starts_with(place.with_file_name("")));
            if must_rerun || !fs::read(place).is_ok_and(|old| old == bytes) {
                keep_permissions(&text.file, &self.build_folder.write(place, &bytes[..])?);
            }
        }
        self.copy_assets(&assets, &record)
    }

    /// Makes the copy the same as the project.
    pub fn restore(&self) -> Result<(), Failure> {
        self.write(BTreeMap::<_, String>::new())
    }

    /// Writes a file of our own beside the copy, and says where.
    pub fn write_beside(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, Failure> {
        let file = self.build_folder.path.join(name);
        self.build_folder.write(&file, bytes).map(|_| file)
    }

    /// Removes a file of the copy.
    pub fn remove(&self, file: &Path) -> Result<(), Failure> {
        self.build_folder.remove(file)
    }

    /// Copies the files that were left out as large and unnamed. False if there were none to copy.
    pub fn add_left_out(&self) -> Result<bool, Failure> {
        let (record, Contents { assets, left_out, .. }) = (self.record(), &self.contents);
        let missing = left_out.iter().filter(|file| !self.is_current(file, &record));
        let lengths: Vec<u64> = missing.filter_map(|file| Some(Stamp::of(file)?.length)).collect();
        if lengths.iter().sum::<u64>() > MOST_BYTES {
            return Err(Failure::Usage(say!(
                "your program failed in raysteps' copy of the project, which lacks {} files that \
                 together are over the limit of {} GB. Move those that it does not need elsewhere, or \
                 use `raysteps test -- COMMAND`",
                "你的程序在 raysteps 的项目副本里出错了；副本里少了 {} 个文件，它们加起来超过了 {} GB 的上限。请把程序用不到的文件移走，或者改用 `raysteps test -- COMMAND`",
                lengths.len(),
                MOST_BYTES >> 30
            )));
        } else if !lengths.is_empty() {
            self.copy_assets(&Vec::from_iter(assets.iter().chain(left_out)), &record)?;
        }
        Ok(!lengths.is_empty())
    }

    /// Removes each `Cargo.lock` that the project itself does not have.
    pub fn forget_lock_files(&self) -> Result<(), Failure> {
        let is_ours =
            |file: &PathBuf| file.ends_with("Cargo.lock") && !self.original(file).exists();
        self.files()
            .into_iter()
            .filter(is_ours)
            .try_for_each(|file| self.build_folder.remove(&file))
    }

    /// Keeps the program's picture where the next round's clean-up does not reach, and says where.
    pub fn keep_picture(&self, name: &OsStr, bytes: &[u8]) -> Result<PathBuf, Failure> {
        let folder = self.build_folder.path.join("picture");
        self.build_folder.keep_only(&folder, &BTreeSet::new())?;
        self.build_folder.write(&folder.join(name), bytes).map(|_| folder.join(name))
    }

    fn copy_assets(&self, files: &[&PathBuf], record: &BTreeSet<u64>) -> Result<(), Failure> {
        for file in files.iter().filter(|file| !self.is_current(file, record)) {
            // What we cannot read, their program cannot read either.
            if let Ok(original) = File::open(file) {
                keep_permissions(file, &self.build_folder.write(&self.of(file), original)?);
            }
        }
        let numbers = files.iter().filter_map(|file| self.fingerprint(file));
        let lines: String = numbers.map(|number| format!("{number}\n")).collect();
        self.build_folder.write(&self.build_folder.path.join(RECORD), lines.as_bytes()).map(drop)
    }

    fn record(&self) -> BTreeSet<u64> {
        let lines = fs::read_to_string(self.build_folder.path.join(RECORD)).unwrap_or_default();
        lines.lines().filter_map(|line| line.parse().ok()).collect()
    }

    fn is_current(&self, file: &Path, record: &BTreeSet<u64>) -> bool {
        self.fingerprint(file).is_some_and(|number| record.contains(&number))
    }

    /// Stands for an asset and its copy as they are now, so that neither need be read.
    fn fingerprint(&self, file: &Path) -> Option<u64> {
        let copied = Stamp::of(&self.of(file))?;
        // Cargo may bring the copy's lock file up to date, which is worth keeping.
        let copied = (!file.ends_with("Cargo.lock")).then_some(copied);
        let mut hasher = DefaultHasher::new();
        (file, Stamp::of(file)?, copied).hash(&mut hasher);
        Some(hasher.finish())
    }
}

/// A script that the program runs must stay executable. Nothing else depends on it.
fn keep_permissions(original: &Path, copy: &File) {
    let _ = original.metadata().and_then(|found| copy.set_permissions(found.permissions()));
}
