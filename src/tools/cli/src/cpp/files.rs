//! The C++ files around a folder, and which of them includes which.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use raysteps::runner::failure::Failure;

use super::settings::Settings;
use crate::cpp::source::{Include, Lexed, Source, lex};
use crate::system::files::{Listing, ends_in, normalized, relative};

const UNITS: [&str; 4] = ["cc", "cpp", "cxx", "c++"];
/// Folders beside the program's own that may hold its headers. The book's is `common`.
const BESIDE: [&str; 6] = ["common", "include", "inc", "headers", "lib", "external"];
const LIBRARIES: [&str; 7] =
    ["external", "extern", "third_party", "thirdparty", "vendor", "deps", "_deps"];
/// A folder beside one of these is the system's, as `/lib` is beside `/app`.
const OF_THE_SYSTEM: [&str; 4] = ["/", "/usr", "/usr/local", "/opt"];
/// A longer file with no `main` and no ray is a library, such as `stb_image.h`. The book's own are
/// all under 10,000 bytes.
const LONGEST_WITHOUT_A_RAY: u64 = 60_000;

pub struct Files {
    pub folder: PathBuf,
    pub all: BTreeSet<PathBuf>,
    /// The folders that the learner's own flags point to.
    pub named_by_flags: Vec<PathBuf>,
}

/// The folder, and those beside it that may hold its headers.
pub fn folders_around(folder: &Path) -> Vec<PathBuf> {
    let is_of_project = |above: &&Path| {
        !OF_THE_SYSTEM.iter().any(|it| *above == Path::new(it))
            && env::home_dir().as_deref() != Some(above)
    };
    let beside = folder.parent().filter(is_of_project).map(|it| BESIDE.map(|name| it.join(name)));
    let others = beside.into_iter().flatten().chain(Settings::from_environment().paths(folder));
    [folder.to_owned()].into_iter().chain(others.filter(|it| it != folder && it.is_dir())).collect()
}

/// Whether these tokens define a `main`.
pub fn has_main(lexed: &Lexed) -> bool {
    Source::parse(&lexed.tokens).functions.iter().any(|function| function.full_name() == "main")
}

impl Files {
    pub fn around(folder: &Path) -> Result<Files, Failure> {
        let mut all = BTreeSet::from_iter(Listing::whole(folder)?.files);
        for other in &folders_around(folder)[1..] {
            all.extend(Listing::up_to_the_limit(other).files);
        }
        let named_by_flags = Settings::from_environment().paths(folder);
        Ok(Files { folder: folder.into(), all, named_by_flags })
    }

    /// The files that are compiled, as against included.
    pub fn units(&self) -> impl Iterator<Item = &PathBuf> {
        self.all.iter().filter(|file| ends_in(file, &UNITS))
    }

    /// The path that a learner is shown.
    pub fn shown(&self, file: &Path) -> String {
        relative(&normalized(file), &self.folder).to_string_lossy().replace('\\', "/")
    }

    pub fn is_library(&self, file: &Path) -> bool {
        let is_long = file.metadata().is_ok_and(|found| found.len() > LONGEST_WITHOUT_A_RAY);
        let is_of_tracer = |lexed: Lexed| {
            lexed.tokens.iter().any(|token| token.is_any(&["ray", "Ray"]))
                || (ends_in(file, &UNITS) && has_main(&lexed))
        };
        self.shown(file).split('/').any(|part| LIBRARIES.contains(&part))
            || (is_long && !is_of_tracer(read(file)))
    }

    /// The file that an `#include` means. A build file would say; this takes the nearest of that name.
    pub fn included(&self, include: &Include, from: &Path) -> Option<PathBuf> {
        let mut by_flags = self.named_by_flags.iter().map(|folder| folder.join(&include.name));
        if let Some(file) = beside(include, from).or_else(|| by_flags.find(|it| it.is_file())) {
            return Some(normalized(&file));
        }
        // Windows and macOS open a file by its name in any case.
        let is_named = |file: &&PathBuf| {
            let depth = Path::new(&include.name).components().count();
            let name = file.file_name().unwrap_or_default();
            Path::new(&include.name).file_name().is_some_and(|it| it.eq_ignore_ascii_case(name))
                && file.ancestors().nth(depth).is_some_and(|up| up.join(&include.name).is_file())
        };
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
    let file = normalized(&from.parent().filter(|_| include.is_quoted)?.join(&include.name));
    file.is_file().then_some(file)
}

/// Its tokens as it is written, with every branch of an `#if`.
pub fn read(file: &Path) -> Lexed {
    let bytes = fs::read(file).unwrap_or_default();
    lex(&encoding_rs::UTF_8.decode(&bytes).0, |_| Some(0))
}
