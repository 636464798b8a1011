//! Finds each module's file, and the edits that open it to the driver.

use std::cell::OnceCell;
use std::fs;
use std::path::Path;

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Fields, ImplItem, Item, ItemFn, ItemMod, Meta, Visibility};

use super::cfg::Cfg;
use super::parsed::{Edit, File, Root};

/// Modules nested deeper than this are a file that declares itself.
const MOST_DEPTH: usize = 16;

pub struct Module {
    pub name: String,
    /// As it is written from the top of the program.
    pub path: String,
    pub parent: Option<usize>,
    /// Whether that path may be used as it is.
    pub is_reachable: bool,
    pub file: usize,
    pub items: Vec<Item>,
}

#[derive(Default)]
struct Loader {
    opens: bool,
    modules: Vec<Module>,
    files: Vec<File>,
}

/// `folder` is that of the program's package.
pub fn load(roots: &[Root], folder: &Path, opens: bool) -> (Vec<Module>, Vec<File>) {
    let options = &OnceCell::new();
    let mut loader = Loader { opens, ..Loader::default() };
    for Root { name, file } in roots {
        let path = if name == "crate" { name.clone() } else { format!("::{name}") };
        let cfg = Cfg { options, folder, root: file };
        let (number, items) = loader.parse(file, cfg);
        let module = Module {
            name: name.clone(),
            path,
            parent: None,
            is_reachable: true,
            file: number,
            items,
        };
        loader.add(module, file.parent().unwrap_or(file), cfg);
    }
    (loader.modules, loader.files)
}

impl Loader {
    fn parse(&mut self, path: &Path, cfg: Cfg) -> (usize, Vec<Item>) {
        let text = fs::read_to_string(path).unwrap_or_default();
        // The parser would count its places from after the mark.
        let text = text.trim_start_matches('\u{feff}').to_owned();
        let file = syn::parse_str::<syn::File>(&text).ok().filter(|file| cfg.allows(&file.attrs));
        let items = file.map(|file| file.items).unwrap_or_default();
        self.files.push(File { path: path.into(), text, ..File::default() });
        (self.files.len() - 1, items)
    }

    /// `folder` is where the files of the modules inside it lie.
    fn add(&mut self, mut module: Module, folder: &Path, cfg: Cfg) {
        cfg.strip(&mut module.items);
        let (number, items, file) = (self.modules.len(), module.items.clone(), module.file);
        let is_too_deep = module.path.matches("::").count() > MOST_DEPTH;
        self.modules.push(module);
        for item in &items {
            self.files[file].openings.extend(openings(item));
            match item {
                Item::Mod(inner) if !is_too_deep => self.add_inner(number, inner, folder, cfg),
                Item::Fn(main) if number == 0 && main.sig.ident == "main" => {
                    self.files[file].without_main = Some(out_of_the_way(main));
                }
                _ => {}
            }
        }
    }

    fn add_inner(&mut self, parent: usize, inner: &ItemMod, folder: &Path, cfg: Cfg) {
        let (name, outer) = (inner.ident.to_string(), &self.modules[parent]);
        let (path, outer_file) = (format!("{}::{name}", outer.path), outer.file);
        let is_visible = self.opens || parent == 0 || !matches!(inner.vis, Visibility::Inherited);
        let is_reachable = outer.is_reachable && is_visible;
        let mut folder = folder.join(name.trim_start_matches("r#"));
        let (file, items) = if let Some((_, items)) = &inner.content {
            (outer_file, items.clone())
        } else if let Some(given) = given_path(&cfg.in_force(&inner.attrs)) {
            let file = self.files[outer_file].path.with_file_name(given);
            folder = file.with_file_name("");
            self.parse(&file, cfg)
        } else {
            let files = [folder.with_extension("rs"), folder.join("mod.rs")];
            let Some(file) = files.iter().find(|file| file.is_file()) else { return };
            self.parse(file, cfg)
        };
        self.add(
            Module { name, path, parent: Some(parent), is_reachable, file, items },
            &folder,
            cfg,
        );
    }
}

fn given_path(attributes: &[Meta]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    let value = attribute.require_name_value().ok()?.value.to_token_stream();
    Some(syn::parse2::<syn::LitStr>(value).ok()?.value())
}

fn openings(item: &Item) -> Vec<Edit> {
    let of_fields = |fields: &Fields| -> Vec<_> {
        let open_field = |field: &syn::Field| match &field.ident {
            Some(name) => open(&field.vis, name),
            None => open(&field.vis, &field.ty),
        };
        fields.iter().map(open_field).collect()
    };
    let edits = match item {
        Item::Fn(item) => vec![open(&item.vis, &item.sig)],
        Item::Mod(item) => vec![open(&item.vis, &item.mod_token)],
        Item::Enum(item) => vec![open(&item.vis, &item.enum_token)],
        Item::Trait(item) if item.unsafety.is_none() => vec![open(&item.vis, &item.trait_token)],
        Item::Struct(item) => {
            [vec![open(&item.vis, &item.struct_token)], of_fields(&item.fields)].concat()
        }
        Item::Impl(item) if item.trait_.is_none() => {
            let open_method = |inner: &ImplItem| match inner {
                ImplItem::Fn(method) => open(&method.vis, &method.sig),
                _ => None,
            };
            item.items.iter().map(open_method).collect()
        }
        _ => Vec::new(),
    };
    edits.into_iter().flatten().collect()
}

fn open(visibility: &Visibility, rest: &impl ToTokens) -> Option<Edit> {
    let start = rest.span().byte_range().start;
    match visibility {
        Visibility::Public(_) => None,
        Visibility::Restricted(_) => Some((visibility.span().byte_range(), "pub")),
        Visibility::Inherited => Some((start..start, "pub ")),
    }
}

/// Renames the learner's `main`, so that the driver can have one. It is still compiled, for its
/// errors' sake, unless a macro is about to rewrite it.
fn out_of_the_way(main: &ItemFn) -> Edit {
    let is_rewritten = main.attrs.iter().any(|attribute| attribute.path().segments.len() > 1);
    let start = main.span().byte_range().start;
    if is_rewritten {
        (start..start, "#[cfg(any())] ")
    } else {
        (main.sig.ident.span().byte_range(), "their_main")
    }
}
