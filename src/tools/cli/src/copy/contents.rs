//! What goes into the copy: the code, whatever it names, and the project's other files while they
//! are small.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use raysteps::runner::failure::Failure;

use super::redirect::{absolute_paths, own_literals, path_variables};
use super::text::Text;
use crate::system::files::{Listing, PICTURES, Stamp, ends_in, normalized};

/// Files that nothing names are copied, smallest first, up to this sum. It takes a blink to copy.
const UNNAMED_BYTES: u64 = 32 << 20;
/// A named file up to this size is read for the names of further files, as a scene names its meshes.
const LONGEST_SETTINGS: u64 = 1 << 20;
/// What Cargo and rustup look for in a package's folder and in every folder above it.
const CARGO_SETTINGS: [&str; 4] =
    [".cargo/config.toml", ".cargo/config", "rust-toolchain.toml", "rust-toolchain"];

/// All paths here are the learner's own, in full.
#[derive(Default)]
pub struct Contents {
    /// The files that the program is compiled from.
    code: BTreeSet<PathBuf>,
    /// The files that were read for paths, which are copied with those redirected.
    pub texts: Vec<Text>,
    /// The files that are copied as they are.
    pub assets: BTreeSet<PathBuf>,
    /// The files that are only copied if the program fails without them.
    pub left_out: BTreeSet<PathBuf>,
    /// Even an empty one is needed, since the program may save its picture there.
    pub folders: BTreeSet<PathBuf>,
    /// The environment variables that the code reads paths from.
    pub variables: Vec<(String, PathBuf)>,
}

/// Follows the names in the code from file to file.
struct Search<'a> {
    /// Where the program runs.
    folder: &'a Path,
    contents: Contents,
    unread: Vec<PathBuf>,
    named: BTreeSet<PathBuf>,
    /// The files of the project itself, as against those of a folder elsewhere that it names.
    own: BTreeSet<PathBuf>,
    /// The files that are not copied yet, by their names, and the project's own by their stems.
    by_name: BTreeMap<String, Vec<PathBuf>>,
    /// Each part of each string so far.
    mentioned: BTreeSet<String>,
}

impl Contents {
    /// For a program that runs in `folder`, is built from `code`, and has its files under `roots`.
    pub fn find(folder: &Path, roots: &[PathBuf], code: &[PathBuf]) -> Result<Contents, Failure> {
        let mut search = Search {
            folder,
            contents: Contents::default(),
            unread: Vec::new(),
            named: BTreeSet::new(),
            own: BTreeSet::new(),
            by_name: BTreeMap::new(),
            mentioned: BTreeSet::new(),
        };
        for root in roots {
            search.add_project(root)?;
        }
        for path in code {
            search.add_named(&normalized(path))?;
        }
        search.follow_names()?;
        search.contents.variables = path_variables(&search.contents.texts);
        search.follow_variables()?;
        Ok(Contents { code: code.iter().map(|file| normalized(file)).collect(), ..search.finish() })
    }

    /// The program's own code, without that of other programs in the project.
    pub fn code(&self) -> impl Iterator<Item = &Text> {
        self.texts.iter().filter(|text| self.code.contains(&text.file))
    }
}

impl Search<'_> {
    fn add_project(&mut self, root: &Path) -> Result<(), Failure> {
        let listing = Listing::whole(root)?;
        self.own.extend(listing.files.iter().cloned());
        if root.join("Cargo.toml").is_file() {
            // Cargo refuses a vendored package that has been changed, so those are not redirected.
            let vendored = listing.files.iter().filter(|it| it.ends_with(".cargo-checksum.json"));
            let vendored: BTreeSet<&Path> = vendored.filter_map(|file| file.parent()).collect();
            let is_code = |file: &&PathBuf| {
                ends_in(file, &["rs", "Cargo.toml", "Cargo.lock"])
                    && !file.ancestors().any(|folder| vendored.contains(folder))
            };
            listing.files.iter().filter(is_code).for_each(|file| self.add_file(file));
            cargo_settings(root).iter().for_each(|file| self.add_file(file));
        }
        self.add_listing(listing);
        Ok(())
    }

    fn add_listing(&mut self, listing: Listing) {
        self.contents.folders.extend(listing.folders);
        for file in listing.files {
            let stem = file.file_stem().filter(|_| self.own.contains(&file));
            for name in [file.file_name(), stem].into_iter().flatten() {
                self.by_name.entry(name.to_string_lossy().into()).or_default().push(file.clone());
            }
            self.contents.left_out.insert(file);
        }
    }

    fn add_file(&mut self, file: &Path) {
        if self.named.insert(file.into()) {
            self.unread.push(file.into());
        }
    }

    /// Adds what is at a path that the code may mean, if anything is.
    fn add_named(&mut self, path: &Path) -> Result<(), Failure> {
        let Some(nearest) = path.ancestors().find(|path| path.exists()) else { return Ok(()) };
        if nearest.is_file() {
            self.add_file(nearest);
        } else if !nearest.is_dir() || self.folder.starts_with(nearest) {
            // The folders above the project are in the copy anyway, and hold far more than it needs.
        } else if nearest != path || path.ends_with("target") {
            self.contents.folders.insert(nearest.into());
        } else if self.named.insert(path.into()) && !self.is_listed(path) {
            if path.join("Cargo.toml").is_file() {
                self.add_project(path)?;
            } else {
                self.add_listing(Listing::up_to_the_limit(path));
            }
        }
        Ok(())
    }

    fn is_listed(&self, folder: &Path) -> bool {
        let mut after = self.contents.left_out.range(folder.to_owned()..);
        after.next().is_some_and(|file| file.starts_with(folder))
    }

    fn follow_names(&mut self) -> Result<(), Failure> {
        while !self.unread.is_empty() {
            while let Some(file) = self.unread.pop() {
                match read_text(&file) {
                    Some(text) => self.follow_names_in(text)?,
                    None => drop(self.contents.assets.insert(file)),
                }
            }
            let named = self.mentioned.iter().filter_map(|name| self.by_name.remove(name));
            let named: Vec<PathBuf> = named.flatten().collect();
            named.iter().for_each(|file| self.add_file(file));
        }
        Ok(())
    }

    fn follow_names_in(&mut self, text: Text) -> Result<(), Failure> {
        let literals = own_literals(&text);
        let values: BTreeSet<String> = literals.iter().map(|literal| literal.value()).collect();
        let beside = text.file.parent().unwrap_or(self.folder);
        let mut starts = BTreeSet::from([self.folder, beside]);
        let climbs =
            values.iter().any(|it| ["..", "../"].contains(&&**it) || it.starts_with("../{"));
        if climbs || beside.ends_with(".cargo") || text.words().contains("parent") {
            starts.extend([self.folder, beside].iter().filter_map(|folder| folder.parent()));
        }
        let home = env::home_dir().unwrap_or_default();
        if values.contains("HOME")
            || values.contains("USERPROFILE")
            || text.words().contains("home_dir")
        {
            starts.insert(&home);
        }
        let mut paths: BTreeSet<PathBuf> =
            literals.iter().flat_map(absolute_paths).map(|(_, path)| path).collect();
        for value in &values {
            let in_a_sentence = value.split(['/', ' ', '"']).filter(|word| word.contains('.'));
            self.mentioned.extend(value.split(['/', '\\']).chain(in_a_sentence).map(String::from));
            // The string may be the end of a path whose start is a variable.
            let after_variable = value.split_once("}/").map(|(_, rest)| rest);
            for way in [Some(value.trim_start_matches('/')), after_variable].into_iter().flatten() {
                paths.extend(starts.iter().map(|start| start.join(way)));
            }
        }
        paths.iter().try_for_each(|path| self.add_named(&normalized(without_pattern(path))))?;
        self.contents.texts.push(text);
        Ok(())
    }

    fn follow_variables(&mut self) -> Result<(), Failure> {
        for (name, path) in self.contents.variables.clone() {
            if ["HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"].contains(&&*name) {
                self.contents.folders.insert(path);
            } else {
                self.add_named(&normalized(&path))?;
            }
        }
        self.follow_names()
    }

    fn finish(self) -> Contents {
        let Search { mut contents, named, own, .. } = self;
        contents.left_out.retain(|file| !named.contains(file));
        let sized = |file: &PathBuf| Some((Stamp::of(file)?.length, file.clone()));
        let smallest_first: BTreeSet<_> =
            contents.left_out.intersection(&own).filter_map(sized).collect();
        let mut bytes = 0;
        for (length, file) in smallest_first {
            bytes += length;
            if bytes <= UNNAMED_BYTES {
                contents.left_out.remove(&file);
                contents.assets.insert(file);
            }
        }
        contents
    }
}

/// The folder of a path such as `frames/{n}.ppm`, whose file is only known as the program runs.
fn without_pattern(path: &Path) -> &Path {
    let is_plain = |path: &&Path| path.exists() || !path.to_string_lossy().contains(['{', '%']);
    path.ancestors().find(is_plain).unwrap_or(path)
}

/// `None` for a picture, a mesh and the like, in which no path is to be looked for.
fn read_text(file: &Path) -> Option<Text> {
    let is_short = Stamp::of(file)?.length <= LONGEST_SETTINGS || ends_in(file, &["rs"]);
    let may_be_text = is_short && !ends_in(file, &PICTURES) && !file.ends_with("Cargo.lock");
    let bytes = may_be_text.then(|| fs::read(file).ok()).flatten()?;
    (!bytes.contains(&0)).then(|| Text { file: file.into(), bytes })
}

/// The files in and above a package's folder that change how it is built.
fn cargo_settings(package: &Path) -> Vec<PathBuf> {
    // Cargo reads its own folder from anywhere, and a token may be kept there.
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home = cargo_home.unwrap_or(env::home_dir().unwrap_or_default().join(".cargo"));
    let is_workspace =
        |file: &PathBuf| fs::read_to_string(file).is_ok_and(|text| text.contains("[workspace"));
    let workspace = package.ancestors().map(|folder| folder.join("Cargo.toml")).find(is_workspace);
    package
        .ancestors()
        .flat_map(|folder| CARGO_SETTINGS.map(|name| folder.join(name)))
        .filter(|file| file.is_file() && file.parent() != Some(&cargo_home))
        .chain(workspace)
        .collect()
}
