//! The tests that were found in a program, as the driver's text and as a plan.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::cpp::call::Cpp;
use crate::cpp::compiler::remarks;
use crate::cpp::program::Program;
use crate::cpp::slips::{self, Slip, Warning};
use crate::cpp::source::{Source, lex};
use crate::find::{self, Found, Roles};
use crate::model;
use crate::plan::{DRIVER, Dialect, Plan, Reason};
use raysteps_probe::{parameter_types_of, parameters_of};

pub struct Script {
    source: Source,
    lowered: model::Program,
    found: Found,
    /// The learner's own files, as the system names them and as they are shown.
    paths: Vec<PathBuf>,
    shown: Vec<String>,
    others: Vec<String>,
    plainly_wrong: Vec<usize>,
    /// The tests that do not compile.
    pub dropped: Vec<usize>,
    /// Whether the compiler has warned that a function can end without its `return`.
    pub lacks_a_return: bool,
}

impl Script {
    /// Reading what the preprocessor gives, we see just what the compiler does.
    pub fn new(program: &Program, preprocessed: &str) -> Script {
        let reached = program.files.reached(&program.units).into_iter().map(|(file, _)| file);
        let own: Vec<PathBuf> = reached.filter(|file| !program.files.is_library(file)).collect();
        let paths: Vec<PathBuf> =
            own.iter().map(|file| fs::canonicalize(file).unwrap_or_default()).collect();
        let shown: Vec<String> = own.iter().map(|file| program.files.shown(file)).collect();
        let mut known = HashMap::new();
        let number =
            |path: &str| *known.entry(path.to_owned()).or_insert_with(|| place_among(&paths, path));
        let source = Source::parse(&lex(preprocessed, number).tokens);
        let lowered = source.lower(&shown);
        let (found, others) = (find::tests(&lowered, Cpp::default()), program.others.clone());
        Script {
            source,
            lowered,
            found,
            paths,
            shown,
            others,
            dropped: Vec::new(),
            lacks_a_return: false,
            plainly_wrong: Vec::new(),
        }
    }

    pub fn own_names(&self) -> Vec<String> {
        let declared = self.source.declared.iter().map(|function| function.name.clone() + "(");
        declared.chain(self.source.classes.iter().map(|class| class.name.clone())).collect()
    }

    /// The driver's file, which begins with `start`, and the test that each of its lines belongs to.
    pub fn text(&self, start: &str) -> (String, Vec<Option<usize>>) {
        let mut parts =
            vec![(None, format!("{start}#include <iostream>\nnamespace {DRIVER} {{\n"))];
        let (mut offered, mut functions) = (String::new(), String::new());
        for (number, test) in self.found.tests.iter().enumerate() {
            let Some(code) = test.code.as_ref().filter(|_| !self.dropped.contains(&number)) else {
                continue;
            };
            // The cases take a `bool` or a number from Rust, and one form for both from here.
            let name = &test.finding.test.replace("hit_sphere", "first_root");
            let take = |(name, ty): (&&str, &&str)| {
                format!(
                    "{} {name}; take({name});\n",
                    if ty.starts_with('&') { "Balls" } else { ty }
                )
            };
            let arguments: String =
                parameters_of(name).iter().zip(parameter_types_of(name)).map(take).collect();
            // A stream that has failed skips a debug print, which would be made at every call.
            let state = if name.ends_with("_to_text") { "goodbit" } else { "badbit" };
            let streams = format!(
                "std::cout.clear(std::ios::{state});\n\
                 std::cerr.clear(std::ios::badbit);\nstd::clog.clear(std::ios::badbit);\n"
            );
            let function = format!("void test_{number}() {{\n{streams}{arguments}{code}}}\n");
            parts.push((Some(number), function));
            let design: String = test.design.iter().map(|choice| format!(" {choice:?}")).collect();
            offered += &format!("{number} {name}{design}\\n");
            functions += &format!("test_{number}, ");
        }
        let main = format!(
            "void (*const tests[])() = {{{functions}nullptr}};\n}}\n\
             int main() {{ return {DRIVER}::serve(\"{offered}\", {DRIVER}::tests); }}\n"
        );
        parts.push((None, main));
        let owners =
            parts.iter().flat_map(|(owner, text)| vec![*owner; text.lines().count()]).collect();
        (parts.into_iter().map(|(_, text)| text).collect(), owners)
    }

    /// Looks for C++'s own slips, with the help of what the compiler has said.
    pub fn note_warnings(&mut self, said: &str) {
        let in_their_code = remarks(said).filter_map(|remark| {
            Some(Warning {
                file: place_among(&self.paths, remark.file)?,
                line: remark.line,
                text: remark.text,
            })
        });
        let warnings: Vec<Warning> = in_their_code.collect();
        let roles = Roles::new(&self.lowered);
        let slips_in = |function| slips::of(function, &self.source, &roles, &warnings);
        let all_slips: Vec<Vec<Slip>> = self.source.functions.iter().map(slips_in).collect();
        for ((number, function), slips) in self.source.numbered().zip(all_slips) {
            let definition = &mut self.lowered.outline[number];
            for Slip { line, words, is_certain } in slips {
                definition.slips.push(format!("{}:{line}: {words}", self.shown[function.file]));
                self.plainly_wrong.extend((is_certain && definition.is_live).then_some(number));
            }
            // Ours has another name, and so needs the `return` that `main` may leave out.
            self.lacks_a_return |=
                function.name != "main" && slips::lacks_return(function, &warnings);
            definition.has_logic |= !definition.slips.is_empty();
        }
    }

    /// The file and the line at which this function's body starts.
    pub fn body_start(&self, function: usize) -> (&Path, usize) {
        let body = &self.source.functions[function].body;
        let brace = &body.tokens[body.initialisers];
        (&self.paths[brace.file], brace.line)
    }

    /// The text of one of their files, with this code at the start of these functions' bodies.
    pub fn with_preludes(&self, file: &Path, text: &[u8], preludes: &[(usize, String)]) -> Vec<u8> {
        let file = fs::canonicalize(file).unwrap_or_default();
        let mut lines: Vec<Vec<u8>> = text.split(|byte| *byte == b'\n').map(Vec::from).collect();
        for (function, code) in preludes.iter().filter(|it| self.body_start(it.0).0 == file) {
            let Some(line) = lines.get_mut(self.body_start(*function).1 - 1) else { continue };
            // The class's own brace may come earlier on the line, but not after the function's name.
            let name = self.source.functions[*function].name.as_bytes();
            let is_name = |at: &usize| {
                line[*at..].strip_prefix(name).is_some_and(|it| it.trim_ascii().starts_with(b"("))
            };
            let start = (0..line.len()).find(is_name).unwrap_or(0);
            let is_brace = |at: &usize| line[*at] == b'{';
            // On a line after the signature, the name can only be a call inside the body.
            let is_own_line = self.source.functions[*function].line == self.body_start(*function).1;
            if let Some(brace) = (if is_own_line { start } else { 0 }..line.len()).find(is_brace) {
                line.splice(brace + 1..brace + 1, code.bytes());
            }
        }
        lines.join(&b'\n')
    }

    pub fn plan(&self) -> Plan {
        let findings =
            self.found.tests.iter().map(|test| {
                (test.finding.clone(), test.code.is_none().then_some(Reason::CannotCall))
            });
        let Found { chapter, shading, .. } = self.found;
        let (outline, other_programs) = (self.lowered.outline.clone(), self.others.clone());
        Plan {
            outline,
            findings: findings.collect(),
            chapter,
            shading,
            book: self.found.book,
            without_a_test: self.found.without_a_test.clone(),
            wrapping: self.found.wrapping.clone(),
            dialect: Dialect::Cpp,
            other_programs,
            plainly_wrong: self.plainly_wrong.first().copied(),
        }
    }
}

fn place_among(paths: &[PathBuf], path: &str) -> Option<usize> {
    let path = fs::canonicalize(path).ok()?;
    paths.iter().position(|own| *own == path)
}
