//! One round on the learner's project: build, test its functions, run it, and judge its picture.

use std::path::Path;
use std::process::Command;

use raysteps::language::pick;
use raysteps::runner::failure::Failure;
use raysteps::say;

use super::outcome::{Activity, Found, Outcome};
use super::picture::Run;
use super::request::Request;
use super::wrapped::{self, Build, search_for};
use super::{machine, signs};
use crate::copy::ProjectCopy;
use crate::cpp::{self, program::Program};
use crate::functions::{self, Progress};
use crate::main_test::Summary;
use crate::plan::{BuildError, DriverBuild, Plan, Reason};
use crate::rust::package::Package;
use crate::rust::script::Script;
use crate::rust::{self, cargo};
use crate::system::process::{Ending, Stop};

/// The chapter in which the first vector is written.
const FIRST_WITH_VECTORS: u32 = 2;
/// How a compiler or Cargo says that it lacks a file.
const MISSING_FILE_SIGNS: [&str; 5] =
    ["os error 2", "No such file", "file not found", "cannot find -l", "custom build command"];

pub struct Round<'a> {
    pub request: &'a Request,
    pub is_cancelled: &'a dyn Fn() -> bool,
    pub progress: &'a dyn Fn(Activity),
}

/// What the tests have found out so far.
#[derive(Default)]
struct Tested {
    functions: Option<Progress>,
    main: Option<Summary>,
}

/// Builds the program as it was written, and gives what runs it.
type BuildPlain<'a> = &'a dyn Fn() -> Result<Result<Command, BuildError>, Stop>;

impl<'a> Round<'a> {
    pub fn run(&self) -> Result<Outcome<'a>, Stop> {
        let mut tested = Tested::default();
        let result = match self.request.command.split_first() {
            Some((program, arguments)) => {
                self.picture(Command::new(program).args(arguments), None, &tested)?
            }
            None => match cpp::program::here()? {
                Some(files) => {
                    self.cpp(&Program::find(files, self.request.bin.as_deref())?, &mut tested)?
                }
                None => self.cargo(&mut tested)?,
            },
        };
        let trouble = match &result {
            Found::Build(BuildError { rendered: said, .. })
            | Found::Run(Ending::Exited(_), said)
            | Found::NotJudged(_, said) => machine::trouble_in(said),
            _ => None,
        };
        let result = trouble.map_or(result, |why| Found::NotJudged("computer", why));
        Ok(Outcome { functions: tested.functions, main: tested.main, result })
    }

    fn cpp(&self, program: &Program, tested: &mut Tested) -> Result<Found<'a>, Stop> {
        let (contents, folder) = (program.contents()?, &program.files.folder);
        if !signs::may_be_a_tracer(&contents) {
            return Err(no_tracer(Path::new(&program.files.shown(&program.units[0]))).into());
        }
        let copy = ProjectCopy::open(folder, &folder.join("target"), contents)?;
        // A global may open its file as the driver starts, so even that must not run.
        if let Some(why) = copy.escape() {
            return Ok(Found::NotJudged("not_run", why));
        }
        with_all_files_if_need_be(&copy, || {
            (self.progress)(Activity::Testing);
            let mut builder = cpp::driver::Builder::new(program, &copy)?;
            let (script, built) = builder.driver(self.is_cancelled)?;
            let plan = script.plan();
            if let Some(found) = self.test_functions(&plan, built, &mut tested.functions)? {
                return Ok(found);
            }
            self.run_program(
                &copy,
                &plan,
                &|wrapping, edit| builder.wrapped(&script, wrapping, edit, self.is_cancelled),
                &|| builder.theirs("-O2", self.is_cancelled),
                tested,
            )
        })
    }

    fn cargo(&self, tested: &mut Tested) -> Result<Found<'a>, Stop> {
        let package = match Package::find(self.request.bin.as_deref()) {
            Err(Failure::Run(rendered)) => {
                return Ok(Found::Build(BuildError { rendered, place: None }));
            }
            found => found?,
        };
        let (mut script, contents) = rust::driver::read(&package, true)?;
        if script.found.chapter < FIRST_WITH_VECTORS && !signs::may_be_a_tracer(&contents) {
            return Err(no_tracer(&package.folder).into());
        }
        let copy = ProjectCopy::open(&package.folder, &package.target_folder, contents)?;
        with_all_files_if_need_be(&copy, || {
            (self.progress)(Activity::Testing);
            let built = rust::driver::build(&package, &copy, &mut script, true, self.is_cancelled)?;
            match self.test_functions(&script.plan(), built, &mut tested.functions)? {
                Some(found) => Ok(found),
                None => self.cargo_run(&package, &copy, &script, tested),
            }
        })
    }

    fn cargo_run(
        &self,
        package: &Package,
        copy: &ProjectCopy,
        script: &Script,
        tested: &mut Tested,
    ) -> Result<Found<'a>, Stop> {
        let Some(program) = &package.program else {
            let advice = pick(
                "the project has no program to run; give --no-picture, or `-- COMMAND`",
                "项目里没有可以运行的程序；请加上 --no-picture，或者用 `-- COMMAND` 给出命令",
            );
            return Err(Failure::Usage(advice.into()).into());
        };
        if let Some(why) = copy.escape() {
            return Ok(Found::NotJudged("not_run", why));
        }
        let plain = || {
            copy.restore()?;
            let mut build = cargo::command("build", copy, program);
            build.args(["--release", "--quiet"]);
            // Cargo sets the variables that the program has under their own `cargo run`.
            let mut run = cargo::command("run", copy, program);
            run.arg("--release");
            let built = cargo::build(build, copy, self.is_cancelled)?;
            Ok(built.map(|_| run).map_err(|mut errors| errors.swap_remove(0)))
        };
        let wrapped: Build = &|wrapping, edit| {
            rust::wrapped::build(program, copy, &script.source, wrapping, edit, self.is_cancelled)
        };
        self.run_program(copy, &script.plan(), wrapped, &plain, tested)
    }

    /// Tests `main` and the world if the program can be wrapped, and judges its picture either way.
    fn run_program(
        &self,
        copy: &ProjectCopy,
        plan: &Plan,
        build: Build,
        build_plain: BuildPlain,
        tested: &mut Tested,
    ) -> Result<Found<'a>, Stop> {
        let functions = tested.functions.as_mut().expect("they have passed");
        let summary = tested.main.insert(Summary::unwrapped(plan));
        let program =
            wrapped::Program { run: self.runner(Some(copy)), copy, plan, functions, build };
        let wrapped = program.judge(summary)?;
        functions.without_a_test.retain(|own| !summary.lawful_hits.contains(&own.place));
        if let Some(found) = wrapped {
            return Ok(found);
        }
        summary.lowered_samples = None;
        (self.progress)(Activity::Building);
        match build_plain()? {
            Ok(mut command) => self.picture(&mut command, Some(copy), tested),
            Err(error) => Ok(Found::Build(error)),
        }
    }

    /// The answer, if the round ends with the function tests.
    fn test_functions(
        &self,
        plan: &Plan,
        built: DriverBuild,
        functions: &mut Option<Progress>,
    ) -> Result<Option<Found<'a>>, Stop> {
        *functions = match built {
            DriverBuild::Ready(command) => functions::test(plan, command, self.is_cancelled)?,
            DriverBuild::TheirError(error) => return Ok(Some(Found::Build(error))),
            DriverBuild::OurError(said) => {
                return Ok(Some(untested(&say!(
                    "Your program builds, but raysteps' tests do not build with it:\n\n{}\n",
                    "你的程序能编译，但 raysteps 的测试没法和它一起编译：\n\n{}\n",
                    said.trim_end()
                ))));
            }
        };
        let Some(progress) = functions else {
            return Ok(Some(untested(pick(
                "With raysteps' tests in place of `main`, your program stopped as it started.",
                "把 `main` 换成 raysteps 的测试以后，程序刚启动就停止了。",
            ))));
        };
        let is_written = |reason: &Reason| ![Reason::NotFound, Reason::NotWritten].contains(reason);
        Ok(Some(match &progress.report {
            Some(report) => Found::Function(report.clone()),
            None if !self.request.skips_picture => return Ok(None),
            None if !progress.passed.is_empty() => Found::Passed,
            None if progress.untested.iter().any(|(_, reason)| is_written(reason)) => untested(
                pick("None of your functions could be called.", "你的函数一个也没能调用。"),
            ),
            None => Found::NothingToTest,
        }))
    }

    fn runner<'b>(&'b self, copy: Option<&'b ProjectCopy>) -> Run<'a, 'b> {
        let Round { request, is_cancelled, progress } = *self;
        Run { request, copy, is_cancelled, progress }
    }

    /// Runs the program as it was written, and judges its picture.
    fn picture(
        &self,
        command: &mut Command,
        copy: Option<&ProjectCopy>,
        tested: &Tested,
    ) -> Result<Found<'a>, Stop> {
        let (run, summary) = (self.runner(copy), tested.main.clone().unwrap_or_default());
        (self.progress)(Activity::Running);
        let search = search_for(&summary, self.request.options.target.is_some());
        let code =
            tested.functions.as_ref().map(|functions| summary.with_cleared(functions.code()));
        run.output(command, &|| 0)?.map_or_else(Ok, |output| run.judge(output, search, code))
    }
}

/// The copy lacks the large files that the code does not name. Before the program is blamed for
/// what that may have caused, it gets them, and a second try.
fn with_all_files_if_need_be<'a>(
    copy: &ProjectCopy,
    mut attempt: impl FnMut() -> Result<Found<'a>, Stop>,
) -> Result<Found<'a>, Stop> {
    let found = attempt()?;
    let may_lack_a_file = match &found {
        Found::Build(error) => MISSING_FILE_SIGNS.iter().any(|sign| error.rendered.contains(sign)),
        Found::Compared(_, comparison, ..) => comparison.difference.is_some(),
        Found::Run(Ending::Exited(_), _) | Found::NoPicture(..) => true,
        _ => false,
    };
    if may_lack_a_file && copy.add_left_out()? { attempt() } else { Ok(found) }
}

fn untested<'a>(why: &str) -> Found<'a> {
    let text = say!(
        "Nothing was tested, and that is no mistake of yours. {why}\n\
         `raysteps test -- COMMAND` can still check your picture.\n",
        "这次什么也没测，但这不是你的错。{why}\n你仍然可以用 `raysteps test -- COMMAND` 检查图片。\n"
    );
    Found::NotJudged("untested", text)
}

fn no_tracer(code: &Path) -> Failure {
    Failure::Usage(say!(
        "'{}' shows no sign of being a ray tracer, so it was not run. Run this in your tracer's \
         own folder, or begin one with `raysteps read 01`",
        "'{}' 看起来不是光线追踪器，所以没有运行它。请在光线追踪器自己的文件夹里运行；还没开始写的话，请看 `raysteps read 01`",
        code.display()
    ))
}
