//! The compiler and the flags that the learner builds with.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use raysteps::language::pick;
use raysteps::runner::failure::Failure;
use raysteps::say;

use crate::system::files::normalized;

const COMPILERS: [&str; 3] = ["g++", "clang++", "c++"];
/// Every edition of the book builds under it, as under the default of today's compilers.
const USUAL_STANDARD: &str = "-std=gnu++17";
/// Tried last, since it takes names that the book's code has, such as `lerp`.
const LATER_STANDARD: &str = "-std=gnu++2a";
const BUILD_FILES: [&str; 3] = ["CMakeLists.txt", "Makefile", "makefile"];
/// What stands before the year of the standard in those.
const BEFORE_THE_YEAR: [&str; 4] = ["-std=c++", "-std=gnu++", "CXX_STANDARD ", "cxx_std_"];

/// What `CXX` and `CXXFLAGS` say.
pub struct Settings {
    /// The compiler, after any launcher such as `ccache`. Empty if none is named.
    command: Vec<String>,
    pub flags: Vec<String>,
}

impl Settings {
    pub fn from_environment() -> Settings {
        let words = |name| {
            let value = env::var(name).unwrap_or_default();
            if Path::new(&value).is_file() {
                return vec![value];
            }
            value.split_whitespace().map(String::from).collect::<Vec<_>>()
        };
        let mut command = words("CXX");
        let first_flag = command.iter().position(|word| word.starts_with('-'));
        let flags = command.split_off(first_flag.unwrap_or(command.len()));
        Settings { command, flags: [flags, words("CXXFLAGS")].concat() }
    }

    /// The compiler, in words that find it from any folder.
    pub fn compiler(&self) -> Result<Vec<PathBuf>, Failure> {
        let in_full = |word: &String| match Path::new(word).components().count() {
            1 => word.into(),
            _ => std::path::absolute(word).unwrap_or_default(),
        };
        let (candidates, tried): (Vec<Vec<PathBuf>>, _) = if self.command.is_empty() {
            (COMPILERS.map(|name| vec![name.into()]).into(), COMPILERS.join(", "))
        } else {
            (vec![self.command.iter().map(in_full).collect()], self.command.join(" "))
        };
        // MSVC has no such flag, and so is refused here too.
        let works = |command: &Vec<PathBuf>| {
            let output = Command::new(&command[0]).args(&command[1..]).arg("--version").output();
            output.is_ok_and(|output| output.status.success())
        };
        candidates.into_iter().find(works).ok_or(Failure::Usage(say!(
            "no C++ compiler was found (tried {tried}). Install g++ or clang++, or name one in CXX; \
             MSVC is not supported. {}",
            "没有找到 C++ 编译器（试过 {tried}）。请安装 g++ 或 clang++，或者用 CXX 指定；不支持 MSVC。{}",
            way_round()
        )))
    }

    /// The files and folders that the flags name by a relative path, such as `-I../common`.
    pub fn paths(&self, folder: &Path) -> Vec<PathBuf> {
        let path = |flag: &String| {
            let start = ["-I", "-L", "-iquote", "-isystem", "@"].into_iter();
            let way = start.filter_map(|start| flag.strip_prefix(start)).next().unwrap_or(flag);
            let path = normalized(&folder.join(way));
            (Path::new(way).is_relative() && !way.is_empty() && path.exists()).then_some(path)
        };
        self.flags.iter().filter_map(path).collect()
    }

    /// The standards to try: the one in their flags alone, or else ours and their build file's.
    pub fn standards(&self, folder: &Path) -> Vec<String> {
        if let Some(theirs) = self.flags.iter().rfind(|flag| flag.starts_with("-std=")) {
            return vec![theirs.clone()];
        }
        let files = folder.ancestors().take(2).flat_map(|it| BUILD_FILES.map(|name| it.join(name)));
        let stated = files.filter_map(|file| fs::read_to_string(file).ok()).find_map(|text| {
            let (_, rest) = BEFORE_THE_YEAR.iter().find_map(|start| text.split_once(start))?;
            let year = rest.trim_start().get(..2)?;
            year.starts_with(|c: char| c.is_ascii_digit()).then(|| format!("-std=gnu++{year}"))
        });
        let stated = stated.filter(|it| ![USUAL_STANDARD, "-std=gnu++20"].contains(&&**it));
        [Some(USUAL_STANDARD.into()), stated, Some(LATER_STANDARD.into())]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// What to do when we cannot build their program.
pub fn way_round() -> &'static str {
    pick(
        "To check just the picture, build the program in your own way and run `raysteps test -- COMMAND`",
        "如果只检查图片，可以照你平时的方式编译，再运行 `raysteps test -- COMMAND`",
    )
}
