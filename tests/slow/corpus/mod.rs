//! The checker against pictures from another tracer, whose truth is known.
//!
//! `answers.tsv` records what the checker says of every case, right or wrong, so that any change to
//! its tuning shows. `cargo test` tries a sample. `cargo test --test corpus -- --ignored` tries all
//! and prints the manual's figures; with `INSTA_UPDATE=always` it records the answers anew.

mod cases;
mod numbers;
mod program;
mod scenes;
mod score;
mod slips;
mod tracer;

use std::path::Path;
use std::{env, fs, thread};

use crate::common::{command, for_each_row, path};
use cases::Case;

const ANSWERS: &str = "tests/slow/corpus/answers.tsv";
/// Shares no factor with the number of steps, so that the sample meets many of them.
const SAMPLE_EVERY: usize = 37;

#[test]
fn a_sample_gets_its_recorded_answers() {
    for_each_row(cases::all().into_iter().step_by(SAMPLE_EVERY), |sample| {
        let (recorded, now) = (fs::read_to_string(path(ANSWERS)).unwrap(), answer(&sample));
        let before = recorded.lines().find(|line| line.starts_with(&sample.name));
        assert_eq!(Some(now.as_str()), before, "the answer is not the one in {ANSWERS}");
    });
}

/// The case's line. Its picture is left in `target/tmp/corpus/` to be looked at.
fn answer(case: &Case) -> String {
    let (bytes, folder) = (case.file(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("corpus"));
    let extension = image::guess_format(&bytes).unwrap().extensions_str()[0].replace("pbm", "ppm");
    let file = folder.join(&case.name).with_extension(extension);
    fs::create_dir_all(folder).and_then(|()| fs::write(&file, bytes)).unwrap();
    let output = command("raysteps check --json").arg(file).output().unwrap();
    score::line(case, &jzon::parse(&String::from_utf8_lossy(&output.stdout)).unwrap())
}

#[test]
#[ignore = "takes a quarter of an hour"]
fn whole_corpus() {
    let cases = cases::all();
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let lines: Vec<String> = thread::scope(|scope| {
        let parts = cases.chunks(cases.len().div_ceil(threads));
        let workers: Vec<_> =
            parts.map(|part| scope.spawn(|| part.iter().map(answer).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    println!("\n{}", score::figures(&cases, &lines).join("\n"));

    if env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
        fs::write(path(ANSWERS), lines.join("\n") + "\n").unwrap();
    }
    let recorded = fs::read_to_string(path(ANSWERS)).unwrap();
    let changed: Vec<_> =
        lines.iter().filter(|now| !recorded.lines().any(|old| old == **now)).collect();
    assert!(changed.is_empty(), "these answers are not in {ANSWERS}: {changed:#?}");
}

#[test]
fn the_manual_quotes_the_recorded_answers() {
    let (cases, recorded) = (cases::all(), fs::read_to_string(path(ANSWERS)).unwrap());
    let lines: Vec<&str> = recorded.lines().collect();
    assert_eq!(lines.len(), cases.len(), "{ANSWERS} must have a line for each case");
    let manual = fs::read_to_string(path("chapters/manual/check.md")).unwrap();
    for row in score::figures(&cases, &lines) {
        assert!(manual.contains(&row), "chapters/manual/check.md lacks the row\n{row}");
    }
}
