//! Builds the driver: the learner's program, with a `main` that serves its functions to the tests.
//!
//! Their files are included in one, which is quick and lets the tests reach a `static` function.
//! Each test is a function of its own, so one that does not compile is dropped alone.

mod script;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::compiler::{Compiler, Remark, including, remarks};
use super::program::Program;
use crate::functions::{DRIVER, Plan};
use crate::project::outcome::BuildError;
use crate::project::process::Stop;
use script::Script;

/// Tried second, since it takes names that the book's code has, such as `lerp`.
const LATER_STANDARD: &str = "-std=gnu++2a";
/// The file in the workshop that includes all of theirs.
const UNITY: &str = "all.txt";
/// Private members are tested too, and `slips` reads the two warnings.
const FOR_TESTS: [&str; 4] = ["-O0", "-fno-access-control", "-Wreturn-type", "-Wfloat-conversion"];
/// With these a missing `return` stops the program, where it would give any value at all. They
/// silence g++'s warning of it, so they are only added once that has been given.
const TRAP_MISSING_RETURN: [&str; 2] = ["-fsanitize=return", "-fsanitize-undefined-trap-on-error"];

/// A way to build the program.
#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    standard: &'static str,
    /// Whether all its files are included in one. Two that use one name for two things cannot be.
    is_unity: bool,
}

impl Recipe {
    const USUAL: Recipe = Recipe { standard: "-std=gnu++17", is_unity: true };
}

pub struct Driver<'a> {
    pub plan: Plan,
    /// False if it could not be built, though the learner's own program can.
    is_built: bool,
    program: &'a Program,
    compiler: Compiler<'a>,
    recipe: Recipe,
    /// Their classes and functions, to tell a link error of theirs from a missing library.
    own_names: Vec<String>,
}

/// The error is always the learner's own.
pub fn build<'a>(
    program: &'a Program,
    is_cancelled: &'a dyn Fn() -> bool,
) -> Result<Result<Driver<'a>, BuildError>, Stop> {
    let compiler = Compiler::new(program, is_cancelled)?;
    let all =
        compiler.write(UNITY, &program.units.iter().map(|it| including(it)).collect::<String>())?;
    let preprocessed = compiler.run(&[Recipe::USUAL.standard, "-E", "-w"], &[all])?;
    let mut script = Script::new(program, &String::from_utf8_lossy(&preprocessed.stdout));
    let mut recipe = Recipe::USUAL;
    let mut is_built =
        preprocessed.succeeded() && try_driver(&compiler, program, &mut script, recipe)?;
    // Our own code may be at fault, so only the program alone can show that it does not build.
    if !is_built {
        recipe = match find_recipe(&compiler, program)? {
            Ok(recipe) => recipe,
            Err(said) => return Ok(Err(compiler.first_error(&said, &[])?)),
        };
        is_built = recipe != Recipe::USUAL && try_driver(&compiler, program, &mut script, recipe)?;
    }
    let driver = Driver {
        plan: script.plan(),
        is_built,
        program,
        compiler,
        recipe,
        own_names: script.own_names(),
    };
    // Linking is all that is left to fail.
    Ok(if is_built { Ok(driver) } else { driver.build_theirs("-O0")?.map(|_| driver) })
}

/// The first under which the program alone compiles, or else what the compiler said of the last.
fn find_recipe(compiler: &Compiler, program: &Program) -> Result<Result<Recipe, String>, Stop> {
    let mut said = String::new();
    for standard in [Recipe::USUAL.standard, LATER_STANDARD] {
        let check = |file: &Path| compiler.run(&[standard, "-fsyntax-only", "-w"], &[file.into()]);
        let mut finished = check(&compiler.workshop.join(UNITY))?;
        if finished.succeeded() {
            return Ok(Ok(Recipe { standard, is_unity: true }));
        }
        // A file that is wrong by itself is likely to be the one that was just pointed at.
        let mut apart = Vec::from_iter(program.units.iter().filter(|_| program.units.len() > 1));
        apart.sort_by_key(|unit| !finished.stderr.contains(&*unit.to_string_lossy()));
        for unit in apart {
            finished = check(unit)?;
            if !finished.succeeded() {
                break;
            }
        }
        if finished.succeeded() {
            return Ok(Ok(Recipe { standard, is_unity: false }));
        }
        said = finished.stderr;
    }
    Ok(Err(said))
}

/// Drops what does not compile until the rest does. False if the errors are not in the driver.
fn try_driver(
    compiler: &Compiler,
    program: &Program,
    script: &mut Script,
    recipe: Recipe,
) -> Result<bool, Stop> {
    let (included, apart) =
        program.units.split_at(if recipe.is_unity { program.units.len() } else { 1 });
    let plain = include_str!("plain.h");
    let talk = compiler.write("talk.txt", &[plain, include_str!("talk.cpp")].concat())?;
    let theirs: String = included.iter().map(|unit| including(unit)).collect();
    let start = format!("{plain}#define main raysteps_their_main\n{theirs}#undef main\n");
    script.dropped.clear();
    loop {
        let (text, owners) = script.text(&start);
        let inputs =
            [&[compiler.write(format!("{DRIVER}.txt"), &text)?, talk.clone()], apart].concat();
        let output = format!("{DRIVER}{EXE_SUFFIX}");
        let flags = [&FOR_TESTS[..], &[recipe.standard, "-o", &output]].concat();
        let finished = compiler.run(&flags, &inputs)?;
        if finished.succeeded() {
            script.note_warnings(&finished.stderr);
            if script.lacks_a_return {
                return Ok(compiler
                    .run(&[&flags[..], &TRAP_MISSING_RETURN].concat(), &inputs)?
                    .succeeded());
            }
            return Ok(true);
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
            return Ok(false);
        }
        script.dropped.extend(blamed);
    }
}

impl Driver<'_> {
    /// What starts it, if it could be built.
    pub fn command(&self) -> Option<Command> {
        let mut command = Command::new(self.built(DRIVER));
        command.current_dir(&self.compiler.workshop);
        self.is_built.then_some(command)
    }

    fn built(&self, name: &str) -> PathBuf {
        self.compiler.workshop.join(format!("{name}{EXE_SUFFIX}"))
    }

    /// Builds the learner's own program, and gives what runs it in its folder.
    pub fn build_theirs(&self, optimisation: &str) -> Result<Result<Command, BuildError>, Stop> {
        let output = format!("program{EXE_SUFFIX}");
        let flags = [self.recipe.standard, optimisation, "-w", "-o", &output];
        let unity = [self.compiler.workshop.join(UNITY)];
        let inputs = if self.recipe.is_unity { &unity[..] } else { &self.program.units };
        let finished = self.compiler.run(&flags, inputs)?;
        if !finished.succeeded() {
            return Ok(Err(self.compiler.first_error(&finished.stderr, &self.own_names)?));
        }
        let mut command = Command::new(self.built("program"));
        command.current_dir(&self.program.files.folder);
        Ok(Ok(command))
    }
}
