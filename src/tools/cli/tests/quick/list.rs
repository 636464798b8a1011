//! `raysteps list`.

use common::{command, stderr, stdout};
use raysteps::series::STEPS;

#[test]
fn list_says_what_each_step_teaches() {
    let text = |line: &str| String::from_utf8(stdout(&mut command(line))).unwrap();
    let list = text("raysteps list");
    let mut rest = list.as_str();
    for step in STEPS {
        rest = rest
            .split_once(&format!("cargo run --bin {}\n      {}", step.name, step.teaches))
            .unwrap()
            .1;
    }
    assert_eq!(text("raysteps"), list);
}

#[test]
fn an_unknown_command_is_refused_in_one_line() {
    let output = command("raysteps lsit").output().unwrap();
    assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{output:?}");
    assert!(stderr(&output).contains("lsit") && stderr(&output).lines().count() == 1);
}
