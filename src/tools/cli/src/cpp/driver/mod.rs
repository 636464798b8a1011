//! Builds the driver: the learner's program, with a `main` that serves its functions to the tests.
//!
//! Their files are included in one, which is quick and lets the tests reach a `static` function.
//! Each test is a function of its own, so one that does not compile is dropped alone.

mod script;
mod wrapped;

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::process::Command;
use std::thread;

use super::compiler::{Code, Compiler, Remark, remarks};
use super::errors::{first_error, first_lines};
use super::program::Program;
use super::settings::Settings;
use crate::copy::ProjectCopy;
use crate::plan::DRIVER;
use crate::plan::{BuildError, DriverBuild};
use crate::system::process::{Finished, Stop};
pub use script::Script;

/// Our files in the copy: one that includes all of theirs, and the driver's end of the messages.
const UNITY: &str = "all_your_files.txt";
const TALK: &str = "raysteps_talk.txt";
const PLAIN: &str = include_str!("plain.h");
/// Private members are tested too, and `slips` reads the two warnings.
const FOR_TESTS: [&str; 4] = ["-O0", "-fno-access-control", "-Wreturn-type", "-Wfloat-conversion"];
/// With these a missing `return` stops the program, where it would give any value at all. They
/// silence g++'s warning of it, so they are only added once that has been given.
const TRAP_MISSING_RETURN: [&str; 2] = ["-fsanitize=return", "-fsanitize-undefined-trap-on-error"];

/// A way to build the program.
#[derive(Clone, PartialEq)]
struct Recipe {
    standard: String,
    /// Whether all its files are included in one. Two that use one name for two things cannot be.
    is_unity: bool,
}

/// Builds one program, with the tests or without.
pub struct Builder<'a> {
    program: &'a Program,
    copy: &'a ProjectCopy,
    compiler: Compiler<'a>,
    /// The files to compile, from the project's folder.
    units: Vec<String>,
    recipe: Recipe,
    /// Their classes and functions, to tell a link error of theirs from a missing library.
    own_names: Vec<String>,
}

impl<'a> Builder<'a> {
    pub fn new(program: &'a Program, copy: &'a ProjectCopy) -> Result<Builder<'a>, Stop> {
        let units = program.units.iter().map(|unit| program.files.shown(unit)).collect();
        let standard = Settings::from_environment().standards(&copy.project).swap_remove(0);
        let (compiler, recipe) =
            (Compiler::new(program, copy)?, Recipe { standard, is_unity: true });
        Ok(Builder { program, copy, compiler, units, recipe, own_names: Vec::new() })
    }

    /// Builds the driver, and settles how the program itself is built.
    pub fn driver(
        &mut self,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(Script, DriverBuild), Stop> {
        self.write(String::new())?;
        let flags = [&*self.recipe.standard, "-E", "-w"];
        let preprocessed =
            self.compiler.run(Code::Driver, &flags, &[UNITY.into()], is_cancelled)?;
        let mut script = Script::new(self.program, &String::from_utf8_lossy(&preprocessed.stdout));
        self.own_names = script.own_names();
        // The driver takes what their compiler may refuse, such as the use of a private member, so
        // the program alone is checked meanwhile. That ends first, and so need not be cancelled.
        let (mut built, checked) = thread::scope(|scope| {
            let alone = scope.spawn(|| self.check(&self.recipe.standard, UNITY, &|| false));
            (self.try_driver(&mut script, is_cancelled), alone.join().expect("it does not panic"))
        });
        let checked = checked?;
        if !checked.succeeded() {
            // Whatever else came of that try, a save or Ctrl-C must still end the round.
            drop(built?);
            self.recipe = match self.find_recipe(checked, is_cancelled)? {
                Ok(recipe) => recipe,
                Err(error) => return Ok((script, DriverBuild::TheirError(error))),
            };
            built = self.try_driver(&mut script, is_cancelled);
        }
        let built = match built? {
            Ok(()) => DriverBuild::Ready(self.command(DRIVER)),
            // Linking is all that is left to fail.
            Err(said) => match self.theirs("-O0", is_cancelled)? {
                Ok(_) => DriverBuild::OurError(first_lines(&said, None).join("\n")),
                Err(error) => DriverBuild::TheirError(error),
            },
        };
        Ok((script, built))
    }

    /// Builds the learner's own program, and gives what runs it in the copy.
    pub fn theirs(
        &self,
        optimisation: &str,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Result<Command, BuildError>, Stop> {
        self.write(String::new())?;
        let output = format!("your_program{EXE_SUFFIX}");
        let flags = [&*self.recipe.standard, optimisation, "-o", &output];
        let inputs = if self.recipe.is_unity { &[UNITY.into()][..] } else { &self.units };
        let finished = self.compiler.run(Code::Theirs, &flags, inputs, is_cancelled)?;
        if finished.succeeded() {
            return Ok(Ok(self.command("your_program")));
        }
        Ok(Err(first_error(&[finished.stderr], &self.program.files, &self.own_names)?))
    }

    /// Brings the copy up to date, with this text for the driver.
    fn write(&self, driver: String) -> Result<(), Stop> {
        let ours = [
            (UNITY.into(), including(&self.units)),
            (TALK.into(), [PLAIN, include_str!("talk.cpp")].concat()),
            (format!("{DRIVER}.txt"), driver),
        ];
        let ours = ours.map(|(name, text)| (self.copy.project.join(name), text));
        Ok(self.copy.write(BTreeMap::from(ours))?)
    }

    fn command(&self, name: &str) -> Command {
        self.copy.program(&self.copy.of(format!("{name}{EXE_SUFFIX}").as_ref()))
    }

    fn check(
        &self,
        standard: &str,
        file: &str,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Finished, Stop> {
        self.compiler.run(Code::Theirs, &[standard, "-fsyntax-only"], &[file.into()], is_cancelled)
    }

    /// The first under which the program alone compiles. `usual` is the failure of the first of all.
    fn find_recipe(
        &self,
        usual: Finished,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Result<Recipe, BuildError>, Stop> {
        let (mut attempts, mut usual) = (Vec::new(), Some(usual));
        for standard in Settings::from_environment().standards(&self.copy.project) {
            let check = |file| self.check(&standard, file, is_cancelled);
            let mut finished = usual.take().map_or_else(|| check(UNITY), Ok)?;
            if finished.succeeded() {
                return Ok(Ok(Recipe { standard, is_unity: true }));
            }
            // A file that is wrong by itself is likely to be the one that was just pointed at.
            let mut apart = Vec::from_iter(self.units.iter().filter(|_| self.units.len() > 1));
            apart.sort_by_key(|unit| !finished.stderr.contains(*unit));
            for unit in apart {
                finished = check(unit)?;
                if !finished.succeeded() {
                    break;
                }
            }
            if finished.succeeded() {
                return Ok(Ok(Recipe { standard, is_unity: false }));
            }
            attempts.push(finished.stderr);
        }
        Ok(Err(first_error(&attempts, &self.program.files, &[])?))
    }

    /// Drops what does not compile until the rest does. Gives the errors that no such drop mends.
    fn try_driver(
        &self,
        script: &mut Script,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Result<(), String>, Stop> {
        let (included, apart) =
            self.units.split_at(if self.recipe.is_unity { self.units.len() } else { 1 });
        let theirs = including(included);
        let start = format!("{PLAIN}#define main raysteps_their_main\n{theirs}#undef main\n");
        let inputs = [&[format!("{DRIVER}.txt"), TALK.into()], apart].concat();
        let output = format!("{DRIVER}{EXE_SUFFIX}");
        let flags = [&FOR_TESTS[..], &[&self.recipe.standard, "-o", &output]].concat();
        script.dropped.clear();
        loop {
            let (text, owners) = script.text(&start);
            self.write(text)?;
            let mut finished = self.compiler.run(Code::Driver, &flags, &inputs, is_cancelled)?;
            if finished.succeeded() {
                script.note_warnings(&finished.stderr);
                if script.lacks_a_return {
                    let flags = [&flags[..], &TRAP_MISSING_RETURN].concat();
                    finished = self.compiler.run(Code::Driver, &flags, &inputs, is_cancelled)?;
                }
                return Ok(if finished.succeeded() { Ok(()) } else { Err(finished.stderr) });
            }
            let is_ours = |remark: &Remark| remark.file.contains(DRIVER);
            // An error in a template of theirs may come of how we have used it.
            let is_theirs =
                remarks(&finished.stderr).find(Remark::is_error).is_none_or(|it| !is_ours(&it))
                    && !finished.stderr.contains("instantiation");
            let places = remarks(&finished.stderr).filter(is_ours);
            let blamed: Vec<usize> =
                places.filter_map(|it| *owners.get(it.line.checked_sub(1)?)?).collect();
            if is_theirs || blamed.is_empty() {
                return Ok(Err(finished.stderr));
            }
            script.dropped.extend(blamed);
        }
    }
}

/// The lines that include these files.
fn including(files: &[String]) -> String {
    files.iter().map(|file| format!("#include \"{file}\"\n")).collect()
}
