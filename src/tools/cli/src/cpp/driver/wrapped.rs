//! Builds the learner's real program with preludes in its `ray_color` and its `hit` functions.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use super::script::Script;
use super::{Builder, PLAIN, UNITY, including};
use crate::cpp::compiler::{Code, remarks};
use crate::find::Wrapping;
use crate::plan::{TextEdit, wrapper};
use crate::system::process::Stop;

/// Our files in the copy.
const HEADER: &str = "raysteps_wrapper_header.txt";
const WRAPPER: &str = "raysteps_wrapper.txt";
const PROGRAM: &str = "raysteps_wrapped";

impl Builder<'_> {
    /// Gives what runs it, or `None` if it does not build. A `hit` whose prelude does not compile loses that.
    pub fn wrapped(
        &self,
        script: &Script,
        wrapping: &mut Wrapping,
        edit: TextEdit,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Command>, Stop> {
        let output = format!("{PROGRAM}{EXE_SUFFIX}");
        let standard = &*self.recipe.standard;
        let flags =
            [standard, "-O2", "-w", "-fno-access-control", "-include", HEADER, "-o", &output];
        let theirs = if self.recipe.is_unity { &[UNITY.into()][..] } else { &self.units };
        let inputs = [theirs, &[WRAPPER.into()]].concat();
        while wrapping.wraps(wrapping.ray_color) {
            self.copy.write(self.files(script, wrapping, edit))?;
            let finished = self.compiler.run(Code::Driver, &flags, &inputs, is_cancelled)?;
            if finished.succeeded() {
                return Ok(Some(self.command(PROGRAM)));
            }
            let has_error = |function: usize| {
                let (file, line) = script.body_start(function);
                let is_file = |named: &str| PathBuf::from(named).file_name() == file.file_name();
                remarks(&finished.stderr)
                    .any(|it| it.is_error() && it.line == line && is_file(it.file))
            };
            let before = wrapping.preludes.len();
            wrapping.preludes.retain(|prelude| !has_error(prelude.0));
            if wrapping.preludes.len() == before {
                break;
            }
        }
        Ok(None)
    }

    fn files(
        &self,
        script: &Script,
        wrapping: &Wrapping,
        edit: TextEdit,
    ) -> BTreeMap<PathBuf, Vec<u8>> {
        let constant = |(name, ty, value)| match ty {
            "f64" => format!("const double {name} = {value};"),
            _ => format!("const unsigned long long {name} = {value};"),
        };
        let constants: String =
            wrapper::constants().into_iter().map(|it| constant(it) + "\n").collect();
        let ours = [
            (UNITY, including(&self.units)),
            (HEADER, [PLAIN, include_str!("wrapper.h")].concat()),
            (WRAPPER, constants + include_str!("wrapper.cpp")),
        ];
        let theirs = self.copy.contents.code().map(|text| {
            let wrapped = script.with_preludes(&text.file, &text.bytes, &wrapping.preludes);
            (text.file.clone(), edit(&text.file, wrapped))
        });
        theirs.chain(ours.map(|(name, text)| (self.copy.project.join(name), text.into()))).collect()
    }
}
