//! Hundreds of diagnoses, which take minutes: `cargo test-slow`.

mod compare;
mod corpus;
mod diagnoses;
mod other_scenes;

use jzon::JsonValue;
use raysteps::Language;
use raysteps_check::{Options, Target, diagnose};

/// What `raysteps check --json` says of this file. An empty `step` is no `--step`.
fn check(step: &str, file: &[u8]) -> JsonValue {
    let mut options = Options::default();
    options.target = (!step.is_empty()).then(|| Target::parse(step).unwrap());
    jzon::parse(&diagnose(file, &options).unwrap().to_json(Language::English)).unwrap()
}
