//! One round on the learner's project: build, test its functions, run it, and judge its picture.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use raysteps::check::{PpmProblem, Render, Unreadable, diagnose};
use raysteps::internal::{Failure, LANGUAGE_VARIABLE, pick, spoken};

use crate::patience::with_progress;

use super::adapters::{self, Change};
use super::cargo::{self, BuildError};
use super::files::Stamps;
use super::outcome::{Found, Outcome, Tests};
use super::package::Package;
use super::process::{self, Stop};
use super::request::Request;
use crate::input;

const PICTURES: [&str; 5] = ["ppm", "pnm", "png", "jpg", "jpeg"];
/// The tests stop an endless loop by themselves, so this is only for a computer in trouble.
const TESTS_LIMIT: Duration = Duration::from_secs(300);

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
        let mut tests = Tests::default();
        let result = match self.request.command.split_first() {
            Some((program, arguments)) => {
                self.picture(Command::new(program).args(arguments), Path::new("."))?
            }
            None => self.project(&mut tests)?,
        };
        Ok(Outcome { tests, result })
    }

    fn project(&self, tests: &mut Tests) -> Result<Found<'a>, Stop> {
        let package = match Package::find(self.request.bin.as_deref()) {
            Err(Failure::Run(rendered)) => {
                return Ok(Found::Build(BuildError {
                    rendered,
                    place: None,
                    is_about_a_name: false,
                }));
            }
            found => found?,
        };
        tests.are_possible = true;
        if package.folder.join(adapters::FILE).exists()
            && let Some(problem) = self.functions(&package, tests)?
        {
            return Ok(problem);
        }
        let Some((name, _)) = &package.bin else {
            let advice = pick(
                "the project has no program; give the command, as in \
                `raysteps test -- cargo run --release --example NAME`",
                "项目里没有可执行程序；请给出命令，比如 `raysteps test -- cargo run --release --example NAME`",
            );
            return Err(Failure::Usage(advice.into()).into());
        };
        (self.progress)(Activity::Building);
        match self.build(&package, &["build", "--release", "--bin", name])? {
            Ok(program) => {
                self.picture(Command::new(program).current_dir(&package.folder), &package.folder)
            }
            Err(error) => Ok(Found::Build(error)),
        }
    }

    fn build(
        &self,
        package: &Package,
        arguments: &[&str],
    ) -> Result<Result<PathBuf, BuildError>, Stop> {
        cargo::build(package, arguments, Path::new(adapters::FILE), self.is_cancelled)
    }

    /// The problem, unless all pass.
    fn functions(&self, package: &Package, tests: &mut Tests) -> Result<Option<Found<'a>>, Stop> {
        (self.progress)(Activity::Testing);
        let target = match &package.bin {
            Some((name, file)) if package.lib.is_none() || adapters::is_declared_in(file) => {
                vec!["--bin", name]
            }
            _ => vec!["--lib"],
        };
        let program = match self.build(package, &[&["test", "--no-run"], &target[..]].concat())? {
            Ok(program) => program,
            Err(error) if error.place.as_ref().is_some_and(|at| at.0.ends_with(adapters::FILE)) => {
                // The compiler stops early at an unknown name, so the program's own errors may be unsaid.
                let own = self.build(package, &[&["build"], &target[..]].concat())?.err();
                let own = own.filter(|error| error.place.is_some());
                return Ok(Some(own.map_or(Found::Adapters(error), Found::Build)));
            }
            Err(error) => return Ok(Some(Found::Build(error))),
        };
        // `raysteps::probe` reads both variables, and says what the file holds.
        let file = program.with_extension(format!("{}.result", std::process::id()));
        let mut command = Command::new(&program);
        command.arg(adapters::MODULE).current_dir(&package.folder);
        command.env("CARGO_MANIFEST_DIR", &package.folder).env("RAYSTEPS_PROBE_RESULT", &file);
        command.env(LANGUAGE_VARIABLE, spoken().tag());
        let finished = process::run(&mut command, TESTS_LIMIT, self.is_cancelled);
        let result = fs::read_to_string(&file).unwrap_or_default();
        let _ = fs::remove_file(file);
        finished?;

        let [name, place, count, report] = result.splitn(4, '\n').collect::<Vec<_>>()[..] else {
            return Ok(Some(Found::NotWired));
        };
        if !name.is_empty() {
            let place = Some(place.to_owned()).filter(|place| !place.is_empty());
            return Ok(Some(Found::Function { name: name.into(), place, report: report.into() }));
        }
        (tests.passed, tests.chapter) = (count.parse().ok(), adapters::chapter_of(package));
        let again = tests.chapter.and_then(|chapter| adapters::for_chapter(package, chapter).ok());
        for change in again.into_iter().flat_map(|merged| merged.changes) {
            if let Change::TurnedOn(name) = change {
                tests.waiting.push(name);
            }
        }
        Ok(None)
    }

    /// Runs the program, and judges the picture on its stdout or in the file that it wrote.
    fn picture(&self, command: &mut Command, folder: &Path) -> Result<Found<'a>, Stop> {
        let stamps = || match &self.request.picture {
            Some(file) => Stamps::of(vec![file.clone()]),
            None => Stamps::take(folder, &PICTURES),
        };
        (self.progress)(Activity::Running);
        let before = stamps();
        let finished = process::run(command, self.request.timeout, self.is_cancelled)?;
        if !finished.succeeded() {
            return Ok(Found::Run(finished.ending, finished.stderr));
        }
        (self.progress)(Activity::Judging);
        let written = stamps().newest_since(&before);
        let Some(file) = written else {
            return match &self.request.picture {
                Some(file) => Err(input::refusal(
                    file,
                    pick("the program did not write it", "程序没有写出这个文件"),
                )
                .into()),
                None => Ok(self.judge(None, &finished.stdout)),
            };
        };
        if self.request.picture.is_none() {
            let found = self.judge(None, &finished.stdout);
            if !matches!(&found, Found::NoPicture(_, why) if is_only_chatter(why)) {
                return Ok(found);
            }
        }
        let bytes = input::read(&file)?;
        self.request.report.iter().try_for_each(|report| report.spare(&bytes))?;
        let here = env::current_dir().unwrap_or_default();
        let short =
            [here.as_path(), Path::new(".")].iter().find_map(|start| file.strip_prefix(start).ok());
        Ok(self.judge(Some(short.unwrap_or(&file).to_owned()), &bytes))
    }

    fn judge(&self, file: Option<PathBuf>, bytes: &[u8]) -> Found<'a> {
        let judged = match &self.request.against {
            Some(expected) => Render::read(bytes).map(|theirs| {
                Found::Compared(file.clone(), theirs.compare(expected), theirs.into(), expected)
            }),
            None => with_progress(|| diagnose(bytes, &self.request.options))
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
