//! A learner's Rust code, parsed from its crate roots along the `mod` lines.

mod calls;
mod cfg;
mod features;
mod items;
mod modules;
mod parsed;
mod prints;
mod scopes;
mod syntax;
mod tokens;

use std::path::Path;

pub use parsed::{Root, Source};
pub use tokens::body_of;

impl Source {
    /// The first root is the program. Places are given from `folder`, its package's.
    /// A file that does not parse is left out, since the compiler will say why. `opens` tells
    /// whether every item will be public.
    pub fn read(roots: &[Root], folder: &Path, opens: bool) -> Source {
        let (modules, files) = modules::load(roots, folder, opens);
        let crate_of = |module: &modules::Module| {
            let name = module.path.trim_start_matches("::").split("::").next();
            roots.iter().find(|root| Some(&*root.name) == name).expect("it came from one").clone()
        };
        let mut source =
            Source { files, crates: modules.iter().map(crate_of).collect(), ..Source::default() };
        let scopes = items::collect(&modules, &mut source);
        calls::trace(&mut source, &scopes, folder);
        source
    }
}
