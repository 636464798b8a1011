//! The text of the learner's file of tests: what the reader found, with their edits.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::rust::adapters::{self, Piece, Role};
use crate::rust::package::Package;
use crate::rust::script::{Script, Statement};

pub struct TestsFile {
    pub text: String,
    /// The file as it would be with no edits, against which the next `init` finds the learner's.
    pub unedited: String,
    /// The tests that stay as the learner has them.
    pub kept: Vec<String>,
    /// The learner's functions that it has no line for.
    pub left_out: Vec<String>,
}

/// Turns the driver's code into the file's.
struct Layout<'a> {
    script: &'a Script,
    /// What the driver calls the library, if the file is one of its modules.
    library: Option<String>,
    /// What the file calls the copy of the tests.
    tests_library: &'static str,
}

pub fn compose(package: &Package, script: &Script) -> TestsFile {
    let library =
        adapters::host_library(package).map(|library| format!("::{}::", library.crate_name()));
    let layout = Layout { script, library, tests_library: package.tests_library };
    let kept = kept_tests(script);
    let is_by_hand =
        |found: &Statement| kept.iter().any(|piece| piece.test() == Some(&found.finding.test));
    let (mut all, mut wanted, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    for (number, found) in
        script.statements.iter().enumerate().filter(|(_, found)| found.own.is_none())
    {
        // `cargo test` takes every failure for a mistake, so it is given no guesses.
        if found.compiles && !found.is_printed && found.finding.subject.is_sure() {
            let text = layout.statement(&found.text);
            wanted.extend(
                (script.reason_against(number).is_none() && !is_by_hand(found))
                    .then(|| text.clone()),
            );
            all.push(text);
        } else if !found.finding.is_optional && !is_by_hand(found) {
            let own = found.finding.subject.parts.first();
            left_out.extend(own.map(|part| script.source.program.outline[part.1].name.clone()));
        }
    }
    left_out.dedup();
    wanted.extend(kept.iter().map(|piece| piece.text.clone()));
    TestsFile {
        text: layout.file(script.conversions().collect(), &kept_helpers(script, &kept), wanted),
        unedited: layout.file(script.helpers.iter().collect(), &[], all),
        kept: kept.iter().filter_map(|piece| piece.test().map(String::from)).collect(),
        left_out,
    }
}

/// The learner's tests to keep: edited ones, and ones that `init` could not write again.
fn kept_tests(script: &Script) -> Vec<&Piece> {
    let own = script
        .statements
        .iter()
        .enumerate()
        .filter_map(|(number, one)| Some((number, one.own.as_ref()?)));
    own.filter(|(number, piece)| piece.is_edited || script.reason_against(*number).is_none())
        .map(|own| own.1)
        .collect()
}

/// The learner's helpers to keep: edited ones, and ones that a kept test or helper uses.
fn kept_helpers<'a>(script: &'a Script, tests: &[&'a Piece]) -> Vec<&'a Piece> {
    let helpers = script.edits.pieces.iter().filter(|piece| piece.test().is_none());
    let users: Vec<&Piece> =
        helpers.clone().filter(|piece| piece.is_edited).chain(tests.iter().copied()).collect();
    let needed = script.edits.needed_by(&users);
    let is_kept =
        |piece: &&Piece| piece.is_edited || needed.iter().any(|other| other.text == piece.text);
    helpers.filter(is_kept).filter(|piece| !script.is_replaced(piece)).collect()
}

impl Layout<'_> {
    fn item(&self, code: &str) -> String {
        formatted(
            &self.library.as_ref().map_or(code.into(), |library| code.replace(library, "crate::")),
        )
    }

    fn statement(&self, code: &str) -> String {
        let function = self.item(&format!("fn f() {{ {code} }}"));
        let inside = function.trim_start_matches("fn f() {").trim_end().trim_end_matches('}');
        inside.trim_start_matches('\n').trim_end().to_owned()
    }

    fn file(&self, conversions: Vec<&String>, helpers: &[&Piece], tests: Vec<String>) -> String {
        let texts = |are_items: bool| -> Vec<String> {
            let of_kind =
                helpers.iter().filter(|piece| matches!(piece.role, Role::Item(_)) == are_items);
            of_kind.map(|piece| piece.text.clone()).collect()
        };
        let start = format!("    let mut tests = Probe::chapter({});", self.script.found.shading);
        let body = [texts(false), vec![start], tests, vec!["    tests.run();".into()]].concat();
        let conversions = used(conversions, &[texts(true), body.clone()].concat());
        let items: Vec<String> =
            conversions.into_iter().map(|text| self.item(text)).chain(texts(true)).collect();
        let (header, items, body) = (include_str!("header.txt"), items.join("\n"), body.join("\n"));
        let import = format!("use {}::probe::*;", self.tests_library);
        format!(
            "{header}\n{import}\n\n{}\n\n#[test]\nfn my_functions() {{\n{body}\n}}\n",
            items.trim_end()
        )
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
