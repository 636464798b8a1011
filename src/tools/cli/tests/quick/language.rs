//! Both languages: that no sentence lacks its translation, and how one is chosen.

use std::ffi::OsStr;
use std::fs;

use common::{command, path, ppm, run_check, rust_files, stderr, stdout};
use proc_macro2::{TokenStream, TokenTree};
use raysteps::Language;
use raysteps::section::SECTIONS;

/// Words with spaces that are no message: code, other programs' output, and files that we write.
const NOT_SPOKEN: [&str; 13] = [
    "multiple def",
    "fatal error: ",
    "' file not found",
    ": No such file or directory",
    "has overflowed its stack",
    "stack backtrace:",
    "` in the gallery.",
    "cargo run --bin",
    "panicked at",
    "not yet implemented",
    "not implemented",
    "fn my_functions",
    "`raysteps init` writes this folder",
];

fn is_chinese(text: &str) -> bool {
    text.chars().any(|c| ('一'..='鿿').contains(&c))
}

/// The string literals that a learner may be shown: those outside comments and unit tests.
fn literals(source: &str) -> Vec<String> {
    let end =
        ["#[cfg(test)]\nmod tests {", "\n#[test]"].iter().filter_map(|it| source.find(it)).min();
    let mut found = Vec::new();
    collect_literals(source[..end.unwrap_or(source.len())].parse().unwrap(), &mut found);
    found
}

fn collect_literals(tokens: TokenStream, found: &mut Vec<String>) {
    let (mut last, mut is_of_others) = (String::new(), false);
    for token in tokens {
        let text = token.to_string();
        // A constant with `_SIGN` in its name holds what other programs say.
        is_of_others = (is_of_others && text != ";") || (last == "const" && text.contains("_SIGN"));
        let is_for_us = ["expect", "assert", "unreachable", "#"].contains(&&*last);
        match token {
            _ if is_of_others || is_for_us => {}
            TokenTree::Group(group) => collect_literals(group.stream(), found),
            _ => found.extend(text.strip_prefix('"').map(|it| it.trim_end_matches('"').into())),
        }
        last = if text == "!" { last } else { text };
    }
}

fn is_sentence(literal: &str) -> bool {
    let is_word = |word: &str| {
        let word = word.trim_end_matches([',', '.', ':', ';']);
        word.len() > 1 && word.chars().all(|c| c.is_ascii_alphabetic())
    };
    let words: Vec<&str> = literal.split(' ').collect();
    let is_rust =
        literal.ends_with([';', '{']) || literal.starts_with("let ") || literal.contains("{{");
    words.windows(2).any(|pair| is_word(pair[0]) && is_word(pair[1]))
        && !is_chinese(literal)
        && !is_rust
}

#[test]
fn every_sentence_stands_beside_its_translation() {
    let (mut translated, mut alone) = (0, Vec::new());
    for file in rust_files(&path("src")) {
        // The compiler holds the table of mistakes to its twin.
        let is_unspoken =
            |part: &OsStr| ["tests", "tests.rs", "english.rs"].iter().any(|it| part == *it);
        let inside = file.strip_prefix(path("src")).unwrap();
        if inside.iter().any(is_unspoken) || inside.starts_with("bin") {
            continue;
        }
        let literals = literals(&fs::read_to_string(&file).unwrap());
        for (number, literal) in literals.iter().enumerate() {
            if !is_sentence(literal) || NOT_SPOKEN.iter().any(|words| literal.contains(words)) {
                continue;
            }
            match literals.get(number + 1) {
                Some(next) if is_chinese(next) => translated += 1,
                _ => alone.push(format!("{}: {literal}", file.display())),
            }
        }
    }
    assert!(
        alone.is_empty(),
        "give these to `say!` or `pick`, with their Chinese:\n{}",
        alone.join("\n")
    );
    assert!(translated > 400, "the search has stopped finding sentences");
}

fn speaks_chinese(line: &str, variables: &[(&str, &str)]) -> bool {
    let mut command = command(line);
    for name in ["RAYSTEPS_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"] {
        command.env_remove(name);
    }
    let output = command.current_dir(path("")).envs(variables.iter().copied()).output().unwrap();
    is_chinese(&(stderr(&output) + &String::from_utf8_lossy(&output.stdout)))
}

#[test]
#[cfg(target_os = "linux")]
fn the_flag_overrides_the_variable_which_overrides_the_system() {
    let (system, english) = (("LANG", "zh_CN.UTF-8"), ("RAYSTEPS_LANG", "en"));
    assert!(speaks_chinese("raysteps list", &[system]));
    assert!(speaks_chinese("raysteps list", &[system, ("RAYSTEPS_LANG", "")]));
    assert!(!speaks_chinese("raysteps list", &[("LANG", "fr_FR.UTF-8")]));
    assert!(!speaks_chinese("raysteps list", &[system, english]));
    assert!(speaks_chinese("raysteps list --lang zh", &[english]));
    assert!(!speaks_chinese("raysteps --lang=en list", &[("RAYSTEPS_LANG", "zh")]));
}

#[test]
fn help_and_errors_are_in_both() {
    let commands = ["", "read", "diff", "check", "compare", "init", "test", "watch"];
    let helps = commands.map(|name| format!("raysteps {name} --help"));
    let errors = ["raysteps check missing.ppm", "raysteps check --step", "raysteps --nope"];
    for line in helps.iter().map(String::as_str).chain(errors) {
        assert!(speaks_chinese(&format!("{line} --lang zh"), &[]), "{line}");
        assert!(!speaks_chinese(&format!("{line} --lang en"), &[]), "{line}");
    }
}

#[test]
fn another_language_is_refused() {
    let by_variable = command("raysteps list").env("RAYSTEPS_LANG", "fr").output().unwrap();
    for output in [by_variable, command("raysteps list --lang").output().unwrap()] {
        assert!(
            output.status.code() == Some(2) && stderr(&output).contains("en or zh"),
            "{output:?}"
        );
    }
}

#[test]
fn json_is_english_unless_the_flag_is_given_and_keeps_its_ids() {
    let check = "raysteps check snapshots/ch02_sky.snap.png";
    assert!(speaks_chinese(check, &[("RAYSTEPS_LANG", "zh")]));
    assert!(!speaks_chinese(&format!("{check} --json"), &[("RAYSTEPS_LANG", "zh")]));

    let picture = ppm("ch09_hemisphere_as_published --width 200");
    let output = run_check("--json --lang zh -", &picture);
    let answer = jzon::parse(str::from_utf8(&output.stdout).unwrap()).unwrap();
    let first = &answer["findings"][0];
    assert!(first["id"] == "extra_normal" && is_chinese(&first["fix"].to_string()), "{answer:#}");
    assert_eq!(answer["read"], "chapters/09-ideal-scattering/README.zh.md#文章里的半球");
}

#[test]
fn every_section_that_an_answer_names_can_be_read_outside_a_checkout() {
    for section in SECTIONS {
        for language in [Language::English, Language::Chinese] {
            let mut read =
                command(&format!("raysteps read {} --lang {}", section.topic, language.tag()));
            let text = String::from_utf8(stdout(read.current_dir(std::env::temp_dir()))).unwrap();
            assert!(text.starts_with(&format!("## {}\n", section.heading(language))), "{text}");
            assert!(
                text.len() > 200 && !text.contains("<!--") && !text.contains("\n## "),
                "{text}"
            );
        }
    }
}

#[test]
fn the_function_tests_name_only_sections_that_there_are() {
    for named in raysteps_probe::section::SECTIONS {
        assert!(SECTIONS.iter().any(|section| section.topic == named.topic), "{named:?}");
    }
}

#[test]
fn a_suggested_command_keeps_a_language_that_only_the_flag_gave() {
    let diff = |usual| {
        let mut line = command("raysteps diff ch08_gamma --lang zh");
        String::from_utf8(stdout(line.env("RAYSTEPS_LANG", usual))).unwrap()
    };
    assert!(diff("en").contains("`raysteps read gamma --lang zh`"));
    assert!(diff("zh").contains("`raysteps read gamma`"));
}

#[test]
fn read_keeps_the_answer_to_a_question_back_until_it_is_asked_for() {
    for (language, answer) in [("en", "About 0.21"), ("zh", "0.21")] {
        let read = |flags| {
            let line = format!("raysteps read 09 --lang {language} {flags}");
            String::from_utf8(stdout(&mut command(&line))).unwrap()
        };
        assert!(!read("").contains(answer) && read("--answers").contains(answer));
        assert_eq!(read("").matches("raysteps read 09 --answers").count(), 4);
        // A fold that answers no question stays.
        assert!(read("").contains("cos 2θ"));
    }
}
