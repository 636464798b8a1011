//! A step speaks both languages. The tool's tests have the rest.

use common::{command, stderr};

#[test]
fn help_notes_and_errors_are_in_both() {
    for line in ["ch08_gamma --help", "ch09_hemisphere --width 8", "ch08_gamma --width 0"] {
        for (language, is_chinese) in [("zh", true), ("en", false)] {
            let output = command(line).args(["--lang", language]).output().unwrap();
            let said = stderr(&output) + &String::from_utf8_lossy(&output.stdout);
            assert_eq!(said.contains(|c| ('一'..='鿿').contains(&c)), is_chinese, "{line}: {said}");
        }
    }
}

#[test]
fn another_language_is_refused() {
    let output = command("ch02_sky").env("RAYSTEPS_LANG", "fr").output().unwrap();
    assert!(output.status.code() == Some(2) && stderr(&output).contains("en or zh"), "{output:?}");
}
