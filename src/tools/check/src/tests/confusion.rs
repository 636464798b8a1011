//! The confusion matrix: what the checker calls each variant of each listed mistake.

use std::{env, fs};

use super::pictures::{blamed, check, picture, step, with_mistake};
use crate::Kind;
use crate::mistakes::{self, Definition};
use crate::parallel::in_parallel;

/// A row for each mistake, with its cells that are not empty.
const MATRIX: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/confusion.tsv");

/// The ids that are blamed, or `ok`, and then those given as another cause.
fn answer(definition: &Definition, variant: usize) -> String {
    let diagnosis = check(&picture(&with_mistake(step(definition.example), definition, variant)));
    let mut ids = vec![
        Some(blamed(&diagnosis).join("+")).filter(|ids| !ids.is_empty()).unwrap_or("ok".into()),
    ];
    ids.extend(diagnosis.findings.iter().filter_map(|finding| match finding.kind {
        Kind::Lookalike(_, other, _) => Some(other.id().to_owned()),
        _ => None,
    }));
    ids.join("|")
}

#[test]
fn the_confusion_matrix_is_as_recorded() {
    let cases =
        mistakes::all().flat_map(|one| (0..one.variants.len()).map(move |variant| (one, variant)));
    let answers =
        in_parallel(cases.collect(), &|(one, variant)| (one.mistake.id(), answer(one, variant)));
    let row = |cells: &[(&str, String)]| {
        let answers: Vec<&str> = cells.iter().map(|(_, answer)| answer.as_str()).collect();
        format!("{}\t{}\n", cells[0].0, answers.join("\t"))
    };
    let matrix: String = answers.chunk_by(|a, b| a.0 == b.0).map(row).collect();
    if env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
        fs::write(MATRIX, &matrix).unwrap();
    }
    let recorded = fs::read_to_string(MATRIX).unwrap();
    let changed: Vec<_> =
        matrix.lines().filter(|row| !recorded.lines().any(|old| old == *row)).collect();
    assert!(changed.is_empty(), "these rows are not in {MATRIX}: {changed:#?}");
}

/// A variant may be too faint to name, but it is never given another mistake's name alone.
#[test]
fn the_recorded_matrix_names_every_mistake_and_confuses_none() {
    let recorded = fs::read_to_string(MATRIX).unwrap();
    for id in mistakes::all().map(|definition| definition.mistake.id()) {
        let row = recorded.lines().find_map(|row| row.strip_prefix(id)?.strip_prefix('\t'));
        let cells: Vec<&str> =
            row.unwrap_or_else(|| panic!("{MATRIX} lacks {id}")).split('\t').collect();
        let is_named = |cell: &&str| cell.split('|').any(|named| named == id);
        assert!(is_named(&cells[0]), "{id} is called {}", cells[0]);
        let is_honest = |cell: &&str| is_named(cell) || ["ok", "unexplained"].contains(cell);
        assert!(cells.iter().all(is_honest), "{id} is called {cells:?}");
    }
}
