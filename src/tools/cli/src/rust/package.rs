//! The Cargo package that we were started in.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::{Dependency, DependencyKind, Metadata};
use raysteps::language::pick;
use raysteps::runner::failure::Failure;
use raysteps::say;

use super::metadata::{self, package_in};

/// Where `init` puts its copy of the function tests.
pub const TESTS_FOLDER: &str = ".raysteps";

pub struct Package {
    pub folder: PathBuf,
    pub name: String,
    /// What holds `main`: a program, or for want of one an example.
    pub program: Option<Target>,
    pub library: Option<Target>,
    /// The libraries of the packages that it depends on by path.
    pub siblings: Vec<Target>,
    /// Its workspace's folder, and those of such packages elsewhere.
    pub folders: Vec<PathBuf>,
    /// Cargo's folder for what it builds, by default `target`.
    pub target_folder: PathBuf,
    /// The name of `init`'s copy of the function tests, if it depends on one.
    pub tests_package: Option<String>,
    /// What its code calls that copy: `raysteps`, unless the tutorial's own library has the name.
    pub tests_library: &'static str,
}

#[derive(Clone)]
pub struct Target {
    /// `bin`, `example` or `lib`.
    pub kind: &'static str,
    pub name: String,
    pub file: PathBuf,
}

impl Target {
    /// As code writes it.
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

/// Cargo, to be run in this folder.
pub fn cargo(folder: &Path) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(folder).env("CARGO_TERM_COLOR", "never");
    command
}

impl Package {
    /// The nearest folder, from here up, that has a `Cargo.toml`.
    pub fn folder() -> Result<PathBuf, Failure> {
        let here = env::current_dir().map_err(|error| Failure::Run(error.to_string()))?;
        let folder = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
        let advice = pick(
            "there is no Cargo.toml here or above. Run this in your own project: `test` and \
            `watch` also take one in C++, from the folder that holds its `main`. For another \
            language, use `raysteps test -- COMMAND`",
            "这里和上层文件夹里都没有 Cargo.toml。请在你自己的项目里运行：`test` 和 `watch` 也支持 C++ 项目，要在含有 `main` 的文件夹里运行。其他语言请用 `raysteps test -- COMMAND`",
        );
        folder.map(Path::to_owned).ok_or(Failure::Usage(advice.into()))
    }

    pub fn find(bin: Option<&str>) -> Result<Package, Failure> {
        let folder = Package::folder()?;
        let metadata = metadata::ask(&folder)?;
        let Some(package) = package_in(&metadata, &folder) else {
            return Err(Failure::Usage(say!(
                "this is a workspace; run this in your tracer's own folder",
                "这里是工作区（workspace）的根目录；请到光线追踪器自己的文件夹里运行"
            )));
        };
        if package.name == "raysteps" {
            let advice = pick(
                "this is raysteps itself; run this in your own project",
                "这里是 raysteps 本身；请到你自己的项目里运行",
            );
            return Err(Failure::Usage(advice.into()));
        }
        let wanted = bin.or(package.default_run.as_deref());
        let program = match targets(package, "bin") {
            bins if bins.is_empty() && wanted.is_none() => {
                targets(package, "example").into_iter().next()
            }
            bins => Some(choose([bins, targets(package, "example")].concat(), wanted)?),
        };
        let is_tests =
            |other: &&Dependency| other.path.as_ref().is_some_and(|it| it.ends_with(TESTS_FOLDER));
        let (tests, others): (Vec<_>, Vec<_>) = package.dependencies.iter().partition(is_tests);
        let uses_tutorial = others.iter().any(|other| other.name == "raysteps");
        let mut found = Package {
            name: package.name.to_string(),
            program,
            library: targets(package, "lib").pop(),
            siblings: Vec::new(),
            folders: vec![metadata.workspace_root.clone().into()],
            target_folder: metadata.target_directory.clone().into(),
            tests_package: tests.first().map(|tests| tests.name.clone()),
            tests_library: if uses_tutorial { "raysteps_probe" } else { "raysteps" },
            folder: package.manifest_path.parent().expect("it is in a folder").into(),
        };
        found.add_siblings(package, &metadata);
        Ok(found)
    }

    fn add_siblings(&mut self, package: &cargo_metadata::Package, known: &Metadata) {
        let is_used = |other: &&Dependency| {
            other.kind != DependencyKind::Development && other.name != "raysteps"
        };
        for folder in package.dependencies.iter().filter(is_used).filter_map(|it| it.path.as_ref())
        {
            let folder = folder.as_std_path();
            let own =
                package_in(known, folder).is_none().then(|| metadata::ask(folder).ok()).flatten();
            let metadata = own.as_ref().unwrap_or(known);
            let Some(sibling) = package_in(metadata, folder) else { continue };
            let Some(library) = targets(sibling, "lib").pop() else { continue };
            if self.siblings.iter().all(|other| other.file != library.file) {
                if !self.folders.iter().any(|other| metadata.workspace_root.starts_with(other)) {
                    self.folders.push(metadata.workspace_root.clone().into());
                }
                self.siblings.push(library);
                self.add_siblings(sibling, metadata);
            }
        }
    }
}

fn targets(package: &cargo_metadata::Package, kind: &'static str) -> Vec<Target> {
    // A library that is also built for C, or for the web, calls its Rust form `rlib`.
    let is_of_kind =
        |it: &&cargo_metadata::Target| it.is_kind(kind.into()) || (kind == "lib" && it.is_rlib());
    let of_kind = package.targets.iter().filter(is_of_kind);
    of_kind
        .map(|it| Target { kind, name: it.name.clone(), file: it.src_path.clone().into() })
        .collect()
}

/// The program that is wanted, or the only one, or the one in `main.rs`.
fn choose(programs: Vec<Target>, wanted: Option<&str>) -> Result<Target, Failure> {
    let bins = programs.iter().filter(|program| program.kind == "bin").count();
    let chosen = programs.iter().find(|program| match wanted {
        Some(wanted) => program.name == wanted,
        None => bins == 1 || program.file.ends_with("src/main.rs"),
    });
    if let Some(chosen) = chosen {
        return Ok(chosen.clone());
    }
    let names: Vec<&str> = programs.iter().map(|program| program.name.as_str()).collect();
    Err(Failure::Usage(say!(
        "say which program with --bin; the project has: {}",
        "请用 --bin 指明是哪个程序；项目里有：{}",
        names.join(", ")
    )))
}
