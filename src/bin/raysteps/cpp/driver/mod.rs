//! Builds the driver: the learner's program, with a `main` that serves its functions to the tests.
//!
//! Their files are included in one, which is quick and lets the tests reach a `static` function.
//! Each test is a function of its own, so one that does not compile is dropped alone.

mod script;

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use super::compiler::{Compiler, Remark, including, remarks};
use super::program::Program;
use crate::functions::{DRIVER, Plan};
use crate::project::outcome::BuildError;
use crate::project::process::Stop;
use script::Script;

/// The second is only tried if the first fails, since each has names that the other's code may use.
const STANDARDS: [&str; 2] = ["-std=gnu++17", "-std=gnu++20"];
const FOR_TESTS: [&str; 6] = [
    // Private members are tested too.
    "-fno-access-control",
    // A missing `return` then stops the program, where it would give any value at all.
    "-fsanitize=return",
    "-fsanitize-undefined-trap-on-error",
    // `slips` reads these two.
    "-Wreturn-type",
    "-Wfloat-conversion",
    "-O0",
];

/// A way to build the program.
#[derive(Clone, Copy)]
struct Recipe {
    standard: &'static str,
    /// Whether all its files are included in one. Two that use one name for two things cannot be.
    is_unity: bool,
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
    let all = compiler
        .write("all.txt", &program.units.iter().map(|it| including(it)).collect::<String>())?;
    let preprocessed = compiler.run(&[STANDARDS[0], "-E", "-w"], &[all])?;
    let mut script = Script::new(program, &String::from_utf8_lossy(&preprocessed.stdout));
    let layouts = [true, false].into_iter().take(program.units.len());
    let recipes = STANDARDS
        .into_iter()
        .flat_map(|standard| layouts.clone().map(move |is_unity| Recipe { standard, is_unity }));
    let mut working = None;
    for recipe in recipes.filter(|_| preprocessed.succeeded()) {
        if try_driver(&compiler, program, &mut script, recipe)? {
            working = Some(recipe);
            break;
        }
    }
    let recipe = working.unwrap_or(Recipe { standard: STANDARDS[0], is_unity: false });
    let (own_names, is_built) = (script.own_names(), working.is_some());
    let mut driver = Driver { plan: script.plan(), is_built, program, compiler, recipe, own_names };
    // Our own code may be at fault, so only the program alone can show that it does not build.
    if !is_built && let Err(error) = driver.build_theirs("-O0")? {
        driver.recipe.standard = STANDARDS[1];
        // An error that a later standard cures is none.
        match driver.build_theirs("-O0")? {
            Err(later) if later.place > error.place => return Ok(Err(later)),
            Err(_) => return Ok(Err(error)),
            Ok(_) => {}
        }
    }
    Ok(Ok(driver))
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
        let finished =
            compiler.run(&[&FOR_TESTS[..], &[recipe.standard, "-o", &output]].concat(), &inputs)?;
        if finished.succeeded() {
            script.note_warnings(&finished.stderr);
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
        let (all, output) =
            ([self.compiler.workshop.join("all.txt")], format!("program{EXE_SUFFIX}"));
        let inputs = if self.recipe.is_unity { &all[..] } else { &self.program.units };
        let finished = self
            .compiler
            .run(&[self.recipe.standard, optimisation, "-w", "-o", &output], inputs)?;
        if !finished.succeeded() {
            let own_names: Vec<&str> = self.own_names.iter().map(String::as_str).collect();
            return Ok(Err(self.compiler.first_error(&finished.stderr, &own_names)?));
        }
        let mut command = Command::new(self.built("program"));
        command.current_dir(&self.program.files.folder);
        Ok(Ok(command))
    }
}
