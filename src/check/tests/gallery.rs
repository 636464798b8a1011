//! The manual's gallery, which is made from the entries in `mistakes`.

use std::fs;
use std::path::{Path, PathBuf};

use super::pictures::{example_values, step, with_mistake};
use crate::check::mistakes::{self, Definition};
use crate::check::model::render;
use crate::check::words::columns;

fn manual() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("chapters/manual")
}

fn picture(definition: &Definition) -> (PathBuf, image::RgbImage) {
    let program = with_mistake(step(definition.example), definition, 0);
    (
        manual().join(format!("mistakes/{}.png", definition.mistake.id())),
        render(&program, 176, 99, 24),
    )
}

fn page() -> String {
    let mut page = String::from(
        "# Gallery of mistakes\n\n\
         Every mistake that [`raysteps check`](check.md) can name, rendered by the entry that names it.\n\
         `cargo test redraw -- --ignored` writes this page from\n\
         [those entries](../../src/check/mistakes/).\n",
    );
    let mut layer = None;
    for definition in mistakes::all() {
        if layer.replace(definition.layer) != Some(definition.layer) {
            page += &format!(
                "\n## Layer: {}\n\n| Picture | Symptom | Cause | Fix |\n|---|---|---|---|\n",
                definition.layer.id()
            );
        }
        let id = definition.mistake.id();
        let [symptom, cause, fix] = columns(definition.mistake, &example_values(definition));
        page +=
            &format!("| ![{id}](mistakes/{id}.png)<br>`{id}` | {symptom} | {cause} | {fix} |\n");
    }
    page
}

#[test]
fn the_gallery_is_not_stale() {
    let advice = "is stale: cargo test redraw -- --ignored";
    assert!(
        fs::read_to_string(manual().join("mistakes.md")).unwrap() == page(),
        "mistakes.md {advice}"
    );
    assert_eq!(
        fs::read_dir(manual().join("mistakes")).unwrap().count(),
        mistakes::all().count(),
        "mistakes/ {advice}"
    );
    for (path, fresh) in mistakes::all().map(picture) {
        let stored = image::open(&path).unwrap().into_rgb8();
        // The checker's `tan` and `powf` may round differently elsewhere, which reshuffles acne.
        let change: u32 =
            stored.iter().zip(fresh.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
        let allowed = if path.ends_with("acne_with_materials.png") {
            20 * fresh.len()
        } else {
            fresh.len() / 10
        };
        assert!(change as usize <= allowed, "{} {advice}", path.display());
    }
}

#[test]
#[ignore = "writes into chapters/"]
fn redraw() {
    let _ = fs::remove_dir_all(manual().join("mistakes"));
    fs::create_dir(manual().join("mistakes")).unwrap();
    fs::write(manual().join("mistakes.md"), page()).unwrap();
    for (path, picture) in mistakes::all().map(picture) {
        picture.save(path).unwrap();
    }
}
