//! What the learner's code calls things, and where it keeps them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::project::package::Package;
use crate::project::source::{Definition, definitions, without_comments};

/// Other names that ports commonly give the articles' functions.
const ALIASES: [(&str, &str); 5] = [
    ("random_in_hemisphere", "random_on_hemisphere"),
    ("random_in_unit_sphere", "random_unit_sphere"),
    ("random_in_unit_disk", "random_unit_disk"),
    ("reflectance", "schlick"),
    ("unit_vector", "normalize"),
];

/// A free function with one of these names is something else.
const NEED_THEIR_TYPE: [&str; 5] = ["new", "zero", "one", "random", "random_range"];

pub struct Names {
    definitions: Vec<Definition>,
    /// The top file that the adapters go under, from the package's folder, and its code.
    root: PathBuf,
    root_code: String,
    /// The library's name, if the adapters are outside it.
    library: Option<String>,
}

pub enum Lookup {
    /// It can be called by this path.
    At(String),
    Private,
    Missing,
}

impl Names {
    pub fn new(package: &Package, root: &Path) -> Names {
        let library = package.lib.as_ref().filter(|(_, file)| file != root);
        Names {
            definitions: definitions(&package.folder),
            root: root.strip_prefix(&package.folder).unwrap_or(root).into(),
            root_code: without_comments(&fs::read_to_string(root).unwrap_or_default()),
            library: library.map(|(name, _)| name.replace('-', "_")),
        }
    }

    /// A type, a free function, or `Type::function`. The last may also be found as a free one.
    pub fn find(&self, wanted: &str) -> Lookup {
        let (owner, name) = wanted.split_once("::").unwrap_or(("", wanted));
        let Some(found) = self.definition(owner, name) else { return Lookup::Missing };
        let is_of_trait = found.context.contains(" for ");
        if !found.text.starts_with("pub") && !is_of_trait && found.file != self.root {
            Lookup::Private
        } else if found.context.is_empty() {
            Lookup::At(format!("{}::{}", self.module_of(&found.file), found.name))
        } else {
            Lookup::At(format!("{owner}::{}", found.name))
        }
    }

    fn definition(&self, owner: &str, name: &str) -> Option<&Definition> {
        let is_named =
            |found: &&Definition| found.name == name || ALIASES.contains(&(name, &found.name));
        let mut named = self.definitions.iter().filter(is_named);
        let is_owners = |found: &&Definition| {
            let mut words = found.context.split(|c: char| !c.is_alphanumeric());
            !owner.is_empty() && words.any(|word| word == owner)
        };
        let may_be_free = !NEED_THEIR_TYPE.contains(&name);
        let free = named.clone().find(|found| found.context.is_empty() && may_be_free);
        // A method that the adapters cannot reach is better said to be so than to be missing.
        let hidden = named.clone().find(|found| owner.is_empty() && !found.text.starts_with("pub"));
        named.find(is_owners).or(free).or(hidden)
    }

    /// Whether its parameters mention this word.
    pub fn takes(&self, wanted: &str, word: &str) -> bool {
        let (owner, name) = wanted.split_once("::").unwrap_or(("", wanted));
        let header = self.definition(owner, name).and_then(|found| found.text.split('{').next());
        header.is_some_and(|header| header.contains(word))
    }

    /// The `impl` lines of the operator `*`.
    pub fn products(&self) -> impl Iterator<Item = &str> {
        let products = self.definitions.iter().filter(|found| found.name == "mul");
        products.map(|found| found.context.as_str())
    }

    /// The type of a vector's components.
    pub fn float(&self) -> &'static str {
        let vector = self.definition("", "Vec3");
        if vector.is_some_and(|found| found.text.contains("f32")) { "f32" } else { "f64" }
    }

    /// Whether the code has the marks of the book's 4th edition.
    pub fn follows_4th_edition(&self) -> bool {
        let marks = ["Interval", "Range<f", "defocus_angle"];
        self.definitions.iter().any(|found| marks.iter().any(|mark| found.text.contains(mark)))
    }

    /// Whether the code has the marks of our own pages. They are there from chapter 02 on, so a
    /// chapter's adapters fit before its code is written.
    pub fn follows_the_pages(&self) -> bool {
        let has_free_get_ray =
            self.definition("", "get_ray").is_some_and(|found| found.context.is_empty());
        let has = |owner, name| self.definition(owner, name).is_some();
        has("Vec3", "to_array") && (has_free_get_ray || has("Camera", "facing"))
    }

    fn module_of(&self, file: &Path) -> String {
        let parts = file.with_extension("");
        let parts: Vec<_> = parts.iter().skip(1).map(|part| part.to_string_lossy()).collect();
        let is_own = file == self.root || self.root_code.contains(&format!("mod {};", parts[0]));
        let start = self.library.as_deref().filter(|_| !is_own).unwrap_or("crate");
        let modules =
            parts.iter().filter(|part| file != self.root && !["mod", "lib"].contains(&&***part));
        modules.fold(start.into(), |path, module| format!("{path}::{module}"))
    }
}
