//! Runs g++ or clang++ in the copy of the project.
//!
//! Every path that it is given is relative, since a full one may hold a quote, or letters that an
//! older MinGW cannot read.

use std::path::{Path, PathBuf};

use raysteps::runner::failure::Failure;

use super::files::beside;
use super::program::Program;
use super::settings::Settings;
use crate::copy::ProjectCopy;
use crate::system::files::ends_in;
use crate::system::process::{self, Finished, Stop};

/// Whose code is being compiled.
#[derive(Clone, Copy, PartialEq)]
pub enum Code {
    /// The learner's alone, with their flags as they are.
    Theirs,
    /// Theirs with ours, which is not to their taste in warnings.
    Driver,
}

pub struct Compiler<'a> {
    command: Vec<PathBuf>,
    their_flags: Vec<String>,
    /// The folders of the headers that a build file would have to point to.
    header_flags: Vec<[String; 2]>,
    copy: &'a ProjectCopy,
}

impl<'a> Compiler<'a> {
    pub fn new(program: &Program, copy: &'a ProjectCopy) -> Result<Self, Failure> {
        let (mut settings, files) = (Settings::from_environment(), &program.files);
        let mut header_flags = Vec::new();
        for (file, lexed) in files.reached(&program.units) {
            for include in lexed.includes.iter().filter(|it| beside(it, &file).is_none()) {
                let Some(header) = files.included(include, &file) else { continue };
                let depth = Path::new(&include.name).components().count();
                let folder = files.shown(header.ancestors().nth(depth).unwrap_or(&header));
                // The system's own headers come before the second, so that theirs cannot hide one.
                let flag = if include.is_quoted { "-iquote" } else { "-idirafter" };
                let flag = [flag.into(), if folder.is_empty() { ".".into() } else { folder }];
                header_flags.extend((!header_flags.contains(&flag)).then_some(flag));
            }
        }
        // Their own compiler is then MSVC, which takes much that g++ only takes with this flag.
        let is_for_msvc = files.all.iter().any(|file| ends_in(file, &["vcxproj", "sln"]));
        settings.flags.splice(..0, is_for_msvc.then(|| "-fpermissive".into()));
        Ok(Compiler {
            command: settings.compiler()?,
            their_flags: settings.flags,
            header_flags,
            copy,
        })
    }

    /// Runs it on these files, whatever their names end with. Of two flags that disagree the later
    /// wins, which is theirs for their own code and ours for the driver.
    pub fn run(
        &self,
        code: Code,
        flags: &[&str],
        inputs: &[String],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Finished, Stop> {
        let is_about_warnings = |flag: &str| {
            flag.starts_with("-pedantic") || (flag.starts_with("-W") && !flag.contains(','))
        };
        let theirs = self.their_flags.iter().map(String::as_str);
        let ordered: Vec<&str> = match code {
            Code::Theirs => flags.iter().copied().chain(theirs).collect(),
            Code::Driver => {
                theirs.filter(|it| !is_about_warnings(it)).chain(flags.to_vec()).collect()
            }
        };
        let mut command = self.copy.tool(&self.command[0]);
        command.args(&self.command[1..]).args(["-x", "c++"]).args(inputs).args(["-x", "none"]);
        // Windows has `M_PI` only with the second.
        command.args(ordered).args(["-pthread", "-D_USE_MATH_DEFINES"]);
        command.args(self.header_flags.concat()).env("LC_ALL", "C");
        let finished = process::run(&mut command, is_cancelled)?;
        Ok(Finished { stderr: self.copy.with_own_paths(&finished.stderr), ..finished })
    }
}

/// A line in which the compiler points at a place.
pub struct Remark<'a> {
    pub file: &'a str,
    pub line: usize,
    pub text: &'a str,
}

pub fn remarks(said: &str) -> impl Iterator<Item = Remark<'_>> {
    said.lines().filter_map(|line| {
        let (place, text) = line.split_once(": ")?;
        let (file, line) = place.rsplit_once(':')?.0.rsplit_once(':')?;
        Some(Remark { file, line: line.parse().ok()?, text })
    })
}

impl Remark<'_> {
    pub fn is_error(&self) -> bool {
        self.text.trim_start_matches("fatal ").starts_with("error")
    }
}
