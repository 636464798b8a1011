//! Runs g++ or clang++ in a folder of ours, and reads what it says.

use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use raysteps::internal::{Failure, pick};
use raysteps::say;

use super::files::{Files, beside};
use super::program::Program;
use crate::project::outcome::BuildError;
use crate::project::process::{self, Finished, Stop};

const COMPILERS: [&str; 3] = ["g++", "clang++", "c++"];
/// Enough of the compiler's words for its first error, with the line and the notes.
const LINES_SHOWN: usize = 8;

pub struct Compiler<'a> {
    /// The program, and the flags that `CXX` gives with it.
    command: Vec<String>,
    files: &'a Files,
    /// Where we build. It has no file that a build of theirs would take for C++.
    pub workshop: PathBuf,
    is_cancelled: &'a dyn Fn() -> bool,
    /// Two rounds at once would write over each other.
    _turn: fs::File,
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

fn way_round() -> &'static str {
    pick(
        "To check just the picture, build the program in your own way and run `raysteps test -- COMMAND`",
        "如果只检查图片，可以照你平时的方式编译，再运行 `raysteps test -- COMMAND`",
    )
}

fn find_command() -> Result<Vec<String>, Failure> {
    let chosen = env::var("CXX").ok().filter(|chosen| !chosen.trim().is_empty());
    let candidates: Vec<Vec<String>> = match &chosen {
        Some(path) if Path::new(path).is_file() => vec![vec![path.clone()]],
        Some(words) => vec![words.split_whitespace().map(String::from).collect()],
        None => COMPILERS.map(|name| vec![name.into()]).into(),
    };
    // MSVC has no such flag, and so is refused here too.
    let works = |command: &Vec<String>| {
        let output = Command::new(&command[0]).args(&command[1..]).arg("--version").output();
        output.is_ok_and(|output| output.status.success())
    };
    let tried = chosen.unwrap_or(COMPILERS.join(", "));
    candidates.into_iter().find(works).ok_or(Failure::Usage(say!(
        "no C++ compiler was found (tried {tried}). Install g++ or clang++, or name one in CXX; \
         MSVC is not supported. {}",
        "没有找到 C++ 编译器（试过 {tried}）。请安装 g++ 或 clang++，或者用 CXX 指定；不支持 MSVC。{}",
        way_round()
    )))
}

impl<'a> Compiler<'a> {
    /// Waits for its turn, and readies the workshop.
    pub fn new(program: &'a Program, is_cancelled: &'a dyn Fn() -> bool) -> Result<Self, Failure> {
        let (command, files) = (find_command()?, &program.files);
        let workshop = files.folder.join("target").join("raysteps");
        let take_turn = || {
            fs::create_dir_all(&workshop)?;
            fs::write(workshop.join(".gitignore"), "*\n")?;
            let turn = fs::File::create(workshop.join("lock"))?;
            turn.lock().map(|()| turn)
        };
        let _turn = take_turn().map_err(|error| writing(&workshop, error))?;
        let compiler = Compiler { command, files, workshop, is_cancelled, _turn };
        compiler.forward_headers(program)?;
        Ok(compiler)
    }

    /// For each header that a build file would have to point to, writes one that includes it.
    fn forward_headers(&self, program: &Program) -> Result<(), Failure> {
        for kind in ["quoted", "angled"] {
            let _ = fs::remove_dir_all(self.workshop.join(kind));
        }
        for (file, lexed) in self.files.reached(&program.units) {
            let is_utf_16 = |start: &[u8]| matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
            if fs::read(&file).is_ok_and(|bytes| is_utf_16(&bytes)) {
                return Err(Failure::Usage(say!(
                    "{:?} is saved as UTF-16, which g++ and clang++ cannot read. Save it as UTF-8",
                    "{:?} 的编码是 UTF-16，g++ 和 clang++ 都读不了。请另存为 UTF-8",
                    self.files.shown(&file)
                )));
            }
            for include in lexed.includes.iter().filter(|it| beside(it, &file).is_none()) {
                let name = Path::new(&include.name);
                let stays_inside = name.components().all(|it| matches!(it, Component::Normal(_)));
                if let Some(header) = self.files.included(include, &file).filter(|_| stays_inside) {
                    let kind = if include.is_quoted { "quoted" } else { "angled" };
                    self.write(Path::new(kind).join(name), &including(&header))?;
                }
            }
        }
        Ok(())
    }

    /// Writes a file in the workshop, and gives its path.
    pub fn write(&self, name: impl AsRef<Path>, text: &str) -> Result<PathBuf, Failure> {
        let file = self.workshop.join(name);
        let written =
            fs::create_dir_all(file.with_file_name("")).and_then(|()| fs::write(&file, text));
        written.map_err(|error| writing(&file, error)).map(|()| file)
    }

    /// Runs it on these files, whatever their names end with.
    pub fn run(&self, flags: &[&str], inputs: &[PathBuf]) -> Result<Finished, Stop> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).args(flags).arg("-pthread");
        // Code that was written for another compiler may lean on these.
        command.args(["-fpermissive", "-D_USE_MATH_DEFINES"]);
        // The system's own headers come before the second, so that theirs cannot hide one.
        command.args(["-iquote", "quoted", "-idirafter", "angled", "-x", "c++"]);
        command.args(inputs).current_dir(&self.workshop).env("LC_ALL", "C");
        process::run(&mut command, Duration::MAX, self.is_cancelled)
    }

    /// The first error in what it has said of the learner's own code, unless a library is wanting.
    pub fn first_error(&self, said: &str, own_names: &[String]) -> Result<BuildError, Failure> {
        let said = said.replace(&*self.files.folder.join("").to_string_lossy(), "");
        let first = remarks(&said).find(Remark::is_error);
        let is_first = |line: &&str| match &first {
            Some(first) => line.ends_with(first.text),
            None => line.to_lowercase().contains("undefined") || line.contains("multiple def"),
        };
        let start = said.lines().position(|line| is_first(&line)).unwrap_or(0);
        let lines: Vec<&str> = said.lines().skip(start).take(LINES_SHOWN).collect();
        if lacks_library(&lines, own_names) {
            return Err(Failure::Usage(say!(
                "this program needs more than its own sources, so raysteps cannot build it ({}). {}",
                "这个程序除了自己的源文件还需要别的库，所以 raysteps 没法编译它（{}）。{}",
                lines[0],
                way_round()
            )));
        }
        // An error in a header of the system's comes of the line of theirs that uses it.
        let is_theirs = |remark: &Remark| Path::new(remark.file).is_relative();
        let use_of_it = || remarks(&said).find(is_theirs);
        let place = first.and_then(|first| Some(first).filter(is_theirs).or_else(use_of_it));
        let mut rendered = lines.join("\n");
        if let Some(Remark { file, line, text }) = place.as_ref().filter(|place| !place.is_error())
        {
            rendered += &format!("\n{file}:{line}: {}", text.trim());
        }
        Ok(BuildError { rendered, place: place.map(|place| (place.file.into(), place.line)) })
    }
}

/// Whether an error's lines tell of a header or a function that was never the learner's to write.
fn lacks_library(lines: &[&str], own_names: &[String]) -> bool {
    let [first, second] = [0, 1].map(|at| lines.get(at).copied().unwrap_or_default());
    match first.split_once("fatal error: ") {
        Some((_, missing)) => missing.contains('/') || second.contains('<'),
        // Apple's linker gives the name on the second line.
        None => first.to_lowercase().split_once("undefined ").is_some_and(|(_, name)| {
            let name = if name.starts_with("symbols") { second } else { name };
            !own_names.iter().any(|own| name.to_lowercase().contains(&own.to_lowercase()))
        }),
    }
}

/// The line that includes this file.
pub fn including(file: &Path) -> String {
    format!("#include \"{}\"\n", file.display())
}

fn writing(path: &Path, error: io::Error) -> Failure {
    Failure::writing(format_args!("'{}'", path.display()), error)
}
