//! Builds the driver: the learner's program, with a `main` that serves its functions to the tests.
//!
//! Each test is a function of its own, so one that does not compile is dropped alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use raysteps::runner::failure::Failure;

use super::adapters::{self, Edits, Piece, Role};
use super::cargo;
use super::package::{Package, Target};
use super::script::Script;
use super::source::{Root, Source};
use crate::copy::{Contents, ProjectCopy};
use crate::plan::DRIVER;
use crate::plan::{BuildError, DriverBuild};
use crate::system::process::Stop;

/// The parts of the function tests that the driver shares with the tool.
const SHARED: [&str; 4] = ["design", "helpers", "plain", "wire"];
/// Nearly all of the tests' time would go into these, unoptimised.
const GENERATORS: [&str; 5] = ["rand", "rand_core", "rand_chacha", "ppv-lite86", "chacha20"];

/// One of the modules of the function tests, as text.
pub(super) fn source_of(module: &str) -> &'static str {
    raysteps_probe::source(&format!("probe/{module}.rs"))
}

struct Builder<'a> {
    package: &'a Package,
    copy: &'a ProjectCopy,
    script: &'a mut Script,
    target: Target,
    /// What `crate` means in the learner's adapters.
    own_crate: String,
    /// The helpers that have failed to compile, by their text.
    broken: Vec<String>,
}

/// The program that the driver takes the place of. A library alone is given one.
fn host_program(package: &Package, opens: bool) -> Target {
    let stand_in = Target {
        kind: "bin",
        name: DRIVER.into(),
        file: package.folder.join(format!("src/bin/{DRIVER}/main.rs")),
    };
    let is_in_program = opens || adapters::host_library(package).is_none();
    package.program.clone().filter(|_| is_in_program).unwrap_or(stand_in)
}

/// Reads the project, for its tests and for what its copy needs. With `opens`, every item will be
/// made public in the copy.
pub fn read(package: &Package, opens: bool) -> Result<(Script, Contents), Failure> {
    let libraries = package.library.iter().chain(&package.siblings);
    let mut roots = vec![Root { name: "crate".into(), file: host_program(package, opens).file }];
    roots.extend(
        libraries.map(|library| Root { name: library.crate_name(), file: library.file.clone() }),
    );
    let script = Script::new(Source::read(&roots, &package.folder, opens), Edits::read(package)?);
    let code: Vec<PathBuf> = script.source.files.iter().map(|file| file.path.clone()).collect();
    Ok((script, Contents::find(&package.folder, &package.folders, &code)?))
}

/// Also marks in the script which of its statements compile.
pub fn build(
    package: &Package,
    copy: &ProjectCopy,
    script: &mut Script,
    opens: bool,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<DriverBuild, Stop> {
    let own_crate = adapters::host_library(package)
        .map_or("crate::".into(), |library| format!("::{}::", library.crate_name()));
    let target = host_program(package, opens);
    let mut builder = Builder { package, copy, script, target, own_crate, broken: Vec::new() };
    let mut our_error = match builder.try_driver(opens, is_cancelled)? {
        Ok(program) => return Ok(DriverBuild::Ready(copy.program(&program))),
        Err(error) => error,
    };
    // Our own code may be at fault, so only the program alone can show that it does not build.
    copy.restore()?;
    let theirs = package.program.as_ref().or(package.library.as_ref()).unwrap_or(&builder.target);
    if let Err(mut errors) = cargo::build(quick_build(copy, theirs), copy, is_cancelled)? {
        return Ok(DriverBuild::TheirError(errors.swap_remove(0)));
    }
    // Opening can make a name ambiguous, so it is also tried without.
    if opens {
        our_error = match builder.try_driver(false, is_cancelled)? {
            Ok(program) => return Ok(DriverBuild::Ready(copy.program(&program))),
            Err(error) => error,
        };
    }
    Ok(DriverBuild::OurError(our_error.rendered))
}

impl Builder<'_> {
    /// Drops what does not compile until the rest does. Gives an error that no such drop mends.
    fn try_driver(
        &mut self,
        is_opened: bool,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Result<PathBuf, BuildError>, Stop> {
        for statement in &mut self.script.statements {
            statement.compiles = !statement.text.is_empty();
        }
        self.broken.clear();
        loop {
            let parts = self.parts();
            self.copy.write(self.files(&parts, is_opened))?;
            let mut command = quick_build(self.copy, &self.target);
            cargo::allow_lints(&mut command);
            let mut errors = match cargo::build(command, self.copy, is_cancelled)? {
                Ok(program) => return Ok(Ok(program)),
                Err(errors) => errors,
            };
            let owners: Vec<&Owner> =
                parts.iter().flat_map(|(owner, text)| vec![owner; text.lines().count()]).collect();
            let owner = |(file, line): &(PathBuf, usize)| {
                owners.get(line - 1).filter(|_| file.ends_with(format!("{DRIVER}.rs")))
            };
            let blamed: Vec<&Owner> = errors
                .iter()
                .filter_map(|error| error.place.as_ref())
                .map(|place| owner(place).map_or(&Owner::Nobody, |owner| *owner))
                .collect();
            if blamed.is_empty() || blamed.contains(&&Owner::Nobody) {
                let first = blamed.iter().position(|owner| **owner == Owner::Nobody);
                return Ok(Err(errors.swap_remove(first.unwrap_or(0))));
            }
            for owner in blamed {
                match owner {
                    Owner::Statement(number) => self.script.statements[*number].compiles = false,
                    Owner::Helper(text) => self.broken.push(text.clone()),
                    Owner::Nobody => {}
                }
            }
        }
    }

    /// The driver's module, in parts that each end with a whole line.
    fn parts(&self) -> Vec<(Owner, String)> {
        let Script { statements, edits, .. } = &self.script;
        let shared = SHARED.map(|name| format!("mod {name} {{\n{}}}\n", source_of(name))).concat();
        let methods = source_of("methods");
        let methods = &methods[methods.find("methods! {").unwrap_or(0)..];
        let start = format!(
            "#![allow(warnings)]\nuse self::probe::*;\nmod probe {{\n{}{shared}{methods}}}\n",
            include_str!("driver.txt")
        );
        let mut parts = vec![(Owner::Nobody, start)];

        let in_place = |piece: &Piece| piece.text.replace("crate::", &self.own_crate);
        let items = edits.pieces.iter().filter(|piece| matches!(piece.role, Role::Item(_)));
        let helpers = self
            .script
            .conversions()
            .cloned()
            .chain(items.filter(|piece| !self.script.is_replaced(piece)).map(in_place));
        parts.extend(
            helpers
                .filter(|text| !self.broken.contains(text))
                .map(|text| (Owner::Helper(text.clone()), text + "\n")),
        );

        // Each calls the next, so that what its closure borrows lasts while they are served.
        let mut next = "tests.serve()".to_owned();
        let wanted = statements
            .iter()
            .enumerate()
            .filter(|(number, _)| self.script.reason_against(*number).is_none());
        for (number, statement) in wanted.rev() {
            let needed = edits.needed_by(&Vec::from_iter(&statement.own)).into_iter();
            let locals: Vec<String> =
                needed.filter(|piece| matches!(piece.role, Role::Local(_))).map(in_place).collect();
            let (locals, test) = (
                locals.join("\n"),
                statement.own.as_ref().map_or(statement.text.clone(), in_place),
            );
            let start = format!("let mut tests = tests;\ntests.finding = {number};");
            let text = format!(
                "fn test_{number}(tests: Probe) {{\n{locals}\n{start}\n{test}\n{next}\n}}\n"
            );
            parts.push((Owner::Statement(number), text));
            next = format!("test_{number}(tests)");
        }
        parts.push((
            Owner::Nobody,
            format!("pub fn main() {{\nlet tests = Probe::default();\n{next}\n}}\n"),
        ));
        parts
    }

    fn files(&self, parts: &[(Owner, String)], is_opened: bool) -> BTreeMap<PathBuf, String> {
        let theirs = self
            .script
            .source
            .files
            .iter()
            .map(|file| (file.path.clone(), file.for_driver(is_opened)));
        let mut files: BTreeMap<PathBuf, String> = theirs.collect();
        let root = files.entry(self.target.file.clone()).or_default();
        if let Some(library) = self.package.library.as_ref().filter(|_| self.target.name == DRIVER)
        {
            *root += &format!("extern crate {};", library.crate_name());
        }
        *root += &format!("\nmod {DRIVER};\nfn main() {{ {DRIVER}::main() }}\n");
        if self.target.name == DRIVER {
            let manifest = self.package.folder.join("Cargo.toml");
            let theirs = fs::read_to_string(&manifest).unwrap_or_default();
            files.insert(manifest, format!("{theirs}\n[[bin]]\nname = '{DRIVER}'\n"));
        }
        files.insert(
            self.target.file.with_file_name(format!("{DRIVER}.rs")),
            parts.iter().map(|part| &*part.1).collect(),
        );
        files
    }
}

fn quick_build(copy: &ProjectCopy, target: &Target) -> Command {
    let mut command = cargo::command("build", copy, target);
    // No debugger will look at it.
    let settings = ["profile.dev.debug=false", "profile.dev.opt-level=0"];
    let generators = GENERATORS.map(|name| format!("profile.dev.package.{name}.opt-level=3"));
    for setting in settings.into_iter().chain(generators.iter().map(String::as_str)) {
        command.args(["--config", setting]);
    }
    command
}

/// What is dropped if a line of the driver does not compile.
#[derive(PartialEq)]
enum Owner {
    Statement(usize),
    Helper(String),
    Nobody,
}
