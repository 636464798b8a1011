//! The C++ program in the folder that we were started in: its `main`, and what goes with it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use raysteps::runner::failure::Failure;
use raysteps::say;

use super::files::{self, Files, has_main};
use super::source::{Lexed, Source, Token};
use crate::copy::Contents;

/// More names than this would be of no help in a message.
const MOST_LISTED: usize = 20;

pub struct Program {
    pub files: Files,
    /// The files to compile. The first has `main`.
    pub units: Vec<PathBuf>,
    /// The files with another `main`, if this one was not asked for by name.
    pub others: Vec<String>,
}

/// The files here, if this is a folder of C++ and not a Cargo project.
pub fn here() -> Result<Option<Files>, Failure> {
    let folder = env::current_dir().ok().filter(|folder| !folder.join("Cargo.toml").is_file());
    let files = folder.map(|folder| Files::around(&folder)).transpose()?;
    Ok(files.filter(|files| mains(files).next().is_some()))
}

fn mains(files: &Files) -> impl Iterator<Item = &PathBuf> {
    let is_own = |file: &&PathBuf| file.starts_with(&files.folder) && !files.is_library(file);
    files.units().filter(is_own).filter(|file| has_main(&files::read(file)))
}

impl Program {
    /// `bin` is a file's stem or its path, or the folder that it is in.
    pub fn find(files: Files, bin: Option<&str>) -> Result<Program, Failure> {
        let all: Vec<&PathBuf> = mains(&files).collect();
        let is_called = |file: &Path, name: &str| {
            let (bare, name) = (file.with_extension(""), name.trim_start_matches("./"));
            [file, &bare, &file.with_file_name("")].iter().any(|path| path.ends_with(name))
        };
        let only = |name: &str| {
            let mut called = all.iter().filter(|file| is_called(file, name));
            let by_path =
                all.iter().find(|file| files.shown(file) == name.trim_start_matches("./"));
            by_path.or(called.next().filter(|_| called.next().is_none()))
        };
        let shortest_name = |file: &&PathBuf| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            if only(&stem).is_some() { stem.into() } else { files.shown(file) }
        };
        // Of `main.cpp` and `tests/main.cpp`, the first is the program.
        let at_the_top = || {
            let is_at = |file: &Path, name| file.with_extension("") == files.folder.join(name);
            ["main", "src/main"].iter().find_map(|name| all.iter().find(|file| is_at(file, name)))
        };
        let chosen = match bin {
            Some(name) => only(name),
            None => all.first().filter(|_| all.len() == 1).or(only("main")).or_else(at_the_top),
        };
        let others = all.iter().filter(|file| Some(*file) != chosen);
        let others: Vec<String> = others.take(MOST_LISTED).map(shortest_name).collect();
        let Some(main) = chosen else {
            return Err(Failure::Usage(say!(
                "say which program with --bin; these files have a `main`: {}",
                "请用 --bin 指明是哪个程序；这些文件里都有 `main`：{}",
                others.join(", ")
            )));
        };
        let (units, others) =
            (units(&files, main), if bin.is_some() { Vec::new() } else { others });
        Ok(Program { files, units, others })
    }

    /// What its copy needs.
    pub fn contents(&self) -> Result<Contents, Failure> {
        let Files { folder, named_by_flags, .. } = &self.files;
        let code = Vec::from_iter(self.files.reached(&self.units).into_iter().map(|it| it.0));
        let is_utf_16 = |start: &[u8]| matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        if let Some(file) = code.iter().find(|it| fs::read(it).is_ok_and(|bytes| is_utf_16(&bytes)))
        {
            return Err(Failure::Usage(say!(
                "{:?} is saved as UTF-16, which g++ and clang++ cannot read. Save it as UTF-8",
                "{:?} 的编码是 UTF-16，g++ 和 clang++ 都读不了。请另存为 UTF-8",
                self.files.shown(file)
            )));
        }
        Contents::find(
            folder,
            std::slice::from_ref(folder),
            &[code, named_by_flags.clone()].concat(),
        )
    }
}

/// `main`, and each other file that defines something that is so far only declared. So a stale copy
/// and another program's parts are left out, with no build file to say so.
fn units(files: &Files, main: &Path) -> Vec<PathBuf> {
    let parse = |parts: &[&(PathBuf, Lexed)]| {
        Source::parse(&parts.iter().flat_map(|part| part.1.tokens.clone()).collect::<Vec<Token>>())
    };
    let others = files.units().map(|file| (file.clone(), files::read(file)));
    let others: Vec<_> = others.filter(|(_, lexed)| !has_main(lexed)).collect();
    let mut units = vec![main.to_owned()];
    loop {
        let reached = files.reached(&units);
        let is_reached = |file: &PathBuf| reached.iter().any(|(other, _)| other == file);
        let so_far = parse(&Vec::from_iter(&reached));
        let missing: Vec<_> = so_far.declared.iter().filter(|it| !so_far.is_defined(it)).collect();
        let is_needed = |part @ (file, lexed): &&(PathBuf, Lexed)| {
            let headers =
                Vec::from_iter(lexed.includes.iter().filter_map(|it| files.included(it, file)));
            if is_reached(file) || !headers.iter().any(is_reached) {
                return false;
            }
            let with_it = parse(&Vec::from_iter(reached.iter().chain([*part])));
            let sizes = |source: &Source| (source.functions.len(), source.classes.len());
            let has_only_constants = !lexed.tokens.is_empty() && sizes(&with_it) == sizes(&so_far);
            // As for stb, whose code is turned on by a `#define`.
            let is_of_library =
                lexed.tokens.is_empty() && headers.iter().any(|it| files.is_library(it));
            has_only_constants
                || is_of_library
                || missing.iter().any(|declared| with_it.is_defined(declared))
        };
        let has_header = |(file, _): &&(PathBuf, Lexed)| {
            reached.iter().any(|(header, _)| header.file_stem() == file.file_stem())
        };
        let mut likeliest_first = others.iter().filter(has_header).chain(&others);
        let Some((next, _)) = likeliest_first.find(is_needed) else { return units };
        units.push(next.clone());
    }
}
