//! The text of the learner's file of tests: what the reader found, with their edits.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::rust::adapters::{self, Piece, Role};
use crate::rust::package::Package;
use crate::rust::script::{Script, Statement};

pub struct TestsFile {
    pub text: String,
    /// The same with no edits, by which those are told the next time.
    pub unedited: String,
    /// The tests that stay as the learner has them.
    pub kept: Vec<String>,
    /// The learner's functions that it has no line for.
    pub left_out: Vec<String>,
}

pub fn compose(package: &Package, script: &Script) -> TestsFile {
    let library = adapters::host_library(package)
        .map(|library| format!("::{}::", library.name.replace('-', "_")));
    let ours = |code: &str| {
        formatted(&library.as_ref().map_or(code.into(), |library| code.replace(library, "crate::")))
    };
    let statement = |statement: &&Statement| {
        let function = ours(&format!("fn f() {{ {} }}", statement.text));
        function
            .trim_start_matches("fn f() {")
            .trim_start_matches('\n')
            .trim_end()
            .trim_end_matches('}')
            .trim_end()
            .to_owned()
    };
    // `cargo test` takes every failure for a mistake, so it is given no guesses.
    let is_sound = |found: &&Statement| {
        found.own.is_none()
            && found.compiles
            && !found.is_printed
            && !found.finding.subject.is_guess
    };
    let numbered = || script.statements.iter().enumerate();
    let is_wanted = |number| script.reason_against(number).is_none();
    let is_kept = |(number, own): &(usize, &Statement)| {
        own.own.as_ref().is_some_and(|piece| piece.is_edited || is_wanted(*number))
    };
    let kept: Vec<&Piece> =
        numbered().filter(is_kept).filter_map(|(_, own)| own.own.as_ref()).collect();
    let edited =
        script.edits.pieces.iter().filter(|piece| piece.is_edited && piece.test().is_none());
    let users: Vec<&Piece> = kept.iter().copied().chain(edited.clone()).collect();
    let mut helpers = script.edits.needed_by(&users);
    helpers.extend(
        edited
            .filter(|piece| helpers.iter().all(|other| other.text != piece.text))
            .collect::<Vec<_>>(),
    );
    let (items, locals): (Vec<&Piece>, _) = helpers
        .into_iter()
        .filter(|piece| !script.is_replaced(piece))
        .partition(|piece| matches!(piece.role, Role::Item(_)));

    let sound: Vec<(usize, String)> = numbered()
        .filter(|(_, found)| is_sound(found))
        .map(|(number, found)| (number, statement(&found)))
        .collect();
    let is_shadowed = |number: usize| {
        kept.iter().any(|piece| piece.test() == Some(&script.statements[number].finding.test))
    };
    let found = sound
        .iter()
        .filter(|(number, _)| is_wanted(*number) && !is_shadowed(*number))
        .map(|(_, text)| text.clone());
    let texts =
        |pieces: &[&Piece]| pieces.iter().map(|piece| piece.text.clone()).collect::<Vec<_>>();
    let file =
        |conversions: Vec<&String>, items: Vec<String>, locals: Vec<String>, tests: Vec<String>| {
            let start = format!("    let mut tests = Probe::chapter({});", script.found.shading);
            let items = [
                used(conversions, &[&items[..], &locals, &tests].concat())
                    .into_iter()
                    .map(|text| ours(text))
                    .collect(),
                items,
            ]
            .concat();
            let body = [locals, vec![start], tests, vec!["    tests.run();".into()]].concat();
            format!(
                "{}\n{}\n\n#[test]\nfn my_functions() {{\n{}\n}}\n",
                include_str!("header.txt"),
                items.join("\n").trim_end(),
                body.join("\n")
            )
        };
    let is_left_out = |found: &&Statement| {
        !is_sound(found)
            && !found.finding.is_hunch
            && kept.iter().all(|piece| piece.test() != Some(&found.finding.test))
    };
    let left_out = script
        .statements
        .iter()
        .filter(is_left_out)
        .filter_map(|found| found.finding.subject.parts.first());
    let mut left_out: Vec<String> =
        left_out.map(|part| script.source.outline[part.1].name.clone()).collect();
    left_out.dedup();
    TestsFile {
        text: file(
            script.conversions().collect(),
            texts(&items),
            texts(&locals),
            found.chain(texts(&kept)).collect(),
        ),
        unedited: file(
            script.found.conversions.iter().collect(),
            Vec::new(),
            Vec::new(),
            sound.iter().map(|found| found.1.clone()).collect(),
        ),
        kept: kept.iter().filter_map(|piece| piece.test().map(String::from)).collect(),
        left_out,
    }
}

/// The conversions that this code calls, directly or not. Another may not even compile.
fn used<'a>(mut conversions: Vec<&'a String>, code: &[String]) -> Vec<&'a String> {
    let mut used: Vec<&String> = Vec::new();
    loop {
        let is_called = |conversion: &&String| {
            let call = &conversion["fn ".len()..=conversion.find('(').unwrap_or("fn ".len())];
            code.iter().chain(used.iter().copied()).any(|text| text.contains(call))
        };
        let Some(next) = conversions.iter().position(is_called) else { return used };
        used.push(conversions.remove(next));
    }
}

/// As `rustfmt` has it, if that is installed.
fn formatted(code: &str) -> String {
    let format = || {
        let mut rustfmt = Command::new("rustfmt");
        rustfmt.args([
            "--edition",
            "2021",
            "--config",
            "use_small_heuristics=Max,newline_style=Unix",
        ]);
        let mut rustfmt = rustfmt
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        rustfmt.stdin.take()?.write_all(code.as_bytes()).ok()?;
        let output = rustfmt.wait_with_output().ok().filter(|output| output.status.success())?;
        String::from_utf8(output.stdout).ok()
    };
    format().unwrap_or(code.into())
}
