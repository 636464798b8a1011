//! The manual's gallery, which is made from the entries in `mistakes`.

use std::fs;
use std::path::PathBuf;

use image::RgbImage;

use super::pictures::{example_values, step, with_mistake};
use crate::model::{Edit, FIRST_ADDED, Program, render};
use crate::sort::sort_by_score;
use crate::words::{layer, mistake_texts};
use crate::{Finding, Kind, Object, SceneChange, mistakes};
use raysteps::canvas::resized;
use raysteps::series::layouts::{CENTER, GROUND};
use raysteps::{Color, Language, Vec3, say_in};

/// Two renders of one program differ by less than this many levels, in the mean over large blocks.
const NOISE: f64 = 1.5;

const PAGES: [(&str, Language); 2] =
    [("mistakes.md", Language::English), ("mistakes.zh.md", Language::Chinese)];

/// One row of the page.
struct Row {
    id: &'static str,
    heading: String,
    program: Program,
    cells: Vec<String>,
}

fn manual() -> PathBuf {
    common::path("chapters/manual")
}

fn of_mistakes(language: Language) -> Vec<Row> {
    let mut definitions: Vec<_> =
        mistakes::all().filter(|one| *one == one.mistake.definition()).collect();
    sort_by_score(&mut definitions, |one| f64::from(one.layer as u8));
    let row = |one: &mistakes::Definition| Row {
        id: one.mistake.id(),
        heading: say_in!(
            language,
            "Mistakes in {} (`{}`)\n\n| Picture | Symptom, cause and fix |\n|---|---|",
            "{}（`{}`）\n\n| 图片 | 现象、原因和改法 |\n|---|---|",
            layer(one.layer, language),
            one.layer.id()
        ),
        program: with_mistake(step(one.example), one, 0),
        cells: mistake_texts(one.mistake, &example_values(one), language).to_vec(),
    };
    definitions.into_iter().map(row).collect()
}

fn of_scenes(language: Language) -> Vec<Row> {
    let (moved, added, top) =
        (Vec3::new(0.5, 0.0, -1.5), Vec3::new(1.2, 0.0, -1.5), Color::new(0.5, 0.2, 1.0));
    let examples = [
        (
            Edit::SkyTop,
            top.to_array().map(f64::sqrt).to_vec(),
            SceneChange::Sky([Color::WHITE, top]),
        ),
        (Edit::Zoom, vec![-libm::log(1.5)], SceneChange::Zoom(1.5, 67.4)),
        (Edit::Removed(CENTER), vec![], SceneChange::Missing(Object::Sphere)),
        (Edit::Removed(GROUND), vec![], SceneChange::Missing(Object::Ground)),
        (
            Edit::Place(CENTER),
            [&moved.to_array()[..], &[0.5, 0.0]].concat(),
            SceneChange::Moved(Object::Sphere, moved, 0.5),
        ),
        (
            Edit::Place(FIRST_ADDED),
            [&added.to_array()[..], &[0.5, 0.0]].concat(),
            SceneChange::Added(added, 0.5, None),
        ),
    ];
    let row = |(edit, values, change): (Edit, Vec<f64>, SceneChange)| {
        let (mut program, note) = (step("ch09_unit_vector"), Finding::note(Kind::Scene(change)));
        edit.apply(&mut program, &values);
        Row {
            id: note.id(),
            heading: say_in!(
                language,
                "Changes of scene\n\nThese are notes, and mistakes only under `--step`. \
                Colours, materials, the camera and its lens get such notes too.\n\n\
                | Picture | The note, and what to check |\n|---|---|",
                "场景的改动\n\n这些只是提示，加了 `--step` 才算错误。\
                颜色、材质、相机和镜头与原书不同时，也会得到这样的提示。\n\n\
                | 图片 | 提示，以及该检查什么 |\n|---|---|"
            ),
            program,
            cells: vec![note.message(language), note.fix(language)],
        }
    };
    examples.into_iter().map(row).collect()
}

fn rows(language: Language) -> Vec<Row> {
    of_mistakes(language).into_iter().chain(of_scenes(language)).collect()
}

fn page(language: Language) -> String {
    let mut page = say_in!(
        language,
        "# Gallery of mistakes\n\n[中文](mistakes.zh.md) · [Contents](../README.md)\n\n\
         Look for a picture like yours. These are all the mistakes that [`raysteps check`](check.md) can name.\n\
         `cargo test-slow redraw -- --ignored` writes this page from\n\
         [those entries](../../src/tools/check/src/mistakes/).\n",
        "# 常见错误图鉴\n\n[English](mistakes.md) · [目录](../README.zh.md)\n\n\
         找一张和你的图相像的。[`raysteps check`](check.zh.md) 能指出的每一种错误都在这里。\
         本页由 `cargo test-slow redraw -- --ignored` 根据[这些条目](../../src/tools/check/src/mistakes/)生成。\n"
    );
    for section in rows(language).chunk_by(|a, b| a.heading == b.heading) {
        page += &format!("\n## {}\n", section[0].heading);
        for Row { id, cells, .. } in section {
            let (symptom, rest) = (&cells[0], cells[1..].join("<br>"));
            page += &format!(
                "| <a id=\"{id}\"></a>![{id}](mistakes/{id}.png) | <b>{symptom}</b><br>{rest}<br><sub>`{id}`</sub> |\n"
            );
        }
    }
    page
}

/// The pictures whose files are missing, or show something else than noise would.
fn stale_pictures() -> Vec<(PathBuf, RgbImage)> {
    let is_stale = |(path, fresh): &(PathBuf, RgbImage)| {
        let Ok(stored) = image::open(path) else { return true };
        let [stored, fresh] = [&stored.into_rgb8(), fresh].map(|picture| resized(picture, 16, 9));
        let change: f64 =
            stored.iter().zip(fresh.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
        change > NOISE * fresh.len() as f64
    };
    let picture = |row: Row| {
        (manual().join(format!("mistakes/{}.png", row.id)), render(&row.program, 176, 99, 24))
    };
    rows(Language::English).into_iter().map(picture).filter(is_stale).collect()
}

#[test]
fn the_gallery_is_not_stale() {
    let advice = "is stale: cargo test-slow redraw -- --ignored";
    for (name, language) in PAGES {
        assert!(
            fs::read_to_string(manual().join(name)).unwrap() == page(language),
            "{name} {advice}"
        );
    }
    let files = fs::read_dir(manual().join("mistakes")).unwrap().count();
    assert_eq!(
        files,
        rows(Language::English).len(),
        "mistakes/ has a picture that the page does not show"
    );
    assert_eq!(stale_pictures().first().map(|(path, _)| path), None, "this picture {advice}");
}

#[test]
#[ignore = "writes into chapters/"]
fn redraw() {
    for (name, language) in PAGES {
        fs::write(manual().join(name), page(language)).unwrap();
    }
    for (path, picture) in stale_pictures() {
        picture.save(path).unwrap();
    }
}
