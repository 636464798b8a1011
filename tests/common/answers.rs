//! The checker's answers.

use std::io::Write;
use std::process::{Output, Stdio};

use jzon::JsonValue;

use crate::programs::command;

/// What `raysteps check` does with this file on its stdin.
pub fn run_check(arguments: &str, file: &[u8]) -> Output {
    let mut command = command(&format!("raysteps check {arguments}"));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A refusal may come before the file has been read.
    let _ = child.stdin.take().unwrap().write_all(file);
    child.wait_with_output().unwrap()
}

/// The ids of the mistakes in an answer.
pub fn blamed(answer: &JsonValue) -> Vec<&str> {
    let mistakes = answer["findings"].members().filter(|finding| finding["severity"] == "mistake");
    mistakes.map(|finding| finding["id"].as_str().unwrap()).collect()
}
