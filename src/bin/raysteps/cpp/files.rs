//! The C++ files around a folder, and which of them includes which.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::cpp::source::{Include, Lexed, lex};
use crate::project::files::{files_in, relative};

const UNITS: [&str; 4] = ["cc", "cpp", "cxx", "c++"];
/// Folders beside the program's own that may hold its headers. The book's is `common`.
const BESIDE: [&str; 6] = ["common", "include", "inc", "headers", "lib", "external"];
const LIBRARIES: [&str; 7] =
    ["external", "extern", "third_party", "thirdparty", "vendor", "deps", "_deps"];
/// A longer file is a library, such as `stb_image.h`. The book's own are all under 10,000 bytes.
const LONGEST_OF_THEIR_OWN: u64 = 60_000;

pub struct Files {
    pub folder: PathBuf,
    pub all: Vec<PathBuf>,
}

/// The folder, and those beside it that may hold its headers.
pub fn folders_around(folder: &Path) -> Vec<PathBuf> {
    let beside = BESIDE.iter().map(|name| folder.with_file_name(name));
    [folder.to_owned()].into_iter().chain(beside.filter(|other| other != folder)).collect()
}

impl Files {
    pub fn around(folder: &Path) -> Files {
        let folders = folders_around(folder).into_iter();
        let mut all: Vec<PathBuf> =
            folders.flat_map(|folder| files_in(&folder, |_| false)).collect();
        all.retain(|file| file.is_file());
        all.sort();
        Files { folder: folder.into(), all }
    }

    /// Those that are compiled, as against included.
    pub fn units(&self) -> impl Iterator<Item = &PathBuf> {
        let is_unit = |file: &&PathBuf| {
            file.extension().is_some_and(|end| UNITS.iter().any(|it| end.eq_ignore_ascii_case(it)))
        };
        self.all.iter().filter(is_unit)
    }

    /// The path that a learner is shown.
    pub fn shown(&self, file: &Path) -> String {
        relative(file, &self.folder).to_string_lossy().replace('\\', "/")
    }

    pub fn is_library(&self, file: &Path) -> bool {
        self.shown(file).split('/').any(|part| LIBRARIES.contains(&part))
            || file.metadata().is_ok_and(|found| found.len() > LONGEST_OF_THEIR_OWN)
    }

    /// The file that an `#include` means. A build file would say; this takes the nearest of that
    /// name, in any case, as Windows and macOS do.
    pub fn included(&self, include: &Include, from: &Path) -> Option<PathBuf> {
        if let Some(file) = beside(include, from) {
            return Some(file);
        }
        let ending = format!("/{}", include.name.replace('\\', "/").to_lowercase());
        let is_named =
            |file: &&PathBuf| format!("/{}", self.shown(file).to_lowercase()).ends_with(&ending);
        let distance = |file: &&PathBuf| relative(file, from).components().count();
        self.all.iter().filter(is_named).min_by_key(distance).cloned()
    }

    /// These files and all that they include, each after those that it includes.
    pub fn reached(&self, from: &[PathBuf]) -> Vec<(PathBuf, Lexed)> {
        let (mut seen, mut reached) = (HashSet::new(), Vec::new());
        from.iter().for_each(|file| self.visit(file.clone(), &mut seen, &mut reached));
        reached
    }

    fn visit(
        &self,
        file: PathBuf,
        seen: &mut HashSet<PathBuf>,
        reached: &mut Vec<(PathBuf, Lexed)>,
    ) {
        if seen.insert(file.clone()) {
            let lexed = read(&file);
            for header in lexed.includes.iter().filter_map(|include| self.included(include, &file))
            {
                self.visit(header, seen, reached);
            }
            reached.push((file, lexed));
        }
    }
}

/// The file, if the compiler finds it by itself.
pub fn beside(include: &Include, from: &Path) -> Option<PathBuf> {
    let mut file = from.parent().filter(|_| include.is_quoted)?.to_owned();
    for part in include.name.split('/').filter(|part| *part != ".") {
        file = if part == ".." { file.parent()?.into() } else { file.join(part) };
    }
    file.is_file().then_some(file)
}

/// Its tokens as it is written, with every branch of an `#if`.
pub fn read(file: &Path) -> Lexed {
    let bytes = fs::read(file).unwrap_or_default();
    lex(&encoding_rs::UTF_8.decode(&bytes).0, |_| Some(0))
}
