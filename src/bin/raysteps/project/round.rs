//! One round on the learner's project: build, test its functions, run it, and judge its picture.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use raysteps::check::{Code, Options, PpmProblem, Render, Unreadable, diagnose};
use raysteps::internal::{Failure, pick};

use crate::patience::with_progress;

use super::files::Stamps;
use super::outcome::{BuildError, Found, Outcome};
use super::process::{self, Stop};
use super::request::Request;
use crate::cpp::{self, program::Program};
use crate::functions::{self, Progress};
use crate::input;
use crate::rust::adapters::Edits;
use crate::rust::cargo;
use crate::rust::driver;
use crate::rust::package::Package;

const PICTURES: [&str; 5] = ["ppm", "pnm", "png", "jpg", "jpeg"];

#[derive(Clone, Copy)]
pub enum Activity {
    Testing,
    Building,
    Running,
    Judging,
}

pub struct Round<'a> {
    pub request: &'a Request,
    pub is_cancelled: &'a dyn Fn() -> bool,
    pub progress: &'a dyn Fn(Activity),
}

impl<'a> Round<'a> {
    pub fn run(&self) -> Result<Outcome<'a>, Stop> {
        let mut functions = None;
        let result = match self.request.command.split_first() {
            Some((program, arguments)) => {
                self.picture(Command::new(program).args(arguments), Path::new("."), None)?
            }
            None => match cpp::program::here() {
                Some(files) => {
                    self.cpp(&Program::find(files, self.request.bin.as_deref())?, &mut functions)?
                }
                None => self.cargo(&mut functions)?,
            },
        };
        Ok(Outcome { functions, result })
    }

    fn cpp(&self, program: &Program, functions: &mut Option<Progress>) -> Result<Found<'a>, Stop> {
        (self.progress)(Activity::Testing);
        let driver = match cpp::driver::build(program, self.is_cancelled)? {
            Ok(driver) => driver,
            Err(error) => return Ok(Found::Build(error)),
        };
        let progress =
            functions.insert(functions::test(&driver.plan, driver.command(), self.is_cancelled)?);
        if let Some(found) = self.end_of_functions(progress) {
            return Ok(found);
        }
        (self.progress)(Activity::Building);
        match driver.build_theirs("-O2")? {
            Ok(mut command) => {
                self.picture(&mut command, &program.files.folder, Some(progress.code()))
            }
            Err(error) => Ok(Found::Build(error)),
        }
    }

    /// The answer, if the round ends with the function tests.
    fn end_of_functions(&self, progress: &Progress) -> Option<Found<'a>> {
        let failure = progress.report.clone().map(Found::Function);
        failure.or(self.request.skips_picture.then_some(Found::Nothing))
    }

    fn cargo(&self, functions: &mut Option<Progress>) -> Result<Found<'a>, Stop> {
        let package = match Package::find(self.request.bin.as_deref()) {
            Err(Failure::Run(rendered)) => {
                return Ok(Found::Build(BuildError { rendered, place: None }));
            }
            found => found?,
        };
        (self.progress)(Activity::Testing);
        let edits = Edits::read(&package)?;
        let driver = match driver::build(&package, edits, true, self.is_cancelled)? {
            Ok(driver) => driver,
            Err(error) => return Ok(Found::Build(error)),
        };
        let command = driver.program.as_ref().map(|program| {
            let mut command = Command::new(program);
            command.current_dir(driver.copy.of(&package.folder).unwrap_or_default());
            command
        });
        let progress =
            functions.insert(functions::test(&driver.script.plan(), command, self.is_cancelled)?);
        if let Some(found) = self.end_of_functions(progress) {
            return Ok(found);
        }
        drop(driver);
        let Some(program) = &package.program else {
            let advice = pick(
                "the project has no program to run; give --no-picture, or `-- COMMAND`",
                "项目里没有可以运行的程序；请加上 --no-picture，或者用 `-- COMMAND` 给出命令",
            );
            return Err(Failure::Usage(advice.into()).into());
        };
        (self.progress)(Activity::Building);
        let release = |verb| {
            let mut command = cargo::command(verb, &package, program);
            command.arg("--release").env("CARGO_TERM_PROGRESS_WHEN", "never");
            command
        };
        let mut build = release("build");
        build.arg("--quiet");
        if let Err(mut errors) = cargo::build(build, self.is_cancelled)? {
            return Ok(Found::Build(errors.swap_remove(0)));
        }
        // Cargo sets the variables that the program has under their own `cargo run`.
        Ok(match self.picture(&mut release("run"), &package.folder, Some(progress.code()))? {
            Found::Run(ending, stderr) => Found::Run(ending, cargo::programs_words(&stderr).into()),
            found => found,
        })
    }

    /// Runs the program, and judges the picture on its stdout or in the file that it wrote.
    fn picture(
        &self,
        command: &mut Command,
        folder: &Path,
        code: Option<Code>,
    ) -> Result<Found<'a>, Stop> {
        let stamps = || match &self.request.picture {
            Some(file) => Stamps::of(vec![file.clone()]),
            None => Stamps::take(&[folder.into()], &PICTURES),
        };
        (self.progress)(Activity::Running);
        let before = stamps();
        let finished = process::run(command, self.request.timeout, self.is_cancelled)?;
        if !finished.succeeded() {
            return Ok(Found::Run(finished.ending, finished.stderr));
        }
        (self.progress)(Activity::Judging);
        let mut options = self.request.options.clone();
        options.code = code;
        let judge = |file, bytes: &[u8]| self.judge(file, bytes, &options);
        let written = stamps().newest_since(&before);
        let Some(file) = written else {
            return match &self.request.picture {
                Some(file) => Err(input::refusal(
                    file,
                    pick("the program did not write it", "程序没有写出这个文件"),
                )
                .into()),
                None => Ok(judge(None, &finished.stdout)),
            };
        };
        if self.request.picture.is_none() {
            let found = judge(None, &finished.stdout);
            // Chatter may look like the start of a picture: "Writing a P3 file".
            if !matches!(found, Found::NoPicture(..)) {
                return Ok(found);
            }
        }
        let bytes = input::read(&file)?;
        self.request.report.iter().try_for_each(|report| report.spare(&bytes))?;
        let here = env::current_dir().unwrap_or_default();
        let short =
            [here.as_path(), Path::new(".")].iter().find_map(|start| file.strip_prefix(start).ok());
        Ok(judge(Some(short.unwrap_or(&file).to_owned()), &bytes))
    }

    fn judge(&self, file: Option<PathBuf>, bytes: &[u8], options: &Options) -> Found<'a> {
        let judged = match &self.request.against {
            Some(expected) => Render::read(bytes).map(|theirs| {
                Found::Compared(file.clone(), theirs.compare(expected), theirs.into(), expected)
            }),
            None => with_progress(|| diagnose(bytes, options))
                .map(|diagnosis| Found::Diagnosed(file.clone(), diagnosis.into())),
        };
        judged.unwrap_or_else(|why| Found::NoPicture(file, why))
    }
}

/// Whether stdout was not meant to be a picture.
pub fn is_only_chatter(why: &Unreadable) -> bool {
    matches!(
        why,
        Unreadable::Empty
            | Unreadable::OtherFormat(_)
            | Unreadable::Ppm(_, PpmProblem::NoMagicNumber(_))
    )
}
