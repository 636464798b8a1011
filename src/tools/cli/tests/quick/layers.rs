//! The command's modules import in one direction only.

use std::fs;

use common::{names_in, path, rust_files};

/// Lowest first. A module may use those in earlier rows, and none in its own row or a later one.
const LAYERS: [&[&str]; 10] = [
    &["system", "model", "input", "sheet"],
    &["copy", "find", "report"],
    &["plan", "check"],
    &["rust", "cpp"],
    &["functions"],
    &["main_test"],
    &["project"],
    &["answer"],
    &["init", "read", "diff", "list", "compare", "test", "watch"],
    &["main"],
];

fn layer_of(module: &str) -> usize {
    let layer = LAYERS.iter().position(|row| row.contains(&module));
    layer.unwrap_or_else(|| panic!("`{module}` has no place in this test's table"))
}

#[test]
fn each_module_uses_only_lower_ones() {
    let (folder, mut uses) = (path("src/tools/cli/src"), 0);
    for name in names_in(&folder) {
        let (module, place) = (name.trim_end_matches(".rs"), folder.join(&name));
        for file in if place.is_dir() { rust_files(&place) } else { vec![place] } {
            let source = fs::read_to_string(&file).unwrap();
            for line in source.lines().filter_map(|line| line.trim().strip_prefix("use crate::")) {
                let used = line.split([':', ';']).next().unwrap().trim_matches(['{', '}']);
                for used in used.split(", ").filter(|used| *used != module) {
                    assert!(layer_of(used) < layer_of(module), "{} uses `{used}`", file.display());
                    uses += 1;
                }
            }
        }
    }
    assert!(uses > 100, "the search has stopped finding imports");
}

#[test]
fn the_finder_knows_no_language() {
    for file in
        [rust_files(&path("src/tools/cli/src/find")), rust_files(&path("src/tools/cli/src/model"))]
            .concat()
    {
        let source = fs::read_to_string(&file).unwrap();
        assert!(!source.contains("syn::") && !source.contains("proc_macro2"), "{}", file.display());
    }
}
