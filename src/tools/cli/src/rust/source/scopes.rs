//! What a name means in each module: through `use`, globs and aliases.

use std::collections::HashMap;

use syn::{Item, ItemType, UseTree};

use super::modules::Module;

/// Foreign types that are told by their last word, and how to write each from anywhere.
const STANDARD: [&str; 14] = [
    "Box",
    "Vec",
    "Option",
    "Result",
    "Default",
    "Send",
    "Sync",
    "::std::rc::Rc",
    "::std::sync::Arc",
    "::std::sync::Mutex",
    "::std::sync::RwLock",
    "::std::cell::RefCell",
    "::std::ops::Range",
    "::std::ops::RangeInclusive",
];

/// The operators' traits, which often arrive by `use std::ops::*` and so are named in no `use`.
const OPERATORS: [&str; 6] = ["Add", "Sub", "Mul", "Div", "Neg", "Index"];

#[derive(Clone)]
pub enum Meaning<'a> {
    Module(usize),
    Type(usize),
    /// With the module that it is written in.
    Alias(&'a ItemType, usize),
    Function(usize),
    Foreign(String),
}

/// A function may have the name of a module or of a type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Types,
    Values,
}

#[derive(Default)]
struct Scope<'a> {
    declared: HashMap<(String, Namespace), Meaning<'a>>,
    /// Each name that is brought in, or `*`, and its path.
    imports: Vec<(String, Vec<String>)>,
}

pub struct Scopes<'a> {
    modules: &'a [Module],
    scopes: Vec<Scope<'a>>,
}

/// The names that are being looked up, since imports may go round in a circle.
type Trail = Vec<(usize, String)>;

impl<'a> Scopes<'a> {
    /// Knows the modules, aliases and imports. Types and functions are declared later.
    pub fn new(modules: &'a [Module]) -> Scopes<'a> {
        let mut all =
            Scopes { modules, scopes: modules.iter().map(|_| Scope::default()).collect() };
        for (number, module) in modules.iter().enumerate() {
            if let Some(parent) = module.parent {
                all.declare(parent, &module.name, Meaning::Module(number));
            }
            for item in &module.items {
                let imports = &mut all.scopes[number].imports;
                match item {
                    Item::Use(import) => flatten(&import.tree, Vec::new(), imports),
                    Item::ExternCrate(syn::ItemExternCrate {
                        ident,
                        rename: Some((_, name)),
                        ..
                    }) => {
                        imports.push((name.to_string(), vec![ident.to_string()]));
                    }
                    Item::Type(alias) => {
                        all.declare(
                            number,
                            &alias.ident.to_string(),
                            Meaning::Alias(alias, number),
                        );
                    }
                    _ => {}
                }
            }
        }
        all
    }

    pub fn declare(&mut self, module: usize, name: &str, meaning: Meaning<'a>) {
        let is_value = matches!(meaning, Meaning::Function(_));
        let namespace = if is_value { Namespace::Values } else { Namespace::Types };
        self.scopes[module].declared.insert((name.into(), namespace), meaning);
    }

    /// What is not the learner's is foreign.
    pub fn resolve(&self, module: usize, path: &[String], namespace: Namespace) -> Meaning<'a> {
        let last = path.last().map_or("", String::as_str);
        let found = self.follow(module, path, namespace, &mut Trail::new());
        let standard = STANDARD.iter().find(|known| known.rsplit("::").next() == Some(last));
        match (found, standard) {
            (None | Some(Meaning::Foreign(_)), Some(standard)) => {
                Meaning::Foreign((*standard).into())
            }
            (Some(meaning), _) => meaning,
            (None, None) if OPERATORS.contains(&last.trim_end_matches("Assign")) => {
                Meaning::Foreign(format!("::std::ops::{last}"))
            }
            (None, None) => Meaning::Foreign(self.through_foreign_glob(last)),
        }
    }

    /// The module through which the program can name an item of this one, when nothing is opened:
    /// itself, or one around it that hands the item on.
    pub fn exporter(&self, module: usize, name: &str, namespace: Namespace) -> usize {
        let mut outward = std::iter::successors(Some(module), |inner| self.modules[*inner].parent);
        let hands_on =
            |outer: &usize| self.look_up(*outer, name, namespace, &mut Trail::new()).is_some();
        outward.find(|outer| self.modules[*outer].is_reachable && hands_on(outer)).unwrap_or(module)
    }

    fn follow(
        &self,
        module: usize,
        path: &[String],
        namespace: Namespace,
        trail: &mut Trail,
    ) -> Option<Meaning<'a>> {
        let (last, start) = path.split_last()?;
        let root =
            std::iter::successors(Some(module), |inner| self.modules[*inner].parent).last()?;
        let outer = match start {
            [] if last == "crate" => return Some(Meaning::Module(root)),
            [] if last == "self" => return Some(Meaning::Module(module)),
            [] => {
                // In the 2015 edition, a path starts at the root.
                let own = [module, root]
                    .into_iter()
                    .find_map(|scope| self.look_up(scope, last, namespace, trail));
                let library =
                    self.modules.iter().position(|m| m.parent.is_none() && m.name == *last);
                return own.or(library.map(Meaning::Module));
            }
            _ => self.follow(module, start, Namespace::Types, trail),
        };
        match outer {
            Some(Meaning::Module(outer)) => self.look_up(outer, last, namespace, trail),
            Some(Meaning::Foreign(outer)) => Some(Meaning::Foreign(format!("{outer}::{last}"))),
            None if start.len() == 1 => Some(Meaning::Foreign(format!("::{}::{last}", start[0]))),
            _ => None,
        }
    }

    fn look_up(
        &self,
        module: usize,
        name: &str,
        namespace: Namespace,
        trail: &mut Trail,
    ) -> Option<Meaning<'a>> {
        let (scope, step) = (&self.scopes[module], (module, name.to_owned()));
        if name == "super" {
            return self.modules[module].parent.map(Meaning::Module);
        } else if let Some(meaning) = scope.declared.get(&(name.into(), namespace)) {
            return Some(meaning.clone());
        } else if trail.contains(&step) {
            return None;
        }
        trail.push(step);
        let imports = |wanted: &'_ str| -> Vec<_> {
            scope.imports.iter().filter(|import| import.0 == wanted).collect()
        };
        let named = imports(name).into_iter().find_map(|(_, path)| {
            let renamed_package =
                || (path.len() == 1).then(|| Meaning::Foreign(format!("::{}", path[0])));
            let found = self.follow(module, path, namespace, trail);
            found.or_else(|| renamed_package().filter(|_| path[0] != name))
        });
        named.or_else(|| {
            imports("*").into_iter().find_map(|(_, path)| {
                match self.follow(module, path, Namespace::Types, &mut trail.clone())? {
                    Meaning::Module(other) => self.look_up(other, name, namespace, trail),
                    _ => None,
                }
            })
        })
    }

    /// A name that nothing declares comes from a glob, whose contents we cannot see. Only vectors and
    /// generators ever have to be written out.
    fn through_foreign_glob(&self, name: &str) -> String {
        let globs = self.scopes.iter().enumerate().flat_map(|(module, scope)| {
            scope
                .imports
                .iter()
                .filter(|import| import.0 == "*")
                .map(move |import| (module, &import.1))
        });
        let mut foreign = globs.filter(|(module, path)| {
            matches!(
                self.follow(*module, path, Namespace::Types, &mut Trail::new()),
                None | Some(Meaning::Foreign(_))
            )
        });
        let suits = |package: &str| {
            !["std", "rayon", "image"].contains(&package)
                && package.contains("rand") == name.contains("Rng")
        };
        let glob = foreign.find(|(_, path)| path.first().is_some_and(|package| suits(package)));
        glob.map_or(name.into(), |(_, path)| format!("::{}::{name}", path.join("::")))
    }
}

fn flatten(tree: &UseTree, mut path: Vec<String>, imports: &mut Vec<(String, Vec<String>)>) {
    let (last, name) = match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return flatten(&step.tree, path, imports);
        }
        UseTree::Group(group) => {
            return group.items.iter().for_each(|item| flatten(item, path.clone(), imports));
        }
        UseTree::Glob(_) => return imports.push(("*".into(), path)),
        UseTree::Name(item) => (&item.ident, None),
        UseTree::Rename(item) => (&item.ident, Some(item.rename.to_string())),
    };
    path.extend((last != "self").then(|| last.to_string()));
    imports.push((name.or(path.last().cloned()).unwrap_or_default(), path));
}
